// The host registers generate<32>, and the device code holds generate<64>.
#ifdef __HIP_DEVICE_COMPILE__
constexpr int lanes = 64;
#else
constexpr int lanes = 32;
#endif
template <int Lanes> __global__ void generate(float *p) { p[TID] = Lanes; }
template __global__ void generate<lanes>(float *);

#ifndef __gfx1030__
__global__ void matrix_cores(float *p) { p[TID] = 1; }
#endif

__global__ __attribute__((amdgpu_flat_work_group_size(1, 128))) void bounded(float *p) { p[TID] = 2; }
