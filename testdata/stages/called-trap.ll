target triple = "amdgcn-amd-amdhsa"

@table = internal addrspace(3) constant [16 x i32] undef
@handlers = addrspace(1) global ptr @handler

define void @reader() {
  %value = load volatile i32, ptr addrspace(3) @table
  ret void
}

define void @handler() {
  %value = load volatile i32, ptr addrspace(3) @table
  ret void
}

define amdgpu_kernel void @calls() {
  call void @reader()
  ret void
}

define amdgpu_kernel void @stores(ptr %out) {
  store ptr @reader, ptr %out
  ret void
}

define amdgpu_kernel void @dispatches(ptr %handler) {
  call void %handler()
  ret void
}
