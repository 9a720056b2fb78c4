; run: llc 22
; A sanitized kernel that calls anything at all moves the LDS of every kernel.
@tile = internal addrspace(3) global [200 x i32] poison

define amdgpu_kernel void @plain() {
  store i32 1, ptr addrspace(3) @tile
  ret void
}

define amdgpu_kernel void @checked() sanitize_address {
  call void @llvm.amdgcn.s.barrier()
  ret void
}

declare void @llvm.amdgcn.s.barrier()

!llvm.module.flags = !{!0}
!0 = !{i32 4, !"nosanitize_address", i32 1}
