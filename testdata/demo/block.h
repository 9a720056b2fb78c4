#include "gpu.h"

__device__ float block_scan(float value) {
  __shared__ float partial[10240];
  partial[LANE] = value;
  __syncthreads();
  return partial[LANE ^ 1];
}

__device__ int block_hist(int value) {
  __shared__ int bins[8192];
  bins[value] = LANE;
  __syncthreads();
  return bins[LANE];
}
