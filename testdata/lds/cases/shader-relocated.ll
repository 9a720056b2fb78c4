; run: llc 22
; run: llc 19
; run: llc 16
; Outside HSA and PAL, a variable of external linkage that is left to the back end takes no room.
target triple = "amdgcn-mesa-mesa3d"

@ring = external addrspace(3) global [20000 x i32], align 4

define amdgpu_cs void @shade(i32 %i) {
  %slot = getelementptr i32, ptr addrspace(3) @ring, i32 %i
  store i32 1, ptr addrspace(3) %slot
  ret void
}
