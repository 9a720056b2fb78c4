; A graphics entry point gets no struct: the back end allocates for it.
; run: opt 22
; run: llc 22
; run: llc 16
target triple = "amdgcn-amd-amdpal"
@a = addrspace(3) global [5 x i32] undef
define amdgpu_cs void @main() {
  store volatile i8 1, ptr addrspace(3) @a
  ret void
}
