// With -fgpu-rdc, a link may change the LDS of every kernel but `alone` and `none`.
#define USE(array) (array[TID] = p[TID], p[TID] = array[(int)p[0]])
extern __device__ const bool is_wide;
__device__ float elsewhere(float);
__global__ void alone(float *p) { __shared__ float a[500]; USE(a); }
__global__ void none(float *p) { p[TID] = 1; }
__global__ void grows(float *p) { p[TID] = elsewhere(p[TID]); }
__global__ void folds(float *p) { __shared__ float a[700]; if (is_wide) USE(a); }
template <int N> __global__ void unread(float *p) { __shared__ float a[N]; a[TID] = p[TID]; }
template __global__ void unread<900>(float *);
