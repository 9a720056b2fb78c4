#!/bin/bash
# Builds IR at each stage of a build, and records in verdicts.txt what LLVM 22 makes of it in the end.
set -euo pipefail
PATH="$(llvm-config-22 --bindir):$PATH"
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT

hip() {
  clang++ -x hip -nogpulib -nogpuinc -fhip-new-launch-api -include ../cases/gpu.h --offload-arch=gfx90a -cuid="$*" "$@"
}
device() { hip --cuda-device-only --no-gpu-bundle-output -emit-llvm -c "$@"; }
cc() { clang -target amdgcn-amd-amdhsa -nogpulib -mcpu=gfx90a -O2 -w -fvisibility=hidden -c "$@"; }

# Records a command's errors and warnings, and the sizes and calls in the object it wrote.
record() {
  rm -f "$tmp/out"
  {
    echo "\$ $*"
    "$@" -o "$tmp/out" 2>&1 | grep -E 'error|ERROR|warning' || true
    if [ -f "$tmp/out" ]; then
      llvm-readelf --notes "$tmp/out" |
        awk '/\.group_segment_fixed_size:/ { size = $NF } /^    \.name:/ { print "size", $2, size }'
      echo "calls $(llvm-objdump -d "$tmp/out" | grep -c s_swappc)"
    fi
  } >>verdicts.txt
}
compile() { record llc -mcpu=gfx90a -filetype=obj "$@"; }
link() { record ld.lld -shared -plugin-opt=mcpu=gfx90a -plugin-opt=-amdgpu-internalize-symbols "$@"; }

llc --version | grep -o 'LLVM version.*' >verdicts.txt

for name in vtable switched; do
  device -O2 $name.hip -o $name.bc
  compile $name.bc
done
device -O2 -DN=4000 virtual.hip -o virtual.bc
compile virtual.bc

device -O3 reduce.hip -o reduce.bc
compile reduce.bc
device -O3 -fgpu-rdc reduce.hip -o reduce_rdc.bc
link --lto-O3 reduce_rdc.bc

# What -save-temps keeps of an optimised build.
device -O2 -Xclang -disable-llvm-passes fold.hip -o fold_temp.bc
record hip --cuda-device-only --no-gpu-bundle-output -O2 -c fold.hip
device -O0 fold.hip -o fold_O0.bc
compile -O0 fold_O0.bc

for name in mixed rest; do
  device -O2 -fgpu-rdc $name.hip -o $name.bc
done
link --lto-O2 mixed.bc rest.bc
link --lto-O3 mixed.bc rest.bc
hip -O2 -fgpu-rdc -c mixed.hip -o "$tmp/mixed.o"
rm -f libmixed.a
llvm-ar rcD libmixed.a "$tmp/mixed.o"

cc stores.cl -o stores.o
record ld.lld -shared -plugin-opt=mcpu=gfx90a stores.o ../cases/nonkernel-trap/lib.bc

for source in *.ll; do
  compile "$source"
done
