void fill(int *p) {
#pragma omp target map(from : p[0:1])
  p[0] = 1;
}
