target triple = "amdgcn-amd-amdhsa"

@hits = internal addrspace(3) global [64 x i32] zeroinitializer

define amdgpu_kernel void @count(i32 %bin) "target-cpu"="gfx90a" {
  %slot = getelementptr i32, ptr addrspace(3) @hits, i32 %bin
  %old = atomicrmw add ptr addrspace(3) %slot, i32 1 monotonic
  ret void
}
