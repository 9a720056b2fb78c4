#include "block.h"

// Each helper fits by itself; together they do not.
__global__ void equalize(float *p) {
  p[LANE] = block_scan(block_hist(p[LANE]));
}

__global__ void integrate(float *p) {
  p[LANE] = block_scan(p[LANE]);
}
