#!/bin/bash
# Rebuilds the inputs, and records what lld 22 says of each line of links.txt.
set -euo pipefail
PATH="$(llvm-config-22 --bindir):$PATH"
rm -f ./*.o ./*.bc ./*.a
function=../cases/link-mismatch/f.c
kernel=../cases/link-mismatch/k.cl

# build OUTPUT SOURCE TARGET ARGUMENT...: the symbol is named after the output.
build() {
  local emit=()
  [[ $1 == *.bc ]] && emit=(-emit-llvm)
  "${CC:-clang}" -target amdgcn-amd-amdhsa -nogpulib -O1 -DNAME="${NAME:-${1%.*}}" ${3:+"-mcpu=$3"} \
    "${emit[@]}" "${@:4}" -c "$2" -o "$1"
}
# patch FILE OFFSET OCTAL: no compiler here writes these headers.
patch() { printf '%b' "\\0$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none; }

build any.o $function gfx90a
build mi100.o $function gfx908
for suffix in o bc; do
  build xon.$suffix $function gfx90a:xnack+
  build xoff.$suffix $function gfx90a:xnack-
  build v4.$suffix $function gfx90a -mcode-object-version=4
  build v5.$suffix $function gfx90a -mcode-object-version=5
  build needs_middle.$suffix calls.cl gfx90a -DCALLEE=middle
  build middle.$suffix forwards.c gfx90a -DCALLEE=leaf -ffunction-sections
  NAME=__wrap_middle build wrapper.$suffix forwards.c gfx90a -DCALLEE=__real_middle -ffunction-sections
  NAME=__wrap_middle build stub.$suffix $function gfx90a
done
build eon.o $function gfx90a:sramecc+
build eoff.o $function gfx90a:sramecc-
CC=clang-15 build v3.o $function gfx90a -mcode-object-version=3
CC=clang-15 build v3xoff.o $function gfx90a:xnack- -mcode-object-version=3
build generic1.o $function gfx11-generic
build generic2.o $function gfx11-generic
patch generic2.o 51 2
build abi9.o $function gfx90a
patch abi9.o 8 11
build a90a.bc $function gfx90a
build b1030.bc $function gfx1030
build k90a.bc $kernel gfx90a
build k1030.bc $kernel gfx1030
build kxon.bc $kernel gfx90a:xnack+
build kxoff.bc $kernel gfx90a:xnack-
build knone.bc $kernel ""
for name in needs_default exported; do opt $name.ll -o $name.bc; done

build leaf.o $function gfx90a:xnack-
build unused.o $function gfx908
llvm-ar rcD libmixed.a leaf.o middle.o unused.o
llvm-ar rcD libwrap.a wrapper.o
rm leaf.o unused.o
clang -target x86_64-linux-gnu -O1 -DNAME=host -c $function -o host.o
clang -target x86_64-linux-gnu -O1 -DNAME=host -emit-llvm -c $function -o host.bc
llvm-ar rcD libhost.a host.o

{
  ld.lld --version
  sed -n 's/^[^#]*| //p' links.txt | while read -ra arguments; do
    echo "\$ ${arguments[*]}"
    if ld.lld -shared -o out "${arguments[@]}" 2>errors; then
      llvm-readelf -h out | awk '/Flags:/ { sub(",", "", $2); print "e_flags", $2 }'
    fi
    sed -n 's/^ld.lld: error: \(<unknown>:0: \)\?/error /p' errors
    rm -f out errors
  done
} >verdicts.txt
