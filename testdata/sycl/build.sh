#!/bin/bash
# Builds the sources with DPC++, and records each kernel's SLM under the device AddressSanitizer.
# Needs ocloc, LLVM 22, and in DPCPP a prefix with conda-forge's dpcpp_linux-64 (2025.3.2).
#
# Linked programs hold Intel's runtime, so only device code is kept here. Given a folder, the script
# leaves everything there instead, with the sizes for whole programs in linked.txt.
set -euo pipefail
if [ $# = 0 ]; then
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
else
  work=$1
fi
here=$PWD
cp ./*.cpp "$work"
cd "$work"
tools=${DPCPP:?}/bin/compiler
asan=(-Xarch_device -fsanitize=address)

icpx() { "$DPCPP/bin/icpx" -fsycl -O2 -isystem "$DPCPP/include" "$@"; }
link() { icpx -L"$DPCPP/lib" "$@"; }

# program NAME SOURCE [OPTION...]: NAME.o with its bitcode NAME.bc, and NAME with its images NAME.N.
program() {
  icpx -c "$2" -o "$1.o" "${@:3}"
  llvm-objcopy-22 --dump-section __CLANG_OFFLOAD_BUNDLE__sycl-spir64-unknown-unknown="$1.bc" "$1.o" /dev/null
  link "$1.o" -o "$1" "${@:3}"
  "$tools/clang-offload-extract" -q --stem="$1" "$1"
}

# native NAME: ocloc 22.43 takes the image only without DPC++'s newer extensions.
native() {
  "$tools/llvm-spirv" -r "$1.0" -o plain.bc
  "$tools/llvm-spirv" plain.bc --spirv-ext=+SPV_INTEL_global_variable_decorations -o plain.spv
  ocloc compile -q -file plain.spv -spirv_input -device pvc --format zebin -output "$1.zebin" -output_no_suffix
}

# The judges print a line for each kernel: its symbol and its bytes.
# The sanitizer tells its runtime each variable's size with the red zone, and stores one pointer.
instrumented() {
  llvm-dis-22 "$1" -o - | awk '
    /^define.* spir_kernel / { match($0, /@[^(]*/); name = substr($0, RSTART + 1, RLENGTH - 1); bytes = 0 }
    /call.*@__asan_set_shadow_static_local/ { sub(/\)[^)]*$/, ""); bytes += $NF }
    /store .*@__AsanLaunchInfo/ { bytes += 8 }
    /^}/ && name { print name, bytes; name = "" }'
}
reserved() {
  for image in "$@"; do "$tools/llvm-spirv" -to-text "$image" -o - | awk '
    $2 == "EntryPoint" { gsub(/"/, ""); names[$4] = $5 }
    $2 == "ExecutionMode" && $4 == 5618 { print names[$3], $5 }'
  done
}
compiled() {
  strings "$1" | awk '
    function flush() { if (name && name !~ /^Intel_Symbol/) print name, bytes; name = ""; bytes = 0 }
    /^kernels:/ { listing = 1; next }
    /^[a-z]/ { flush(); listing = 0 }
    listing && /^  - name:/ { flush(); name = $3 }
    $1 == "slm_size:" { bytes = $2 }
    END { flush() }'
}

# holds_for FILE...: puts the files, joined by commas, before each of a judge's lines.
holds_for() { sed "s/^/$(IFS=,; echo "$*") /"; }

for name in slm shapes fits; do
  program $name $name.cpp
  program ${name}_asan $name.cpp "${asan[@]}"
done
program debug fits.cpp -O0 -g
program debug_asan fits.cpp -O0 -g "${asan[@]}"
program esimd esimd.cpp
program reserve reserve.cpp
program reserve_asan reserve.cpp -O0 "${asan[@]}"
program specialised reserve.cpp -DSPECIALISED
link -flink-huge-device-code slm.o -o huge
link -fsycl-device-code-split=per_kernel slm.o -o split
"$tools/clang-offload-extract" -q --stem=split split
llvm-objcopy-22 -R .tgtimg split no-table
for name in slm slm_asan; do native $name; done
for name in slm shapes fits reserve specialised; do cp $name.0 $name.spv; done
llvm-dis-22 reserve.bc

echo 'int unused(void) { return 0; }' >empty.cl
ocloc compile -q -file empty.cl -device dg2 --format zebin -output empty.zebin -output_no_suffix

# library OUTPUT SECTION IMAGE...: only the images, laid out as in a program with no `.tgtimg`.
library() {
  { echo ".section $2,\"a\"" && printf '.balign 16\n.incbin "%s"\n' "${@:3}"; } | clang-22 -c -x assembler - -o images.o
  ld.lld-22 -shared images.o -o "$1"
}
library no-table.so __CLANG_OFFLOAD_BUNDLE__sycl-spir64 split.[0-9]*
library esimd.so OFFLOAD_DEVICE_CODE esimd.[0-9]*

{
  echo "# files, kernel, and bytes of SLM under the sanitizer, from DPC++'s instrumented build"
  instrumented slm_asan.bc | holds_for slm.spv slm_asan.bc no-table.so
  instrumented shapes_asan.bc | holds_for shapes.spv
  instrumented fits_asan.bc | holds_for fits.spv fits.bc fits_asan.bc
  reserved reserve_asan.0 | holds_for reserve.spv reserve.bc
} >expected.txt
{
  instrumented slm_asan.bc | holds_for slm slm.o slm_asan slm_asan.o huge split no-table
  instrumented shapes_asan.bc | holds_for shapes shapes.o shapes_asan shapes_asan.o
  instrumented debug_asan.bc | holds_for debug debug.o debug_asan debug_asan.o
  reserved reserve_asan.0 | holds_for reserve reserve.o reserve.ll reserve_asan reserve_asan.o
  compiled slm_asan.zebin | holds_for slm.zebin slm_asan.zebin
} >linked.txt

if [ $# = 0 ]; then
  install -m 644 -t "$here" expected.txt {slm,shapes,fits,reserve,specialised}.spv \
    {slm_asan,fits,fits_asan,reserve,specialised,esimd}.bc no-table.so esimd.so empty.zebin
fi
