#ifndef MARK
#define MARK __device__
#endif
MARK float scale(float v) { return 2 * v; }
