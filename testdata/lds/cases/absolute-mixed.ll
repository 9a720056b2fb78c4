; run: opt 22
; run: opt 19
; run: llc 16
@placed = addrspace(3) global i32 undef, !absolute_symbol !0
@free = addrspace(3) global i32 undef
define amdgpu_kernel void @k() {
  store volatile i8 1, ptr addrspace(3) @placed
  store volatile i8 1, ptr addrspace(3) @free
  ret void
}
!0 = !{i32 0, i32 1}
