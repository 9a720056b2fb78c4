#!/bin/bash
# Usage: common.sh FILE FUNCTION, in an empty folder, with LDSCOPE set.
# A function of the other files makes a fault, reads ldscope's advice, does just what it says, and
# has the toolchain judge the result.
set -euo pipefail
TESTDATA=$(realpath "$(dirname "$0")/..")
export TMPDIR=$PWD LLVM_DISABLE_SYMBOLIZATION=1 LDSCOPE_FORMAT=human
unset COLUMNS HSA_OVERRIDE_GFX_VERSION
ulimit -c 0

hip=(-x hip -nogpulib -nogpuinc -fhip-new-launch-api -fno-crash-diagnostics -include "$TESTDATA/cases/gpu.h")
export HIP="clang++-22 ${hip[*]}" DEVICE="--offload-device-only --no-gpu-bundle-output"
export HIP_LINK="clang++-22 --hip-link -no-hip-rt -nogpulib -fgpu-rdc -shared"
export CL="-target amdgcn-amd-amdhsa -nogpulib -O2"

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# advised PATTERN ARGUMENT...: ldscope must say what matches. `said N` then gives group N,
# without the commas of numbers.
advised() {
  local output
  output=$("$LDSCOPE" "${@:2}" 2>&1 | tr -s ' \n' ' ') || true
  [[ $output =~ $1 ]] || fail "ldscope ${*:2}" "does not say: $1" "$output"
  groups=("${BASH_REMATCH[@]//,/}")
}

said() { printf '%s' "${groups[$1]}"; }

# refused PATTERN COMMAND...: the command must fail by itself, and be advised under the launcher.
refused() {
  if "${@:2}" >/dev/null 2>&1; then fail "no fault in: ${*:2}"; fi
  advised "$1" run -- "${@:2}"
}

# builds COMMAND...: the command must pass, and leave ldscope nothing to say.
builds() {
  local output
  output=$("$LDSCOPE" run -- "$@" 2>&1) || fail "still fails: $*" "$output"
  [[ $output != *'warning['* ]] || fail "still warned of: $*" "$output"
}

# passes ARGUMENT...: ldscope must find nothing.
passes() {
  local output
  output=$("$LDSCOPE" "$@" -D warnings 2>&1) || fail "ldscope $*" "$output"
}

# noted FILE KEY: the values that the compiler recorded for the kernels.
noted() { llvm-readelf-22 --notes "$1" | sed -n "s/^[ -]*\.$2: *//p" | xargs; }

# targets FILE: the targets in a host object, as LLVM lists them.
targets() { llvm-objdump-22 --offloading "$1" | grep -o 'gfx[^ ]*' | xargs; }

equal() { [ "$1" = "$2" ] || fail "got $1, not $2"; }
at_most() { [ "$1" -le "$2" ] || fail "got $1, more than $2"; }

# shellcheck source=/dev/null
source "$1"
"$2"
