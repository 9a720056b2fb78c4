; ModuleID = 'llvm23/tiles-O0.bc'
source_filename = "tiles.hip"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%struct.Cell = type { double, i8 }

@cells = hidden addrspace(3) global [4 x [5 x %struct.Cell]] undef, align 16
@_ZZ5countiE5total = internal addrspace(3) global i32 undef, align 4
@chosen = protected addrspace(1) externally_initialized global ptr @_Z5twicei, align 8
@spill = external hidden addrspace(3) global [0 x float], align 4
@__hip_cuid_ = addrspace(1) global i8 0
@llvm.compiler.used = appending addrspace(1) global [2 x ptr] [ptr addrspacecast (ptr addrspace(1) @chosen to ptr), ptr addrspacecast (ptr addrspace(1) @__hip_cuid_ to ptr)], section "llvm.metadata"

; Function Attrs: convergent mustprogress noinline nounwind optnone uwtable
define hidden noundef i32 @_Z5counti(i32 noundef %0) #0 {
  %2 = alloca i32, align 4, addrspace(5)
  %3 = addrspacecast ptr addrspace(5) %2 to ptr
  store i32 %0, ptr %3, align 4
  %4 = load i32, ptr %3, align 4
  %5 = load volatile i32, ptr addrspacecast (ptr addrspace(3) @_ZZ5countiE5total to ptr), align 4
  %6 = add nsw i32 %5, %4
  store volatile i32 %6, ptr addrspacecast (ptr addrspace(3) @_ZZ5countiE5total to ptr), align 4
  %7 = load volatile i32, ptr addrspacecast (ptr addrspace(3) @_ZZ5countiE5total to ptr), align 4
  ret i32 %7
}

; Function Attrs: convergent mustprogress noinline nounwind optnone uwtable
define hidden noundef i32 @_Z5twicei(i32 noundef %0) #0 {
  %2 = alloca i32, align 4, addrspace(5)
  %3 = addrspacecast ptr addrspace(5) %2 to ptr
  store i32 %0, ptr %3, align 4
  %4 = load i32, ptr %3, align 4
  %5 = call noundef i32 @_Z5counti(i32 noundef %4) #4
  %6 = mul nsw i32 2, %5
  ret i32 %6
}

; Function Attrs: convergent mustprogress noinline norecurse nounwind optnone uwtable
define protected amdgpu_kernel void @_Z6gatherPd(ptr addrspace(1) noundef %0) #1 {
  %2 = alloca i32, align 4, addrspace(5)
  %3 = alloca ptr, align 8, addrspace(5)
  %4 = alloca ptr, align 8, addrspace(5)
  %5 = addrspacecast ptr addrspace(5) %4 to ptr
  store ptr addrspace(1) %0, ptr addrspace(5) %3, align 8
  %6 = load ptr, ptr addrspace(5) %3, align 8
  store ptr %6, ptr %5, align 8
  %7 = load ptr, ptr %5, align 8
  %8 = load double, ptr %7, align 8
  %9 = call i32 @llvm.amdgcn.workitem.id.x()
  %10 = zext i32 %9 to i64
  %11 = getelementptr inbounds nuw [4 x [5 x %struct.Cell]], ptr addrspacecast (ptr addrspace(3) @cells to ptr), i64 0, i64 %10
  %12 = getelementptr inbounds [5 x %struct.Cell], ptr %11, i64 0, i64 4
  %13 = getelementptr inbounds nuw %struct.Cell, ptr %12, i32 0, i32 0
  store double %8, ptr %13, align 16
  call void @llvm.amdgcn.s.barrier()
  %14 = addrspacecast ptr addrspace(5) %2 to ptr
  store i32 3, ptr %14, align 4
  %15 = load i32, ptr %14, align 4
  %16 = sext i32 %15 to i64
  %17 = getelementptr inbounds [4 x [5 x %struct.Cell]], ptr addrspacecast (ptr addrspace(3) @cells to ptr), i64 0, i64 %16
  %18 = getelementptr inbounds [5 x %struct.Cell], ptr %17, i64 0, i64 4
  %19 = load double, ptr %18, align 16
  %20 = fptrunc contract double %19 to float
  %21 = call i32 @llvm.amdgcn.workitem.id.x()
  %22 = zext i32 %21 to i64
  %23 = getelementptr inbounds nuw [0 x float], ptr addrspacecast (ptr addrspace(3) @spill to ptr), i64 0, i64 %22
  store float %20, ptr %23, align 4
  %24 = call noundef i32 @_Z5counti(i32 noundef 1) #4
  %25 = load ptr, ptr addrspacecast (ptr addrspace(1) @chosen to ptr), align 8
  %26 = call noundef i32 %25(i32 noundef 2) #4
  %27 = add nsw i32 %24, %26
  %28 = sitofp contract i32 %27 to double
  %29 = load ptr, ptr %5, align 8
  store double %28, ptr %29, align 8
  call void asm sideeffect "s_nop 0", ""() #5, !srcloc !6
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #2

; Function Attrs: convergent nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #3

attributes #0 = { convergent mustprogress noinline nounwind optnone uwtable "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "uniform-work-group-size" }
attributes #1 = { convergent mustprogress noinline norecurse nounwind optnone uwtable "amdgpu-flat-work-group-size"="1,1024" "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "uniform-work-group-size" }
attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { convergent nocallback nofree nounwind willreturn }
attributes #4 = { convergent nounwind "uniform-work-group-size" }
attributes #5 = { convergent nounwind }

!llvm.module.flags = !{!0, !1, !2, !3, !4}
!llvm.ident = !{!5}

!0 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!1 = !{i32 1, !"amdgpu_printf_kind", !"hostcall"}
!2 = !{i32 8, !"PIC Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{i32 7, !"frame-pointer", i32 2}
!5 = !{!"clang version 23.1.3 (https://github.com/conda-forge/clangdev-feedstock 846d5eb2556c29463558d2bae20a3ef40192f71e)"}
!6 = !{i64 1006}
