#!/bin/bash
# Rebuilds the demo's bitcode, and records what LLVM 22 says of its two faults.
set -euo pipefail
PATH="$(llvm-config-22 --bindir):$PATH"

clang++ -x hip -nogpulib -nogpuinc --offload-arch=gfx90a --cuda-device-only --no-gpu-bundle-output \
  -cuid=fixture -fdebug-compilation-dir=. -O2 -g -emit-llvm -c image.hip -o image.bc
{
  llc --version | grep -o 'LLVM version.*'
  for input in image.bc counters.ll; do
    echo "\$ llc -mcpu=gfx90a $input"
    llc -mcpu=gfx90a $input -o /dev/null 2>&1 | grep error || true
  done
} >verdicts.txt
