; A member aligned less than its type moves from its planned place, and so do all after it.
; run: opt 22
@first = addrspace(3) global [48 x i8] undef
@vector = addrspace(3) global <8 x float> undef, align 4
@last = addrspace(3) global [17 x i8] undef
define amdgpu_kernel void @k() {
  store volatile i8 1, ptr addrspace(3) @first, !at.first !0
  store volatile i8 1, ptr addrspace(3) @vector, !at.vector !0
  store volatile i8 1, ptr addrspace(3) @last, !at.last !0
  ret void
}
!0 = !{}
