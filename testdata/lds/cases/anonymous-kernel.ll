; A kernel's struct is named after it, so it must have a name.
; run: opt 22
; run: opt 19
; run: llc 16
@v = addrspace(3) global i32 undef
define amdgpu_kernel void @0() {
  store volatile i8 1, ptr addrspace(3) @v
  ret void
}
