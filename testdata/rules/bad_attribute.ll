target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @run() "amdgpu-lds-size"="big" {
  ret void
}
