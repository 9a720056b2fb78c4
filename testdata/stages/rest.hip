extern __device__ const bool is_wide = false;
__device__ float elsewhere(float v) { __shared__ float b[300]; b[TID] = v; SYNC(); return b[(int)v]; }
