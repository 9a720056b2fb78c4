// Each line is compiled as a module of its own, since ocloc stops at the first fault.
kernel void copy(global double *p) { p[1] = p[0]; }
kernel void pointer(global double *p, global int *q) { q[1] = 1; }
kernel void narrow(global float *p, double x) { p[1] = x; }
kernel void unread(global float *p, double x) { p[1] = 1; }
kernel void compare(global float *p) { if (p[0] > 0.1) p[1] = 1; }
kernel void folded(global float *p) { p[1] = 0.1; }
kernel void store(global double *p) { p[1] = 0.1; }
kernel void vector(global float4 *p) { p[1] = convert_float4(sqrt(convert_double4(p[0]))); }
kernel void wide(global long *p) { p[1] = p[0] * 3; }
double unused(double x) { return x * x; } kernel void uncalled(global int *p) { p[1] = 1; }
__attribute__((intel_reqd_sub_group_size(8))) kernel void eight(global int *p) { p[1] = 1; }
__attribute__((intel_reqd_sub_group_size(16))) kernel void sixteen(global int *p) { p[1] = 1; }
