target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [16 x i32] poison
@scratch = internal addrspace(3) global [16 x i32] poison
@handlers = addrspace(1) global ptr @handler

define void @handler() sanitize_address {
  store i32 2, ptr addrspace(3) @scratch
  ret void
}

define amdgpu_kernel void @run() sanitize_address {
  store i32 1, ptr addrspace(3) @tile
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 4, !"nosanitize_address", i32 1}
