#!/bin/bash
# Code objects for the tests to pack into kpack archives. Needs clang 22.
set -euo pipefail
for target in gfx90a{,:xnack+,:xnack-,:sramecc+,:sramecc+:xnack-} gfx942; do
  echo 'kernel void scale(global float *p) { *p *= 2; }' |
    "$(llvm-config-22 --bindir)/clang" -x cl -target amdgcn-amd-amdhsa -mcpu="$target" -nogpulib -O2 - -o "${target//[:+]/_}.hsaco"
done
chmod -x ./*.hsaco
