#!/bin/bash
# Builds the files behind some failures, and records the toolchain's own logs of them.
# The runtimes' logs are composed from their fixed strings, not captured on a GPU.
set -euo pipefail
PATH="$(llvm-config-22 --bindir):$PATH"
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT

hip() { clang++ -x hip -nogpulib -nogpuinc -include ../cases/gpu.h -fdebug-compilation-dir=. -c "$@"; }
opencl() { clang -target amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -O2 "$@"; }

hip --offload-device-only --no-gpu-bundle-output -cuid=fit -O2 --offload-arch=gfx906 fit.hip -o fit.co
hip --offload-device-only -cuid=names -O2 --offload-arch=gfx90a --offload-arch=gfx1030 names.hip -o names.hipfb
hip -fhip-new-launch-api -cuid=names -O2 --offload-arch=gfx90a --offload-arch=gfx1030 names.hip -o names.o
hip -fhip-new-launch-api -cuid=spellings -O2 -fgpu-rdc --offload-arch=gfx90a spellings.hip -o spellings.o
ocloc compile -q -file big.cl -device acm-g10 --format zebin -output big.zebin -output_no_suffix -exclude_ir -out_dir "$tmp"
cp "$tmp/big.zebin" .

for name in reduce main; do
  hip -O0 -g -fgpu-rdc --offload-arch=gfx90a -fPIC -cuid=$name $name.hip -o $name.o
done
clang++ --hip-link -no-hip-rt -O0 -fgpu-rdc --offload-arch=gfx90a -shared reduce.o main.o \
  -o "$tmp/app.so" 2>debug-link.log || true

opencl -mcode-object-version=5 -emit-llvm -c lib.cl -o devlib.bc
opencl -mcode-object-version=4 -Xclang -mlink-bitcode-file -Xclang devlib.bc blit.cl \
  -o "$tmp/blit.co" 2>devlib.log || true
chmod -x fit.co
