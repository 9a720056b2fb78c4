extern "C" __global__ void fixed_lds(float *o) {
  __shared__ float t[1000];
  t[TID] = o[TID]; SYNC(); o[TID] = t[999 - TID];
}
extern "C" __global__ void dynamic_lds(float *o) {
  __shared__ volatile char c[5];
  extern __shared__ float d[];
  c[TID % 5] = 1; d[TID] = o[TID]; SYNC(); o[TID] = d[TID ^ 1];
}
