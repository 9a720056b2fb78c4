// Kernels whose stubs are not named as the device code is, and that launch all the same.
template <class T> __global__ void fill(T *p) { p[TID] = 1; }
template __global__ void fill(float *);
#ifdef __HIP_DEVICE_COMPILE__
template __global__ void fill(int *);
#endif
static __global__ void fill(char *p) { p[TID] = 2; }
void (*keep)(char *) = fill;
namespace v2 { __global__ void fill(long *p) { p[TID] = 3; } }
extern "C" __global__ void plain(float *p) { p[TID] = 4; }
