float scale(float);
kernel void calls(global float *p) { *p = scale(*p); }
kernel void alone(global float *p) { *p = 1; }
