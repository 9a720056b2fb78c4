; ModuleID = 'llvm22/reduce-O2-g.bc'
source_filename = "reduce.cl"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@label = hidden local_unnamed_addr addrspace(4) constant [5 x i8] c"sum\0A\00", align 1, !dbg !0
@reduce.partial = internal unnamed_addr addrspace(3) global [64 x <3 x float>] undef, align 16, !dbg !5

; Function Attrs: noinline norecurse nounwind memory(argmem: read, inaccessiblemem: write)
define hidden i32 @pick(ptr addrspace(3) noundef readonly captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !42 {
    #dbg_value(ptr addrspace(3) %0, !46, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !48)
    #dbg_value(i32 %1, !47, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !48)
  switch i32 %1, label %12 [
    i32 0, label %3
    i32 7, label %6
  ], !dbg !49

3:                                                ; preds = %2
  %4 = getelementptr inbounds nuw i8, ptr addrspace(3) %0, i32 4, !dbg !50
  %5 = load i32, ptr addrspace(3) %4, align 4, !dbg !50, !tbaa !38
  br label %13, !dbg !52

6:                                                ; preds = %2
  %7 = load i32, ptr addrspace(3) %0, align 4, !dbg !53, !tbaa !38
  %8 = sext i32 %7 to i64, !dbg !54
  %9 = getelementptr inbounds i8, ptr addrspace(4) @label, i64 %8, !dbg !54
  %10 = load i8, ptr addrspace(4) %9, align 1, !dbg !54, !tbaa !55
  %11 = sext i8 %10 to i32, !dbg !54
  br label %13, !dbg !56

12:                                               ; preds = %2
  tail call void @llvm.trap(), !dbg !57
  unreachable, !dbg !58

13:                                               ; preds = %3, %6
  %14 = phi i32 [ %5, %3 ], [ %11, %6 ], !dbg !59
  ret i32 %14, !dbg !60
}

; Function Attrs: cold noreturn nounwind memory(inaccessiblemem: write)
declare void @llvm.trap() #1

; Function Attrs: convergent norecurse nounwind
define protected amdgpu_kernel void @reduce(ptr addrspace(1) noundef align 16 captures(none) %0, ptr addrspace(3) noundef readonly align 4 captures(none) %1) local_unnamed_addr #2 !dbg !61 !kernel_arg_addr_space !65 !kernel_arg_access_qual !66 !kernel_arg_type !67 !kernel_arg_base_type !68 !kernel_arg_type_qual !69 !reqd_work_group_size !70 {
    #dbg_value(ptr addrspace(1) %0, !63, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !71)
    #dbg_value(ptr addrspace(3) %1, !64, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !71)
    #dbg_value(ptr addrspace(1) %0, !19, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !72)
    #dbg_value(ptr addrspace(3) %1, !20, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !72)
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !74
    #dbg_value(i32 %3, !21, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !72)
  %4 = zext nneg i32 %3 to i64, !dbg !75
  %5 = getelementptr inbounds nuw <3 x float>, ptr addrspace(1) %0, i64 %4, !dbg !75
  %6 = load <3 x float>, ptr addrspace(1) %5, align 16, !dbg !75, !amdgpu.noclobber !76
  %7 = shufflevector <3 x float> %6, <3 x float> poison, <3 x i32> <i32 2, i32 1, i32 0>, !dbg !75
  %8 = getelementptr inbounds nuw <3 x float>, ptr addrspace(3) @reduce.partial, i32 %3, !dbg !77
  store <3 x float> %7, ptr addrspace(3) %8, align 16, !dbg !78, !tbaa !55
  tail call void @llvm.amdgcn.s.barrier(), !dbg !79
  %9 = tail call i32 @pick(ptr addrspace(3) noundef align 4 %1, i32 noundef %3) #6, !dbg !80
    #dbg_value(i32 %9, !22, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !81)
  %10 = icmp eq i32 %9, 0, !dbg !82
  br i1 %10, label %23, label %11, !dbg !82

11:                                               ; preds = %2
  %12 = load <3 x float>, ptr addrspace(1) %0, align 16, !tbaa !55
  br label %13, !dbg !82

13:                                               ; preds = %11, %13
  %14 = phi <3 x float> [ %12, %11 ], [ %18, %13 ], !dbg !83
  %15 = phi i32 [ %9, %11 ], [ %19, %13 ]
    #dbg_value(i32 %15, !22, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !81)
  %16 = getelementptr inbounds <3 x float>, ptr addrspace(3) @reduce.partial, i32 %15, !dbg !83
  %17 = load <3 x float>, ptr addrspace(3) %16, align 16, !dbg !83, !tbaa !55
  %18 = fadd <3 x float> %17, %14, !dbg !85
  %19 = sdiv i32 %15, 2, !dbg !86
    #dbg_value(i32 %19, !22, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !81)
  %20 = add i32 %15, 1, !dbg !82
  %21 = icmp ult i32 %20, 3, !dbg !82
  br i1 %21, label %22, label %13, !dbg !82, !llvm.loop !87

22:                                               ; preds = %13
  store <3 x float> %18, ptr addrspace(1) %0, align 16, !dbg !85, !tbaa !55
  br label %23, !dbg !82

23:                                               ; preds = %22, %2
  ret void, !dbg !89
}

; Function Attrs: alwaysinline convergent norecurse nounwind
define protected void @__clang_ocl_kern_imp_reduce(ptr addrspace(1) noundef align 16 captures(none) %0, ptr addrspace(3) noundef readonly align 4 captures(none) %1) local_unnamed_addr #3 !dbg !7 !kernel_arg_addr_space !65 !kernel_arg_access_qual !66 !kernel_arg_type !67 !kernel_arg_base_type !68 !kernel_arg_type_qual !69 !reqd_work_group_size !70 {
    #dbg_value(ptr addrspace(1) %0, !19, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !90)
    #dbg_value(ptr addrspace(3) %1, !20, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !90)
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !91
    #dbg_value(i32 %3, !21, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !90)
  %4 = zext nneg i32 %3 to i64, !dbg !92
  %5 = getelementptr inbounds nuw <3 x float>, ptr addrspace(1) %0, i64 %4, !dbg !92
  %6 = load <3 x float>, ptr addrspace(1) %5, align 16, !dbg !92
  %7 = shufflevector <3 x float> %6, <3 x float> poison, <3 x i32> <i32 2, i32 1, i32 0>, !dbg !92
  %8 = getelementptr inbounds nuw <3 x float>, ptr addrspace(3) @reduce.partial, i32 %3, !dbg !93
  store <3 x float> %7, ptr addrspace(3) %8, align 16, !dbg !94, !tbaa !55
  tail call void @llvm.amdgcn.s.barrier(), !dbg !95
  %9 = tail call i32 @pick(ptr addrspace(3) noundef %1, i32 noundef %3) #6, !dbg !96
    #dbg_value(i32 %9, !22, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !97)
  %10 = icmp eq i32 %9, 0, !dbg !98
  br i1 %10, label %14, label %11, !dbg !98

11:                                               ; preds = %2
  %12 = load <3 x float>, ptr addrspace(1) %0, align 16, !tbaa !55
  br label %15, !dbg !98

13:                                               ; preds = %15
  store <3 x float> %20, ptr addrspace(1) %0, align 16, !dbg !99, !tbaa !55
  br label %14, !dbg !98

14:                                               ; preds = %13, %2
  ret void, !dbg !100

15:                                               ; preds = %11, %15
  %16 = phi <3 x float> [ %12, %11 ], [ %20, %15 ], !dbg !101
  %17 = phi i32 [ %9, %11 ], [ %21, %15 ]
    #dbg_value(i32 %17, !22, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !97)
  %18 = getelementptr inbounds <3 x float>, ptr addrspace(3) @reduce.partial, i32 %17, !dbg !101
  %19 = load <3 x float>, ptr addrspace(3) %18, align 16, !dbg !101, !tbaa !55
  %20 = fadd <3 x float> %19, %16, !dbg !99
  %21 = sdiv i32 %17, 2, !dbg !102
    #dbg_value(i32 %21, !22, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !97)
  %22 = add i32 %17, 1, !dbg !98
  %23 = icmp ult i32 %22, 3, !dbg !98
  br i1 %23, label %13, label %15, !dbg !98, !llvm.loop !103
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #4

; Function Attrs: convergent nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #5

attributes #0 = { noinline norecurse nounwind memory(argmem: read, inaccessiblemem: write) "amdgpu-agpr-alloc"="0" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="false" }
attributes #1 = { cold noreturn nounwind memory(inaccessiblemem: write) }
attributes #2 = { convergent norecurse nounwind "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="64,64" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #3 = { alwaysinline convergent norecurse nounwind "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="64,64" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="false" }
attributes #4 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { convergent nocallback nofree nounwind willreturn }
attributes #6 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!31, !32, !33, !34, !35}
!opencl.ocl.version = !{!36}
!llvm.ident = !{!37}
!llvm.errno.tbaa = !{!38}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "label", scope: !2, file: !3, line: 4, type: !27, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "reduce.cl", directory: ".", checksumkind: CSK_MD5, checksum: "d70893bb02bfce7337ec6b44cf0b4828")
!4 = !{!0, !5}
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!6 = distinct !DIGlobalVariable(name: "partial", scope: !7, file: !3, line: 16, type: !24, isLocal: true, isDefinition: true)
!7 = distinct !DISubprogram(name: "reduce", linkageName: "__clang_ocl_kern_imp_reduce", scope: !3, file: !3, line: 15, type: !8, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !18)
!8 = !DISubroutineType(cc: DW_CC_LLVM_DeviceKernel, types: !9)
!9 = !{null, !10, !16}
!10 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !11, size: 64)
!11 = !DIDerivedType(tag: DW_TAG_typedef, name: "float3", file: !3, line: 2, baseType: !12)
!12 = !DICompositeType(tag: DW_TAG_array_type, baseType: !13, size: 128, flags: DIFlagVector, elements: !14)
!13 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!14 = !{!15}
!15 = !DISubrange(count: 3)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !17, size: 32, dwarfAddressSpace: 3)
!17 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!18 = !{!19, !20, !21, !22}
!19 = !DILocalVariable(name: "out", arg: 1, scope: !7, file: !3, line: 15, type: !10)
!20 = !DILocalVariable(name: "slots", arg: 2, scope: !7, file: !3, line: 15, type: !16)
!21 = !DILocalVariable(name: "lane", scope: !7, file: !3, line: 17, type: !17)
!22 = !DILocalVariable(name: "step", scope: !23, file: !3, line: 20, type: !17)
!23 = distinct !DILexicalBlock(scope: !7, file: !3, line: 20, column: 3)
!24 = !DICompositeType(tag: DW_TAG_array_type, baseType: !11, size: 8192, elements: !25)
!25 = !{!26}
!26 = !DISubrange(count: 64)
!27 = !DICompositeType(tag: DW_TAG_array_type, baseType: !28, size: 40, elements: !29)
!28 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!29 = !{!30}
!30 = !DISubrange(count: 5)
!31 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!32 = !{i32 7, !"Dwarf Version", i32 5}
!33 = !{i32 2, !"Debug Info Version", i32 3}
!34 = !{i32 1, !"wchar_size", i32 4}
!35 = !{i32 8, !"PIC Level", i32 2}
!36 = !{i32 1, i32 2}
!37 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!38 = !{!39, !39, i64 0}
!39 = !{!"int", !40, i64 0}
!40 = !{!"omnipotent char", !41, i64 0}
!41 = !{!"Simple C/C++ TBAA"}
!42 = distinct !DISubprogram(name: "pick", scope: !3, file: !3, line: 6, type: !43, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !45)
!43 = !DISubroutineType(types: !44)
!44 = !{!17, !16, !17}
!45 = !{!46, !47}
!46 = !DILocalVariable(name: "slots", arg: 1, scope: !42, file: !3, line: 6, type: !16)
!47 = !DILocalVariable(name: "which", arg: 2, scope: !42, file: !3, line: 6, type: !17)
!48 = !DILocation(line: 0, scope: !42)
!49 = !DILocation(line: 7, column: 3, scope: !42)
!50 = !DILocation(line: 8, column: 18, scope: !51)
!51 = distinct !DILexicalBlock(scope: !42, file: !3, line: 7, column: 18)
!52 = !DILocation(line: 8, column: 11, scope: !51)
!53 = !DILocation(line: 9, column: 24, scope: !51)
!54 = !DILocation(line: 9, column: 18, scope: !51)
!55 = !{!40, !40, i64 0}
!56 = !DILocation(line: 9, column: 11, scope: !51)
!57 = !DILocation(line: 10, column: 12, scope: !51)
!58 = !DILocation(line: 11, column: 3, scope: !51)
!59 = !DILocation(line: 0, scope: !51)
!60 = !DILocation(line: 12, column: 1, scope: !42)
!61 = distinct !DISubprogram(name: "reduce", scope: !3, file: !3, line: 15, type: !8, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !62)
!62 = !{!63, !64}
!63 = !DILocalVariable(name: "out", arg: 1, scope: !61, file: !3, line: 15, type: !10)
!64 = !DILocalVariable(name: "slots", arg: 2, scope: !61, file: !3, line: 15, type: !16)
!65 = !{i32 1, i32 3}
!66 = !{!"none", !"none"}
!67 = !{!"float3*", !"int*"}
!68 = !{!"float __attribute__((ext_vector_type(3)))*", !"int*"}
!69 = !{!"", !""}
!70 = !{i32 64, i32 1, i32 1}
!71 = !DILocation(line: 0, scope: !61)
!72 = !DILocation(line: 0, scope: !7, inlinedAt: !73)
!73 = distinct !DILocation(line: 15, column: 51, scope: !61)
!74 = !DILocation(line: 17, column: 14, scope: !7, inlinedAt: !73)
!75 = !DILocation(line: 18, column: 19, scope: !7, inlinedAt: !73)
!76 = !{}
!77 = !DILocation(line: 18, column: 3, scope: !7, inlinedAt: !73)
!78 = !DILocation(line: 18, column: 17, scope: !7, inlinedAt: !73)
!79 = !DILocation(line: 19, column: 3, scope: !7, inlinedAt: !73)
!80 = !DILocation(line: 20, column: 19, scope: !23, inlinedAt: !73)
!81 = !DILocation(line: 0, scope: !23, inlinedAt: !73)
!82 = !DILocation(line: 20, column: 3, scope: !23, inlinedAt: !73)
!83 = !DILocation(line: 21, column: 13, scope: !84, inlinedAt: !73)
!84 = distinct !DILexicalBlock(scope: !23, file: !3, line: 20, column: 3)
!85 = !DILocation(line: 21, column: 10, scope: !84, inlinedAt: !73)
!86 = !DILocation(line: 20, column: 49, scope: !84, inlinedAt: !73)
!87 = distinct !{!87, !82, !88}
!88 = !DILocation(line: 21, column: 25, scope: !23, inlinedAt: !73)
!89 = !DILocation(line: 22, column: 1, scope: !61)
!90 = !DILocation(line: 0, scope: !7)
!91 = !DILocation(line: 17, column: 14, scope: !7)
!92 = !DILocation(line: 18, column: 19, scope: !7)
!93 = !DILocation(line: 18, column: 3, scope: !7)
!94 = !DILocation(line: 18, column: 17, scope: !7)
!95 = !DILocation(line: 19, column: 3, scope: !7)
!96 = !DILocation(line: 20, column: 19, scope: !23)
!97 = !DILocation(line: 0, scope: !23)
!98 = !DILocation(line: 20, column: 3, scope: !23)
!99 = !DILocation(line: 21, column: 10, scope: !84)
!100 = !DILocation(line: 22, column: 1, scope: !7)
!101 = !DILocation(line: 21, column: 13, scope: !84)
!102 = !DILocation(line: 20, column: 49, scope: !84)
!103 = distinct !{!103, !98, !104}
!104 = !DILocation(line: 21, column: 25, scope: !23)
