extern "C" __global__ LINKAGE void twice(float *o) {
  __shared__ float t[COUNT];
  volatile float keep[COUNT / 10];
  keep[TID] = 1; t[TID] = o[TID]; SYNC(); o[TID] = t[TID ^ 1] + keep[0];
}
