// Shared memory reached directly, through inlined and real calls, and through a pointer.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define LANE __builtin_amdgcn_workitem_id_x()

struct dim3 { unsigned x, y, z; };
extern "C" int hipConfigureCall(dim3, dim3, unsigned long, void *);

template <class T> struct Cell { T value; char flag; };

__shared__ Cell<double> cells[4][5];
extern __shared__ float spill[];

static __device__ inline __attribute__((always_inline)) double corner(int row) {
  return cells[row][4].value;
}

__device__ __attribute__((noinline)) int count(int step) {
  __shared__ volatile int total;
  return total += step;
}

__device__ int twice(int step) { return 2 * count(step); }
__device__ int (*chosen)(int) = twice;

__global__ void gather(double *out) {
  cells[LANE][4].value = *out;
  __builtin_amdgcn_s_barrier();
  spill[LANE] = corner(3);
  *out = count(1) + chosen(2);
  asm volatile("s_nop 0");
}
