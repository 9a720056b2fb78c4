target triple = "amdgcn-amd-amdhsa"

declare void @from_loader()

define amdgpu_kernel void @late() "target-cpu"="gfx90a" {
  call void @from_loader()
  ret void
}
