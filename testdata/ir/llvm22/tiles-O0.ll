; ModuleID = 'llvm22/tiles-O0.bc'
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
  store ptr addrspace(1) %0, ptr %6, align 8
  %8 = load ptr, ptr %6, align 8
  store ptr %8, ptr %7, align 8
  %9 = load ptr, ptr %7, align 8
  %10 = load double, ptr %9, align 8
  %11 = call i32 @llvm.amdgcn.workitem.id.x()
  %12 = zext i32 %11 to i64
  %13 = getelementptr inbounds nuw [4 x [5 x %struct.Cell]], ptr addrspacecast (ptr addrspace(3) @cells to ptr), i64 0, i64 %12
  %14 = getelementptr inbounds [5 x %struct.Cell], ptr %13, i64 0, i64 4
  %15 = getelementptr inbounds nuw %struct.Cell, ptr %14, i32 0, i32 0
  store double %10, ptr %15, align 16
  call void @llvm.amdgcn.s.barrier()
  %16 = addrspacecast ptr addrspace(5) %2 to ptr
  %17 = addrspacecast ptr addrspace(5) %3 to ptr
  store i32 3, ptr %17, align 4
  %18 = load i32, ptr %17, align 4
  %19 = sext i32 %18 to i64
  %20 = getelementptr inbounds [4 x [5 x %struct.Cell]], ptr addrspacecast (ptr addrspace(3) @cells to ptr), i64 0, i64 %19
  %21 = getelementptr inbounds [5 x %struct.Cell], ptr %20, i64 0, i64 4
  %22 = load double, ptr %21, align 16
  %23 = fptrunc contract double %22 to float
  %24 = call i32 @llvm.amdgcn.workitem.id.x()
  %25 = zext i32 %24 to i64
  %26 = getelementptr inbounds nuw [0 x float], ptr addrspacecast (ptr addrspace(3) @spill to ptr), i64 0, i64 %25
  store float %23, ptr %26, align 4
  %27 = call noundef i32 @_Z5counti(i32 noundef 1) #4
  %28 = load ptr, ptr addrspacecast (ptr addrspace(1) @chosen to ptr), align 8
  %29 = call noundef i32 %28(i32 noundef 2) #4
  %30 = add nsw i32 %27, %29
  %31 = sitofp i32 %30 to double
  %32 = load ptr, ptr %7, align 8
  store double %31, ptr %32, align 8
  call void asm sideeffect "s_nop 0", ""() #4, !srcloc !6
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #2

; Function Attrs: convergent nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #3

attributes #0 = { convergent mustprogress noinline nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" }
attributes #1 = { convergent mustprogress noinline norecurse nounwind optnone "amdgpu-flat-work-group-size"="1,1024" "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { convergent nocallback nofree nounwind willreturn }
attributes #4 = { convergent nounwind }

!llvm.module.flags = !{!0, !1, !2, !3, !4}
!llvm.ident = !{!5}

!0 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!1 = !{i32 1, !"amdgpu_printf_kind", !"hostcall"}
!2 = !{i32 1, !"wchar_size", i32 4}
!3 = !{i32 8, !"PIC Level", i32 2}
!4 = !{i32 7, !"frame-pointer", i32 2}
!5 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!6 = !{i64 1006}
