#!/bin/bash
# Builds one file of each container with LLVM 19 and 22 and with ocloc, and records in images.txt
# what the toolchain's own tools take out of them: file, target, MD5.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
old_clang=$(llvm-config-19 --bindir)/clang
PATH=$(llvm-config-22 --bindir):$PATH
rm -f ./*.a ./*.lib ./*.whl

hip=(-x hip -nogpuinc -nogpulib -O2 -fdebug-compilation-dir=.)
two=(--offload-arch=gfx90a:xnack+ --offload-arch=gfx1100 -cuid=k k.hip)
one=(--offload-arch=gfx906 -cuid=second second.hip)
host=("${hip[@]}" --no-offload-new-driver -c)
link=(-shared -nostdlib -fuse-ld=lld)
windows=--target=x86_64-pc-windows-msvc

clang "${hip[@]}" "${two[@]}" --cuda-device-only -o plain.hipfb
"$old_clang" "${hip[@]}" "${two[@]}" --cuda-device-only --offload-compress -o v2.hipfb
clang "${hip[@]}" "${two[@]}" --cuda-device-only --offload-compress -o v3.hipfb

clang "${host[@]}" "${two[@]}" -fPIC --offload-compress -o compressed.o
clang "${host[@]}" "${one[@]}" -fPIC -o second.o
clang "${host[@]}" "${one[@]}" --offload-compress -flto -ffat-lto-objects -o fat_lto.o
clang "${host[@]}" "${one[@]}" --offload-compress -fembed-bitcode=bitcode -o embedded.o
clang "${host[@]}" "${one[@]}" --offload-compress -flto -o host_bitcode.o
clang -c plain.c -o no_gpu.o
clang "${link[@]}" compressed.o second.o -o two_bundles.so
ld.lld -r compressed.o second.o -o two_bundles.o
llvm-objcopy --only-keep-debug two_bundles.so two_bundles.debug
llvm-objcopy --strip-sections two_bundles.so no_sections.so

clang "${host[@]}" "${two[@]}" -fPIC -fgpu-rdc -o rdc_old.o
clang "${hip[@]}" "${two[@]}" -fPIC -fgpu-rdc --offload-new-driver -c -o rdc_new.o
clang "${host[@]}" --offload-arch=gfx1100 -cuid=second second.hip -fPIC -fgpu-rdc -o "$work/rdc.o"
clang "${link[@]}" --hip-link -no-hip-rt -nogpulib -fgpu-rdc --no-offload-new-driver \
  --offload-arch=gfx1100 rdc_old.o "$work/rdc.o" -o rdc_linked.so

openmp=(-fopenmp=libomp --offload-arch=gfx90a -nogpulib -nogpuinc -fPIC -O2)
clang "${openmp[@]}" -c openmp.c -o "$work/openmp.o"
clang-linker-wrapper --host-triple=x86_64-unknown-linux-gnu --linker-path="$(command -v ld.lld)" \
  --device-compiler=-nogpulib --device-linker=--unresolved-symbols=ignore-all \
  -shared "$work/openmp.o" -o openmp.so

clang "$windows" "${host[@]}" "${two[@]}" --offload-compress -mno-incremental-linker-compatible \
  -o compressed.obj
clang "$windows" "${host[@]}" "${one[@]}" -mno-incremental-linker-compatible -o "$work/second.obj"
clang "$windows" "${host[@]}" "${one[@]}" -mno-incremental-linker-compatible -fgpu-rdc -o rdc_old.obj
clang "$windows" "${hip[@]}" "${one[@]}" -mno-incremental-linker-compatible -fgpu-rdc \
  --offload-new-driver -c -o rdc_new.obj
lld-link /dll /noentry /nodefaultlib /force:unresolved /opt:noref /brepro /noimplib \
  compressed.obj "$work/second.obj" /out:two_bundles.dll 2>/dev/null
chmod -x ./*.so ./*.dll ./*.debug

cp compressed.o "$work/a_member_with_a_long_name.o"
llvm-ar rc --format=gnu gnu.a no_gpu.o "$work/a_member_with_a_long_name.o"
llvm-ar rc --format=bsd bsd.a no_gpu.o "$work/a_member_with_a_long_name.o"
llvm-ar rc --format=coff coff.lib compressed.obj
llvm-ar rcT thin.a no_gpu.o compressed.o
zip -qX package.whl plain.c two_bundles.so gnu.a

(cd ../intel && ocloc compile -q -file slm.cl -device tgllp -out_dir "$work" -output slm -output_no_suffix)
mv "$work/slm.spv" .
ocloc compile -q -spirv_input -file slm.spv -device tgllp,dg1 --format zebin -output intel_fat_ir \
  -output_no_suffix

record() { echo "$1 $2 $(md5sum <"$3" | cut -d' ' -f1)"; }

# unbundle NAME FILE: a bundle, or an object of the old driver's -fgpu-rdc.
unbundle() {
  clang-offload-bundler --list --type=o --input="$2" | grep -v '^host' | sort | while read -r id; do
    clang-offload-bundler --unbundle --type=o --input="$2" --targets="$id" --output="$work/image"
    record "$1" "gfx${id#*-gfx}" "$work/image"
  done
}

# fatbin NAME OBJECT...: the bundle in each object, as a linker puts them into NAME.
fatbin() {
  for object in "${@:2}"; do
    llvm-objcopy --dump-section=.hip_fatbin="$work/section" "$object" "$work/copy"
    unbundle "$1" "$work/section"
  done
}

# unpackage FILE TARGET...
unpackage() {
  llvm-objcopy --dump-section=.llvm.offloading="$work/section" "$1" "$work/copy"
  for target in "${@:2}"; do
    llvm-offload-binary "$work/section" --image="file=$work/image,arch=$target"
    record "$1" "$target" "$work/image"
  done
}

{
  for file in plain.hipfb v2.hipfb v3.hipfb rdc_old.o rdc_old.obj; do unbundle "$file" "$file"; done
  for file in compressed.o second.o fat_lto.o embedded.o compressed.obj rdc_linked.so; do
    fatbin "$file" "$file"
  done
  for file in two_bundles.so two_bundles.o no_sections.so; do
    fatbin "$file" compressed.o second.o
  done
  fatbin two_bundles.dll compressed.obj "$work/second.obj"
  fatbin gnu.a compressed.o
  fatbin bsd.a compressed.o
  fatbin coff.lib compressed.obj
  fatbin package.whl compressed.o second.o compressed.o
  unpackage rdc_new.o gfx90a:xnack+ gfx1100
  unpackage rdc_new.obj gfx906
  unpackage openmp.so gfx90a
  fat=../intel/slm_fat
  llvm-ar t $fat | grep '^64\.' | while read -r member; do
    llvm-ar p $fat "$member" >"$work/image"
    record $fat "${member#64.}" "$work/image"
  done
} >images.txt
