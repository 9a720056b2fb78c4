; Barriers take no LDS.
; run: llc 22
@barrier = internal addrspace(3) global target("amdgcn.named.barrier", 0) poison
@v = internal addrspace(3) global i32 poison
declare void @llvm.amdgcn.s.barrier.join(ptr addrspace(3))
define void @helper() "target-cpu"="gfx1250" {
  call void @llvm.amdgcn.s.barrier.join(ptr addrspace(3) @barrier)
  ret void
}
define amdgpu_kernel void @k() "target-cpu"="gfx1250" {
  call void @helper()
  store volatile i8 1, ptr addrspace(3) @v
  ret void
}
