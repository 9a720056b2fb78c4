// Two releases of one library: the second is built with -DNEW.
#include "../demo/gpu.h"

#ifdef NEW
constexpr int TILE = 8192, PARTIALS = 256, TAPS = 48;
#else
constexpr int TILE = 1024, PARTIALS = 512, TAPS = 2;
#endif

#define KERNEL extern "C" __global__ __attribute__((amdgpu_flat_work_group_size(1, 256))) void
#define EXCHANGE(array) (array[LANE] = p[LANE], __syncthreads(), p[LANE] = array[p[0]])

KERNEL blur(int *p) {
  __shared__ int tile[TILE];
  EXCHANGE(tile);
#ifdef NEW
  __shared__ int halo[256];
  EXCHANGE(halo);
#endif
}

KERNEL scan(int *p) {
  __shared__ int partial[PARTIALS];
  EXCHANGE(partial);
}

KERNEL copy(int *p) { p[LANE] = p[0]; }

// Holds more values at once than its registers can.
__attribute__((amdgpu_num_vgpr(16))) __global__ void convolve(volatile int *p) {
  int taps[TAPS];
#pragma unroll
  for (int i = 0; i < TAPS; i++) taps[i] = p[LANE];
#pragma unroll
  for (int i = 0; i < TAPS; i++) p[LANE] = taps[i];
}

#ifdef NEW
KERNEL sharpen(int *p) { p[LANE] += 1; }
#else
KERNEL emboss(int *p) { p[LANE] -= 1; }
#endif
