target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [20000 x i32] poison
@child.handle = internal addrspace(1) externally_initialized constant [16 x i8] zeroinitializer, section ".amdgpu.kernel.runtime.handle"

define internal amdgpu_kernel void @child() !associated !0 {
  store i32 1, ptr addrspace(3) @tile
  ret void
}

!0 = !{ptr addrspace(1) @child.handle}
