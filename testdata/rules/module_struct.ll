target triple = "amdgcn-amd-amdhsa"

@small = internal addrspace(3) global [1024 x i8] poison
@large = internal addrspace(3) global [40000 x i8] poison
@own = internal addrspace(3) global [30000 x i8] poison

define void @uses_small() noinline {
  store volatile i32 1, ptr addrspace(3) @small
  ret void
}

define void @uses_large() noinline {
  store volatile i32 1, ptr addrspace(3) @large
  ret void
}

define amdgpu_kernel void @modest() {
  call void @uses_small()
  store volatile i32 1, ptr addrspace(3) @own
  ret void
}

define amdgpu_kernel void @greedy() {
  call void @uses_large()
  ret void
}
