; ModuleID = 'llvm16/tiles-O2-g.bc'
source_filename = "tiles.hip"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn-amd-amdhsa"

%struct.Cell = type { double, i8 }

@cells = hidden local_unnamed_addr addrspace(3) global [4 x [5 x %struct.Cell]] undef, align 16, !dbg !0
@_ZZ5countiE5total = internal addrspace(3) global i32 undef, align 4, !dbg !5
@chosen = protected addrspace(1) externally_initialized global ptr @_Z5twicei, align 8, !dbg !14
@spill = external hidden local_unnamed_addr addrspace(3) global [0 x float], align 4
@llvm.compiler.used = appending addrspace(1) global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @chosen to ptr)], section "llvm.metadata"

; Function Attrs: mustprogress nofree noinline norecurse nounwind memory(readwrite, argmem: none)
define internal fastcc noundef i32 @_Z5counti(i32 noundef %0) unnamed_addr #0 !dbg !7 {
  call void @llvm.dbg.value(metadata i32 %0, metadata !12, metadata !DIExpression()), !dbg !35
  %2 = load volatile i32, ptr addrspacecast (ptr addrspace(3) @_ZZ5countiE5total to ptr), align 4, !dbg !36, !tbaa !37
  %3 = add nsw i32 %2, %0, !dbg !36
  store volatile i32 %3, ptr addrspacecast (ptr addrspace(3) @_ZZ5countiE5total to ptr), align 4, !dbg !36, !tbaa !37
  %4 = load volatile i32, ptr addrspacecast (ptr addrspace(3) @_ZZ5countiE5total to ptr), align 4, !dbg !36, !tbaa !37
  ret i32 %4, !dbg !41
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define internal noundef i32 @_Z5twicei(i32 noundef %0) #1 !dbg !42 {
  call void @llvm.dbg.value(metadata i32 %0, metadata !44, metadata !DIExpression()), !dbg !45
  %2 = tail call fastcc noundef i32 @_Z5counti(i32 noundef %0) #5, !dbg !46
  %3 = shl nsw i32 %2, 1, !dbg !47
  ret i32 %3, !dbg !48
}

; Function Attrs: convergent mustprogress norecurse nounwind
define protected amdgpu_kernel void @_Z6gatherPd(ptr addrspace(1) nocapture noundef %0) local_unnamed_addr #2 !dbg !49 {
  call void @llvm.dbg.value(metadata ptr poison, metadata !54, metadata !DIExpression()), !dbg !55
  %2 = load double, ptr addrspace(1) %0, align 8, !dbg !56, !tbaa !57, !amdgpu.noclobber !59
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !60, !range !61, !noundef !59
  %4 = getelementptr inbounds [4 x [5 x %struct.Cell]], ptr addrspace(3) @cells, i32 0, i32 %3, i32 4, !dbg !62
  store double %2, ptr addrspace(3) %4, align 16, !dbg !63, !tbaa !64
  tail call void @llvm.amdgcn.s.barrier(), !dbg !66
  call void @llvm.dbg.value(metadata i32 3, metadata !67, metadata !DIExpression()), !dbg !72
  %5 = load double, ptr addrspace(3) getelementptr inbounds ([4 x [5 x %struct.Cell]], ptr addrspace(3) @cells, i32 0, i32 3, i32 4, i32 0), align 16, !dbg !74, !tbaa !64
  %6 = fptrunc double %5 to float, !dbg !75
  %7 = getelementptr inbounds [0 x float], ptr addrspace(3) @spill, i32 0, i32 %3, !dbg !76
  store float %6, ptr addrspace(3) %7, align 4, !dbg !77, !tbaa !78
  %8 = tail call fastcc noundef i32 @_Z5counti(i32 noundef 1) #5, !dbg !80
  %9 = load ptr, ptr addrspace(1) @chosen, align 8, !dbg !81, !tbaa !82
  %10 = tail call noundef i32 %9(i32 noundef 2) #6, !dbg !81
  %11 = add nsw i32 %10, %8, !dbg !84
  %12 = sitofp i32 %11 to double, !dbg !80
  store double %12, ptr addrspace(1) %0, align 8, !dbg !85, !tbaa !57
  tail call void asm sideeffect "s_nop 0", ""() #6, !dbg !86, !srcloc !87
  ret void, !dbg !88
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.amdgcn.workitem.id.x() #3

; Function Attrs: convergent nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare void @llvm.dbg.value(metadata, metadata, metadata) #3

attributes #0 = { mustprogress nofree noinline norecurse nounwind memory(readwrite, argmem: none) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+ci-insts,+dl-insts,+dot1-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+mai-insts,+s-memrealtime,+s-memtime-inst,+wavefrontsize64" }
attributes #1 = { convergent mustprogress nofree norecurse nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+ci-insts,+dl-insts,+dot1-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+mai-insts,+s-memrealtime,+s-memtime-inst,+wavefrontsize64" }
attributes #2 = { convergent mustprogress norecurse nounwind "amdgpu-flat-work-group-size"="1,1024" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+ci-insts,+dl-insts,+dot1-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+mai-insts,+s-memrealtime,+s-memtime-inst,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { convergent nocallback nofree nounwind willreturn }
attributes #5 = { nounwind }
attributes #6 = { convergent nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!29, !30, !31, !32, !33}
!llvm.ident = !{!34}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 2, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "cells", scope: !2, file: !3, line: 12, type: !17, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, producer: "Debian clang version 16.0.6 (15~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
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
!29 = !{i32 1, !"amdgpu_code_object_version", i32 400}
!30 = !{i32 7, !"Dwarf Version", i32 5}
!31 = !{i32 2, !"Debug Info Version", i32 3}
!32 = !{i32 1, !"wchar_size", i32 4}
!33 = !{i32 8, !"PIC Level", i32 1}
!34 = !{!"Debian clang version 16.0.6 (15~deb12u1)"}
!35 = !DILocation(line: 0, scope: !7)
!36 = !DILocation(line: 21, column: 16, scope: !7)
!37 = !{!38, !38, i64 0}
!38 = !{!"int", !39, i64 0}
!39 = !{!"omnipotent char", !40, i64 0}
!40 = !{!"Simple C++ TBAA"}
!41 = !DILocation(line: 21, column: 3, scope: !7)
!42 = distinct !DISubprogram(name: "twice", linkageName: "_Z5twicei", scope: !3, file: !3, line: 24, type: !8, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !43)
!43 = !{!44}
!44 = !DILocalVariable(name: "step", arg: 1, scope: !42, file: !3, line: 24, type: !10)
!45 = !DILocation(line: 0, scope: !42)
!46 = !DILocation(line: 24, column: 45, scope: !42)
!47 = !DILocation(line: 24, column: 43, scope: !42)
!48 = !DILocation(line: 24, column: 34, scope: !42)
!49 = distinct !DISubprogram(name: "gather", linkageName: "_Z6gatherPd", scope: !3, file: !3, line: 27, type: !50, scopeLine: 27, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !53)
!50 = !DISubroutineType(types: !51)
!51 = !{null, !52}
!52 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !21, size: 64)
!53 = !{!54}
!54 = !DILocalVariable(name: "out", arg: 1, scope: !49, file: !3, line: 27, type: !52)
!55 = !DILocation(line: 0, scope: !49)
!56 = !DILocation(line: 28, column: 26, scope: !49)
!57 = !{!58, !58, i64 0}
!58 = !{!"double", !39, i64 0}
!59 = !{}
!60 = !DILocation(line: 28, column: 9, scope: !49)
!61 = !{i32 0, i32 1024}
!62 = !DILocation(line: 28, column: 3, scope: !49)
!63 = !DILocation(line: 28, column: 24, scope: !49)
!64 = !{!65, !58, i64 0}
!65 = !{!"_ZTS4CellIdE", !58, i64 0, !39, i64 8}
!66 = !DILocation(line: 29, column: 3, scope: !49)
!67 = !DILocalVariable(name: "row", arg: 1, scope: !68, file: !3, line: 15, type: !10)
!68 = distinct !DISubprogram(name: "corner", linkageName: "_ZL6corneri", scope: !3, file: !3, line: 15, type: !69, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !71)
!69 = !DISubroutineType(types: !70)
!70 = !{!21, !10}
!71 = !{!67}
!72 = !DILocation(line: 0, scope: !68, inlinedAt: !73)
!73 = distinct !DILocation(line: 30, column: 17, scope: !49)
!74 = !DILocation(line: 16, column: 24, scope: !68, inlinedAt: !73)
!75 = !DILocation(line: 30, column: 17, scope: !49)
!76 = !DILocation(line: 30, column: 3, scope: !49)
!77 = !DILocation(line: 30, column: 15, scope: !49)
!78 = !{!79, !79, i64 0}
!79 = !{!"float", !39, i64 0}
!80 = !DILocation(line: 31, column: 10, scope: !49)
!81 = !DILocation(line: 31, column: 21, scope: !49)
!82 = !{!83, !83, i64 0}
!83 = !{!"any pointer", !39, i64 0}
!84 = !DILocation(line: 31, column: 19, scope: !49)
!85 = !DILocation(line: 31, column: 8, scope: !49)
!86 = !DILocation(line: 32, column: 3, scope: !49)
!87 = !{i64 1006}
!88 = !DILocation(line: 33, column: 1, scope: !49)
