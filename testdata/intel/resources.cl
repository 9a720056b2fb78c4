kernel void private_array(global int *p) {
  int table[500];
  for (int i = 0; i < p[1]; i++) table[p[i]] = i;
  p[0] = table[p[2]];
}

__attribute__((intel_reqd_sub_group_size(16)))
kernel void three_arguments(local char *a, global int *p, local long8 *b, local short *c) {
  a[p[0]] = 1; b[p[1]] = 2; c[p[2]] = 3;
  barrier(CLK_LOCAL_MEM_FENCE);
  p[0] = a[p[3]] + b[p[4]].s1 + c[p[5]];
}

// Stands in for a kernel that the device AddressSanitizer has instrumented.
kernel void sanitized(global int *p, global ulong *__asan_launch) {
  local int tile[320];
  tile[p[0]] = *__asan_launch;
  barrier(CLK_LOCAL_MEM_FENCE);
  p[1] = tile[p[2]];
}
