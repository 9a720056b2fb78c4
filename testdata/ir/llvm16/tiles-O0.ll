; ModuleID = 'llvm16/tiles-O0.bc'
source_filename = "tiles.hip"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-amd-amdhsa"

%struct.Cell = type { double, i8 }

@cells = hidden addrspace(3) global [4 x [5 x %struct.Cell]] undef, align 16
@_ZZ5countiE5total = internal addrspace(3) global i32 undef, align 4
@chosen = protected addrspace(1) externally_initialized global ptr @_Z5twicei, align 8
@spill = external hidden addrspace(3) global [0 x float], align 4
@llvm.compiler.used = appending addrspace(1) global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @chosen to ptr)], section "llvm.metadata"

; Function Attrs: convergent mustprogress noinline nounwind optnone
define hidden noundef i32 @_Z5counti(i32 noundef %0) #0 {
  %2 = alloca i32, align 4, addrspace(5)
  %3 = alloca i32, align 4, addrspace(5)
  %4 = addrspacecast ptr addrspace(5) %2 to ptr
  %5 = addrspacecast ptr addrspace(5) %3 to ptr
  store i32 %0, ptr %5, align 4
  %6 = load i32, ptr %5, align 4
  %7 = load volatile i32, ptr addrspacecast (ptr addrspace(3) @_ZZ5countiE5total to ptr), align 4
  %8 = add nsw i32 %7, %6
  store volatile i32 %8, ptr addrspacecast (ptr addrspace(3) @_ZZ5countiE5total to ptr), align 4
  %9 = load volatile i32, ptr addrspacecast (ptr addrspace(3) @_ZZ5countiE5total to ptr), align 4
  ret i32 %9
}

; Function Attrs: convergent mustprogress noinline nounwind optnone
define hidden noundef i32 @_Z5twicei(i32 noundef %0) #0 {
  %2 = alloca i32, align 4, addrspace(5)
  %3 = alloca i32, align 4, addrspace(5)
  %4 = addrspacecast ptr addrspace(5) %2 to ptr
  %5 = addrspacecast ptr addrspace(5) %3 to ptr
  store i32 %0, ptr %5, align 4
  %6 = load i32, ptr %5, align 4
  %7 = call noundef i32 @_Z5counti(i32 noundef %6) #4
  %8 = mul nsw i32 2, %7
  ret i32 %8
}

; Function Attrs: convergent mustprogress noinline norecurse nounwind optnone
define protected amdgpu_kernel void @_Z6gatherPd(ptr addrspace(1) noundef %0) #1 {
  %2 = alloca double, align 8, addrspace(5)
  %3 = alloca i32, align 4, addrspace(5)
  %4 = alloca ptr, align 8, addrspace(5)
  %5 = alloca ptr, align 8, addrspace(5)
  %6 = addrspacecast ptr addrspace(5) %4 to ptr
  %7 = addrspacecast ptr addrspace(5) %5 to ptr
  %8 = addrspacecast ptr addrspace(1) %0 to ptr
  store ptr %8, ptr %6, align 8
  %9 = load ptr, ptr %6, align 8
  store ptr %9, ptr %7, align 8
  %10 = load ptr, ptr %7, align 8
  %11 = load double, ptr %10, align 8
  %12 = call i32 @llvm.amdgcn.workitem.id.x(), !range !5, !noundef !6
  %13 = zext i32 %12 to i64
  %14 = getelementptr inbounds [4 x [5 x %struct.Cell]], ptr addrspacecast (ptr addrspace(3) @cells to ptr), i64 0, i64 %13
  %15 = getelementptr inbounds [5 x %struct.Cell], ptr %14, i64 0, i64 4
  %16 = getelementptr inbounds %struct.Cell, ptr %15, i32 0, i32 0
  store double %11, ptr %16, align 16
  call void @llvm.amdgcn.s.barrier()
  %17 = addrspacecast ptr addrspace(5) %2 to ptr
  %18 = addrspacecast ptr addrspace(5) %3 to ptr
  store i32 3, ptr %18, align 4
  %19 = load i32, ptr %18, align 4
  %20 = sext i32 %19 to i64
  %21 = getelementptr inbounds [4 x [5 x %struct.Cell]], ptr addrspacecast (ptr addrspace(3) @cells to ptr), i64 0, i64 %20
  %22 = getelementptr inbounds [5 x %struct.Cell], ptr %21, i64 0, i64 4
  %23 = load double, ptr %22, align 16
  %24 = fptrunc double %23 to float
  %25 = call i32 @llvm.amdgcn.workitem.id.x(), !range !5, !noundef !6
  %26 = zext i32 %25 to i64
  %27 = getelementptr inbounds [0 x float], ptr addrspacecast (ptr addrspace(3) @spill to ptr), i64 0, i64 %26
  store float %24, ptr %27, align 4
  %28 = call noundef i32 @_Z5counti(i32 noundef 1) #4
  %29 = load ptr, ptr addrspacecast (ptr addrspace(1) @chosen to ptr), align 8
  %30 = call noundef i32 %29(i32 noundef 2) #4
  %31 = add nsw i32 %28, %30
  %32 = sitofp i32 %31 to double
  %33 = load ptr, ptr %7, align 8
  store double %32, ptr %33, align 8
  call void asm sideeffect "s_nop 0", ""() #4, !srcloc !7
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.amdgcn.workitem.id.x() #2

; Function Attrs: convergent nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #3

attributes #0 = { convergent mustprogress noinline nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+ci-insts,+dl-insts,+dot1-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+mai-insts,+s-memrealtime,+s-memtime-inst,+wavefrontsize64" }
attributes #1 = { convergent mustprogress noinline norecurse nounwind optnone "amdgpu-flat-work-group-size"="1,1024" "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+ci-insts,+dl-insts,+dot1-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+mai-insts,+s-memrealtime,+s-memtime-inst,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { convergent nocallback nofree nounwind willreturn }
attributes #4 = { convergent nounwind }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}

!0 = !{i32 1, !"amdgpu_code_object_version", i32 400}
!1 = !{i32 1, !"wchar_size", i32 4}
!2 = !{i32 8, !"PIC Level", i32 1}
!3 = !{i32 7, !"frame-pointer", i32 2}
!4 = !{!"Debian clang version 16.0.6 (15~deb12u1)"}
!5 = !{i32 0, i32 1024}
!6 = !{}
!7 = !{i64 1006}
