target triple = "amdgcn-amd-amdhsa"

@placed = addrspace(3) global i32 poison, !absolute_symbol !0
@fresh = addrspace(3) global i32 poison

define amdgpu_kernel void @run() {
  store volatile i32 1, ptr addrspace(3) @placed
  store volatile i32 1, ptr addrspace(3) @fresh
  ret void
}

!0 = !{i32 0, i32 1}
