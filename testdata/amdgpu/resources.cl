#define TID __builtin_amdgcn_workitem_id_x()
__attribute__((noinline)) static int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
kernel void recursive(global int *o) { o[TID] = fib(o[TID]); }
kernel __attribute__((reqd_work_group_size(32, 4, 2))) void shaped(global int *o) {
  local int tile[64];
  volatile int stack[100];
  stack[o[0]] = 1; tile[TID] = o[1];
  __builtin_amdgcn_s_barrier();
  o[TID] = stack[o[2]] + tile[TID ^ 1];
}
