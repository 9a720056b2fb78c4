; run: llc 22
; run: llc 19
; A variable that the back end appends has its type's alignment, though the lowering plans with 16.
@tile = internal addrspace(3) global [17 x i8] poison
@table = internal addrspace(3) constant [17 x i8] undef

define amdgpu_kernel void @k() {
  store volatile i8 1, ptr addrspace(3) @tile
  %value = load volatile i8, ptr addrspace(3) @table
  ret void
}
