target triple = "amdgcn-amd-amdhsa"

@slots = internal addrspace(3) global [64 x i64] poison, align 16

define hidden void @fan_out(i32 %i) alwaysinline {
  %slot = getelementptr [64 x i64], ptr addrspace(3) @slots, i32 0, i32 %i
  store volatile i64 1, ptr addrspace(3) %slot
  ret void
}

define amdgpu_kernel void @run(i32 %i) {
  call void @fan_out(i32 %i)
  ret void
}
