# shellcheck shell=bash disable=SC2016,SC2046,SC2086 # Patterns hold backquotes, and flags are split on purpose.

tile() {
  cat >k.hip <<'END'
__global__ void blur(float *p) {
  __shared__ double edge[1001];
  __shared__ float tile[BYTES / 4];
  tile[TID] = p[TID]; edge[TID] = p[0]; SYNC();
  p[TID] = tile[(int)p[1]] + edge[(int)p[2]];
}
END
}

follow_cut() {
  tile
  for release in 16 19 22; do
    local compile="${HIP/22/$release} -O2 $DEVICE --offload-arch=gfx90a -c k.hip -o k.co"
    refused 'cutting `tile` from 70,000 to ([0-9,]+)' $compile -DBYTES=70000
    builds $compile -DBYTES=$(said 1)
  done
}

follow_cut_of_member() {
  cat >k.hip <<'END'
struct Storage { int ranks[2048]; char keys[BYTES]; };
__global__ void sort(int *p) {
  __shared__ Storage storage;
  storage.keys[TID] = p[0]; storage.ranks[TID] = p[1]; SYNC();
  p[TID] = storage.keys[p[2]] + storage.ranks[p[3]];
}
END
  local compile="$HIP $DEVICE -O2 -g --offload-arch=gfx1100 -c k.hip -o k.co"
  refused 'cutting `storage.keys` from 65,536 to ([0-9,]+)' $compile -DBYTES=65536
  builds $compile -DBYTES=$(said 1)
}

follow_larger_gpu() {
  tile
  for bytes in 100000 200000; do
    local compile="$HIP $DEVICE -O2 -DBYTES=$bytes -c k.hip -o k.co"
    refused 'or build for (gfx[0-9a-f]+)' $compile --offload-arch=gfx942
    builds $compile --offload-arch=$(said 1)
  done
}

follow_dynamic_lds() {
  tile
  builds $HIP $DEVICE -O2 -DBYTES=40000 --offload-arch=gfx90a -c k.hip -o k.co
  advised 'at most ([0-9,]+) bytes of dynamic LDS' check k.co --dynamic-lds 32K
  equal $(($(said 1) + $(noted k.co group_segment_fixed_size))) 65536
  passes check k.co --dynamic-lds $(said 1)
}

helpers() {
  cat >k.hip <<'END'
template <int N> NOINLINE __device__ float fold(float v) {
  __shared__ float lanes[N]; lanes[TID] = v; SYNC(); return lanes[TID ^ 1];
}
__global__ void first(float *p) { p[TID] = fold<9000>(p[TID]); }
__global__ void second(float *p) { p[TID] = fold<9001>(p[TID]); }
END
}

follow_strategy() {
  helpers
  local compile="$HIP $DEVICE -O2 --offload-arch=gfx90a -c k.hip -o k.co"
  refused 'build with `([^`]+)`, which gives a kernel only what it reaches: ([0-9,]+)' \
    $compile -mllvm -amdgpu-lower-module-lds-strategy=module
  builds $compile $(said 1)
  [[ $(noted k.co group_segment_fixed_size) == *$(said 2)* ]] || fail "no kernel has $(said 2)"
}

follow_newer_compiler_or_optimiser() {
  helpers
  sed -i 's/NOINLINE//' k.hip
  local flags="${HIP#* } --cuda-device-only --offload-arch=gfx90c -c k.hip -o k.co"
  refused '`(-O1)` may fit.* LLVM ([0-9]+) or later' clang++-15 $flags
  builds clang++-15 $flags $(said 1)
  builds clang++-$(said 2) $flags
}

follow_switch() {
  cat >k.hip <<'END'
NOINLINE __device__ float median(float v) { __shared__ float w[9000]; w[TID] = v; SYNC(); return w[(int)v]; }
__global__ void choose(float (**out)(float)) { *out = median; }
NOINLINE __device__ int twice(int v) { return 2 * v; }
__global__ void count(int *p, int (*op)(int)) {
  __shared__ int own[9000]; own[TID] = *p; SYNC();
  *p = CALL(own[*p]);
}
END
  local compile="$HIP $DEVICE -O2 --offload-arch=gfx90a -c k.hip -o k.co"
  refused '`switch` over direct calls.* the kernel needs ([0-9,]+)' $compile -DCALL=op
  sed -i /median/d k.hip
  builds $compile -DCALL=twice
  equal $(noted k.co group_segment_fixed_size) $(said 1)
}

follow_bitcode_link() {
  local source=$TESTDATA/cases/nonkernel-trap
  local compile="clang-22 $CL -mcpu=gfx90a -w -fvisibility=hidden -c"
  $compile $source/kern.cl -o kern.o
  $compile $source/lib.c -flto -o lib.o
  advised 'build kern.o as bitcode too \(`([^`]+)`' link -plugin-opt=mcpu=gfx90a kern.o lib.o
  $compile $source/kern.cl $(said 1) -o kern.o
  builds ld.lld-22 -shared -plugin-opt=mcpu=gfx90a kern.o lib.o -o k.co
  equal $(noted k.co group_segment_fixed_size) 1024
  [[ $(llvm-objdump-22 --disassemble-symbols=shuffle k.co) != *s_trap* ]] || fail "it still traps"
}

follow_naming_pass() {
  cat >k.ll <<'END'
target triple = "amdgcn-amd-amdhsa"
@tile = internal addrspace(3) global i32 poison
define amdgpu_kernel void @0() {
  store volatile i32 1, ptr addrspace(3) @tile
  ret void
}
END
  refused 'run `opt ([^`]+)` first' llc-22 -mcpu=gfx90a k.ll -o k.s
  opt-22 $(said 1) k.ll -o named.bc
  builds llc-22 -mcpu=gfx90a named.bc -o k.s
}

follow_newer_openmp_compiler() {
  local flags="-fopenmp --offload-arch=gfx90a -nogpulib -nogpuinc --offload-device-only -S -emit-llvm"
  clang-15 $flags $TESTDATA/builds/team.c -o team.ll
  refused 'use clang ([0-9]+) or later' llc-15 -mcpu=gfx90a team.ll -o team.s
  clang-$(said 1) $flags $TESTDATA/builds/team.c -o team.ll
  builds llc-$(said 1) -mcpu=gfx90a team.ll -o team.s
}

follow_debug_info() {
  tile
  local compile="$HIP $DEVICE -O2 -DBYTES=70000 --offload-arch=gfx90a -emit-llvm -c k.hip -o k.bc"
  $compile
  advised 'build with `([^`]+)` to see source lines' check k.bc
  $compile $(said 1)
  advised 'tile .* k.hip:3' check k.bc
}
