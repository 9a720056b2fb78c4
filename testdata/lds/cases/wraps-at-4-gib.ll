; The attribute keeps only the low 32 bits of the size.
; run: opt 22
@huge = addrspace(3) global [4294967300 x i8] undef
define amdgpu_kernel void @k() {
  store volatile i8 1, ptr addrspace(3) @huge
  ret void
}
