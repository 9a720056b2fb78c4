#!/usr/bin/env bash
# Builds each source to bitcode with each LLVM release, and prints that bitcode with the same
# release. Needs each clang-N on PATH; conda-forge has clang-23.
set -euo pipefail

common=(-c -emit-llvm -fdebug-compilation-dir=. -w)
device=(-nogpulib -nogpuinc)

# What llvm-as and llvm-dis do, for a release that comes as clang alone.
convert() {
    local triple=amdgcn-amd-amdhsa
    [[ $2 != *host* ]] || triple=x86_64-unknown-linux-gnu
    "clang-$release" -cc1 -triple "$triple" -disable-llvm-passes -w -x ir "$1" "$2" -o "$3"
}

for release in 14 16 19 22 23; do
    out=llvm$release
    rm -rf "$out"
    mkdir "$out"
    for variant in "O0 -O0" "O2-g -O2 -g"; do
        read -r name options <<<"$variant"
        read -ra options <<<"$options"
        clang=("clang-$release" "${common[@]}" "${options[@]}")
        "${clang[@]}" "${device[@]}" -x hip --cuda-device-only --offload-arch=gfx90a -fuse-cuid=none \
            tiles.hip -o "$out/tiles-$name.bc"
        "${clang[@]}" "${device[@]}" --target=amdgcn-amd-amdhsa -mcpu=gfx90a -cl-no-stdinc \
            reduce.cl -o "$out/reduce-$name.bc"
        "${clang[@]}" --target=x86_64-linux-gnu host.cpp -o "$out/host-$name.bc"
    done
    # The sources in IR have opaque pointers.
    if ((release >= 16)); then
        convert -emit-llvm-bc instructions.ll "$out/instructions.bc"
    fi
    if ((release >= 22)); then
        convert -emit-llvm-bc recent.ll "$out/recent.bc"
    fi
    for bitcode in "$out"/*.bc; do
        convert -emit-llvm "$bitcode" "${bitcode%.bc}.ll"
    done
done

# Each odd spelling as LLVM prints it back.
grep -v '^#' spellings.txt | while read -r line; do
    sed 's/\\n/\n/g; s/\\z/\x00/g' <<<"$line" | llvm-as-22 | llvm-dis-22 | sed '/^source_filename = "<stdin>"/d; /^$/d'
done >spellings.ll

# LLVM 14 upgrades few of these calls, so its bitcode still has most of them.
llvm-as-14 -opaque-pointers -disable-verify upgraded.ll -o upgraded-14.bc
llvm-as-22 <upgraded.ll | llvm-dis-22 >upgraded-22.ll

# Each type's size, ABI alignment and preferred alignment as opt sees them, under the layout that
# it supplies and under one of the module's own.
for layout in "" "e-p:32:32-p3:16:32:64-p7:160:256-p8:128:128-p9:192:256-i128:128-f64:32:64-a:16:128"; do
    while read -r type; do
        folded=$(opt-22 -S -disable-verify -passes=instsimplify <<IR
${layout:+target datalayout = \"$layout\"}
target triple = "amdgcn-amd-amdhsa"
define i32 @f() {
  %slot = alloca $type
  store volatile $type poison, ptr %slot
  %end = getelementptr $type, ptr null, i32 1
  %size = ptrtoint ptr %end to i32
  ret i32 %size
}
IR
        )
        size=$(sed -n 's/.*ret i32 //p' <<<"$folded")
        abi=$(sed -n 's/.*store .*align //p' <<<"$folded")
        preferred=$(sed -n 's/.*alloca .*align //p' <<<"$folded")
        echo "$layout|$type|$size $abi $preferred"
    done <types.txt
done >layouts.txt
