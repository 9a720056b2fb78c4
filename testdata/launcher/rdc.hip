NOINLINE __device__ float reduce(float v, bool wide) {
  if (wide) { __shared__ double d[6000]; d[TID] = v; SYNC(); return d[(int)v]; }
  __shared__ float f[6000]; f[TID] = v; SYNC(); return f[(int)v];
}
__global__ void sum(float *p) { p[TID] = reduce(p[TID], false); }
