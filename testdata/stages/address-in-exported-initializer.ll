target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [16 x i32] poison
@where = addrspace(1) global ptr addrspace(4) addrspacecast (ptr addrspace(3) @tile to ptr addrspace(4))

define amdgpu_kernel void @run() {
  store i32 1, ptr addrspace(3) @tile
  ret void
}
