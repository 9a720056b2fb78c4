#!/bin/bash
# Builds libraries as people ship them, and records in verdicts.txt what LLVM 22 finds in them.
set -euo pipefail
old_clang=$(llvm-config-19 --bindir)/clang++
PATH="$(llvm-config-22 --bindir):$PATH"
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
rm -f ./*.a ./*.whl

cases=../cases
flags=(-x hip -nogpulib -nogpuinc -include "$cases/gpu.h" -O2 -fPIC -fdebug-compilation-dir=. -c)
hip() { clang++ "${flags[@]}" "$@"; }
device() { hip --offload-device-only --no-gpu-bundle-output -cuid=device "$@"; }
shared() { ld.lld -shared "$@"; }

# kernel NAME FLAG...: a host object with one kernel.
kernel() { hip -cuid="$1" -DNAME="$1" "${@:2}" $cases/missing-arch/k.hip; }
two=(--offload-arch=gfx90a:xnack- --offload-arch=gfx1030)
kernel scale "${two[@]}" -o scale.o
kernel scale "${two[@]}" --offload-compress -o "$tmp/scale_z.o"
kernel shift --offload-arch=gfx906 -o shift.o
shared scale.o shift.o -o libops.so
shared "$tmp/scale_z.o" shift.o -o libops_z.so
kernel scale --offload-arch=gfx906 --offload-arch=gfx942 --offload-compress -o newer.o
kernel wide --offload-arch=gfx90a --offload-arch=gfx10-3-generic --offload-compress -o wide.o
kernel modes --offload-arch=gfx90a:xnack{-,+} --offload-arch=gfx10-3-generic --offload-compress -o modes.o

# A bundle with SPIR-V to fall back on.
device -DNAME=portable --offload-arch=gfx906 $cases/missing-arch/k.hip -o "$tmp/portable.co"
device -DNAME=portable --offload-arch=amdgcnspirv -use-spirv-backend $cases/missing-arch/k.hip -o "$tmp/portable.spv"
clang-offload-bundler --type=o --output=portable.hipfb --input=/dev/null --input="$tmp/portable.co" \
  --input="$tmp/portable.spv" \
  --targets=host-x86_64-unknown-linux-gnu,hipv4-amdgcn-amd-amdhsa--gfx906,hip-spirv64-amd-amdhsa--amdgcnspirv

device -DNAME=conv --offload-arch=gfx90c:xnack- $cases/missing-arch/k.hip -o apu.co
for target in gfx90a gfx950; do device --offload-arch=$target big.hip -o big_$target.hsaco; done
hip -cuid=big -fgpu-rdc --offload-arch=gfx90a --offload-arch=gfx950 big.hip -o big_rdc.o
gemm=(-g -cuid=gemm --offload-device-only --offload-arch=gfx950 "$cases/template-overflow/gemm.hip")
hip "${gemm[@]}" -o gemm.hipfb
hip "${gemm[@]}" --offload-compress -o gemm_z.hipfb
device -g --offload-arch=gfx90a twins.hip -o twins.hsaco
device -g --offload-arch=gfx90a -O0 -emit-llvm twins.hip -o twins_O0.bc
device -g --offload-arch=gfx90a -emit-llvm twins.hip -o twins.bc
device --offload-arch=gfx90a -O0 twins.hip -o twins_O0.hsaco
clang -target amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -O2 -fvisibility=default -c undefined.cl -o "$tmp/undefined.o"
shared "$tmp/undefined.o" -o undefined.hsaco

for name in scan hist main; do
  rdc=(-g -fgpu-rdc --offload-arch=gfx90a -cuid="$name" "$cases/rdc-cross-file/$name.hip")
  "$old_clang" "${flags[@]}" "${rdc[@]}" --no-offload-new-driver -o ${name}_old.o
  hip "${rdc[@]}" --offload-new-driver -o ${name}_new.o
done
llvm-ar rc helpers_old.a {scan,hist}_old.o
llvm-ar rc helpers_new.a {scan,hist}_new.o
for name in scan hist main; do
  device -cuid="$name" -fgpu-rdc -emit-llvm --offload-arch=gfx950 $cases/rdc-cross-file/$name.hip -o ${name}_gfx950.bc
done
shared -plugin-opt=mcpu=gfx950 {scan,hist,main}_gfx950.bc -o rdc_gfx950.hsaco

# Writes the bytes that hexadecimal digits stand for, a MessagePack string, and a little-endian u64.
hex() { for byte in "$@"; do printf %b "\\x$byte"; done; }
string() { hex d9 "$(printf %02x ${#1})" && printf %s "$1"; }
u64() { for shift in {0..56..8}; do hex "$(printf %02x $(($1 >> shift & 255)))"; done; }

# kpack TARGET: ROCm's archive, uncompressed, with `scale` as the first bundle of lib/libpacked.so.
kpack() {
  device -DNAME=scale --offload-arch="$1" $cases/missing-arch/k.hip -o "$tmp/image"
  size=$(wc -c <"$tmp/image")
  printf KPAK && hex 01 00 00 00 && u64 $((64 + size)) && head -c 48 /dev/zero && cat "$tmp/image"
  hex 82 && string toc && hex 81 && string lib/libpacked.so#0 && hex 81 && string "$1"
  hex 81 && string ordinal && hex 00 && string blobs && hex 91 82 && string offset && hex 40
  string size && hex cd "$(printf %02x $((size >> 8)))" "$(printf %02x $((size & 255)))"
}
mkdir -p packed/{lib,kpack}
for target in gfx90a gfx942; do kpack $target >packed/kpack/ops_$target.kpack; done
{
  hex 82 && string kernel_name && string lib/libpacked.so
  string kpack_search_paths && hex 91 && string ../kpack/ops_@GFXARCH@.kpack
} >"$tmp/reference"
clang -x c -c /dev/null -o "$tmp/empty.o"
shared "$tmp/empty.o" -o "$tmp/empty.so"
llvm-objcopy --add-section .rocm_kpack_ref="$tmp/reference" "$tmp/empty.so" packed/lib/libpacked.so
(cd packed && zip -qrXD ../packed.whl lib kpack)
zip -qX builds.whl scale.o newer.o
chmod -x ./*.so ./*.hsaco packed/lib/*.so

{
  llc --version | grep -o 'LLVM version.*'
  for object in *.hsaco; do
    llvm-readelf --notes "$object" |
      awk -v file="$object" '/\.group_segment_fixed_size:/ { size = $NF } /^    \.name:/ { print "size", file, $2, size }'
  done
} >verdicts.txt
