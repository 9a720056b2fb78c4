; Equal variables are laid out by name, and the second module's becomes `v.1`, after `v-`.
; run: link 22
@v = internal addrspace(3) global i32 undef
define void @first() {
  store volatile i8 1, ptr addrspace(3) @v, !at.0.v !0
  ret void
}
!0 = !{}
; next module
@v = internal addrspace(3) global i32 undef
@v- = internal addrspace(3) global i32 undef
declare void @first()
define amdgpu_kernel void @k() {
  call void @first()
  store volatile i8 1, ptr addrspace(3) @v, !at.1.v !0
  store volatile i8 1, ptr addrspace(3) @v-, !at.1.v- !0
  ret void
}
!0 = !{}
