#!/bin/bash
# Compiles matmul.mlir with three releases of IREE from PyPI, and records in exports.txt what the
# compiler itself says of each module: file, MD5 of the code object, kernel, dynamic shared bytes,
# workgroup size.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

release() {
  compiler=$work/$1/iree/compiler/_mlir_libs/iree-compile
  python3 -m pip install --quiet --no-deps --target "$work/$1" "$1"
}

build() { "$compiler" matmul.mlir "${@:2}" -o "$1"; }

record() {
  rm -rf "$work/dump"
  build "$@" --iree-hal-dump-executable-binaries-to="$work/dump"
  local object=("$work"/dump/*.hsaco) entry kernel shared size
  entry=$("$compiler" matmul.mlir "${@:2}" --compile-to=executable-targets |
    grep -A4 'hal.executable.export')
  kernel=$(grep -oP 'export public @\K\w+' <<<"$entry")
  shared=$(grep -oP 'workgroup_local_memory = \K\d+' <<<"$entry" || echo 0)
  size=$(grep -oP 'workgroup_size = \[\K\d+ : index[^]]*' <<<"$entry" | tr -cd '0-9,')
  echo "$1 $(md5sum <"${object[0]}" | cut -d' ' -f1) $kernel $shared $size"
}

{
  release iree-base-compiler==3.14.0
  record hip_gfx942.vmfb --iree-hal-target-device=hip --iree-rocm-target=gfx942
  record hip_gfx1100_unzipped.vmfb --iree-hal-target-device=hip --iree-rocm-target=gfx1100 \
    --iree-vm-emit-polyglot-zip=false
  record amdgpu_gfx942.vmfb --iree-hal-target-device=amdgpu --iree-rocm-target=gfx942
  # One export, since this release cannot link two into one SPIR-V module.
  "$compiler" ../iree-spirv/add.mlir --iree-hal-target-device=hip --iree-rocm-target=gfx942 \
    --iree-rocm-use-spirv --mlir-print-ir-after=iree-hal-link-all-executables -o ../iree-spirv/add.vmfb 2>&1 |
    sed -n 's/.*export public @\(\w*\) ordinal(\([0-9]*\)).*/\1 \2/p' >../iree-spirv/ordinals.txt
  build cuda.vmfb --iree-hal-target-device=cuda --iree-cuda-target=sm_80
  build vulkan.vmfb --iree-hal-target-device=vulkan --iree-vulkan-target=rdna3
  build cpu.vmfb --iree-hal-target-device=local --iree-hal-local-target-device-backends=llvm-cpu \
    --iree-llvmcpu-target-cpu=generic --iree-llvmcpu-debug-symbols=false

  # No header before the executable.
  release iree-base-compiler==3.1.0
  record hip_3.1_gfx942.vmfb --iree-hal-target-device=hip --iree-hip-target=gfx942

  # The ROCM format, with a dynamic size for each export.
  release iree-compiler==20240410.859
  record rocm_2024_gfx90a.vmfb --iree-hal-target-backends=rocm --iree-rocm-target-chip=gfx90a
} >exports.txt
