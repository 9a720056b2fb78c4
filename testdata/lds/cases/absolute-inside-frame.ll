; run: llc 22
; run: llc 19
@v = addrspace(3) global i32 undef, !absolute_symbol !0
define amdgpu_kernel void @k() "amdgpu-lds-size"="12" {
  store volatile i8 1, ptr addrspace(3) @v
  ret void
}
!0 = !{i32 8, i32 9}
