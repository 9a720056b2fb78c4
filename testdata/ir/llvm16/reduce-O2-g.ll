; ModuleID = 'llvm16/reduce-O2-g.bc'
source_filename = "reduce.cl"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-amd-amdhsa"

@label = hidden local_unnamed_addr addrspace(4) constant [5 x i8] c"sum\0A\00", align 1, !dbg !0
@reduce.partial = internal unnamed_addr addrspace(3) global [64 x <3 x float>] undef, align 16, !dbg !5

; Function Attrs: noinline norecurse nounwind
define hidden i32 @pick(ptr addrspace(3) nocapture noundef readonly %0, i32 noundef %1) local_unnamed_addr #0 !dbg !38 {
  call void @llvm.dbg.value(metadata ptr addrspace(3) %0, metadata !42, metadata !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef)), !dbg !44
  call void @llvm.dbg.value(metadata i32 %1, metadata !43, metadata !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef)), !dbg !44
  switch i32 %1, label %12 [
    i32 0, label %3
    i32 7, label %6
  ], !dbg !45

3:                                                ; preds = %2
  %4 = getelementptr inbounds i32, ptr addrspace(3) %0, i32 1, !dbg !46
  %5 = load i32, ptr addrspace(3) %4, align 4, !dbg !46, !tbaa !48
  br label %13, !dbg !52

6:                                                ; preds = %2
  %7 = load i32, ptr addrspace(3) %0, align 4, !dbg !53, !tbaa !48
  %8 = sext i32 %7 to i64, !dbg !54
  %9 = getelementptr inbounds [5 x i8], ptr addrspace(4) @label, i64 0, i64 %8, !dbg !54
  %10 = load i8, ptr addrspace(4) %9, align 1, !dbg !54, !tbaa !55
  %11 = sext i8 %10 to i32, !dbg !54
  br label %13, !dbg !56

12:                                               ; preds = %2
  tail call void @llvm.trap(), !dbg !57
  unreachable, !dbg !58

13:                                               ; preds = %3, %6
  %14 = phi i32 [ %11, %6 ], [ %5, %3 ], !dbg !59
  ret i32 %14, !dbg !60
}

; Function Attrs: cold noreturn nounwind
declare void @llvm.trap() #1

; Function Attrs: convergent norecurse nounwind
define protected amdgpu_kernel void @reduce(ptr addrspace(1) nocapture noundef align 16 %0, ptr addrspace(3) nocapture noundef readonly align 4 %1) local_unnamed_addr #2 !dbg !7 !kernel_arg_addr_space !61 !kernel_arg_access_qual !62 !kernel_arg_type !63 !kernel_arg_base_type !64 !kernel_arg_type_qual !65 !reqd_work_group_size !66 {
  call void @llvm.dbg.value(metadata ptr addrspace(1) %0, metadata !19, metadata !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef)), !dbg !67
  call void @llvm.dbg.value(metadata ptr addrspace(3) %1, metadata !20, metadata !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef)), !dbg !67
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !68, !range !69, !noundef !70
  call void @llvm.dbg.value(metadata i32 %3, metadata !21, metadata !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef)), !dbg !67
  %4 = zext i32 %3 to i64
  %5 = getelementptr inbounds <3 x float>, ptr addrspace(1) %0, i64 %4, !dbg !71
  %6 = load <3 x float>, ptr addrspace(1) %5, align 16, !dbg !71, !amdgpu.noclobber !70
  %7 = shufflevector <3 x float> %6, <3 x float> poison, <3 x i32> <i32 2, i32 1, i32 0>, !dbg !71
  %8 = getelementptr inbounds [64 x <3 x float>], ptr addrspace(3) @reduce.partial, i32 0, i32 %3, !dbg !72
  %9 = shufflevector <3 x float> %7, <3 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 undef>, !dbg !73
  store <4 x float> %9, ptr addrspace(3) %8, align 16, !dbg !73, !tbaa !55
  tail call void @llvm.amdgcn.s.barrier(), !dbg !74
  %10 = tail call i32 @pick(ptr addrspace(3) noundef %1, i32 noundef %3) #5, !dbg !75
  call void @llvm.dbg.value(metadata i32 %10, metadata !22, metadata !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef)), !dbg !76
  %11 = icmp eq i32 %10, 0, !dbg !77
  br i1 %11, label %16, label %12, !dbg !77

12:                                               ; preds = %2
  %13 = load <4 x float>, ptr addrspace(1) %0, align 16
  br label %17, !dbg !77

14:                                               ; preds = %17
  %15 = shufflevector <4 x float> %22, <4 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 undef>, !dbg !78
  store <4 x float> %15, ptr addrspace(1) %0, align 16, !dbg !78
  br label %16, !dbg !77

16:                                               ; preds = %14, %2
  ret void, !dbg !80

17:                                               ; preds = %12, %17
  %18 = phi <4 x float> [ %13, %12 ], [ %23, %17 ], !dbg !76
  %19 = phi i32 [ %10, %12 ], [ %24, %17 ]
  call void @llvm.dbg.value(metadata i32 %19, metadata !22, metadata !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef)), !dbg !76
  %20 = getelementptr inbounds [64 x <3 x float>], ptr addrspace(3) @reduce.partial, i32 0, i32 %19, !dbg !81
  %21 = load <4 x float>, ptr addrspace(3) %20, align 16, !dbg !81
  %22 = fadd <4 x float> %21, %18, !dbg !78
  %23 = shufflevector <4 x float> %22, <4 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 undef>, !dbg !78
  %24 = sdiv i32 %19, 2, !dbg !82
  call void @llvm.dbg.value(metadata i32 %24, metadata !22, metadata !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef)), !dbg !76
  %25 = add i32 %19, 1, !dbg !77
  %26 = icmp ult i32 %25, 3, !dbg !77
  br i1 %26, label %14, label %17, !dbg !77, !llvm.loop !83
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.amdgcn.workitem.id.x() #3

; Function Attrs: convergent nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare void @llvm.dbg.value(metadata, metadata, metadata) #3

attributes #0 = { noinline norecurse nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+ci-insts,+dl-insts,+dot1-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+mai-insts,+s-memrealtime,+s-memtime-inst,+wavefrontsize64" }
attributes #1 = { cold noreturn nounwind }
attributes #2 = { convergent norecurse nounwind "amdgpu-flat-work-group-size"="64,64" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+ci-insts,+dl-insts,+dot1-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+mai-insts,+s-memrealtime,+s-memtime-inst,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { convergent nocallback nofree nounwind willreturn }
attributes #5 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!31, !32, !33, !34, !35}
!opencl.ocl.version = !{!36}
!llvm.ident = !{!37}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "label", scope: !2, file: !3, line: 4, type: !27, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !3, producer: "Debian clang version 16.0.6 (15~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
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
!31 = !{i32 1, !"amdgpu_code_object_version", i32 400}
!32 = !{i32 7, !"Dwarf Version", i32 5}
!33 = !{i32 2, !"Debug Info Version", i32 3}
!34 = !{i32 1, !"wchar_size", i32 4}
!35 = !{i32 8, !"PIC Level", i32 1}
!36 = !{i32 1, i32 2}
!37 = !{!"Debian clang version 16.0.6 (15~deb12u1)"}
!38 = distinct !DISubprogram(name: "pick", scope: !3, file: !3, line: 6, type: !39, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !41)
!39 = !DISubroutineType(types: !40)
!40 = !{!17, !16, !17}
!41 = !{!42, !43}
!42 = !DILocalVariable(name: "slots", arg: 1, scope: !38, file: !3, line: 6, type: !16)
!43 = !DILocalVariable(name: "which", arg: 2, scope: !38, file: !3, line: 6, type: !17)
!44 = !DILocation(line: 0, scope: !38)
!45 = !DILocation(line: 7, column: 3, scope: !38)
!46 = !DILocation(line: 8, column: 18, scope: !47)
!47 = distinct !DILexicalBlock(scope: !38, file: !3, line: 7, column: 18)
!48 = !{!49, !49, i64 0}
!49 = !{!"int", !50, i64 0}
!50 = !{!"omnipotent char", !51, i64 0}
!51 = !{!"Simple C/C++ TBAA"}
!52 = !DILocation(line: 8, column: 11, scope: !47)
!53 = !DILocation(line: 9, column: 24, scope: !47)
!54 = !DILocation(line: 9, column: 18, scope: !47)
!55 = !{!50, !50, i64 0}
!56 = !DILocation(line: 9, column: 11, scope: !47)
!57 = !DILocation(line: 10, column: 12, scope: !47)
!58 = !DILocation(line: 11, column: 3, scope: !47)
!59 = !DILocation(line: 0, scope: !47)
!60 = !DILocation(line: 12, column: 1, scope: !38)
!61 = !{i32 1, i32 3}
!62 = !{!"none", !"none"}
!63 = !{!"float3*", !"int*"}
!64 = !{!"float __attribute__((ext_vector_type(3)))*", !"int*"}
!65 = !{!"", !""}
!66 = !{i32 64, i32 1, i32 1}
!67 = !DILocation(line: 0, scope: !7)
!68 = !DILocation(line: 17, column: 14, scope: !7)
!69 = !{i32 0, i32 1024}
!70 = !{}
!71 = !DILocation(line: 18, column: 19, scope: !7)
!72 = !DILocation(line: 18, column: 3, scope: !7)
!73 = !DILocation(line: 18, column: 17, scope: !7)
!74 = !DILocation(line: 19, column: 3, scope: !7)
!75 = !DILocation(line: 20, column: 19, scope: !23)
!76 = !DILocation(line: 0, scope: !23)
!77 = !DILocation(line: 20, column: 3, scope: !23)
!78 = !DILocation(line: 21, column: 10, scope: !79)
!79 = distinct !DILexicalBlock(scope: !23, file: !3, line: 20, column: 3)
!80 = !DILocation(line: 22, column: 1, scope: !7)
!81 = !DILocation(line: 21, column: 13, scope: !79)
!82 = !DILocation(line: 20, column: 49, scope: !79)
!83 = distinct !{!83, !77, !84}
!84 = !DILocation(line: 21, column: 25, scope: !23)
