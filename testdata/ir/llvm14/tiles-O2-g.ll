; ModuleID = 'llvm14/tiles-O2-g.bc'
source_filename = "tiles.hip"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-amd-amdhsa"

%struct.Cell = type { double, i8 }

@cells = hidden local_unnamed_addr addrspace(3) global [4 x [5 x %struct.Cell]] undef, align 16, !dbg !0
@_ZZ5countiE5total = internal addrspace(3) global i32 undef, align 4, !dbg !5
@chosen = protected addrspace(1) externally_initialized global i32 (i32)* @_Z5twicei, align 8, !dbg !14
@spill = external hidden local_unnamed_addr addrspace(3) global [0 x float], align 4
@llvm.compiler.used = appending addrspace(1) global [1 x i8*] [i8* addrspacecast (i8 addrspace(1)* bitcast (i32 (i32)* addrspace(1)* @chosen to i8 addrspace(1)*) to i8*)], section "llvm.metadata"

; Function Attrs: mustprogress nofree noinline norecurse nounwind
define internal fastcc noundef i32 @_Z5counti(i32 noundef %0) unnamed_addr #0 !dbg !7 {
  call void @llvm.dbg.value(metadata i32 %0, metadata !12, metadata !DIExpression()), !dbg !34
  %2 = load volatile i32, i32* addrspacecast (i32 addrspace(3)* @_ZZ5countiE5total to i32*), align 4, !dbg !35, !tbaa !36
  %3 = add nsw i32 %2, %0, !dbg !35
  store volatile i32 %3, i32* addrspacecast (i32 addrspace(3)* @_ZZ5countiE5total to i32*), align 4, !dbg !35, !tbaa !36
  %4 = load volatile i32, i32* addrspacecast (i32 addrspace(3)* @_ZZ5countiE5total to i32*), align 4, !dbg !35, !tbaa !36
  ret i32 %4, !dbg !40
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define internal noundef i32 @_Z5twicei(i32 noundef %0) #1 !dbg !41 {
  call void @llvm.dbg.value(metadata i32 %0, metadata !43, metadata !DIExpression()), !dbg !44
  %2 = tail call fastcc noundef i32 @_Z5counti(i32 noundef %0) #6, !dbg !45
  %3 = shl nsw i32 %2, 1, !dbg !46
  ret i32 %3, !dbg !47
}

; Function Attrs: convergent mustprogress norecurse nounwind
define protected amdgpu_kernel void @_Z6gatherPd(double addrspace(1)* nocapture noundef %0) local_unnamed_addr #2 !dbg !48 {
  call void @llvm.dbg.value(metadata double* undef, metadata !53, metadata !DIExpression()), !dbg !54
  %2 = load double, double addrspace(1)* %0, align 8, !dbg !55, !tbaa !56
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !58, !range !59
  %4 = getelementptr inbounds [4 x [5 x %struct.Cell]], [4 x [5 x %struct.Cell]] addrspace(3)* @cells, i32 0, i32 %3, i32 4, i32 0
  store double %2, double addrspace(3)* %4, align 16, !dbg !60, !tbaa !61
  tail call void @llvm.amdgcn.s.barrier(), !dbg !63
  call void @llvm.dbg.value(metadata i32 3, metadata !64, metadata !DIExpression()), !dbg !69
  %5 = load double, double addrspace(3)* getelementptr inbounds ([4 x [5 x %struct.Cell]], [4 x [5 x %struct.Cell]] addrspace(3)* @cells, i32 0, i32 3, i32 4, i32 0), align 16, !dbg !71, !tbaa !61
  %6 = fptrunc double %5 to float, !dbg !72
  %7 = getelementptr inbounds [0 x float], [0 x float] addrspace(3)* @spill, i32 0, i32 %3, !dbg !73
  store float %6, float addrspace(3)* %7, align 4, !dbg !74, !tbaa !75
  %8 = tail call fastcc noundef i32 @_Z5counti(i32 noundef 1) #6, !dbg !77
  %9 = load i32 (i32)*, i32 (i32)* addrspace(1)* @chosen, align 8, !dbg !78, !tbaa !79
  %10 = tail call noundef i32 %9(i32 noundef 2) #7, !dbg !78
  %11 = add nsw i32 %10, %8, !dbg !81
  %12 = sitofp i32 %11 to double, !dbg !77
  store double %12, double addrspace(1)* %0, align 8, !dbg !82, !tbaa !56
  tail call void asm sideeffect "s_nop 0", ""() #7, !dbg !83, !srcloc !84
  ret void, !dbg !85
}

; Function Attrs: nounwind readnone speculatable willreturn
declare i32 @llvm.amdgcn.workitem.id.x() #3

; Function Attrs: convergent nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #4

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.value(metadata, metadata, metadata) #5

attributes #0 = { mustprogress nofree noinline norecurse nounwind "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+ci-insts,+dl-insts,+dot1-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+flat-address-space,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+mai-insts,+s-memrealtime,+s-memtime-inst" }
attributes #1 = { convergent mustprogress nofree norecurse nounwind "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+ci-insts,+dl-insts,+dot1-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+flat-address-space,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+mai-insts,+s-memrealtime,+s-memtime-inst" }
attributes #2 = { convergent mustprogress norecurse nounwind "amdgpu-flat-work-group-size"="1,1024" "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+ci-insts,+dl-insts,+dot1-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+flat-address-space,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+mai-insts,+s-memrealtime,+s-memtime-inst" "uniform-work-group-size"="true" }
attributes #3 = { nounwind readnone speculatable willreturn }
attributes #4 = { convergent nounwind willreturn }
attributes #5 = { nofree nosync nounwind readnone speculatable willreturn }
attributes #6 = { nounwind }
attributes #7 = { convergent nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!29, !30, !31, !32}
!llvm.ident = !{!33}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 2, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "cells", scope: !2, file: !3, line: 12, type: !17, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_11, file: !3, producer: "Debian clang version 14.0.6", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "tiles.hip", directory: ".", checksumkind: CSK_MD5, checksum: "cce25cef204805f0bfe70f3e42ac180c")
!4 = !{!0, !5, !14}
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression(DW_OP_constu, 2, DW_OP_swap, DW_OP_xderef))
!6 = distinct !DIGlobalVariable(name: "total", scope: !7, file: !3, line: 20, type: !13, isLocal: true, isDefinition: true)
!7 = distinct !DISubprogram(name: "count", linkageName: "_Z5counti", scope: !3, file: !3, line: 19, type: !8, scopeLine: 19, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !11)
!8 = !DISubroutineType(types: !9)
!9 = !{!10, !10}
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !{!12}
!12 = !DILocalVariable(name: "step", arg: 1, scope: !7, file: !3, line: 19, type: !10)
!13 = !DIDerivedType(tag: DW_TAG_volatile_type, baseType: !10)
!14 = !DIGlobalVariableExpression(var: !15, expr: !DIExpression())
!15 = distinct !DIGlobalVariable(name: "chosen", scope: !2, file: !3, line: 25, type: !16, isLocal: false, isDefinition: true)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64)
!17 = !DICompositeType(tag: DW_TAG_array_type, baseType: !18, size: 2560, elements: !26)
!18 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Cell<double>", file: !3, line: 10, size: 128, flags: DIFlagTypePassByValue, elements: !19, templateParams: !24, identifier: "_ZTS4CellIdE")
!19 = !{!20, !22}
!20 = !DIDerivedType(tag: DW_TAG_member, name: "value", scope: !18, file: !3, line: 10, baseType: !21, size: 64)
!21 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!22 = !DIDerivedType(tag: DW_TAG_member, name: "flag", scope: !18, file: !3, line: 10, baseType: !23, size: 8, offset: 64)
!23 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!24 = !{!25}
!25 = !DITemplateTypeParameter(name: "T", type: !21)
!26 = !{!27, !28}
!27 = !DISubrange(count: 4)
!28 = !DISubrange(count: 5)
!29 = !{i32 7, !"Dwarf Version", i32 5}
!30 = !{i32 2, !"Debug Info Version", i32 3}
!31 = !{i32 1, !"wchar_size", i32 4}
!32 = !{i32 7, !"PIC Level", i32 1}
!33 = !{!"Debian clang version 14.0.6"}
!34 = !DILocation(line: 0, scope: !7)
!35 = !DILocation(line: 21, column: 16, scope: !7)
!36 = !{!37, !37, i64 0}
!37 = !{!"int", !38, i64 0}
!38 = !{!"omnipotent char", !39, i64 0}
!39 = !{!"Simple C++ TBAA"}
!40 = !DILocation(line: 21, column: 3, scope: !7)
!41 = distinct !DISubprogram(name: "twice", linkageName: "_Z5twicei", scope: !3, file: !3, line: 24, type: !8, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !42)
!42 = !{!43}
!43 = !DILocalVariable(name: "step", arg: 1, scope: !41, file: !3, line: 24, type: !10)
!44 = !DILocation(line: 0, scope: !41)
!45 = !DILocation(line: 24, column: 45, scope: !41)
!46 = !DILocation(line: 24, column: 43, scope: !41)
!47 = !DILocation(line: 24, column: 34, scope: !41)
!48 = distinct !DISubprogram(name: "gather", linkageName: "_Z6gatherPd", scope: !3, file: !3, line: 27, type: !49, scopeLine: 27, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !52)
!49 = !DISubroutineType(types: !50)
!50 = !{null, !51}
!51 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !21, size: 64)
!52 = !{!53}
!53 = !DILocalVariable(name: "out", arg: 1, scope: !48, file: !3, line: 27, type: !51)
!54 = !DILocation(line: 0, scope: !48)
!55 = !DILocation(line: 28, column: 26, scope: !48)
!56 = !{!57, !57, i64 0}
!57 = !{!"double", !38, i64 0}
!58 = !DILocation(line: 28, column: 9, scope: !48)
!59 = !{i32 0, i32 1024}
!60 = !DILocation(line: 28, column: 24, scope: !48)
!61 = !{!62, !57, i64 0}
!62 = !{!"_ZTS4CellIdE", !57, i64 0, !38, i64 8}
!63 = !DILocation(line: 29, column: 3, scope: !48)
!64 = !DILocalVariable(name: "row", arg: 1, scope: !65, file: !3, line: 15, type: !10)
!65 = distinct !DISubprogram(name: "corner", linkageName: "_ZL6corneri", scope: !3, file: !3, line: 15, type: !66, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !68)
!66 = !DISubroutineType(types: !67)
!67 = !{!21, !10}
!68 = !{!64}
!69 = !DILocation(line: 0, scope: !65, inlinedAt: !70)
!70 = distinct !DILocation(line: 30, column: 17, scope: !48)
!71 = !DILocation(line: 16, column: 24, scope: !65, inlinedAt: !70)
!72 = !DILocation(line: 30, column: 17, scope: !48)
!73 = !DILocation(line: 30, column: 3, scope: !48)
!74 = !DILocation(line: 30, column: 15, scope: !48)
!75 = !{!76, !76, i64 0}
!76 = !{!"float", !38, i64 0}
!77 = !DILocation(line: 31, column: 10, scope: !48)
!78 = !DILocation(line: 31, column: 21, scope: !48)
!79 = !{!80, !80, i64 0}
!80 = !{!"any pointer", !38, i64 0}
!81 = !DILocation(line: 31, column: 19, scope: !48)
!82 = !DILocation(line: 31, column: 8, scope: !48)
!83 = !DILocation(line: 32, column: 3, scope: !48)
!84 = !{i64 1006}
!85 = !DILocation(line: 33, column: 1, scope: !48)
