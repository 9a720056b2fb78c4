#define __global__ __attribute__((global))
struct dim3 { unsigned x, y, z; };
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);
extern "C" __global__ void shift(float *p) { p[__builtin_amdgcn_workitem_id_x()] += 1; }
