#!/bin/bash
# Kernels with private arrays, and what llc 22 says of their stacks.
# shellcheck disable=SC2086 # Flags are split on purpose.
set -euo pipefail
PATH="$(llvm-config-22 --bindir):$PATH"

hip() {
  clang++ -x hip -nogpulib -nogpuinc -include ../cases/gpu.h --offload-device-only --no-gpu-bundle-output \
    -cuid=stack -fdebug-compilation-dir=. -O2 -g -c arrays.hip "$@"
}

hip --offload-arch=gfx90a -DNODES=1280 -o fits.co
hip --offload-arch=gfx90a -DNODES=1280 -emit-llvm -o fits.bc
hip --offload-arch=gfx90a -DNODES=40000 -emit-llvm -o over.bc
hip --offload-arch=gfx1100 -DNODES=40000 -emit-llvm -o wave32.bc
chmod -x fits.co

# rustc writes its output in spite of the error. So does llc, if it is assembly to a pipe.
{ llc -mcpu=gfx90a over.bc -o - 2>over.log || true; } | llvm-mc -triple amdgcn-amd-amdhsa -mcpu=gfx90a -filetype=obj -o over.o
{
  llc --version | grep -o 'LLVM version.*'
  for input in "-mcpu=gfx90a fits.bc" "-mcpu=gfx90a over.bc" "-mcpu=gfx1100 wave32.bc"; do
    echo "\$ llc $input"
    llc $input -o /dev/null 2>&1 | grep error || true
    llc $input -o - 2>/dev/null |
      awk '/^    \.name:/ { name = $2 } /^    \.private_segment_fixed_size:/ { print "size", name, $2 }' || true
  done
} >verdicts.txt
