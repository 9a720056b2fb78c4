target triple = "amdgcn-amd-amdhsa"

@flags = internal addrspace(3) global [3 x i8] poison
@tile = external addrspace(3) global [0 x float], align 64

define amdgpu_kernel void @run() {
  store volatile i8 1, ptr addrspace(3) @flags
  store volatile i32 1, ptr addrspace(3) @tile
  ret void
}
