#!/bin/bash
# Rebuilds two releases of a library, and records the figures that clang 22 prints for them.
# The .json and .toml files stand for files that users keep, so they are never rebuilt. The release
# 101ec00 wrote report-*.json, and interface.json lists its commands, flags, rules and JSON fields.
set -euo pipefail
PATH="$(llvm-config-22 --bindir):$PATH"

compile() {
  clang++ -x hip -nogpulib -nogpuinc --cuda-device-only -cuid=fixture -fdebug-compilation-dir=. \
    -O2 -c filters.hip "$@"
}
for release in old new; do
  compile "-D${release^^}" --offload-arch=gfx90a,gfx942 --offload-compress -o $release.hipfb
  compile "-D${release^^}" --offload-arch=gfx90a --no-gpu-bundle-output -g -emit-llvm -o $release.bc
  for target in gfx90a gfx942; do
    compile "-D${release^^}" --offload-arch=$target -Rpass-analysis=kernel-resource-usage -o /dev/null 2>&1 |
      awk -v prefix="$release $target" '
        { value = $(NF - 1) }
        /Function Name:/ { name = value; spills = 0 }
        /ScratchSize/ { print prefix, name, "scratch", value }
        /Occupancy/ { print prefix, name, "occupancy", value }
        /SGPRs Spill/ { spills = value }
        /VGPRs Spill/ { print prefix, name, "spills", spills + value }
        /LDS Size/ { print prefix, name, "lds", value }'
  done
done >figures.txt
