; An ODR function that ELF also defines is kept only for inlining, so this one goes.
; run: optimized-link 22
@v = internal addrspace(3) global [256 x i8] undef
define linkonce_odr void @helper() noinline optnone {
  store volatile i8 1, ptr addrspace(3) @v
  ret void
}
define amdgpu_kernel void @k() noinline optnone {
  call void @helper()
  ret void
}
; object
define void @helper() {
  ret void
}
