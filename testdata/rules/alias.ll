target triple = "amdgcn-amd-amdhsa"

@buffer = addrspace(3) global [40 x i8] poison
@view = alias i8, ptr addrspace(3) @buffer

define amdgpu_kernel void @run() {
  store volatile i8 1, ptr addrspace(3) @view
  ret void
}
