#!/bin/bash
# Builds host files with GPU code in their data, and packs one library with each real packer.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
PATH=$(llvm-config-22 --bindir):$PATH
rm -f ./*.conda

# device NAME FLAG...: a kernel of that name, as the file NAME.
device() {
  echo "extern \"C\" __attribute__((global)) void $1(float *p) { *p += 1; }" >"$work/k.hip"
  (cd "$work" && clang -nogpuinc -nogpulib -O2 --offload-device-only -cuid="$1" "${@:2}" -c k.hip -o "$1")
}
device bare --offload-arch=gfx90a --no-gpu-bundle-output
device other --offload-arch=gfx1030 --no-gpu-bundle-output
device bundled --offload-arch=gfx90a --offload-arch=gfx1100
device compressed --offload-arch=gfx942 --offload-compress
head -c 1000 "$work/bare" >"$work/cut"

# assembly SECTION FILE...: the files at odd offsets, each after magics that lead nowhere.
assembly() {
  echo ".section $1"
  for file in "${@:2}"; do
    printf '%s\n' '.ascii "__CLANG_OFFLOAD_BUNDLE__ CCOB \177ELF \003\002\043\007 !<arch>\012x"'
    echo ".incbin \"$file\""
  done
}
library() { clang -shared -nostdlib -fuse-ld=lld -I "$work" "$@" -x assembler -; }

assembly .rodata bare cut other bundled compressed | library -o amd.so
llvm-objcopy --strip-sections amd.so amd_no_sections.so
assembly .rodata bare | library ../containers/compressed.o -o mixed.so
assembly .data ../intel/{slm.spv,shader.spv,library.spv,slm_pvc.zebin,slm_fat} | library -o intel.so
ocloc compile -q -file ../intel/types.cl -device tgllp --format zebin -exclude_ir \
  -out_dir "$work" -output types -output_no_suffix
assembly .rodata ../intel/slm_pvc_no_ir.bin types | library -o per_gpu.so
assembly '.rdata,"dr"' bare compressed | clang --target=x86_64-pc-windows-msvc -x assembler - \
  -mno-incremental-linker-compatible -I "$work" -c -o "$work/amd.obj"
lld-link /dll /noentry /nodefaultlib /opt:noref /brepro /noimplib "$work/amd.obj" /out:amd.dll
chmod -x ./*.so ./*.dll

root=$work/root
long=usr/share/$(printf 'long%.0s' {1..30})
mkdir -p "$root/usr/lib" "$root/$long"
cp ../containers/two_bundles.so "$root/usr/lib/libk.so.1"
ln -s libk.so.1 "$root/usr/lib/libk.so"
cp "$work/other" "$root/$long/k.hsaco"
export SOURCE_DATE_EPOCH=0
pack() { tar --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner -C "$root" -caf "$@" ./usr; }
for file in gnu.tar gnu.tar.gz gnu.tar.xz gnu.tar.zst; do pack "$file"; done
pack pax.tar.gz --format=pax --pax-option=delete=atime,delete=ctime

pack "$work/pkg-k-1-0.tar.zst"
echo '{"conda_pkg_format_version": 2}' >"$work/metadata.json"
zip -qX0j k.conda "$work/metadata.json" "$work/pkg-k-1-0.tar.zst"

mkdir -m 755 "$root/DEBIAN"
printf '%s\n' 'Package: k' 'Version: 1' 'Architecture: amd64' 'Maintainer: k' 'Description: k' \
  >"$root/DEBIAN/control"
for codec in none gzip xz zstd; do
  dpkg-deb --root-owner-group -Z"$codec" --build "$root" "$codec.deb" >/dev/null
done
