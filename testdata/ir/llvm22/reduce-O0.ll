; ModuleID = 'llvm22/reduce-O0.bc'
source_filename = "reduce.cl"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@label = hidden addrspace(4) constant [5 x i8] c"sum\0A\00", align 1
@reduce.partial = internal addrspace(3) global [64 x <3 x float>] undef, align 16

; Function Attrs: convergent noinline norecurse nounwind optnone
define hidden i32 @pick(ptr addrspace(3) noundef %0, i32 noundef %1) #0 {
  %3 = alloca i32, align 4, addrspace(5)
  %4 = alloca ptr addrspace(3), align 4, addrspace(5)
  %5 = alloca i32, align 4, addrspace(5)
  store ptr addrspace(3) %0, ptr addrspace(5) %4, align 4
  store i32 %1, ptr addrspace(5) %5, align 4
  %6 = load i32, ptr addrspace(5) %5, align 4
  switch i32 %6, label %19 [
    i32 0, label %7
    i32 7, label %11
  ]

7:                                                ; preds = %2
  %8 = load ptr addrspace(3), ptr addrspace(5) %4, align 4
  %9 = getelementptr inbounds i32, ptr addrspace(3) %8, i64 1
  %10 = load i32, ptr addrspace(3) %9, align 4
  store i32 %10, ptr addrspace(5) %3, align 4
  br label %20

11:                                               ; preds = %2
  %12 = load ptr addrspace(3), ptr addrspace(5) %4, align 4
  %13 = getelementptr inbounds i32, ptr addrspace(3) %12, i64 0
  %14 = load i32, ptr addrspace(3) %13, align 4
  %15 = sext i32 %14 to i64
  %16 = getelementptr inbounds [5 x i8], ptr addrspace(4) @label, i64 0, i64 %15
  %17 = load i8, ptr addrspace(4) %16, align 1
  %18 = sext i8 %17 to i32
  store i32 %18, ptr addrspace(5) %3, align 4
  br label %20

19:                                               ; preds = %2
  call void @llvm.trap()
  br label %20

20:                                               ; preds = %7, %11, %19
  %21 = load i32, ptr addrspace(5) %3, align 4
  ret i32 %21
}

; Function Attrs: cold noreturn nounwind memory(inaccessiblemem: write)
declare void @llvm.trap() #1

; Function Attrs: convergent noinline norecurse nounwind optnone
define protected amdgpu_kernel void @reduce(ptr addrspace(1) noundef align 16 %0, ptr addrspace(3) noundef align 4 %1) #2 !kernel_arg_addr_space !6 !kernel_arg_access_qual !7 !kernel_arg_type !8 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 !reqd_work_group_size !11 {
  %3 = alloca ptr addrspace(1), align 8, addrspace(5)
  %4 = alloca ptr addrspace(3), align 4, addrspace(5)
  store ptr addrspace(1) %0, ptr addrspace(5) %3, align 8
  store ptr addrspace(3) %1, ptr addrspace(5) %4, align 4
  %5 = load ptr addrspace(1), ptr addrspace(5) %3, align 8
  %6 = load ptr addrspace(3), ptr addrspace(5) %4, align 4
  call void @__clang_ocl_kern_imp_reduce(ptr addrspace(1) noundef align 16 %5, ptr addrspace(3) noundef align 4 %6) #6
  ret void
}

; Function Attrs: convergent noinline norecurse nounwind optnone
define protected void @__clang_ocl_kern_imp_reduce(ptr addrspace(1) noundef align 16 %0, ptr addrspace(3) noundef align 4 %1) #3 !kernel_arg_addr_space !6 !kernel_arg_access_qual !7 !kernel_arg_type !8 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 !reqd_work_group_size !11 {
  %3 = alloca ptr addrspace(1), align 8, addrspace(5)
  %4 = alloca ptr addrspace(3), align 4, addrspace(5)
  %5 = alloca i32, align 4, addrspace(5)
  %6 = alloca i32, align 4, addrspace(5)
  store ptr addrspace(1) %0, ptr addrspace(5) %3, align 8
  store ptr addrspace(3) %1, ptr addrspace(5) %4, align 4
  %7 = call i32 @llvm.amdgcn.workitem.id.x()
  store i32 %7, ptr addrspace(5) %5, align 4
  %8 = load ptr addrspace(1), ptr addrspace(5) %3, align 8
  %9 = load i32, ptr addrspace(5) %5, align 4
  %10 = sext i32 %9 to i64
  %11 = getelementptr inbounds <3 x float>, ptr addrspace(1) %8, i64 %10
  %12 = load <3 x float>, ptr addrspace(1) %11, align 16
  %13 = shufflevector <3 x float> %12, <3 x float> poison, <3 x i32> <i32 2, i32 1, i32 0>
  %14 = load i32, ptr addrspace(5) %5, align 4
  %15 = sext i32 %14 to i64
  %16 = getelementptr inbounds [64 x <3 x float>], ptr addrspace(3) @reduce.partial, i64 0, i64 %15
  store <3 x float> %13, ptr addrspace(3) %16, align 16
  call void @llvm.amdgcn.s.barrier()
  %17 = load ptr addrspace(3), ptr addrspace(5) %4, align 4
  %18 = load i32, ptr addrspace(5) %5, align 4
  %19 = call i32 @pick(ptr addrspace(3) noundef %17, i32 noundef %18) #6
  store i32 %19, ptr addrspace(5) %6, align 4
  br label %20

20:                                               ; preds = %31, %2
  %21 = load i32, ptr addrspace(5) %6, align 4
  %22 = icmp ne i32 %21, 0
  br i1 %22, label %23, label %34

23:                                               ; preds = %20
  %24 = load i32, ptr addrspace(5) %6, align 4
  %25 = sext i32 %24 to i64
  %26 = getelementptr inbounds [64 x <3 x float>], ptr addrspace(3) @reduce.partial, i64 0, i64 %25
  %27 = load <3 x float>, ptr addrspace(3) %26, align 16
  %28 = load ptr addrspace(1), ptr addrspace(5) %3, align 8
  %29 = load <3 x float>, ptr addrspace(1) %28, align 16
  %30 = fadd <3 x float> %29, %27
  store <3 x float> %30, ptr addrspace(1) %28, align 16
  br label %31

31:                                               ; preds = %23
  %32 = load i32, ptr addrspace(5) %6, align 4
  %33 = sdiv i32 %32, 2
  store i32 %33, ptr addrspace(5) %6, align 4
  br label %20

34:                                               ; preds = %20
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #4

; Function Attrs: convergent nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #5

attributes #0 = { convergent noinline norecurse nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" }
attributes #1 = { cold noreturn nounwind memory(inaccessiblemem: write) }
attributes #2 = { convergent noinline norecurse nounwind optnone "amdgpu-flat-work-group-size"="64,64" "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #3 = { convergent noinline norecurse nounwind optnone "amdgpu-flat-work-group-size"="64,64" "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" }
attributes #4 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { convergent nocallback nofree nounwind willreturn }
attributes #6 = { convergent nounwind }

!llvm.module.flags = !{!0, !1, !2, !3}
!opencl.ocl.version = !{!4}
!llvm.ident = !{!5}

!0 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!1 = !{i32 1, !"wchar_size", i32 4}
!2 = !{i32 8, !"PIC Level", i32 2}
!3 = !{i32 7, !"frame-pointer", i32 2}
!4 = !{i32 1, i32 2}
!5 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!6 = !{i32 1, i32 3}
!7 = !{!"none", !"none"}
!8 = !{!"float3*", !"int*"}
!9 = !{!"float __attribute__((ext_vector_type(3)))*", !"int*"}
!10 = !{!"", !""}
!11 = !{i32 64, i32 1, i32 1}
