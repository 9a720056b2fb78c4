#!/bin/bash
# Kernels whose launches matter, and the occupancy that clang 22 states for them.
set -euo pipefail
PATH="$(llvm-config-22 --bindir):$PATH"

host() {
  clang++ -x hip -nogpulib -nogpuinc -include ../cases/gpu.h --offload-arch=gfx90a -cuid=launch \
    -fdebug-compilation-dir=. -O2 "$@"
}
hip() { host --offload-device-only --no-gpu-bundle-output "$@"; }

record() {
  echo "\$ clang $*"
  hip "$@" -S -o - | awk '/^_Z.*:/ { name = substr($1, 1, length($1) - 1) } /^; Occupancy:/ { print "waves", name, $3 }'
}

hip -g -DFLOATS=8200 -c blocks.hip -o blocks.co
hip -DBLOCK=1024 -c spills.hip -o spills.co
hip -DBLOCK=256 -c spills.hip -o no_spills.co
host -fhip-new-launch-api -fPIC -c names.hip -o names.o
g++ -shared -s -Wl,-z,noseparate-code names.o -o names.so
chmod -x ./*.co names.so
{
  llc --version | grep -o 'LLVM version.*'
  record blocks.hip -DFLOATS=8200
  record blocks.hip -DFLOATS=8192
  record blocks.hip -DFLOATS=8200 '-DBLOCK=BOUNDS(256)'
} >verdicts.txt
