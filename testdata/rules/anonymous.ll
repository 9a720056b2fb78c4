target triple = "amdgcn-amd-amdhsa"

@counter = addrspace(3) global i32 poison

define amdgpu_kernel void @0() {
  store volatile i32 1, ptr addrspace(3) @counter
  ret void
}
