; The sanitizer cannot ask for the size of dynamic LDS before code object version 5.
; run: llc 22
@dynamic = external addrspace(3) global [0 x i8]
define amdgpu_kernel void @k() sanitize_address {
  store volatile i8 1, ptr addrspace(3) @dynamic
  ret void
}
!llvm.module.flags = !{!0, !1}
!0 = !{i32 4, !"nosanitize_address", i32 1}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 400}
