# shellcheck shell=bash disable=SC2016,SC2046,SC2086 # Patterns hold backquotes, and flags are split on purpose.

# waves SOURCE FLAG...: the occupancy that the compiler states.
waves() { $HIP $DEVICE -O2 -S "$@" -o - | sed -n 's/^; Occupancy: //p'; }

arrays() {
  cat >k.hip <<'END'
static NOINLINE __device__ float walk(const int *at) {
  char nodes[BYTES];
  for (int i = 0; i < at[0]; i++) nodes[at[i]] = i;
  return nodes[at[1]];
}
__global__ void trace(float *p, const int *at) {
  double hits[1001];
  for (int i = 0; i < at[2]; i++) hits[at[i]] = p[i];
  p[TID] = walk(at) + hits[at[3]];
}
END
}

follow_stack_cut() {
  arrays
  for target in gfx90a gfx1030 gfx1100 gfx1201; do
    local compile="$HIP $DEVICE -O2 -g --offload-arch=$target -c k.hip -o k.co"
    local cut='cutting `nodes` from 3,000,001 to ([0-9,]+)'
    refused "$cut" $compile -DBYTES=3000001
    builds $compile -DBYTES=$(said 1)
    $compile -DBYTES=3000001 -emit-llvm
    advised "$cut" check k.co
    builds $compile -DBYTES=$(said 1)
  done
}

follow_scratch_budget() {
  arrays
  local compile="$HIP $DEVICE -O2 -g --offload-arch=gfx90a -c k.hip -o k.co"
  builds $compile -DBYTES=50001
  advised 'cutting `nodes` from 50,001 to ([0-9,]+)' check k.co --max-scratch 20000
  builds $compile -DBYTES=$(said 1)
  at_most $(noted k.co private_segment_fixed_size) 20000
}

tile() {
  cat >k.hip <<'END'
BOUNDS(BLOCK) __global__ void blur(char *p) {
  __shared__ char tile[BYTES];
  tile[TID] = p[TID]; SYNC(); p[TID] = tile[p[0]];
}
END
}

follow_launch_bounds() {
  tile
  local compile="$HIP $DEVICE -O2 -DBYTES=1024 --offload-arch=gfx90a -c k.hip -o k.co"
  builds $compile -DBLOCK=256
  advised 'blocks of at most ([0-9,]+) .*`__launch_bounds__\(([0-9]+)\)`' check k.co --block-size 32x16
  equal $(said 1) $(noted k.co max_flat_workgroup_size)
  passes check k.co --block-size $(said 1)
  builds $compile -DBLOCK=$(said 2)
  at_most 512 $(noted k.co max_flat_workgroup_size)
  passes check k.co --block-size 32x16
}

follow_lds_cut_for_a_wave() {
  tile
  for target in gfx906 gfx90a gfx950 gfx1030 gfx1201; do
    local flags="-DBLOCK=256 --offload-arch=$target"
    builds $HIP $DEVICE -O2 $flags -DBYTES=33000 -c k.hip -o k.co
    advised 'cut its LDS by [^ ]+ bytes, to ([0-9,]+), for ([0-9]+) waves' report k.co --kernel blur
    equal $(waves k.hip $flags -DBYTES=$(said 1)) $(said 2)
  done
}

follow_register_cut_for_a_wave() {
  echo 'BOUNDS(64) __global__ void hold() { asm volatile("" ::: LAST); }' >k.hip
  for target in gfx906 gfx942 gfx1100; do
    builds $HIP $DEVICE -O2 --offload-arch=$target '-DLAST="v129"' -c k.hip -o k.co
    advised 'cut its VGPRs by [0-9]+, to ([0-9]+), for ([0-9]+) waves' check k.co --min-occupancy $(($(waves k.hip --offload-arch=$target '-DLAST="v129"') + 1))
    equal $(waves k.hip --offload-arch=$target -DLAST=\"v$(($(said 1) - 1))\") $(said 2)
  done
}

follow_bound_that_ends_spills() {
  local compile="$HIP $DEVICE -O3 --offload-arch=gfx90a -c $TESTDATA/launch/spills.hip -o k.co"
  builds $compile -DBLOCK=1024
  at_most 1 $(noted k.co vgpr_spill_count)
  advised '`__launch_bounds__\(([0-9]+)\)` lifts the cap' check k.co --max-spills 0
  builds $compile -DBLOCK=$(said 1)
  equal $(noted k.co vgpr_spill_count) 0
}

follow_lds_budget() {
  tile
  local compile="$HIP $DEVICE -O2 -DBLOCK=256 --offload-arch=gfx90a -c k.hip -o k.co"
  builds $compile -DBYTES=33000
  advised 'free ([0-9,]+) bytes' check k.co --max-lds 20000
  builds $compile -DBYTES=$((33000 - $(said 1)))
  equal $(noted k.co group_segment_fixed_size) 20000
}
