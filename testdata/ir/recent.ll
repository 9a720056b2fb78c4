; Syntax that only LLVM 22 and later accept.
source_filename = "recent.ll"
target datalayout = "e-p:64:64-p3:32:32-p5:32:32-p7:160:256:256:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"

@barriers = addrspace(3) global [2 x { target("amdgcn.named.barrier", 0) }] poison
@buffers = addrspace("G") global { i8, ptr addrspace(7) } poison, no_sanitize_address
@lds = addrspace(3) global [2 x i32] poison /* a "block" comment } */

define range(i32 0, 9) i32 @flags(i32 %a, ptr captures(none) initializes((0, 4)) %p) memory(argmem: write) {
  %slot = alloca i32, addrspace("A")
  %or = or disjoint i32 %a, 1
  %wide = zext nneg i32 %a to i64
  %less = icmp samesign ult i32 %a, 2
  %address = ptrtoaddr ptr addrspace(3) @barriers to i32
  %wrapped = atomicrmw uinc_wrap ptr %p, i32 1 monotonic
  store <2 x ptr> splat (ptr @flags), ptr %p
  store ptr addrspace(3) getelementptr inbounds nuw inrange(0, 4) (i8, ptr addrspace(3) @lds, i32 4), ptr %p
  ret i32 0
}
