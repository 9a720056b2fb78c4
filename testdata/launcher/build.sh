#!/bin/bash
# Rebuilds rdc.o, whose kernel has 72,000 bytes of LDS until LTO folds a constant argument.
set -euo pipefail
clang++-22 -x hip -nogpulib -nogpuinc -include ../cases/gpu.h -fhip-new-launch-api -cuid=rdc \
  -O3 -fgpu-rdc --offload-arch=gfx90a -c rdc.hip -o rdc.o
