// What device code lacks: exceptions, virtual calls, aliases, variadics, callbacks, label addresses.
struct Shape {
  virtual int area() { return 0; }
  ~Shape();
};

int log(const char *format, ...);
__attribute__((callback(work, data))) void spawn(void (*work)(void *), void *data);

thread_local int depth;
long double scale = 2;
extern "C" void step(void *) { ++depth; }
extern "C" void other_step(void *) __attribute__((alias("step")));

int measure(Shape *other, int start) {
  static void *const labels[] = {&&first, &&second};
  goto *labels[start];
first:
  spawn(step, &scale);
second:
  try {
    Shape shape;
    other_step(&shape);
    return log("%d", other->area());
  } catch (int code) {
    return code;
  }
}
