; ModuleID = 'llvm14/reduce-O2-g.bc'
source_filename = "reduce.cl"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-amd-amdhsa"

@label = hidden local_unnamed_addr addrspace(4) constant [5 x i8] c"sum\0A\00", align 1, !dbg !0
@reduce.partial = internal unnamed_addr addrspace(3) global [64 x <3 x float>] undef, align 16, !dbg !5

; Function Attrs: noinline norecurse nounwind
define hidden i32 @pick(i32 addrspace(3)* nocapture noundef readonly %0, i32 noundef %1) local_unnamed_addr #0 !dbg !37 {
  call void @llvm.dbg.value(metadata i32 addrspace(3)* %0, metadata !41, metadata !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef)), !dbg !43
  call void @llvm.dbg.value(metadata i32 %1, metadata !42, metadata !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef)), !dbg !43
  switch i32 %1, label %12 [
    i32 0, label %3
    i32 7, label %6
  ], !dbg !44

3:                                                ; preds = %2
  %4 = getelementptr inbounds i32, i32 addrspace(3)* %0, i32 1, !dbg !45
  %5 = load i32, i32 addrspace(3)* %4, align 4, !dbg !45, !tbaa !47
  br label %13, !dbg !51

6:                                                ; preds = %2
  %7 = load i32, i32 addrspace(3)* %0, align 4, !dbg !52, !tbaa !47
  %8 = sext i32 %7 to i64, !dbg !53
  %9 = getelementptr inbounds [5 x i8], [5 x i8] addrspace(4)* @label, i64 0, i64 %8, !dbg !53
  %10 = load i8, i8 addrspace(4)* %9, align 1, !dbg !53, !tbaa !54
  %11 = sext i8 %10 to i32, !dbg !53
  br label %13, !dbg !55

12:                                               ; preds = %2
  tail call void @llvm.trap(), !dbg !56
  unreachable, !dbg !57

13:                                               ; preds = %3, %6
  %14 = phi i32 [ %11, %6 ], [ %5, %3 ], !dbg !58
  ret i32 %14, !dbg !59
}

; Function Attrs: cold noreturn nounwind
declare void @llvm.trap() #1

; Function Attrs: convergent norecurse nounwind
define protected amdgpu_kernel void @reduce(<3 x float> addrspace(1)* nocapture noundef %0, i32 addrspace(3)* nocapture noundef readonly %1) local_unnamed_addr #2 !dbg !7 !kernel_arg_addr_space !60 !kernel_arg_access_qual !61 !kernel_arg_type !62 !kernel_arg_base_type !63 !kernel_arg_type_qual !64 !reqd_work_group_size !65 {
  call void @llvm.dbg.value(metadata <3 x float> addrspace(1)* %0, metadata !19, metadata !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef)), !dbg !66
  call void @llvm.dbg.value(metadata i32 addrspace(3)* %1, metadata !20, metadata !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef)), !dbg !66
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !67, !range !68
  call void @llvm.dbg.value(metadata i32 %3, metadata !21, metadata !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef)), !dbg !66
  %4 = zext i32 %3 to i64
  %5 = getelementptr inbounds <3 x float>, <3 x float> addrspace(1)* %0, i64 %4, !dbg !69
  %6 = load <3 x float>, <3 x float> addrspace(1)* %5, align 16, !dbg !69
  %7 = shufflevector <3 x float> %6, <3 x float> poison, <3 x i32> <i32 2, i32 1, i32 0>, !dbg !69
  %8 = getelementptr inbounds [64 x <3 x float>], [64 x <3 x float>] addrspace(3)* @reduce.partial, i32 0, i32 %3, !dbg !70
  %9 = shufflevector <3 x float> %7, <3 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 undef>, !dbg !71
  %10 = bitcast <3 x float> addrspace(3)* %8 to <4 x float> addrspace(3)*, !dbg !71
  store <4 x float> %9, <4 x float> addrspace(3)* %10, align 16, !dbg !71, !tbaa !54
  tail call void @llvm.amdgcn.s.barrier(), !dbg !72
  %11 = tail call i32 @pick(i32 addrspace(3)* noundef %1, i32 noundef %3), !dbg !73
  call void @llvm.dbg.value(metadata i32 %11, metadata !22, metadata !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef)), !dbg !74
  %12 = icmp eq i32 %11, 0, !dbg !75
  br i1 %12, label %18, label %13, !dbg !75

13:                                               ; preds = %2
  %14 = bitcast <3 x float> addrspace(1)* %0 to <4 x float> addrspace(1)*
  %15 = load <4 x float>, <4 x float> addrspace(1)* %14, align 16
  br label %19, !dbg !75

16:                                               ; preds = %19
  %17 = shufflevector <4 x float> %25, <4 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 undef>, !dbg !76
  store <4 x float> %17, <4 x float> addrspace(1)* %14, align 16, !dbg !76
  br label %18, !dbg !75

18:                                               ; preds = %16, %2
  ret void, !dbg !78

19:                                               ; preds = %13, %19
  %20 = phi <4 x float> [ %15, %13 ], [ %26, %19 ], !dbg !74
  %21 = phi i32 [ %11, %13 ], [ %27, %19 ]
  call void @llvm.dbg.value(metadata i32 %21, metadata !22, metadata !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef)), !dbg !74
  %22 = getelementptr inbounds [64 x <3 x float>], [64 x <3 x float>] addrspace(3)* @reduce.partial, i32 0, i32 %21, !dbg !79
  %23 = bitcast <3 x float> addrspace(3)* %22 to <4 x float> addrspace(3)*, !dbg !79
  %24 = load <4 x float>, <4 x float> addrspace(3)* %23, align 16, !dbg !79
  %25 = fadd <4 x float> %24, %20, !dbg !76
  %26 = shufflevector <4 x float> %25, <4 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 undef>, !dbg !76
  %27 = sdiv i32 %21, 2, !dbg !80
  call void @llvm.dbg.value(metadata i32 %27, metadata !22, metadata !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef)), !dbg !74
  %28 = add i32 %21, 1, !dbg !75
  %29 = icmp ult i32 %28, 3, !dbg !75
  br i1 %29, label %16, label %19, !dbg !75, !llvm.loop !81
}

; Function Attrs: nounwind readnone speculatable willreturn
declare i32 @llvm.amdgcn.workitem.id.x() #3

; Function Attrs: convergent nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #4

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.value(metadata, metadata, metadata) #5

attributes #0 = { noinline norecurse nounwind "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+ci-insts,+dl-insts,+dot1-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+flat-address-space,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+mai-insts,+s-memrealtime,+s-memtime-inst" }
attributes #1 = { cold noreturn nounwind }
attributes #2 = { convergent norecurse nounwind "amdgpu-flat-work-group-size"="64,64" "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+ci-insts,+dl-insts,+dot1-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+flat-address-space,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+mai-insts,+s-memrealtime,+s-memtime-inst" "uniform-work-group-size"="true" }
attributes #3 = { nounwind readnone speculatable willreturn }
attributes #4 = { convergent nounwind willreturn }
attributes #5 = { nofree nosync nounwind readnone speculatable willreturn }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!31, !32, !33, !34}
!opencl.ocl.version = !{!35}
!llvm.ident = !{!36}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "label", scope: !2, file: !3, line: 4, type: !27, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !3, producer: "Debian clang version 14.0.6", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "reduce.cl", directory: ".", checksumkind: CSK_MD5, checksum: "d70893bb02bfce7337ec6b44cf0b4828")
!4 = !{!0, !5}
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression(DW_OP_constu, 2, DW_OP_swap, DW_OP_xderef))
!6 = distinct !DIGlobalVariable(name: "partial", scope: !7, file: !3, line: 16, type: !24, isLocal: true, isDefinition: true)
!7 = distinct !DISubprogram(name: "reduce", scope: !3, file: !3, line: 15, type: !8, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !18)
!8 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !9)
!9 = !{null, !10, !16}
!10 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !11, size: 64)
!11 = !DIDerivedType(tag: DW_TAG_typedef, name: "float3", file: !3, line: 2, baseType: !12)
!12 = !DICompositeType(tag: DW_TAG_array_type, baseType: !13, size: 128, flags: DIFlagVector, elements: !14)
!13 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!14 = !{!15}
!15 = !DISubrange(count: 3)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !17, size: 32, dwarfAddressSpace: 2)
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
!31 = !{i32 7, !"Dwarf Version", i32 5}
!32 = !{i32 2, !"Debug Info Version", i32 3}
!33 = !{i32 1, !"wchar_size", i32 4}
!34 = !{i32 7, !"PIC Level", i32 1}
!35 = !{i32 1, i32 2}
!36 = !{!"Debian clang version 14.0.6"}
!37 = distinct !DISubprogram(name: "pick", scope: !3, file: !3, line: 6, type: !38, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !40)
!38 = !DISubroutineType(types: !39)
!39 = !{!17, !16, !17}
!40 = !{!41, !42}
!41 = !DILocalVariable(name: "slots", arg: 1, scope: !37, file: !3, line: 6, type: !16)
!42 = !DILocalVariable(name: "which", arg: 2, scope: !37, file: !3, line: 6, type: !17)
!43 = !DILocation(line: 0, scope: !37)
!44 = !DILocation(line: 7, column: 3, scope: !37)
!45 = !DILocation(line: 8, column: 18, scope: !46)
!46 = distinct !DILexicalBlock(scope: !37, file: !3, line: 7, column: 18)
!47 = !{!48, !48, i64 0}
!48 = !{!"int", !49, i64 0}
!49 = !{!"omnipotent char", !50, i64 0}
!50 = !{!"Simple C/C++ TBAA"}
!51 = !DILocation(line: 8, column: 11, scope: !46)
!52 = !DILocation(line: 9, column: 24, scope: !46)
!53 = !DILocation(line: 9, column: 18, scope: !46)
!54 = !{!49, !49, i64 0}
!55 = !DILocation(line: 9, column: 11, scope: !46)
!56 = !DILocation(line: 10, column: 12, scope: !46)
!57 = !DILocation(line: 11, column: 3, scope: !46)
!58 = !DILocation(line: 0, scope: !46)
!59 = !DILocation(line: 12, column: 1, scope: !37)
!60 = !{i32 1, i32 3}
!61 = !{!"none", !"none"}
!62 = !{!"float3*", !"int*"}
!63 = !{!"float __attribute__((ext_vector_type(3)))*", !"int*"}
!64 = !{!"", !""}
!65 = !{i32 64, i32 1, i32 1}
!66 = !DILocation(line: 0, scope: !7)
!67 = !DILocation(line: 17, column: 14, scope: !7)
!68 = !{i32 0, i32 1024}
!69 = !DILocation(line: 18, column: 19, scope: !7)
!70 = !DILocation(line: 18, column: 3, scope: !7)
!71 = !DILocation(line: 18, column: 17, scope: !7)
!72 = !DILocation(line: 19, column: 3, scope: !7)
!73 = !DILocation(line: 20, column: 19, scope: !23)
!74 = !DILocation(line: 0, scope: !23)
!75 = !DILocation(line: 20, column: 3, scope: !23)
!76 = !DILocation(line: 21, column: 10, scope: !77)
!77 = distinct !DILexicalBlock(scope: !23, file: !3, line: 20, column: 3)
!78 = !DILocation(line: 22, column: 1, scope: !7)
!79 = !DILocation(line: 21, column: 13, scope: !77)
!80 = !DILocation(line: 20, column: 49, scope: !77)
!81 = distinct !{!81, !75, !82}
!82 = !DILocation(line: 21, column: 25, scope: !23)
