// 150 values stay live across a loop.
#define EACH _Pragma("unroll") for (int i = 0; i < 150; i++)
BOUNDS(BLOCK) __global__ void relax(float *p, int steps) {
  float cell[150];
  EACH cell[i] = p[TID + 1024 * i];
  for (int step = 0; step < steps; step++) EACH cell[i] = cell[i] * cell[(i + 7) % 150] + 1;
  EACH p[TID + 1024 * i] = cell[i];
}
