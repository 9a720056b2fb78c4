kernel void sort(global int *p) {
  int a[4000];
  for (int i = 0; i < p[0]; i++) a[p[i]] = i;
  p[1] = a[p[2]];
}
