; ModuleID = 'llvm14/tiles-O0.bc'
source_filename = "tiles.hip"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-amd-amdhsa"

%struct.Cell = type { double, i8 }

@cells = hidden addrspace(3) global [4 x [5 x %struct.Cell]] undef, align 16
@_ZZ5countiE5total = internal addrspace(3) global i32 undef, align 4
@chosen = protected addrspace(1) externally_initialized global i32 (i32)* @_Z5twicei, align 8
@spill = external hidden addrspace(3) global [0 x float], align 4
@llvm.compiler.used = appending addrspace(1) global [1 x i8*] [i8* addrspacecast (i8 addrspace(1)* bitcast (i32 (i32)* addrspace(1)* @chosen to i8 addrspace(1)*) to i8*)], section "llvm.metadata"

; Function Attrs: convergent mustprogress noinline nounwind optnone
define hidden noundef i32 @_Z5counti(i32 noundef %0) #0 {
  %2 = alloca i32, align 4, addrspace(5)
  %3 = alloca i32, align 4, addrspace(5)
  %4 = addrspacecast i32 addrspace(5)* %2 to i32*
  %5 = addrspacecast i32 addrspace(5)* %3 to i32*
  store i32 %0, i32* %5, align 4
  %6 = load i32, i32* %5, align 4
  %7 = load volatile i32, i32* addrspacecast (i32 addrspace(3)* @_ZZ5countiE5total to i32*), align 4
  %8 = add nsw i32 %7, %6
  store volatile i32 %8, i32* addrspacecast (i32 addrspace(3)* @_ZZ5countiE5total to i32*), align 4
  %9 = load volatile i32, i32* addrspacecast (i32 addrspace(3)* @_ZZ5countiE5total to i32*), align 4
  ret i32 %9
}

; Function Attrs: convergent mustprogress noinline nounwind optnone
define hidden noundef i32 @_Z5twicei(i32 noundef %0) #0 {
  %2 = alloca i32, align 4, addrspace(5)
  %3 = alloca i32, align 4, addrspace(5)
  %4 = addrspacecast i32 addrspace(5)* %2 to i32*
  %5 = addrspacecast i32 addrspace(5)* %3 to i32*
  store i32 %0, i32* %5, align 4
  %6 = load i32, i32* %5, align 4
  %7 = call noundef i32 @_Z5counti(i32 noundef %6) #4
  %8 = mul nsw i32 2, %7
  ret i32 %8
}

; Function Attrs: convergent mustprogress noinline norecurse nounwind optnone
define protected amdgpu_kernel void @_Z6gatherPd(double addrspace(1)* noundef %0) #1 {
  %2 = alloca double, align 8, addrspace(5)
  %3 = alloca i32, align 4, addrspace(5)
  %4 = alloca double*, align 8, addrspace(5)
  %5 = alloca double*, align 8, addrspace(5)
  %6 = addrspacecast double* addrspace(5)* %4 to double**
  %7 = addrspacecast double* addrspace(5)* %5 to double**
  %8 = addrspacecast double addrspace(1)* %0 to double*
  store double* %8, double** %6, align 8
  %9 = load double*, double** %6, align 8
  store double* %9, double** %7, align 8
  %10 = load double*, double** %7, align 8
  %11 = load double, double* %10, align 8
  %12 = call i32 @llvm.amdgcn.workitem.id.x(), !range !4
  %13 = zext i32 %12 to i64
  %14 = getelementptr inbounds [4 x [5 x %struct.Cell]], [4 x [5 x %struct.Cell]]* addrspacecast ([4 x [5 x %struct.Cell]] addrspace(3)* @cells to [4 x [5 x %struct.Cell]]*), i64 0, i64 %13
  %15 = getelementptr inbounds [5 x %struct.Cell], [5 x %struct.Cell]* %14, i64 0, i64 4
  %16 = getelementptr inbounds %struct.Cell, %struct.Cell* %15, i32 0, i32 0
  store double %11, double* %16, align 16
  call void @llvm.amdgcn.s.barrier()
  %17 = addrspacecast double addrspace(5)* %2 to double*
  %18 = addrspacecast i32 addrspace(5)* %3 to i32*
  store i32 3, i32* %18, align 4
  %19 = load i32, i32* %18, align 4
  %20 = sext i32 %19 to i64
  %21 = getelementptr inbounds [4 x [5 x %struct.Cell]], [4 x [5 x %struct.Cell]]* addrspacecast ([4 x [5 x %struct.Cell]] addrspace(3)* @cells to [4 x [5 x %struct.Cell]]*), i64 0, i64 %20
  %22 = getelementptr inbounds [5 x %struct.Cell], [5 x %struct.Cell]* %21, i64 0, i64 4
  %23 = getelementptr inbounds %struct.Cell, %struct.Cell* %22, i32 0, i32 0
  %24 = load double, double* %23, align 16
  %25 = fptrunc double %24 to float
  %26 = call i32 @llvm.amdgcn.workitem.id.x(), !range !4
  %27 = zext i32 %26 to i64
  %28 = getelementptr inbounds [0 x float], [0 x float]* addrspacecast ([0 x float] addrspace(3)* @spill to [0 x float]*), i64 0, i64 %27
  store float %25, float* %28, align 4
  %29 = call noundef i32 @_Z5counti(i32 noundef 1) #4
  %30 = load i32 (i32)*, i32 (i32)** addrspacecast (i32 (i32)* addrspace(1)* @chosen to i32 (i32)**), align 8
  %31 = call noundef i32 %30(i32 noundef 2) #4
  %32 = add nsw i32 %29, %31
  %33 = sitofp i32 %32 to double
  %34 = load double*, double** %7, align 8
  store double %33, double* %34, align 8
  call void asm sideeffect "s_nop 0", ""() #4, !srcloc !5
  ret void
}

; Function Attrs: nounwind readnone speculatable willreturn
declare i32 @llvm.amdgcn.workitem.id.x() #2

; Function Attrs: convergent nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #3

attributes #0 = { convergent mustprogress noinline nounwind optnone "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+ci-insts,+dl-insts,+dot1-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+flat-address-space,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+mai-insts,+s-memrealtime,+s-memtime-inst" }
attributes #1 = { convergent mustprogress noinline norecurse nounwind optnone "amdgpu-flat-work-group-size"="1,1024" "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+ci-insts,+dl-insts,+dot1-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+flat-address-space,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+mai-insts,+s-memrealtime,+s-memtime-inst" "uniform-work-group-size"="true" }
attributes #2 = { nounwind readnone speculatable willreturn }
attributes #3 = { convergent nounwind willreturn }
attributes #4 = { convergent nounwind }

!llvm.module.flags = !{!0, !1, !2}
!llvm.ident = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"PIC Level", i32 1}
!2 = !{i32 7, !"frame-pointer", i32 2}
!3 = !{!"Debian clang version 14.0.6"}
!4 = !{i32 0, i32 1024}
!5 = !{i64 1006}
