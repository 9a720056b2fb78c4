#ifndef BLOCK
#define BLOCK
#endif
BLOCK __global__ void plain(float *p) {
  __shared__ float tile[8192];
  tile[TID] = p[TID]; SYNC(); p[TID] = tile[(int)p[0]];
}
BOUNDS(256) __global__ void bounded(float *p) {
  __shared__ float tile[FLOATS];
  tile[TID] = p[TID]; SYNC(); p[TID] = tile[(int)p[0]];
}
extern __shared__ float given[];
NOINLINE __device__ float exchange(float v) { given[TID] = v; SYNC(); return given[TID ^ 1]; }
__global__ void dynamic(float *p) { given[0] = 0; p[TID] = exchange(p[TID]); }
