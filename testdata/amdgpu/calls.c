#define KEEP __attribute__((noinline, visibility("protected")))
#define KERNEL __attribute__((amdgpu_kernel, visibility("protected")))
__attribute__((visibility("default"))) int missing(int);
__attribute__((visibility("default"))) extern int missing_data;
__attribute__((visibility("default"), weak)) int optional(int);

__attribute__((noinline)) static int inner(int v) { return missing(v) + 1; }
KEEP int outer(int v) { return inner(v) * 3; }
__attribute__((noinline)) static int first(int v) { return v + missing_data; }
__attribute__((noinline)) static int second(int v) { return optional(v) + 2; }
KEEP int dead(int v) { return missing(v) - 1; }

KERNEL void chain(int *p) { *p = outer(*p); }
KERNEL void table(int *p) {
  int (*const steps[])(int) = {first, second, second, first, first, second, first, first};
  *p = steps[p[1]](*p);
}
KERNEL void plain(int *p) { *p = 0; }
