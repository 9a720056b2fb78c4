# shellcheck shell=bash disable=SC2016,SC2046,SC2086 # Patterns hold backquotes, and flags are split on purpose.

zebin() { ocloc compile -q --format zebin -output k.zebin -output_no_suffix "$@" >/dev/null; }
slm_size() { grep -aoP 'slm_size: *\K[0-9]+' k.zebin; }

follow_slm_cut() {
  zebin -file $TESTDATA/intel/blur.cl -device dg2 -options -DN=20000
  advised 'cutting `line` from 80,000 to ([0-9,]+)' check k.zebin
  zebin -file $TESTDATA/intel/blur.cl -device dg2 -options -DN=$(($(said 1) / 4))
  at_most $(slm_size) 65536
  passes check k.zebin
}

follow_local_arguments() {
  sed 's/float \*p/&, local float *more/; s/= line\[t\]/& + more[t]/' $TESTDATA/intel/blur.cl >k.cl
  zebin -file k.cl -device dg2 -options -DN=10000
  advised 'at most ([0-9,]+) bytes of local arguments' check k.zebin --dynamic-lds 32K
  at_most $(($(slm_size) + $(said 1))) 65536
  passes check k.zebin --dynamic-lds $(said 1)
}

spirv() { ocloc compile -q -file k.cl -device pvc -spv_only -output k -output_no_suffix >/dev/null; }

follow_float_literal() {
  echo 'kernel void damp(global float *p) { *p = *p * 0.3 + 1; }' >k.cl
  spirv
  if zebin -spirv_input -file k.spv -device dg2; then fail "dg2 takes a double"; fi
  advised 'write `([^`]+)`' check k.spv --device dg2
  sed -i "s/0\.3/$(said 1)/" k.cl
  spirv
  zebin -spirv_input -file k.spv -device dg2
}

follow_sub_group_size() {
  echo '__attribute__((intel_reqd_sub_group_size(8))) kernel void one(global int *p) { *p = 1; }' >k.cl
  spirv
  if zebin -spirv_input -file k.spv -device pvc; then fail "pvc takes sub-groups of 8"; fi
  advised 'give `reqd_sub_group_size` ([0-9]+)' check k.spv --device pvc
  sed -i "s/(8)/($(said 1))/" k.cl
  spirv
  zebin -spirv_input -file k.spv -device pvc
}

follow_smaller_iree_tile() {
  local flags="--iree-hal-target-device=hip --iree-rocm-target=gfx942 -o model.vmfb"
  refused 'free 65,536 bytes with a smaller `reduction`' iree-compile $TESTDATA/builds/tile.mlir $flags
  sed 's/reduction = \[0, 0, 8\]/reduction = [0, 0, 4]/' $TESTDATA/builds/tile.mlir >half.mlir
  builds iree-compile half.mlir $flags
}

# triton VARIANT: compiles into an empty cache, and prints the shared memory that Triton states.
triton() {
  rm -rf cache
  TRITON_CACHE_DIR=cache python -B $TESTDATA/triton/tile_mm.py "$1" | cut -d' ' -f4
}

follow_fewer_triton_stages() {
  at_most 65537 $(triton hip:gfx942:128:3)
  advised '`num_stages` below ([0-9]+)' check cache
  at_most $(triton hip:gfx942:128:$(($(said 1) - 1))) 65536
  passes check cache
}

follow_fewer_triton_warps() {
  triton hip:gfx942:32:1:32 >/dev/null
  advised 'lower `num_warps` to ([0-9]+)' check cache
  triton hip:gfx942:32:1:$(said 1) >/dev/null
  equal $(noted cache/*/tile_mm.hsaco max_flat_workgroup_size) 1024
  passes check cache
}
