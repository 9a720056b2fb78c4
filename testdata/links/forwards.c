int CALLEE(int);
int NAME(int v) { return CALLEE(v) * 3; }
