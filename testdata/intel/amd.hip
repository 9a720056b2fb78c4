extern __attribute__((shared)) float rest[];

__attribute__((device, noinline)) float stage(float *p) {
  __attribute__((shared)) float tile[256];
  tile[(int)p[0]] = p[1];
  return tile[(int)p[2]];
}

__attribute__((global)) void smooth(float *p) {
  rest[(int)p[3]] = stage(p);
}
