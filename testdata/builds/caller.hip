__device__ float scale(float);
__global__ void run(float *p) { p[TID] = scale(p[TID]); }
void launch(float *p) { run<<<dim3{1, 1, 1}, dim3{64, 1, 1}>>>(p); }
