#!/bin/bash
# Needs ocloc (22.43 made the committed files), clang 15 and 22, and llvm-spirv 15.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# native OUTPUT SOURCE DEVICE [OPTION...]
native() {
  ocloc compile -q -file "$2" -device "$3" -out_dir "$work" -output out -output_no_suffix "${@:4}"
  mv "$work/out" "$1"
}

# spirv OUTPUT SOURCE [CLANG OPTION...]
spirv() {
  clang-15 -c -target spir64 -cl-std=CL2.0 -O1 -emit-llvm "$2" -o "$work/in.bc" "${@:3}"
  llvm-spirv-15 "$work/in.bc" -o "$1"
}

for device in acm-g10 pvc tgllp; do native "slm_$device.zebin" slm.cl "$device" --format zebin; done
native slm_tgllp.legacy slm.cl tgllp
native slm_fat slm.cl tgllp,dg1 --format zebin
native slm_fat_no_ir slm.cl tgllp,dg1 --format zebin -exclude_ir
native slm_pvc_no_ir.bin slm.cl pvc --format zebin -exclude_ir
native big_tgllp.zebin big.cl tgllp --format zebin
for n in 16384 20000 40000; do
  for device in tgllp dg2; do
    native "blur_${device}_$n.zebin" blur.cl "$device" --format zebin -options "-DN=$n"
  done
done
native types_tgllp.zebin types.cl tgllp --format zebin
native resources_tgllp.zebin resources.cl tgllp --format zebin -options -cl-kernel-arg-info
native resources_tgllp.legacy resources.cl tgllp -options -cl-kernel-arg-info
native big_skl_32.legacy big.cl skl -32

spirv slm.spv slm.cl
cp "$work/in.bc" slm_spir64.bc
spirv library.spv library.cl
spirv resources.spv resources.cl -fno-discard-value-names
spirv blur_debug.spv blur.cl -DN=20000 -g -fdebug-compilation-dir=. \
  -fdebug-prefix-map="$(clang-15 -print-resource-dir)"=clang
llvm-as-15 -opaque-pointers=0 calls.ll -o "$work/calls.bc"
llvm-spirv-15 "$work/calls.bc" -o calls.spv
llvm-spirv-15 --spirv-max-version=1.0 "$work/calls.bc" -o calls_1.0.spv
native calls_tgllp.zebin calls.spv tgllp --format zebin -spirv_input
clang-22 -x hip --offload-arch=amdgcnspirv -use-spirv-backend -nogpulib -nogpuinc -cuid=amd \
  --cuda-device-only --no-gpu-bundle-output -fdebug-compilation-dir=. -S -emit-llvm amd.hip \
  -o "$work/amd.ll"
# The embedded command line would hold absolute paths.
grep -v -E '^@llvm\.(embedded\.module|cmdline|compiler\.used)' "$work/amd.ll" |
  llc-22 -filetype=obj --spirv-ext=all -o amd.spv
llc-22 -filetype=obj shader.ll -o shader.spv

{
  echo "# file, kernel, slm_size, simd_size and grf_count, as .ze_info states them"
  for file in *.zebin; do
    strings "$file" | awk -v file="$file" '
      function flush() { if (name) print file, name, slm, simd, grf; name = ""; slm = 0 }
      /^kernels:/ { listing = 1; next }
      /^[a-z]/ { flush(); listing = 0 }
      listing && /^  - name:/ { flush(); name = $3 }
      $1 == "slm_size:" { slm = $2 }
      $1 == "simd_size:" { simd = $2 }
      $1 == "grf_count:" { grf = $2 }
      END { flush() }'
  done
  echo "# the same from patch tokens 15 and 23, as ocloc disasm dumps them"
  for file in *.legacy; do
    mkdir "$work/$file"
    ocloc disasm -file "$file" -dump "$work/$file" -device tgllp >/dev/null
    awk -v file="$file" '
      function byte(i,  high) {
        high = length($i) == 2 ? index("123456789abcdef", substr($i, 1, 1)) : 0
        return high * 16 + index("123456789abcdef", substr($i, length($i)))
      }
      function word(n,  i) { i = 2 + 4 * n; return byte(i) + 256 * byte(i + 1) + 65536 * byte(i + 2) }
      function flush() { if (name) print file, name, slm, simd, grf; slm = 0 }
      $1 == "KernelName" { flush(); name = $2 }
      $2 == "Token" { token = $3 }
      $1 == "Hex" && token == 15 { slm = word(1) }
      $1 == "Hex" && token == 23 { simd = word(3); grf = word(20) }
      END { flush() }' "$work/$file/PTM.txt"
  done
} >expected.txt
