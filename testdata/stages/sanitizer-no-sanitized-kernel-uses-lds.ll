target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [20000 x i32] poison

define amdgpu_kernel void @plain() {
  store i32 1, ptr addrspace(3) @tile
  ret void
}

define amdgpu_kernel void @checked() sanitize_address {
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 4, !"nosanitize_address", i32 1}
