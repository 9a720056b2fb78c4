; run: llc 22
; run: llc 19
; A helper that uses GDS is inlined by force, so its use of LDS becomes the kernel's own.
@counter = internal addrspace(2) global i32 poison
@tile = internal addrspace(3) constant [16 x i32] undef

define internal void @helper() noinline {
  %old = atomicrmw add ptr addrspace(2) @counter, i32 1 monotonic
  %value = load volatile i32, ptr addrspace(3) @tile
  ret void
}

define amdgpu_kernel void @k() "target-cpu"="gfx900" {
  call void @helper()
  ret void
}
