// The optimiser removes one of two arrays of equal size, and debug info does not say which.
__global__ void twins(float *p) {
  __shared__ float used[256];
  __shared__ float unused[256];
  used[TID] = unused[TID] = p[TID]; SYNC(); p[TID] = used[TID ^ 1];
}
// Here only one choice adds up.
__global__ void unequal(float *p) {
  __shared__ float used[256];
  __shared__ float unused[100];
  used[TID] = unused[TID] = p[TID]; SYNC(); p[TID] = used[TID ^ 1];
}
