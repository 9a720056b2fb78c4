#!/usr/bin/env bash
# Builds bitcode in the shapes that text cannot have, and records in symbols.txt what llvm-nm finds
# in each file. Needs clang-22, llvm-22, llvm-14 and rustc.
set -euo pipefail

clang=(clang-22 -c -emit-llvm -fdebug-compilation-dir=. -w)
device=(--target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -O2)

"${clang[@]}" "${device[@]}" -g kernel.c -o kernel.bc
"${clang[@]}" "${device[@]}" -flto=thin kernel.c -o thin.bc
"${clang[@]}" --target=x86_64-pc-windows-msvc funclets.cpp -o funclets.bc
"${clang[@]}" --target=arm64-apple-macosx14 funclets.cpp -o wrapped.bc
"${clang[@]}" -x hip --cuda-host-only --target=x86_64-linux-gnu -nogpuinc -nogpulib -fuse-cuid=none \
    -Xclang -fcuda-include-gpubinary -Xclang thin.bc host.hip -o host.bc
llvm-as-14 <typed.ll >typed.bc
rustc --crate-type=lib --edition=2024 --emit=llvm-bc -O -g --remap-path-prefix="$PWD=." counter.rs
llvm-cat-22 -b kernel.bc typed.bc -o two-modules.bc

for file in counter funclets host kernel thin typed; do
    llvm-nm-22 --print-file-name --extern-only --format=posix "$file.bc" | cut -d' ' -f1-3
done >symbols.txt
