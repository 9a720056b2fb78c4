// With lib.c as bitcode: the kernel hands on the address of a function that traps, and calls nothing.
#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable
int swap_lanes(int);
kernel void stores(global ulong *p) { p[0] = (ulong)&swap_lanes; }
