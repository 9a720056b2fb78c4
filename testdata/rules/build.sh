#!/bin/bash
# Records what llc 22 says of each module.
set -euo pipefail
export LLVM_DISABLE_SYMBOLIZATION=1

record() {
  echo "\$ $*"
  llc-22 -mcpu=gfx90a "$@" -o - 2>&1 |
    awk '/ERROR|error|warning/ { sub("ERROR", "error"); print }
         /\.group_segment_fixed_size:/ { size = $NF }
         /^    \.name:/ { print "size", $2, size }' || true
}

{
  llc-22 --version | grep -o 'LLVM version.*'
  for module in *.ll; do record "$module"; done
  record ambiguous.ll -amdgpu-lower-module-lds-strategy=kernel
  record module_struct.ll -amdgpu-lower-module-lds-strategy=module
} >verdicts.txt
