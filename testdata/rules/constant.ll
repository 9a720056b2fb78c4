target triple = "amdgcn-amd-amdhsa"

@table = addrspace(3) constant [4 x i32] poison

define void @look_up() noinline {
  %v = load volatile i32, ptr addrspace(3) @table
  ret void
}

define amdgpu_kernel void @run() {
  call void @look_up()
  ret void
}
