#!/bin/bash
# Rebuilds the code objects and records what LLVM's tools say of them. Needs LLVM 15, 16, 19 and 22.
set -euo pipefail
export LC_ALL=C
tmp=$(mktemp -d)
# Copied here for the build, so that the debug info has their bare names.
borrowed=(../cases/{gpu.h,template-overflow/gemm.hip,rdc-cross-file/{scan,hist,main}.hip})
trap 'rm -rf "$tmp" "${borrowed[@]##*/}"' EXIT
cp "${borrowed[@]}" .
rm -f ./*.hsaco ./*.o

# llvm VERSION TOOL ARGUMENT...
llvm() { PATH="$("llvm-config-$1" --bindir):$PATH" "${@:2}"; }
common=(-nogpulib -O2 -fdebug-compilation-dir=.)
device=(-x hip -nogpuinc -include gpu.h --cuda-device-only "${common[@]}")
# hip VERSION PROCESSOR ARGUMENT...
hip() { llvm "$1" clang "${device[@]}" --no-gpu-bundle-output -cuid=fixture "--offload-arch=$2" "${@:3}"; }
cc() { llvm "$1" clang -target amdgcn-amd-amdhsa "${common[@]}" "-mcpu=$2" "${@:3}"; }
assemble() { llvm 22 llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj "$@"; }
link() { llvm 22 ld.lld -shared "$@"; }

# Kernels.
for version in 2 3; do
  llvm 15 clang "${device[@]}" --offload-arch=gfx906 -mcode-object-version=$version kernels.hip -o "$tmp/bundle"
  llvm 15 clang-offload-bundler --unbundle --type=o --input="$tmp/bundle" \
    --targets=hip-amdgcn-amd-amdhsa--gfx906 --output=cov$version.hsaco
done
for version in 4 5 6; do hip 22 gfx906 -mcode-object-version=$version kernels.hip -o cov$version.hsaco; done
hip 22 gfx11-generic -O0 kernels.hip -o generic_O0.hsaco
cc 22 gfx906 -c local.cl -o local.o
cc 15 gfx906 -mcode-object-version=2 local.cl resources.cl -o opencl_v2.hsaco
cc 19 gfx1100 -g -mcumode resources.cl -o cu_mode.hsaco
cc 19 gfx1030 -mwavefrontsize64 -mcode-object-version=4 resources.cl -o wave64.hsaco
hip 22 gfx906 -S kernels.hip -o "$tmp/kernels.s"
assemble "$tmp/kernels.s" -o "$tmp/kernels.o"
link local.o "$tmp/kernels.o" -o two_notes.hsaco
sed 's/\(amdhsa_group_segment_fixed_size\) 4000/\1 70000/' "$tmp/kernels.s" | assemble -o disagreeing.o
hip 22 gfx906 -S '-DLINKAGE=__attribute__((weak))' -DCOUNT=100 weak.hip -o - | assemble -o "$tmp/weak.o"
hip 22 gfx906 -S -DLINKAGE= -DCOUNT=200 -cuid=strong weak.hip -o - | assemble -o "$tmp/strong.o"
link "$tmp/weak.o" "$tmp/strong.o" -o overridden.hsaco
assemble bare.s -o bare.o
llvm 22 llvm-objcopy --strip-sections two_notes.hsaco no_sections.hsaco

# References and lines.
for processor in gfx700 gfx90a gfx1030 gfx1200 gfx1250; do
  cc 22 $processor -fPIC -c calls.c -o calls_$processor.o
  link calls_$processor.o -o calls_$processor.hsaco
done
llvm 22 llvm-objcopy --strip-sections calls_gfx90a.hsaco calls_no_sections.hsaco
calls() { cc 22 gfx90a -fPIC -c calls.c "$@"; }
calls -g -o lines_dwarf5.o
calls -gdwarf-4 -ffunction-sections -fdata-sections -o lines_dwarf4_sections.o
calls -gline-tables-only -ffunction-sections -o lines_tables_only.o
calls -g -gz=zlib -Wa,--crel,--allow-experimental-crel -o lines_zlib_crel.o
link lines_dwarf5.o -o lines_dwarf5.hsaco
link lines_tables_only.o --compress-debug-sections=zstd -o lines_tables_zstd.hsaco
link lines_dwarf4_sections.o --emit-relocs -o lines_emit_relocs.hsaco

# LDS variables.
hip 22 gfx950 -g gemm.hip -o gemm.hsaco
for version in 16 19 22; do
  for level in 0 2; do hip $version gfx90a -g -O$level variables.hip -o variables_${version}_O$level.hsaco; done
done
hip 19 gfx90a -gdwarf-4 variables.hip -o variables_19_dwarf4.hsaco
for level in 0 2; do
  for part in scan hist main; do
    hip 22 gfx950 -g -O$level -fgpu-rdc -cuid=$part -emit-llvm -c $part.hip -o "$tmp/$part.bc"
  done
  link --lto-O$level --lto-partitions=8 -plugin-opt=mcpu=gfx950 -plugin-opt=-amdgpu-internalize-symbols \
    "$tmp"/{scan,hist,main}.bc -o partitions_O$level.hsaco
done
chmod a-x ./*.hsaco

# One line for each metadata entry.
for file in *.hsaco *.o; do
  llvm 22 llvm-readelf --notes "$file" | awk -v file="$file" '
    function flush() {
      if (name) print file, name, n["lds"] + 0, n["scratch"] + 0, n["vgprs"] + 0, n["sgprs"] + 0,
        n["wave"] + 0, n["group"] + 0, (n["stack"] == "true" ? "true" : "false")
      name = ""; split("", n)
    }
    /^  - / { flush(); sub(/- /, "  ") }
    /^    (\.name|Name):/ { name = $2 }
    /\.group_segment_fixed_size:|GroupSegmentFixedSize:/ { n["lds"] = $2 }
    /\.private_segment_fixed_size:|PrivateSegmentFixedSize:/ { n["scratch"] = $2 }
    /\.vgpr_count:|NumVGPRs:/ { n["vgprs"] = $2 }
    /\.sgpr_count:|NumSGPRs:/ { n["sgprs"] = $2 }
    /\.wavefront_size:|WavefrontSize:/ { n["wave"] = $2 }
    /\.max_flat_workgroup_size:|MaxFlatWorkGroupSize:/ { n["group"] = $2 }
    /\.uses_dynamic_stack:|IsDynamicCallStack:/ { n["stack"] = $2 }
    END { flush() }'
done > kernels.txt

llvm 22 llvm-objdump -d --disassemble-symbols=bare.kd -j .rodata bare.o |
  awk '/fixed_size|next_free/ { print $1, $2 }' > bare.txt

# The undefined symbols that the loader has to resolve.
for file in calls_gfx*.hsaco variables_19_O2.hsaco; do
  llvm 22 llvm-readelf --dyn-syms "$file" | awk '$7 == "UND" && $8 { print $8 }' | sort > "$tmp/undefined"
  llvm 22 llvm-readelf -r "$file" | awk '/R_AMDGPU_ABS64/ { print $5 }' | sort -u > "$tmp/used"
  echo "$file $(wc -l < "$tmp/undefined") $(comm -12 "$tmp/undefined" "$tmp/used" | paste -sd,)"
done | sed 's/ $//' > undefined.txt

# Each function's file and line.
llvm 22 llvm-dwarfdump lines_dwarf5.hsaco | awk -F'[()"]+' '
  /DW_TAG/ { wanted = /DW_TAG_subprogram/; has_code = 0 }
  wanted && /DW_AT_low_pc/ { has_code = 1 }
  /DW_AT_name/ { name = $2 }
  /DW_AT_decl_file/ { file = $2; sub(/^\.\//, "", file) }
  wanted && has_code && /DW_AT_decl_line/ { print name, file, $2 }' > lines.txt

# Symbol, size and alignment of each LDS variable, which llc prints for a target without an OS.
for source in gemm variables scan hist; do
  hip 22 gfx950 -O0 -emit-llvm -S $source.hip -o - | grep -E '^(target datalayout|%|@.*addrspace\(3\))' |
    sed 's/, comdat//' | llvm 22 llc -mtriple=amdgcn-- -mcpu=gfx950 -amdgpu-enable-lower-module-lds=false |
    awk -F'[ \t,]+' '/\.amdgpu_lds/ { print $3, $4, $5 }'
done > variables.txt
