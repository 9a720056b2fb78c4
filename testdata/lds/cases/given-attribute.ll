; An attribute in the input stays only if the kernel has no frame.
; run: opt 22
; run: llc 22
; run: llc 19
; run: llc 16
@v = addrspace(3) global i32 undef
@fixed = addrspace(3) constant i64 undef
define amdgpu_kernel void @overwritten() "amdgpu-lds-size"="100" {
  store volatile i8 1, ptr addrspace(3) @v
  ret void
}
define amdgpu_kernel void @kept() "amdgpu-lds-size"="100,200" {
  store volatile i8 1, ptr addrspace(3) @fixed
  ret void
}
