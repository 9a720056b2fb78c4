#!/bin/bash
# Needs ocloc (22.43 made the committed files), clang 15 and llvm-spirv 15.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

compile() { ocloc compile -q -out_dir "$work" -output out -output_no_suffix "$@" >/dev/null; }

# spirv OUTPUT SOURCE [OPTION...]
spirv() {
  compile -file "$2" -device pvc -spv_only "${@:3}"
  mv "$work/out.spv" "$1"
}

# verdicts FILE: whether the driver's compiler takes it for each device.
verdicts() {
  for device in skl icllp tgllp acm-g10 pvc; do
    verdict=refused
    if compile -spirv_input -file "$1" -device $device; then verdict=built; fi
    echo "$1 $device $verdict"
  done
}

grep -v '^//' features.cl | while read -r line; do
  name=${line##*kernel void }
  echo "$line" >"$work/one.cl"
  spirv "${name%%(*}.spv" "$work/one.cl" -options -cl-std=CL2.0
done
spirv seed.spv seed.cl
sed 's/0\.[13]/&f/g' seed.cl >"$work/fixed.cl"
spirv seed_fixed.spv "$work/fixed.cl"
clang-15 -c -target spir64 -cl-std=CL2.0 -O0 -g -fdebug-compilation-dir=. -emit-llvm seed.cl \
  -fdebug-prefix-map="$(clang-15 -print-resource-dir)"=clang -o "$work/in.bc"
llvm-spirv-15 "$work/in.bc" -o seed_debug.spv
for file in *.spv; do verdicts "$file"; done >expected.txt

compile -spirv_input -file seed.spv -device pvc --format zebin
mv "$work/out" seed_pvc.zebin
# DPC++ passes this option when it compiles ahead of time.
compile -spirv_input -file seed.spv -device acm-g10 --format zebin \
  -options -cl-poison-unsupported-fp64-kernels
mv "$work/out" seed_dg2.zebin
compile -file scratch.cl -device tgllp --format zebin -exclude_ir
mv "$work/out" scratch_tgllp.zebin
