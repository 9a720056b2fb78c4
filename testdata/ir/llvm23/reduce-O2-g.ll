; ModuleID = 'llvm23/reduce-O2-g.bc'
source_filename = "reduce.cl"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@label = hidden local_unnamed_addr addrspace(4) constant [5 x i8] c"sum\0A\00", align 1, !dbg !0
@reduce.partial = internal unnamed_addr addrspace(3) global [64 x <3 x float>] undef, align 16, !dbg !9

; Function Attrs: noinline norecurse nounwind memory(argmem: read, inaccessiblemem: write) uwtable
define hidden i32 @pick(ptr addrspace(3) nofree noundef readonly captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !43 {
    #dbg_value(ptr addrspace(3) %0, !47, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !49)
    #dbg_value(i32 %1, !48, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !49)
  switch i32 %1, label %12 [
    i32 0, label %3
    i32 7, label %6
  ], !dbg !50

3:                                                ; preds = %2
  %4 = getelementptr inbounds nuw i8, ptr addrspace(3) %0, i32 4, !dbg !51
  %5 = load i32, ptr addrspace(3) %4, align 4, !dbg !51, !tbaa !53
  br label %13, !dbg !54

6:                                                ; preds = %2
  %7 = load i32, ptr addrspace(3) %0, align 4, !dbg !55, !tbaa !53
  %8 = sext i32 %7 to i64, !dbg !56
  %9 = getelementptr inbounds i8, ptr addrspace(4) @label, i64 %8, !dbg !56
  %10 = load i8, ptr addrspace(4) %9, align 1, !dbg !56, !tbaa !57
  %11 = sext i8 %10 to i32, !dbg !56
  br label %13, !dbg !58

12:                                               ; preds = %2
  tail call void @llvm.trap(), !dbg !59
  unreachable, !dbg !60

13:                                               ; preds = %3, %6
  %14 = phi i32 [ %5, %3 ], [ %11, %6 ], !dbg !61
  ret i32 %14, !dbg !62
}

; Function Attrs: cold noreturn nounwind memory(inaccessiblemem: write)
declare void @llvm.trap() #1

; Function Attrs: convergent norecurse nounwind uwtable
define protected amdgpu_kernel void @reduce(ptr addrspace(1) nofree noundef align 16 captures(none) %0, ptr addrspace(3) nofree noundef readonly align 4 captures(none) %1) local_unnamed_addr #2 !dbg !63 !kernel_arg_addr_space !67 !kernel_arg_access_qual !68 !kernel_arg_type !69 !kernel_arg_base_type !70 !kernel_arg_type_qual !71 !reqd_work_group_size !72 {
    #dbg_value(ptr addrspace(1) %0, !65, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !73)
    #dbg_value(ptr addrspace(3) %1, !66, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !73)
    #dbg_value(ptr addrspace(1) %0, !23, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !74)
    #dbg_value(ptr addrspace(3) %1, !24, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !74)
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !76
    #dbg_value(i32 %3, !25, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !74)
  %4 = zext nneg i32 %3 to i64, !dbg !77
  %5 = getelementptr inbounds nuw [16 x i8], ptr addrspace(1) %0, i64 %4, !dbg !77
  %6 = load <3 x float>, ptr addrspace(1) %5, align 16, !dbg !77, !amdgpu.noclobber !78
  %7 = shufflevector <3 x float> %6, <3 x float> poison, <3 x i32> <i32 2, i32 1, i32 0>, !dbg !77
  %8 = getelementptr inbounds nuw [16 x i8], ptr addrspace(3) @reduce.partial, i32 %3, !dbg !79
  store <3 x float> %7, ptr addrspace(3) %8, align 16, !dbg !80, !tbaa !57
  tail call void @llvm.amdgcn.s.barrier(), !dbg !81
  %9 = tail call i32 @pick(ptr addrspace(3) noundef align 4 %1, i32 noundef %3) #6, !dbg !82
    #dbg_value(i32 %9, !26, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !83)
  %10 = icmp eq i32 %9, 0, !dbg !84
  br i1 %10, label %23, label %11, !dbg !84

11:                                               ; preds = %2
  %12 = load <3 x float>, ptr addrspace(1) %0, align 16, !tbaa !57
  br label %13, !dbg !84

13:                                               ; preds = %11, %13
  %14 = phi <3 x float> [ %12, %11 ], [ %18, %13 ], !dbg !85
  %15 = phi i32 [ %9, %11 ], [ %19, %13 ]
    #dbg_value(i32 %15, !26, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !83)
  %16 = getelementptr inbounds [16 x i8], ptr addrspace(3) @reduce.partial, i32 %15, !dbg !85
  %17 = load <3 x float>, ptr addrspace(3) %16, align 16, !dbg !85, !tbaa !57
  %18 = fadd <3 x float> %17, %14, !dbg !87
  %19 = sdiv i32 %15, 2, !dbg !88
    #dbg_value(i32 %19, !26, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !83)
  %20 = add i32 %15, 1, !dbg !84
  %21 = icmp ult i32 %20, 3, !dbg !84
  br i1 %21, label %22, label %13, !dbg !84, !llvm.loop !89

22:                                               ; preds = %13
  store <3 x float> %18, ptr addrspace(1) %0, align 16, !dbg !87, !tbaa !57
  br label %23, !dbg !84

23:                                               ; preds = %22, %2
  ret void, !dbg !91
}

; Function Attrs: alwaysinline convergent norecurse nounwind uwtable
define protected void @__clang_ocl_kern_imp_reduce(ptr addrspace(1) nofree noundef align 16 captures(none) %0, ptr addrspace(3) nofree noundef readonly align 4 captures(none) %1) local_unnamed_addr #3 !dbg !11 !kernel_arg_addr_space !67 !kernel_arg_access_qual !68 !kernel_arg_type !69 !kernel_arg_base_type !70 !kernel_arg_type_qual !71 !reqd_work_group_size !72 {
    #dbg_value(ptr addrspace(1) %0, !23, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !92)
    #dbg_value(ptr addrspace(3) %1, !24, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !92)
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !93
    #dbg_value(i32 %3, !25, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !92)
  %4 = zext nneg i32 %3 to i64, !dbg !94
  %5 = getelementptr inbounds nuw [16 x i8], ptr addrspace(1) %0, i64 %4, !dbg !94
  %6 = load <3 x float>, ptr addrspace(1) %5, align 16, !dbg !94
  %7 = shufflevector <3 x float> %6, <3 x float> poison, <3 x i32> <i32 2, i32 1, i32 0>, !dbg !94
  %8 = getelementptr inbounds nuw [16 x i8], ptr addrspace(3) @reduce.partial, i32 %3, !dbg !95
  store <3 x float> %7, ptr addrspace(3) %8, align 16, !dbg !96, !tbaa !57
  tail call void @llvm.amdgcn.s.barrier(), !dbg !97
  %9 = tail call i32 @pick(ptr addrspace(3) noundef %1, i32 noundef %3) #6, !dbg !98
    #dbg_value(i32 %9, !26, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !99)
  %10 = icmp eq i32 %9, 0, !dbg !100
  br i1 %10, label %14, label %11, !dbg !100

11:                                               ; preds = %2
  %12 = load <3 x float>, ptr addrspace(1) %0, align 16, !tbaa !57
  br label %15, !dbg !100

13:                                               ; preds = %15
  store <3 x float> %20, ptr addrspace(1) %0, align 16, !dbg !101, !tbaa !57
  br label %14, !dbg !100

14:                                               ; preds = %13, %2
  ret void, !dbg !102

15:                                               ; preds = %11, %15
  %16 = phi <3 x float> [ %12, %11 ], [ %20, %15 ], !dbg !103
  %17 = phi i32 [ %9, %11 ], [ %21, %15 ]
    #dbg_value(i32 %17, !26, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !99)
  %18 = getelementptr inbounds [16 x i8], ptr addrspace(3) @reduce.partial, i32 %17, !dbg !103
  %19 = load <3 x float>, ptr addrspace(3) %18, align 16, !dbg !103, !tbaa !57
  %20 = fadd <3 x float> %19, %16, !dbg !101
  %21 = sdiv i32 %17, 2, !dbg !104
    #dbg_value(i32 %21, !26, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !99)
  %22 = add i32 %17, 1, !dbg !100
  %23 = icmp ult i32 %22, 3, !dbg !100
  br i1 %23, label %13, label %15, !dbg !100, !llvm.loop !105
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #4

; Function Attrs: convergent nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #5

attributes #0 = { noinline norecurse nounwind memory(argmem: read, inaccessiblemem: write) uwtable "amdgpu-agpr-alloc"="0" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-wwm" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "uniform-work-group-size" }
attributes #1 = { cold noreturn nounwind memory(inaccessiblemem: write) }
attributes #2 = { convergent norecurse nounwind uwtable "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="64,64" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-wwm" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "uniform-work-group-size" }
attributes #3 = { alwaysinline convergent norecurse nounwind uwtable "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="64,64" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-wwm" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "uniform-work-group-size" }
attributes #4 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { convergent nocallback nofree nounwind willreturn }
attributes #6 = { nounwind "uniform-work-group-size" }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!31, !32, !33, !34, !35}
!opencl.ocl.version = !{!36}
!llvm.ident = !{!37}
!llvm.errno.tbaa = !{!38}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "label", scope: !2, file: !3, line: 4, type: !5, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !3, producer: "clang version 23.1.3 (https://github.com/conda-forge/clangdev-feedstock 846d5eb2556c29463558d2bae20a3ef40192f71e)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "reduce.cl", directory: ".", checksumkind: CSK_MD5, checksum: "d70893bb02bfce7337ec6b44cf0b4828")
!4 = !{!0}
!5 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 40, elements: !7)
!6 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!7 = !{!8}
!8 = !DISubrange(count: 5)
!9 = !DIGlobalVariableExpression(var: !10, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!10 = distinct !DIGlobalVariable(name: "partial", scope: !11, file: !3, line: 16, type: !28, isLocal: true, isDefinition: true)
!11 = distinct !DISubprogram(name: "reduce", linkageName: "__clang_ocl_kern_imp_reduce", scope: !3, file: !3, line: 15, type: !12, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !22)
!12 = !DISubroutineType(cc: DW_CC_LLVM_DeviceKernel, types: !13)
!13 = !{null, !14, !20}
!14 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !15, size: 64)
!15 = !DIDerivedType(tag: DW_TAG_typedef, name: "float3", file: !3, line: 2, baseType: !16)
!16 = !DICompositeType(tag: DW_TAG_array_type, baseType: !17, size: 128, flags: DIFlagVector, elements: !18)
!17 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!18 = !{!19}
!19 = !DISubrange(count: 3)
!20 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !21, size: 32, dwarfAddressSpace: 3)
!21 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!22 = !{!23, !24, !9, !25, !26}
!23 = !DILocalVariable(name: "out", arg: 1, scope: !11, file: !3, line: 15, type: !14)
!24 = !DILocalVariable(name: "slots", arg: 2, scope: !11, file: !3, line: 15, type: !20)
!25 = !DILocalVariable(name: "lane", scope: !11, file: !3, line: 17, type: !21)
!26 = !DILocalVariable(name: "step", scope: !27, file: !3, line: 20, type: !21)
!27 = distinct !DILexicalBlock(scope: !11, file: !3, line: 20, column: 3)
!28 = !DICompositeType(tag: DW_TAG_array_type, baseType: !15, size: 8192, elements: !29)
!29 = !{!30}
!30 = !DISubrange(count: 64)
!31 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!32 = !{i32 7, !"Dwarf Version", i32 5}
!33 = !{i32 2, !"Debug Info Version", i32 3}
!34 = !{i32 8, !"PIC Level", i32 2}
!35 = !{i32 7, !"uwtable", i32 2}
!36 = !{i32 1, i32 2}
!37 = !{!"clang version 23.1.3 (https://github.com/conda-forge/clangdev-feedstock 846d5eb2556c29463558d2bae20a3ef40192f71e)"}
!38 = !{!39, !40, i64 0}
!39 = !{!"__libc_errno", !40, i64 0}
!40 = !{!"int", !41, i64 0}
!41 = !{!"omnipotent char", !42, i64 0}
!42 = !{!"Simple C/C++ TBAA"}
!43 = distinct !DISubprogram(name: "pick", scope: !3, file: !3, line: 6, type: !44, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !46)
!44 = !DISubroutineType(types: !45)
!45 = !{!21, !20, !21}
!46 = !{!47, !48}
!47 = !DILocalVariable(name: "slots", arg: 1, scope: !43, file: !3, line: 6, type: !20)
!48 = !DILocalVariable(name: "which", arg: 2, scope: !43, file: !3, line: 6, type: !21)
!49 = !DILocation(line: 0, scope: !43)
!50 = !DILocation(line: 7, column: 3, scope: !43)
!51 = !DILocation(line: 8, column: 18, scope: !52)
!52 = distinct !DILexicalBlock(scope: !43, file: !3, line: 7, column: 18)
!53 = !{!40, !40, i64 0}
!54 = !DILocation(line: 8, column: 11, scope: !52)
!55 = !DILocation(line: 9, column: 24, scope: !52)
!56 = !DILocation(line: 9, column: 18, scope: !52)
!57 = !{!41, !41, i64 0}
!58 = !DILocation(line: 9, column: 11, scope: !52)
!59 = !DILocation(line: 10, column: 12, scope: !52)
!60 = !DILocation(line: 11, column: 3, scope: !52)
!61 = !DILocation(line: 0, scope: !52)
!62 = !DILocation(line: 12, column: 1, scope: !43)
!63 = distinct !DISubprogram(name: "reduce", scope: !3, file: !3, line: 15, type: !12, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !64)
!64 = !{!65, !66}
!65 = !DILocalVariable(name: "out", arg: 1, scope: !63, file: !3, line: 15, type: !14)
!66 = !DILocalVariable(name: "slots", arg: 2, scope: !63, file: !3, line: 15, type: !20)
!67 = !{i32 1, i32 3}
!68 = !{!"none", !"none"}
!69 = !{!"float3*", !"int*"}
!70 = !{!"float __attribute__((ext_vector_type(3)))*", !"int*"}
!71 = !{!"", !""}
!72 = !{i32 64, i32 1, i32 1}
!73 = !DILocation(line: 0, scope: !63)
!74 = !DILocation(line: 0, scope: !11, inlinedAt: !75)
!75 = distinct !DILocation(line: 15, column: 51, scope: !63)
!76 = !DILocation(line: 17, column: 14, scope: !11, inlinedAt: !75)
!77 = !DILocation(line: 18, column: 19, scope: !11, inlinedAt: !75)
!78 = !{}
!79 = !DILocation(line: 18, column: 3, scope: !11, inlinedAt: !75)
!80 = !DILocation(line: 18, column: 17, scope: !11, inlinedAt: !75)
!81 = !DILocation(line: 19, column: 3, scope: !11, inlinedAt: !75)
!82 = !DILocation(line: 20, column: 19, scope: !27, inlinedAt: !75)
!83 = !DILocation(line: 0, scope: !27, inlinedAt: !75)
!84 = !DILocation(line: 20, column: 3, scope: !27, inlinedAt: !75)
!85 = !DILocation(line: 21, column: 13, scope: !86, inlinedAt: !75)
!86 = distinct !DILexicalBlock(scope: !27, file: !3, line: 20, column: 3)
!87 = !DILocation(line: 21, column: 10, scope: !86, inlinedAt: !75)
!88 = !DILocation(line: 20, column: 49, scope: !86, inlinedAt: !75)
!89 = distinct !{!89, !84, !90}
!90 = !DILocation(line: 21, column: 25, scope: !27, inlinedAt: !75)
!91 = !DILocation(line: 22, column: 1, scope: !63)
!92 = !DILocation(line: 0, scope: !11)
!93 = !DILocation(line: 17, column: 14, scope: !11)
!94 = !DILocation(line: 18, column: 19, scope: !11)
!95 = !DILocation(line: 18, column: 3, scope: !11)
!96 = !DILocation(line: 18, column: 17, scope: !11)
!97 = !DILocation(line: 19, column: 3, scope: !11)
!98 = !DILocation(line: 20, column: 19, scope: !27)
!99 = !DILocation(line: 0, scope: !27)
!100 = !DILocation(line: 20, column: 3, scope: !27)
!101 = !DILocation(line: 21, column: 10, scope: !86)
!102 = !DILocation(line: 22, column: 1, scope: !11)
!103 = !DILocation(line: 21, column: 13, scope: !86)
!104 = !DILocation(line: 20, column: 49, scope: !86)
!105 = distinct !{!105, !100, !106}
!106 = !DILocation(line: 21, column: 25, scope: !27)
