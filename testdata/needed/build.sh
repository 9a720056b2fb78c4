#!/bin/bash
# Builds programs that find their libraries in different ways, and records in loaded.txt what
# glibc's loader maps for each: program, LD_LIBRARY_PATH, then the files and `?NAME` if not found.
set -euo pipefail
PATH="$(llvm-config-22 --bindir):$PATH:/sbin"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
rm -rf bin lib other x86 arm link
mkdir -p bin lib/x86_64-linux-gnu other x86 arm

for gpu in gfx1030 gfx1031; do
  clang -x hip -nogpuinc -nogpulib -O2 -fPIC --no-offload-new-driver --offload-compress \
    --offload-arch=$gpu -cuid=k -c ../containers/second.hip -o "$work/$gpu.o"
done
echo 'void _start(void) {}' > "$work/start.c"
clang -c "$work/start.c" -o "$work/start.o"

link=(ld.lld -s -z norelro -z max-page-size=4096 --unresolved-symbols=ignore-all -Llib)
library() { "${link[@]}" -shared -soname "$(basename "$1")" "$work/gfx1030.o" -o "$@"; }
program() { "${link[@]}" -pie -dynamic-linker /lib64/ld-linux-x86-64.so.2 "$work/start.o" -o "$@"; }
home=\$ORIGIN

library lib/libleaf.so
cp lib/libleaf.so other
cp lib/libleaf.so lib/x86_64-linux-gnu
library lib/libmid.so -lleaf
library lib/libown.so -lleaf -rpath "$home/nowhere"
library lib/libping.so
library lib/libpong.so -lping -rpath "$home"
library lib/libping.so -lpong -rpath "$home"
library lib/librocblas.so.4
"${link[@]}" -shared -soname libplain.so "$work/start.o" -lmid -rpath "$home" --disable-new-dtags \
  -o lib/libplain.so
library "$work/libpath.so" -soname "$home/../other/libleaf.so"
for other in x86:i386 arm:aarch64; do
  clang --target="${other#*:}-linux-gnu" -shared -nostdlib -fuse-ld=lld -s -Wl,-z,norelro \
    -Wl,-z,max-page-size=4096 "$work/start.c" -o "${other%:*}/libleaf.so"
done

program bin/app "$work/gfx1031.o" -lleaf -rpath "$home/../lib"
program bin/runpath -lmid -rpath "$home/../lib"
program bin/rpath -lmid -rpath "$home/../lib" --disable-new-dtags
program bin/not_inherited -lown -rpath "$home/../lib" --disable-new-dtags
program bin/already_mapped -lmid -lleaf -rpath "$home/../lib"
program bin/other_machines -lleaf -rpath "$home/../x86:$home/../arm:\${ORIGIN}/../lib"
program bin/cycle -lping -rpath "$home/../lib"
program bin/token -lleaf -rpath "$home/../\$LIB"
program bin/by_path "$work/libpath.so"
program bin/deep -lplain -rpath "$home/../lib"
program bin/blas -l:librocblas.so.4 -rpath "$home/../lib"
ln -s bin/rpath link

for program in bin/* ./link; do
  for path in none other 'arm;other:lib' "$home/../other"; do
    mapped=$(env LD_TRACE_LOADED_OBJECTS=1 LD_LIBRARY_PATH="$path" "$program" |
      while read -r name arrow file _; do
        case "$name $arrow $file" in
          *' => not') echo "?$name" ;;
          linux-vdso* | */ld-linux*) ;;
          *' => '*) realpath --relative-to=. "$file" ;;
          *) realpath --relative-to=. "$name" ;;
        esac
      done | LC_ALL=C sort | paste -sd ' ')
    echo "$program $path $mapped"
  done
done > loaded.txt
chmod -x bin/* ./*/*.so* lib/*/*.so

# Both formats of ld.so.cache, and what ldconfig itself reads from them.
mkdir -p "$work/root/opt/gpu" "$work/root/etc"
cp lib/lib{leaf,mid}.so lib/librocblas.so.4 "$work/root/opt/gpu"
echo /opt/gpu > "$work/root/etc/ld.so.conf"
for format in new compat; do
  ldconfig -X -r "$work/root" -c $format
  cp "$work/root/etc/ld.so.cache" $format.cache
done
ldconfig -p -C new.cache | awk '/=>/ { print $1, $NF }' > cache.txt
