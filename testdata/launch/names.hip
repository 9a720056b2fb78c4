template <int Heads, int Width, int Rows, int Columns, bool IsCausal>
__global__ void tiled_attention_with_a_rather_long_name(float *query, const float *key, int length) {
  __shared__ float tile[Rows * Columns * 100];
  tile[TID] = key[TID]; SYNC(); query[TID] = tile[length];
}
#define BOTH(columns) \
  template __global__ void tiled_attention_with_a_rather_long_name<576, 512, 8, columns, true>(float *, const float *, int); \
  template __global__ void tiled_attention_with_a_rather_long_name<576, 512, 8, columns, false>(float *, const float *, int);
BOTH(4)
BOTH(16)
