# shellcheck shell=bash disable=SC2016,SC2046,SC2086 # Patterns hold backquotes, and flags are split on purpose.

# object NAME FLAG...: a device object with one function.
object() {
  echo "int $1(int v) { return v + 1; }" >$1.c
  clang-22 $CL "${@:2}" -c $1.c -o $1.o
}

link="ld.lld-22 -shared a.o b.o -o k.co"

follow_target_flags() {
  for pair in "gfx90a gfx908" "gfx90a:xnack+ gfx90a:xnack-" "gfx906:sramecc- gfx906:sramecc+"; do
    object a -mcpu=${pair% *}
    object b -mcpu=${pair#* }
    refused 'rebuild b.o with [^.]*`(-mcpu=[^`]+)`' $link
    object b $(said 1)
    builds $link
  done
}

follow_target_for_either_mode() {
  object a -mcpu=gfx90a:xnack+
  object b -mcpu=gfx90a:xnack-
  refused 'or with `([^`]+)` to run either way' $link
  object b -mcpu=$(said 1)
  builds $link
}

follow_processor_of_lto() {
  object a -mcpu=gfx90a
  object b -mcpu=gfx90a -flto
  refused 'pass the linker `([^`]+)`' $link -plugin-opt=mcpu=gfx908
  builds $link $(said 1)
}

follow_code_object_version() {
  object a -mcpu=gfx90a -mcode-object-version=5
  object b -mcpu=gfx90a -mcode-object-version=4
  refused 'rebuild b.o with `([^`]+)`' $link
  object b -mcpu=gfx90a $(said 1)
  builds $link
}

follow_version_that_the_linker_knows() {
  object a -mcpu=gfx90a
  object b -mcpu=gfx90a
  refused 'or rebuild with `([^`]+)`' ${link/22/16}
  object a -mcpu=gfx90a $(said 1)
  object b -mcpu=gfx90a $(said 1)
  builds ${link/22/16}
}

follow_version_for_a_generic_target() {
  echo 'kernel void k() {}' >k.cl
  local compile="clang-22 $CL -mcpu=gfx9-generic -c k.cl -o k.o"
  if $compile -fno-crash-diagnostics -mcode-object-version=5 2>build.log; then fail "no fault"; fi
  advised 'compile with `([^`]+)`' explain build.log
  builds $compile $(said 1)
}

follow_device_triple() {
  object a -mcpu=gfx90a
  echo 'int b(void) { return 1; }' >b.c
  clang-22 -c b.c
  refused 'compile b.o with `([^`]+)`' $link
  clang-22 $(said 1) -mcpu=gfx90a -nogpulib -c b.c
  builds $link
}

follow_strict_link() {
  echo 'extern global int table[]; kernel void k(global int *p) { *p = table[*p]; }' >k.cl
  clang-22 $CL -cl-std=CL2.0 -fvisibility=default -mcpu=gfx90a -c k.cl
  ld.lld-22 -shared k.o -o k.co
  advised '`-Wl,([^`]+)` makes lld insist' check k.co
  refused 'table' ld.lld-22 -shared k.o -o k.co $(said 1)
}

# each_driver FUNCTION: with `compile` and `link` set for each of clang's two offload drivers.
each_driver() {
  cp $TESTDATA/builds/{caller,scale}.hip .
  for driver in --no-offload-new-driver --offload-new-driver; do
    compile="$HIP $driver -O2 -fPIC -c"
    link="$HIP_LINK $driver --offload-arch=gfx90a caller.o scale.o -o k.so"
    $compile -fgpu-rdc --offload-arch=gfx90a caller.hip
    "$1"
  done
}

same_target() {
  $compile -fgpu-rdc --offload-arch=gfx908 scale.hip
  refused 'build scale.o with the same `--offload-arch` flags' $link
  $compile -fgpu-rdc --offload-arch=gfx90a scale.hip
  builds $link
}
follow_same_target() { each_driver same_target; }

relocatable() {
  $compile --offload-arch=gfx90a scale.hip
  refused 'build scale.o with `([^`]+)`' $link
  $compile $(said 1) --offload-arch=gfx90a scale.hip
  builds $link
  refused 'the one that defines it with `([^`]+)`' $compile --offload-arch=gfx90a caller.hip
  builds $compile $(said 1) --offload-arch=gfx90a caller.hip
  builds $link
}
follow_relocatable() { each_driver relocatable; }

device_mark() {
  $compile -fgpu-rdc --offload-arch=gfx90a -DMARK= scale.hip
  refused 'mark the definition `([^`]+)`' $link
  $compile -fgpu-rdc --offload-arch=gfx90a -DMARK=$(said 1) scale.hip
  builds $link
}
follow_device_mark() { each_driver device_mark; }

device_link() {
  $compile -fgpu-rdc --offload-arch=gfx90a scale.hip
  advised 'link with clang\+\+ or hipcc, with `([^`]+)`' run -- g++ -shared caller.o scale.o -o k.so
  builds clang++-22 $driver $(said 1) --offload-arch=gfx90a -no-hip-rt -nogpulib -shared caller.o scale.o -o k.so
  equal "$(targets k.so)" gfx90a
}
follow_device_link() { each_driver device_link; }

follow_fortran_link() {
  local flang="flang-22 -fopenmp --offload-arch=gfx90a -nogpulib -O2 -shared -fPIC -o k.so"
  refused 'weight.* add the file that defines it to the link, with `declare target`' $flang $TESTDATA/builds/smooth.f90
  printf 'real function weight(x)\n!$omp declare target\nweight = 2 * x\nend\n' >weight.f90
  # Debian has no OpenMP runtime for the GPU, so that much of the link must still fail.
  refused "OpenMP's runtime for the GPU" $flang $TESTDATA/builds/smooth.f90 weight.f90
  [[ $($flang $TESTDATA/builds/smooth.f90 weight.f90 2>&1) != *weight* ]] || fail "weight is still missing"
}

follow_release_of_bitcode() {
  object a -mcpu=gfx90a -flto
  local link="-shared -plugin-opt=mcpu=gfx90a a.o -o k.co"
  refused 'build it with LLVM ([0-9]+),.* link with LLVM ([0-9]+) or later' ld.lld-19 $link
  builds ld.lld-$(said 2) $link
  clang-$(said 1) $CL -mcpu=gfx90a -flto -c a.c
  builds ld.lld-19 $link
}

follow_version_of_a_library() {
  echo 'int half_of(int); kernel void k(global int *p) { *p = half_of(*p); }' >k.cl
  echo 'int half_of(int v) { return v / 2; }' >library.cl
  local compile="clang-22 $CL -mcpu=gfx90a -c"
  local use="$compile -Xclang -mlink-bitcode-file -Xclang library.bc k.cl"
  $compile -emit-llvm -mcode-object-version=5 library.cl
  refused 'compile k.cl with `([^`]+)`, or build library.bc with `([^`]+)`' $use -mcode-object-version=4
  builds $use $(said 1)
  $compile -emit-llvm $(said 2) library.cl
  builds $use -mcode-object-version=4
}

follow_device_libraries() {
  echo 'extern "C" __device__ float __ocml_sin_f32(float);
    __global__ void wave(float *p) { *p = __ocml_sin_f32(*p); }' >k.hip
  local folder flags="$DEVICE -O2 --offload-arch=gfx90a -c k.hip -o k.co"
  folder=$(dirname "$(dpkg -L rocm-device-libs | grep /ocml.bc)")
  local compile="${HIP/-nogpulib/} $flags"
  refused 'drop `-nogpulib`, or point `([^`]+)` at them' $HIP $flags
  refused 'name the folder of `ocml.bc` with `([^`]+)`' $compile --rocm-path=. --rocm-device-lib-path=.
  compile+=" $(said 1)$folder"
  refused 'compile with `([^`]+)`' $compile
  builds $compile $(said 1)
}
