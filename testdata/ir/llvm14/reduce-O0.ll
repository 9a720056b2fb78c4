; ModuleID = 'llvm14/reduce-O0.bc'
source_filename = "reduce.cl"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-amd-amdhsa"

@label = hidden addrspace(4) constant [5 x i8] c"sum\0A\00", align 1
@reduce.partial = internal addrspace(3) global [64 x <3 x float>] undef, align 16

; Function Attrs: convergent noinline norecurse nounwind optnone
define hidden i32 @pick(i32 addrspace(3)* noundef %0, i32 noundef %1) #0 {
  %3 = alloca i32, align 4, addrspace(5)
  %4 = alloca i32 addrspace(3)*, align 4, addrspace(5)
  %5 = alloca i32, align 4, addrspace(5)
  store i32 addrspace(3)* %0, i32 addrspace(3)* addrspace(5)* %4, align 4
  store i32 %1, i32 addrspace(5)* %5, align 4
  %6 = load i32, i32 addrspace(5)* %5, align 4
  switch i32 %6, label %19 [
    i32 0, label %7
    i32 7, label %11
  ]

7:                                                ; preds = %2
  %8 = load i32 addrspace(3)*, i32 addrspace(3)* addrspace(5)* %4, align 4
  %9 = getelementptr inbounds i32, i32 addrspace(3)* %8, i64 1
  %10 = load i32, i32 addrspace(3)* %9, align 4
  store i32 %10, i32 addrspace(5)* %3, align 4
  br label %20

11:                                               ; preds = %2
  %12 = load i32 addrspace(3)*, i32 addrspace(3)* addrspace(5)* %4, align 4
  %13 = getelementptr inbounds i32, i32 addrspace(3)* %12, i64 0
  %14 = load i32, i32 addrspace(3)* %13, align 4
  %15 = sext i32 %14 to i64
  %16 = getelementptr inbounds [5 x i8], [5 x i8] addrspace(4)* @label, i64 0, i64 %15
  %17 = load i8, i8 addrspace(4)* %16, align 1
  %18 = sext i8 %17 to i32
  store i32 %18, i32 addrspace(5)* %3, align 4
  br label %20

19:                                               ; preds = %2
  call void @llvm.trap()
  br label %20

20:                                               ; preds = %7, %11, %19
  %21 = load i32, i32 addrspace(5)* %3, align 4
  ret i32 %21
}

; Function Attrs: cold noreturn nounwind
declare void @llvm.trap() #1

; Function Attrs: convergent noinline norecurse nounwind optnone
define protected amdgpu_kernel void @reduce(<3 x float> addrspace(1)* noundef %0, i32 addrspace(3)* noundef %1) #2 !kernel_arg_addr_space !5 !kernel_arg_access_qual !6 !kernel_arg_type !7 !kernel_arg_base_type !8 !kernel_arg_type_qual !9 !reqd_work_group_size !10 {
  %3 = alloca <3 x float> addrspace(1)*, align 8, addrspace(5)
  %4 = alloca i32 addrspace(3)*, align 4, addrspace(5)
  %5 = alloca i32, align 4, addrspace(5)
  %6 = alloca i32, align 4, addrspace(5)
  store <3 x float> addrspace(1)* %0, <3 x float> addrspace(1)* addrspace(5)* %3, align 8
  store i32 addrspace(3)* %1, i32 addrspace(3)* addrspace(5)* %4, align 4
  %7 = call i32 @llvm.amdgcn.workitem.id.x(), !range !11
  store i32 %7, i32 addrspace(5)* %5, align 4
  %8 = load <3 x float> addrspace(1)*, <3 x float> addrspace(1)* addrspace(5)* %3, align 8
  %9 = load i32, i32 addrspace(5)* %5, align 4
  %10 = sext i32 %9 to i64
  %11 = getelementptr inbounds <3 x float>, <3 x float> addrspace(1)* %8, i64 %10
  %12 = load <3 x float>, <3 x float> addrspace(1)* %11, align 16
  %13 = shufflevector <3 x float> %12, <3 x float> poison, <3 x i32> <i32 2, i32 1, i32 0>
  %14 = load i32, i32 addrspace(5)* %5, align 4
  %15 = sext i32 %14 to i64
  %16 = getelementptr inbounds [64 x <3 x float>], [64 x <3 x float>] addrspace(3)* @reduce.partial, i64 0, i64 %15
  %17 = shufflevector <3 x float> %13, <3 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 undef>
  %18 = bitcast <3 x float> addrspace(3)* %16 to <4 x float> addrspace(3)*
  store <4 x float> %17, <4 x float> addrspace(3)* %18, align 16
  call void @llvm.amdgcn.s.barrier()
  %19 = load i32 addrspace(3)*, i32 addrspace(3)* addrspace(5)* %4, align 4
  %20 = load i32, i32 addrspace(5)* %5, align 4
  %21 = call i32 @pick(i32 addrspace(3)* noundef %19, i32 noundef %20) #5
  store i32 %21, i32 addrspace(5)* %6, align 4
  br label %22

22:                                               ; preds = %39, %2
  %23 = load i32, i32 addrspace(5)* %6, align 4
  %24 = icmp ne i32 %23, 0
  br i1 %24, label %25, label %42

25:                                               ; preds = %22
  %26 = load i32, i32 addrspace(5)* %6, align 4
  %27 = sext i32 %26 to i64
  %28 = getelementptr inbounds [64 x <3 x float>], [64 x <3 x float>] addrspace(3)* @reduce.partial, i64 0, i64 %27
  %29 = bitcast <3 x float> addrspace(3)* %28 to <4 x float> addrspace(3)*
  %30 = load <4 x float>, <4 x float> addrspace(3)* %29, align 16
  %31 = shufflevector <4 x float> %30, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %32 = load <3 x float> addrspace(1)*, <3 x float> addrspace(1)* addrspace(5)* %3, align 8
  %33 = bitcast <3 x float> addrspace(1)* %32 to <4 x float> addrspace(1)*
  %34 = load <4 x float>, <4 x float> addrspace(1)* %33, align 16
  %35 = shufflevector <4 x float> %34, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %36 = fadd <3 x float> %35, %31
  %37 = shufflevector <3 x float> %36, <3 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 undef>
  %38 = bitcast <3 x float> addrspace(1)* %32 to <4 x float> addrspace(1)*
  store <4 x float> %37, <4 x float> addrspace(1)* %38, align 16
  br label %39

39:                                               ; preds = %25
  %40 = load i32, i32 addrspace(5)* %6, align 4
  %41 = sdiv i32 %40, 2
  store i32 %41, i32 addrspace(5)* %6, align 4
  br label %22

42:                                               ; preds = %22
  ret void
}

; Function Attrs: nounwind readnone speculatable willreturn
declare i32 @llvm.amdgcn.workitem.id.x() #3

; Function Attrs: convergent nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #4

attributes #0 = { convergent noinline norecurse nounwind optnone "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+ci-insts,+dl-insts,+dot1-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+flat-address-space,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+mai-insts,+s-memrealtime,+s-memtime-inst" }
attributes #1 = { cold noreturn nounwind }
attributes #2 = { convergent noinline norecurse nounwind optnone "amdgpu-flat-work-group-size"="64,64" "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+ci-insts,+dl-insts,+dot1-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+flat-address-space,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+mai-insts,+s-memrealtime,+s-memtime-inst" "uniform-work-group-size"="true" }
attributes #3 = { nounwind readnone speculatable willreturn }
attributes #4 = { convergent nounwind willreturn }
attributes #5 = { convergent }

!llvm.module.flags = !{!0, !1, !2}
!opencl.ocl.version = !{!3}
!llvm.ident = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"PIC Level", i32 1}
!2 = !{i32 7, !"frame-pointer", i32 2}
!3 = !{i32 1, i32 2}
!4 = !{!"Debian clang version 14.0.6"}
!5 = !{i32 1, i32 3}
!6 = !{!"none", !"none"}
!7 = !{!"float3*", !"int*"}
!8 = !{!"float __attribute__((ext_vector_type(3)))*", !"int*"}
!9 = !{!"", !""}
!10 = !{i32 64, i32 1, i32 1}
!11 = !{i32 0, i32 1024}
