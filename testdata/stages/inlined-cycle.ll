target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [16 x i32] poison

define void @even() alwaysinline {
  store volatile i32 1, ptr addrspace(3) @tile
  call void @odd()
  ret void
}

define void @odd() alwaysinline {
  call void @even()
  ret void
}

define amdgpu_kernel void @run() {
  call void @even()
  ret void
}
