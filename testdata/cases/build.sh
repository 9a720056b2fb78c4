#!/bin/bash
# Rebuilds each case's IR and objects, and records in its verdicts.txt what LLVM 22 makes of it.
set -euo pipefail
PATH="$(llvm-config-22 --bindir):$PATH"
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT

hip() {
  clang++ -x hip -nogpulib -nogpuinc -include ../gpu.h --cuda-device-only --no-gpu-bundle-output \
    -cuid="$*" -fdebug-compilation-dir=. "$@"
}
cc() { clang -target amdgcn-amd-amdhsa -nogpulib -fdebug-compilation-dir=. "$@"; }

start() {
  cd "$top/$1"
  llc --version | grep -o 'LLVM version.*' >verdicts.txt
}

# Records a command's errors and warnings, and the kernels' sizes in the object it wrote.
record() {
  rm -f "$tmp/out"
  echo "\$ $*" >>verdicts.txt
  "$@" -o "$tmp/out" 2>&1 | grep -E 'error|warning' >>verdicts.txt || true
  if [ -f "$tmp/out" ]; then
    llvm-readelf --notes "$tmp/out" |
      awk '/\.group_segment_fixed_size:/ { size = $NF } /^    \.name:/ { print "size", $2, size }' >>verdicts.txt
  fi
}
compile() { record llc -filetype=obj "$@"; }

top=$PWD

start template-overflow
hip -O2 -g --offload-arch=gfx942 -emit-llvm -c gemm.hip -o gemm942.bc
hip -O2 -g --offload-arch=gfx950 -emit-llvm -c gemm.hip -o gemm950.bc
hip -O2 -g --offload-arch=gfx950 -c gemm.hip -o gemm950.co
compile -mcpu=gfx942 gemm942.bc
compile -mcpu=gfx950 gemm950.bc

start debug-only
for level in 0 2; do
  hip -O$level -g --offload-arch=gfx90a -emit-llvm -c red.hip -o red_O$level.bc
  compile -mcpu=gfx90a -O$level red_O$level.bc
done

start function-pointer
hip -O2 -g --offload-arch=gfx90a -emit-llvm -c ops.hip -o ops.bc
compile -mcpu=gfx90a ops.bc

start initializer
hip -O0 -g --offload-arch=gfx90a -emit-llvm -c ptr.hip -o ptr.bc
compile -mcpu=gfx90a zero.ll
compile -mcpu=gfx90a -O0 ptr.bc

start promote-alloca
hip -O2 -g --offload-arch=gfx1030 -emit-llvm -c walk.hip -o walk.bc
hip -O2 --offload-arch=gfx1030 -c walk.hip -o walk.co
compile -mcpu=gfx1030 walk.bc

start rdc-cross-file
for name in scan hist main; do
  hip -O2 -g -fgpu-rdc --offload-arch=gfx90a -emit-llvm -c $name.hip -o $name.bc
done
record ld.lld -shared -plugin-opt=mcpu=gfx90a scan.bc hist.bc main.bc

start nonkernel-trap
for source in lib.c kern.cl; do
  cc -mcpu=gfx90a -O2 -g -w -fvisibility=hidden -c $source -o ${source%.*}.o
  cc -mcpu=gfx90a -O2 -g -fvisibility=hidden -emit-llvm -c $source -o ${source%.*}.bc
done
for inputs in "kern.o lib.bc" "kern.bc lib.bc" "kern.o lib.o"; do
  read -ra files <<<"$inputs"
  record ld.lld -shared -plugin-opt=mcpu=gfx90a "${files[@]}"
done
