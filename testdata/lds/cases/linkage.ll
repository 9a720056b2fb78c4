; A strong definition beats a weak one, in ELF too. Before lld 20 a repeated comdat loses anyway.
; run: link 22
; run: optimized-link 22
; run: link 19
$group = comdat any
@small = internal addrspace(3) global [16 x i8] undef
@medium = internal addrspace(3) global [256 x i8] undef
define weak void @replaced() noinline optnone {
  store volatile i8 1, ptr addrspace(3) @small
  ret void
}
define linkonce_odr void @grouped() noinline optnone comdat($group) {
  store volatile i8 1, ptr addrspace(3) @small
  ret void
}
define weak void @in_elf() noinline optnone {
  store volatile i8 1, ptr addrspace(3) @medium
  ret void
}
define amdgpu_kernel void @k_elf() noinline optnone {
  call void @in_elf()
  ret void
}
; next module
$group = comdat any
@large = internal addrspace(3) global [4096 x i8] undef
define void @replaced() noinline optnone {
  store volatile i8 1, ptr addrspace(3) @large
  ret void
}
define void @grouped() noinline optnone comdat($group) {
  store volatile i8 1, ptr addrspace(3) @large
  ret void
}
define amdgpu_kernel void @k_replaced() noinline optnone {
  call void @replaced()
  ret void
}
define amdgpu_kernel void @k_grouped() noinline optnone {
  call void @grouped()
  ret void
}
; object
define void @in_elf() {
  ret void
}
