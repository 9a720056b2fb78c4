static NOINLINE __device__ float walk(const int *at) {
  float nodes[NODES];
  for (int i = 0; i < at[0]; i++) nodes[at[i]] = i;
  return nodes[at[1]];
}
__global__ void trace(float *p, const int *at) {
  double hits[1000];
  for (int i = 0; i < at[2]; i++) hits[at[i]] = p[i];
  p[TID] = walk(at) + hits[at[3]];
}
// Each array is under the limit and their sum is over it, but they never live together.
__global__ void phases(float *p, const int *at) {
  { float first[20000]; for (int i = 0; i < at[0]; i++) first[at[i]] = i; p[0] = first[at[1]]; }
  { float second[20000]; for (int i = 0; i < at[2]; i++) second[at[i]] = i; p[1] = second[at[3]]; }
}
NOINLINE __device__ int odd(int n);
NOINLINE __device__ int even(int n) { return n < 2 ? n : odd(n - 1) ^ odd(n - 2); }
NOINLINE __device__ int odd(int n) { return n < 2 ? 1 : even(n - 1) * even(n - 2); }
__global__ void parity(int *p) { *p = even(*p); }
