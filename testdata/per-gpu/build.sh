#!/bin/bash
# Builds folders with a file for each GPU, named as kernel libraries such as rocBLAS name theirs.
set -euo pipefail
PATH="$(llvm-config-22 --bindir):$PATH"

# kernel NAME FLOATS_OF_LDS TARGET OUTPUT
kernel() {
  echo "kernel void $1(global float *p) { local float t[$2]; t[(int)p[0]] = p[1];
        __builtin_amdgcn_s_barrier(); p[2] = t[(int)p[3]]; }" |
    clang -x cl -O2 --target=amdgcn-amd-amdhsa -mcpu="$3" -nogpulib -w - -o "$4"
  chmod -x "$4"
}
mkdir -p big/gfx950 tensile
for n in 1 2 3 4; do kernel gemm_$n 40960 gfx950 big/gfx950/gemm_$n.co; done
for target in gfx90a:xnack- gfx90a:xnack+ gfx942; do
  kernel post 16 $target tensile/Kernels.so-000-${target/:/-}.hsaco
done
for gpu in gfx90a gfx942; do kernel gemm_ISA${gpu#gfx} 4096 $gpu tensile/TensileLibrary_Type_SS_$gpu.co; done
kernel gemm_f8 4096 gfx942 tensile/TensileLibrary_Type_F8F8_gfx942.co
