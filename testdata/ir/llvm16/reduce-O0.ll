; ModuleID = 'llvm16/reduce-O0.bc'
source_filename = "reduce.cl"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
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

; Function Attrs: cold noreturn nounwind
declare void @llvm.trap() #1

; Function Attrs: convergent noinline norecurse nounwind optnone
define protected amdgpu_kernel void @reduce(ptr addrspace(1) noundef align 16 %0, ptr addrspace(3) noundef align 4 %1) #2 !kernel_arg_addr_space !6 !kernel_arg_access_qual !7 !kernel_arg_type !8 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 !reqd_work_group_size !11 {
  %3 = alloca ptr addrspace(1), align 8, addrspace(5)
  %4 = alloca ptr addrspace(3), align 4, addrspace(5)
  %5 = alloca i32, align 4, addrspace(5)
  %6 = alloca i32, align 4, addrspace(5)
  store ptr addrspace(1) %0, ptr addrspace(5) %3, align 8
  store ptr addrspace(3) %1, ptr addrspace(5) %4, align 4
  %7 = call i32 @llvm.amdgcn.workitem.id.x(), !range !12, !noundef !13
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
  %17 = shufflevector <3 x float> %13, <3 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 undef>
  store <4 x float> %17, ptr addrspace(3) %16, align 16
  call void @llvm.amdgcn.s.barrier()
  %18 = load ptr addrspace(3), ptr addrspace(5) %4, align 4
  %19 = load i32, ptr addrspace(5) %5, align 4
  %20 = call i32 @pick(ptr addrspace(3) noundef %18, i32 noundef %19) #5
  store i32 %20, ptr addrspace(5) %6, align 4
  br label %21

21:                                               ; preds = %35, %2
  %22 = load i32, ptr addrspace(5) %6, align 4
  %23 = icmp ne i32 %22, 0
  br i1 %23, label %24, label %38

24:                                               ; preds = %21
  %25 = load i32, ptr addrspace(5) %6, align 4
  %26 = sext i32 %25 to i64
  %27 = getelementptr inbounds [64 x <3 x float>], ptr addrspace(3) @reduce.partial, i64 0, i64 %26
  %28 = load <4 x float>, ptr addrspace(3) %27, align 16
  %29 = shufflevector <4 x float> %28, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %30 = load ptr addrspace(1), ptr addrspace(5) %3, align 8
  %31 = load <4 x float>, ptr addrspace(1) %30, align 16
  %32 = shufflevector <4 x float> %31, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %33 = fadd <3 x float> %32, %29
  %34 = shufflevector <3 x float> %33, <3 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 undef>
  store <4 x float> %34, ptr addrspace(1) %30, align 16
  br label %35

35:                                               ; preds = %24
  %36 = load i32, ptr addrspace(5) %6, align 4
  %37 = sdiv i32 %36, 2
  store i32 %37, ptr addrspace(5) %6, align 4
  br label %21

38:                                               ; preds = %21
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.amdgcn.workitem.id.x() #3

; Function Attrs: convergent nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #4

attributes #0 = { convergent noinline norecurse nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+ci-insts,+dl-insts,+dot1-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+mai-insts,+s-memrealtime,+s-memtime-inst,+wavefrontsize64" }
attributes #1 = { cold noreturn nounwind }
attributes #2 = { convergent noinline norecurse nounwind optnone "amdgpu-flat-work-group-size"="64,64" "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+ci-insts,+dl-insts,+dot1-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+mai-insts,+s-memrealtime,+s-memtime-inst,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { convergent nocallback nofree nounwind willreturn }
attributes #5 = { convergent nounwind }

!llvm.module.flags = !{!0, !1, !2, !3}
!opencl.ocl.version = !{!4}
!llvm.ident = !{!5}

!0 = !{i32 1, !"amdgpu_code_object_version", i32 400}
!1 = !{i32 1, !"wchar_size", i32 4}
!2 = !{i32 8, !"PIC Level", i32 1}
!3 = !{i32 7, !"frame-pointer", i32 2}
!4 = !{i32 1, i32 2}
!5 = !{!"Debian clang version 16.0.6 (15~deb12u1)"}
!6 = !{i32 1, i32 3}
!7 = !{!"none", !"none"}
!8 = !{!"float3*", !"int*"}
!9 = !{!"float __attribute__((ext_vector_type(3)))*", !"int*"}
!10 = !{!"", !""}
!11 = !{i32 64, i32 1, i32 1}
!12 = !{i32 0, i32 1024}
!13 = !{}
