// Local arguments and variables, vectors, a constant table and a switch.
typedef float float3 __attribute__((ext_vector_type(3)));

constant char label[] = "sum\n";

int __attribute__((noinline)) pick(local int *slots, int which) {
  switch (which) {
  case 0: return slots[1];
  case 7: return label[slots[0]];
  default: __builtin_trap();
  }
}

kernel __attribute__((reqd_work_group_size(64, 1, 1)))
void reduce(global float3 *out, local int *slots) {
  local float3 partial[64];
  int lane = __builtin_amdgcn_workitem_id_x();
  partial[lane] = out[lane].zyx;
  __builtin_amdgcn_s_barrier();
  for (int step = pick(slots, lane); step; step /= 2)
    *out += partial[step];
}
