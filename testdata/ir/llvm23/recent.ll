; ModuleID = 'llvm23/recent.bc'
source_filename = "recent.ll"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@barriers = addrspace(3) global [2 x { target("amdgcn.named.barrier", 0) }] poison
@buffers = addrspace(1) global { i8, ptr addrspace(7) } poison, no_sanitize_address
@lds = addrspace(3) global [2 x i32] poison

; Function Attrs: memory(argmem: write)
define range(i32 0, 9) i32 @flags(i32 %a, ptr captures(none) initializes((0, 4)) %p) #0 {
  %slot = alloca i32, align 4, addrspace(5)
  %or = or disjoint i32 %a, 1
  %wide = zext nneg i32 %a to i64
  %less = icmp samesign ult i32 %a, 2
  %address = ptrtoaddr ptr addrspace(3) @barriers to i32
  %wrapped = atomicrmw uinc_wrap ptr %p, i32 1 monotonic, align 4
  store <2 x ptr> <ptr @flags, ptr @flags>, ptr %p, align 16
  store ptr addrspace(3) getelementptr inbounds nuw inrange(0, 4) (i8, ptr addrspace(3) @lds, i32 4), ptr %p, align 4
  ret i32 0
}

attributes #0 = { memory(argmem: write) }
