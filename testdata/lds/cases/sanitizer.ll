; AddressSanitizer leaves one pointer in LDS.
; run: llc 19
; run: llc 22
@big = internal addrspace(3) global [1000 x i8] poison
@aligned = internal addrspace(3) global i8 poison, align 32
@dynamic = external addrspace(3) global [0 x i8], align 64
define void @helper() sanitize_address {
  store volatile i8 1, ptr addrspace(3) @aligned
  ret void
}
define amdgpu_kernel void @direct() sanitize_address {
  store volatile i8 1, ptr addrspace(3) @big
  ret void
}
define amdgpu_kernel void @indirect() sanitize_address {
  call void @helper()
  ret void
}
define amdgpu_kernel void @launch_sized() sanitize_address {
  store volatile i8 1, ptr addrspace(3) @dynamic
  ret void
}
define amdgpu_kernel void @exempt() {
  store volatile i8 1, ptr addrspace(3) @big
  ret void
}
define amdgpu_kernel void @none() sanitize_address {
  ret void
}
!llvm.module.flags = !{!0, !1}
!0 = !{i32 4, !"nosanitize_address", i32 1}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 500}
