// Fits gfx950 only, so other targets get a smaller tile.
__global__ void big(float *p) {
#ifdef __gfx950__
  __shared__ float tile[25000];
#else
  __shared__ float tile[10000];
#endif
  tile[TID] = p[TID]; SYNC(); p[TID] = tile[TID ^ 1];
}
