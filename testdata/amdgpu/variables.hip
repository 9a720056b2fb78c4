struct alignas(32) Wide { double d; char c; };
struct __attribute__((packed)) Tight { char c; int i; };
struct Link { volatile Link *next; short key; };
typedef float vec3 __attribute__((ext_vector_type(3)));
namespace ns { __shared__ int at_file_scope[10]; }
__device__ int in_global_memory[4];
template <class T> __device__ T exchange(T v) {
  __shared__ T slots[100];
  slots[TID] = v; SYNC(); return slots[TID ^ 1];
}
__device__ NOINLINE float called(float v) {
  __shared__ Wide wide[3];
  wide[TID].d = v; SYNC(); return wide[TID ^ 1].d + exchange<double>(v);
}
static __device__ Link *links() { __shared__ Link pool[7]; return pool; }
extern "C" __global__ void mixed(float *o) {
  __shared__ __attribute__((aligned(64))) Tight tight[3];
  __shared__ vec3 points[2][5];
  __shared__ float *volatile pointers[6];
  static const int constants[3] = {1, 2, 3};
  int automatic[2] = {1, 2};
  tight[TID].i = constants[TID] + automatic[0]; points[TID][TID].x = o[0]; pointers[TID] = o;
  ns::at_file_scope[TID] = in_global_memory[TID]; links()[TID].key = o[3];
  SYNC();
  *pointers[TID ^ 1] = called(tight[TID ^ 1].i) + exchange(o[1]) + points[TID][1].x
      + ns::at_file_scope[TID ^ 1] + links()[TID ^ 1].key;
}
extern "C" __global__ void narrow(short *o) { o[TID] = exchange(o[TID]); }
// Debug info describes this with the rest of its namespace, ahead of the other `slots`.
namespace ns {
static __device__ char rotate(char v) { __shared__ char slots[24]; slots[TID] = v; SYNC(); return slots[TID ^ 1]; }
}
extern "C" __global__ void late(char *o) { o[TID] = ns::rotate(o[TID]); }
extern "C" __global__ void cyclic(short *o) { __shared__ volatile Link ring[2]; o[TID] = ring[TID].key; }
