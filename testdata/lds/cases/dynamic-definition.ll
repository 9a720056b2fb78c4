; run: llc 22
; Without an explicit alignment, the lowering takes a definition's preferred one and the back end its type's.
@byte = internal addrspace(3) global i8 poison
@rest = addrspace(3) global [0 x { i16 }] poison

define void @helper() {
  store volatile i8 1, ptr addrspace(3) @rest
  ret void
}

define amdgpu_kernel void @through_helper() {
  store volatile i8 1, ptr addrspace(3) @byte
  call void @helper()
  ret void
}

define amdgpu_kernel void @itself() {
  store volatile i8 1, ptr addrspace(3) @byte
  store volatile i8 1, ptr addrspace(3) @rest
  ret void
}
