; The back end pads up to a dynamic variable that the lowering ignores.
; run: opt 22
; run: llc 22
; run: llc 16
@three = addrspace(3) global [3 x i8] undef
@dynamic = external addrspace(3) global [0 x i8], align 64
define amdgpu_kernel void @k() {
  store volatile i8 1, ptr addrspace(3) @three
  store volatile i8 1, ptr addrspace(3) @dynamic
  ret void
}
