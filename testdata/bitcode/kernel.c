static __attribute__((address_space(3), loader_uninitialized)) double tile[64][65];

static inline __attribute__((always_inline)) double corner(int i) {
    return tile[i][i];
}

__attribute__((noinline)) double helper(int i) {
    return corner(i);
}

__attribute__((amdgpu_kernel)) void kernel(double *out, int i) {
    tile[i][0] = *out;
    *out = helper(i);
}
