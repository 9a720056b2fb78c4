; The largest common variable wins, and an available_externally body yields to a real one.
; run: link 22
@small = internal addrspace(3) global i32 undef
@table = common addrspace(1) global [1 x i8] zeroinitializer
define available_externally void @helper() {
  store volatile i8 1, ptr addrspace(3) @small
  ret void
}
define amdgpu_kernel void @k() {
  call void @helper()
  store volatile i8 0, ptr addrspace(1) @table
  ret void
}
; next module
@large = internal addrspace(3) global [64 x i32] undef
@table = common addrspace(1) global [8 x i8] zeroinitializer
define weak void @helper() {
  store volatile i8 1, ptr addrspace(3) @large
  ret void
}
