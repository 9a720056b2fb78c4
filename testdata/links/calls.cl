int CALLEE(int);
kernel void NAME(global int *p) { p[0] = CALLEE(p[1]); }
