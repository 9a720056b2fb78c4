target triple = "amdgcn-amd-amdhsa"

@slots = internal addrspace(3) global [64 x i32] poison

define void @swap() noinline {
  store volatile i32 1, ptr addrspace(3) @slots
  ret void
}

define void @relay() noinline {
  call void @swap()
  ret void
}

define amdgpu_kernel void @first() {
  call void @swap()
  ret void
}

define amdgpu_kernel void @second() {
  call void @relay()
  ret void
}

define amdgpu_kernel void @bystander() {
  call void @llvm.donothing()
  ret void
}

declare void @llvm.donothing()
