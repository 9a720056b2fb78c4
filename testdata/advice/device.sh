# shellcheck shell=bash disable=SC2016,SC2046,SC2086 # Patterns hold backquotes, and flags are split on purpose.

compile() {
  echo "__global__ void $1(float *p) { p[TID] = 1; }" >$1.hip
  $HIP -O2 -fPIC -c "${@:2}" $1.hip
}

follow_missing_target() {
  compile fill --offload-arch=gfx90a
  advised 'add `(--offload-arch=[^`]+)`' check fill.o --device 'RX 7900 XTX'
  compile fill --offload-arch=gfx90a $(said 1)
  equal "$(targets fill.o)" "gfx1100 gfx90a"
  passes check fill.o --device 'RX 7900 XTX'
}

follow_target_without_suffix() {
  compile fill --offload-arch=gfx90c:xnack-
  advised 'build with `([^`]+)` in place of' check fill.o --device gfx90c:xnack+
  compile fill $(said 1)
  equal "$(targets fill.o)" gfx90c
  passes check fill.o --device gfx90c:xnack+
}

follow_even_targets() {
  compile fill --offload-arch=gfx90a --offload-arch=gfx942
  compile clear --offload-arch=gfx90a
  g++ -shared fill.o clear.o -o k.so
  advised 'add `(--offload-arch=[^`]+)`' check k.so
  compile clear --offload-arch=gfx90a $(said 1)
  g++ -shared fill.o clear.o -o k.so
  passes check k.so
}

follow_version_that_rocm_loads() {
  compile fill $DEVICE --offload-arch=gfx90a -o k.co
  advised 'build with `([^`]+)`' check k.co --rocm 5.7
  compile fill $DEVICE --offload-arch=gfx90a -o k.co $(said 1)
  passes check k.co --rocm 5.7
}

follow_override() {
  local node=sys/devices/virtual/kfd/kfd/topology/nodes/1
  mkdir -p $node
  echo 'gfx_target_version 100301' >$node/properties
  compile fill --offload-arch=gfx1030
  export LDSCOPE_SYSFS=sys
  advised '`(HSA_OVERRIDE_GFX_VERSION=[0-9.]+)`' support fill.o --device native
  export "$(said 1)"
  passes support fill.o --device native
}

follow_buffered_printf() {
  echo 'extern "C" __device__ int printf(const char *, ...);
    __global__ void greet(int *p) { printf("%d", *p); }' >k.hip
  local compile="$HIP $DEVICE -O2 --offload-arch=gfx90a -S -emit-llvm k.hip -o -"
  [[ $($compile) == *__ockl_printf_begin* ]] || fail "no fault"
  echo ':1:rocvirtual.cpp :2902: Pcie atomics not enabled, hostcall not supported' >app.log
  advised '`(-mprintf-kind=[a-z]+)`' explain app.log
  $compile $(said 1) >k.ll
  if grep -q __ockl_printf_begin k.ll; then fail "printf still calls the host"; fi
}
