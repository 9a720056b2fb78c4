#!/bin/bash
# The inputs of builds that fail, and the toolchain's own logs of them.
set -euo pipefail
PATH="$(llvm-config-22 --bindir):$PATH"
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT

hip() {
  clang++ -x hip -nogpulib -nogpuinc -fhip-new-launch-api -include ../cases/gpu.h -cuid="$*" -O2 -fPIC -c "$@"
}
rdc=(-fgpu-rdc --no-offload-new-driver)

# log NAME COMMAND...: the command must fail.
log() {
  if "${@:2}" -o "$tmp/out" 2>"$tmp/log"; then exit 1; fi
  sed -E 's|/[^ :]*/||g' "$tmp/log" >"$1.log"
}

hip "${rdc[@]}" --offload-arch=gfx90a:xnack+ caller.hip -o caller.o
hip "${rdc[@]}" --offload-arch=gfx90a:xnack+ scale.hip -o same.o
hip "${rdc[@]}" --offload-arch=gfx908 scale.hip -o gfx908.o
hip "${rdc[@]}" --offload-arch=gfx90a:xnack- scale.hip -o xnack_off.o
hip "${rdc[@]}" --offload-arch=gfx90a:xnack+ -DMARK= scale.hip -o host_only.o
link=(clang++ --hip-link -no-hip-rt -w "${rdc[@]}" --offload-arch=gfx90a:xnack+ -shared caller.o)
"${link[@]}" same.o -o "$tmp/out"
for other in gfx908 xnack_off host_only; do
  log $other "${link[@]}" $other.o
done

log host_link g++ -shared caller.o same.o
hip -fgpu-rdc --offload-new-driver --offload-arch=gfx90a caller.hip -o "$tmp/new.o"
g++ -shared -s -Wl,-z,noseparate-code "$tmp/new.o" -o host_linked.so
hip -fgpu-rdc --offload-new-driver --offload-arch=gfx90a scale.hip -o "$tmp/scale.o"
clang++ --hip-link -no-hip-rt -nogpulib -fgpu-rdc --offload-new-driver --offload-arch=gfx90a \
  -shared -s -Wl,-z,noseparate-code "$tmp/new.o" "$tmp/scale.o" -o device_linked.so
chmod -x ./*.so

echo 'float first(global const float *p) { return *p; }' >"$tmp/first.cl"
(cd "$tmp" && clang -target amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -O2 -emit-llvm -c first.cl -o "$OLDPWD/llvm22.bc")
log lld19 ld.lld-19 -shared -plugin-opt=mcpu=gfx90a llvm22.bc
echo 'int next(int v) { return v + 1; }' |
  clang -target amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -O2 -flto -x c -c - -o "$tmp/next.o"
log summary ld.lld-19 -shared "$tmp/next.o"

clang-15 -fopenmp --offload-arch=gfx90a -nogpulib --offload-device-only -S -emit-llvm team.c -o team.ll
log team llc-15 -mcpu=gfx90a team.ll
