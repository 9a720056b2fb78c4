; ModuleID = 'llvm23/host-O2-g.bc'
source_filename = "host.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Shape = type { ptr }

$_ZN5Shape4areaEv = comdat any

$_ZTW5depth = comdat any

$_ZTV5Shape = comdat any

$_ZTI5Shape = comdat any

$_ZTS5Shape = comdat any

@depth = dso_local thread_local global i32 0, align 4, !dbg !0
@scale = dso_local global x86_fp80 2.000000e+00, align 16, !dbg !5
@_ZZ7measureP5ShapeiE6labels = internal unnamed_addr constant [2 x ptr] [ptr blockaddress(@_Z7measureP5Shapei, %7), ptr blockaddress(@_Z7measureP5Shapei, %8)], align 16, !dbg !34
@_ZTIi = external constant ptr
@.str = private unnamed_addr constant [3 x i8] c"%d\00", align 1, !dbg !8
@_ZTV5Shape = linkonce_odr dso_local constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr @_ZTI5Shape, ptr @_ZN5Shape4areaEv] }, comdat, align 8, !dbg !15
@_ZTI5Shape = linkonce_odr dso_local constant { ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 2), ptr @_ZTS5Shape }, comdat, align 8
@_ZTVN10__cxxabiv117__class_type_infoE = external global [0 x ptr]
@_ZTS5Shape = linkonce_odr dso_local constant [7 x i8] c"5Shape\00", comdat, align 1

@other_step = dso_local alias void (ptr), ptr @step

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(readwrite, argmem: none, inaccessiblemem: none, target_mem: none) uwtable
define dso_local void @step(ptr nofree readnone captures(none) %0) #0 !dbg !64 {
    #dbg_value(ptr poison, !68, !DIExpression(), !69)
  %2 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @depth), !dbg !70
  %3 = load i32, ptr %2, align 4, !dbg !71, !tbaa !72
  %4 = add nsw i32 %3, 1, !dbg !73
  store i32 %4, ptr %2, align 4, !dbg !74, !tbaa !72
  ret void, !dbg !75
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #1

; Function Attrs: mustprogress uwtable
define dso_local noundef i32 @_Z7measureP5Shapei(ptr noundef %0, i32 noundef %1) local_unnamed_addr #2 personality ptr @__gxx_personality_v0 !dbg !36 {
  %3 = alloca %struct.Shape, align 8, !DIAssignID !76
    #dbg_assign(i1 poison, !45, !DIExpression(), !76, ptr %3, !DIExpression(), !77)
    #dbg_value(ptr %0, !41, !DIExpression(), !78)
    #dbg_value(i32 %1, !42, !DIExpression(), !78)
  %4 = sext i32 %1 to i64, !dbg !79
  %5 = getelementptr inbounds [8 x i8], ptr @_ZZ7measureP5ShapeiE6labels, i64 %4, !dbg !79
  %6 = load ptr, ptr %5, align 8, !dbg !79, !tbaa !80
  indirectbr ptr %6, [label %7, label %8]

7:                                                ; preds = %2
    #dbg_label(!43, !82)
  tail call void @_Z5spawnPFvPvES_(ptr noundef nonnull @step, ptr noundef nonnull @scale), !dbg !83
  br label %8, !dbg !83

8:                                                ; preds = %7, %2
    #dbg_label(!44, !84)
    #dbg_value(ptr %3, !85, !DIExpression(), !89)
  store ptr getelementptr inbounds nuw inrange(-16, 8) (i8, ptr @_ZTV5Shape, i64 16), ptr %3, align 8, !dbg !91, !tbaa !92, !DIAssignID !94
    #dbg_assign(ptr getelementptr inbounds nuw inrange(-16, 8) (i8, ptr @_ZTV5Shape, i64 16), !45, !DIExpression(), !94, ptr %3, !DIExpression(), !77)
    #dbg_value(ptr %3, !68, !DIExpression(), !95)
  %9 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @depth), !dbg !97
  %10 = load i32, ptr %9, align 4, !dbg !98, !tbaa !72
  %11 = add nsw i32 %10, 1, !dbg !99
  store i32 %11, ptr %9, align 4, !dbg !100, !tbaa !72
  %12 = load ptr, ptr %0, align 8, !dbg !101, !tbaa !92
  %13 = load ptr, ptr %12, align 8, !dbg !101
  %14 = invoke noundef i32 %13(ptr noundef nonnull align 8 dereferenceable(8) %0)
          to label %15 unwind label %18, !dbg !101, !call_target !27

15:                                               ; preds = %8
  %16 = invoke noundef i32 (ptr, ...) @_Z3logPKcz(ptr noundef nonnull @.str, i32 noundef %14)
          to label %17 unwind label %18, !dbg !102

17:                                               ; preds = %15
  call void @_ZN5ShapeD1Ev(ptr noundef nonnull align 8 dead_on_return(8) dereferenceable(8) %3) #8, !dbg !103
  br label %27

18:                                               ; preds = %15, %8
  %19 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIi, !dbg !104
  %20 = extractvalue { ptr, i32 } %19, 1, !dbg !104
  call void @_ZN5ShapeD1Ev(ptr noundef nonnull align 8 dead_on_return(8) dereferenceable(8) %3) #8, !dbg !103
  %21 = call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIi) #8, !dbg !105
  %22 = icmp eq i32 %20, %21, !dbg !105
  br i1 %22, label %23, label %29, !dbg !105

23:                                               ; preds = %18
  %24 = extractvalue { ptr, i32 } %19, 0, !dbg !104
  %25 = call ptr @__cxa_begin_catch(ptr %24) #8, !dbg !105
  %26 = load i32, ptr %25, align 4, !dbg !106, !tbaa !72
    #dbg_value(i32 %26, !47, !DIExpression(), !78)
  call void @__cxa_end_catch() #8, !dbg !107
  br label %27

27:                                               ; preds = %23, %17
  %28 = phi i32 [ %16, %17 ], [ %26, %23 ], !dbg !78
  ret i32 %28, !dbg !109

29:                                               ; preds = %18
  resume { ptr, i32 } %19, !dbg !105
}

declare !dbg !110 !callback !114 void @_Z5spawnPFvPvES_(ptr noundef, ptr noundef) local_unnamed_addr #3

declare i32 @__gxx_personality_v0(...)

declare !dbg !116 noundef i32 @_Z3logPKcz(ptr noundef, ...) local_unnamed_addr #3

; Function Attrs: nounwind
declare !dbg !120 void @_ZN5ShapeD1Ev(ptr noundef nonnull align 8 dead_on_return(8) dereferenceable(8)) unnamed_addr #4

; Function Attrs: nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #5

declare ptr @__cxa_begin_catch(ptr) local_unnamed_addr

declare void @__cxa_end_catch() local_unnamed_addr

; Function Attrs: mustprogress nounwind uwtable
define linkonce_odr dso_local noundef i32 @_ZN5Shape4areaEv(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #6 comdat align 2 !dbg !121 {
    #dbg_value(ptr %0, !123, !DIExpression(), !124)
  ret i32 0, !dbg !125
}

; Function Attrs: uwtable
define weak_odr hidden noundef ptr @_ZTW5depth() local_unnamed_addr #7 comdat {
  %1 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @depth)
  ret ptr %1
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(readwrite, argmem: none, inaccessiblemem: none, target_mem: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind memory(none) }
attributes #6 = { mustprogress nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { uwtable "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!52, !53, !54, !55, !56, !57}
!llvm.ident = !{!58}
!llvm.errno.tbaa = !{!59}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "depth", scope: !2, file: !3, line: 10, type: !26, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, producer: "clang version 23.1.3 (https://github.com/conda-forge/clangdev-feedstock 846d5eb2556c29463558d2bae20a3ef40192f71e)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "host.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "5155b8aaf9ebf3c3fde2ca58ead5c610")
!4 = !{!0, !5, !8, !15}
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
!6 = distinct !DIGlobalVariable(name: "scale", scope: !2, file: !3, line: 11, type: !7, isLocal: false, isDefinition: true)
!7 = !DIBasicType(name: "long double", size: 128, encoding: DW_ATE_float)
!8 = !DIGlobalVariableExpression(var: !9, expr: !DIExpression())
!9 = distinct !DIGlobalVariable(scope: null, file: !3, line: 24, type: !10, isLocal: true, isDefinition: true)
!10 = !DICompositeType(tag: DW_TAG_array_type, baseType: !11, size: 24, elements: !13)
!11 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !12)
!12 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!13 = !{!14}
!14 = !DISubrange(count: 3)
!15 = !DIGlobalVariableExpression(var: !16, expr: !DIExpression())
!16 = distinct !DIGlobalVariable(name: "__clang_vtable", linkageName: "_ZTV5Shape", scope: !2, file: !3, type: !17, isLocal: false, isDefinition: true, declaration: !18, align: 64)
!17 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!18 = !DIDerivedType(tag: DW_TAG_variable, name: "__clang_vtable", scope: !19, file: !3, baseType: !17, flags: DIFlagPrivate | DIFlagArtificial | DIFlagStaticMember)
!19 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Shape", file: !3, line: 2, size: 64, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !20, vtableHolder: !19, identifier: "_ZTS5Shape")
!20 = !{!21, !27, !31}
!21 = !DIDerivedType(tag: DW_TAG_member, name: "_vptr$Shape", scope: !3, file: !3, baseType: !22, size: 64, flags: DIFlagArtificial)
!22 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !23, size: 64)
!23 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "__vtbl_ptr_type", baseType: !24, size: 64)
!24 = !DISubroutineType(types: !25)
!25 = !{!26}
!26 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!27 = !DISubprogram(name: "area", linkageName: "_ZN5Shape4areaEv", scope: !19, file: !3, line: 3, type: !28, scopeLine: 3, containingType: !19, virtualIndex: 0, flags: DIFlagPrototyped, spFlags: DISPFlagVirtual | DISPFlagOptimized)
!28 = !DISubroutineType(types: !29)
!29 = !{!26, !30}
!30 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !19, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!31 = !DISubprogram(name: "~Shape", linkageName: "_ZN5ShapeD4Ev", scope: !19, file: !3, line: 4, type: !32, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!32 = !DISubroutineType(types: !33)
!33 = !{null, !30}
!34 = !DIGlobalVariableExpression(var: !35, expr: !DIExpression())
!35 = distinct !DIGlobalVariable(name: "labels", scope: !36, file: !3, line: 16, type: !48, isLocal: true, isDefinition: true)
!36 = distinct !DISubprogram(name: "measure", linkageName: "_Z7measureP5Shapei", scope: !3, file: !3, line: 15, type: !37, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !40, keyInstructions: true)
!37 = !DISubroutineType(types: !38)
!38 = !{!26, !39, !26}
!39 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !19, size: 64)
!40 = !{!41, !42, !34, !43, !44, !45, !47}
!41 = !DILocalVariable(name: "other", arg: 1, scope: !36, file: !3, line: 15, type: !39)
!42 = !DILocalVariable(name: "start", arg: 2, scope: !36, file: !3, line: 15, type: !26)
!43 = !DILabel(scope: !36, name: "first", file: !3, line: 18, column: 1)
!44 = !DILabel(scope: !36, name: "second", file: !3, line: 20, column: 1)
!45 = !DILocalVariable(name: "shape", scope: !46, file: !3, line: 22, type: !19)
!46 = distinct !DILexicalBlock(scope: !36, file: !3, line: 21, column: 7)
!47 = !DILocalVariable(name: "code", scope: !36, file: !3, line: 25, type: !26)
!48 = !DICompositeType(tag: DW_TAG_array_type, baseType: !49, size: 128, elements: !50)
!49 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !17)
!50 = !{!51}
!51 = !DISubrange(count: 2)
!52 = !{i32 7, !"Dwarf Version", i32 5}
!53 = !{i32 2, !"Debug Info Version", i32 3}
!54 = !{i32 8, !"PIC Level", i32 2}
!55 = !{i32 7, !"PIE Level", i32 2}
!56 = !{i32 7, !"uwtable", i32 2}
!57 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!58 = !{!"clang version 23.1.3 (https://github.com/conda-forge/clangdev-feedstock 846d5eb2556c29463558d2bae20a3ef40192f71e)"}
!59 = !{!60, !61, i64 0}
!60 = !{!"__libc_errno", !61, i64 0}
!61 = !{!"int", !62, i64 0}
!62 = !{!"omnipotent char", !63, i64 0}
!63 = !{!"Simple C++ TBAA"}
!64 = distinct !DISubprogram(name: "step", scope: !3, file: !3, line: 12, type: !65, scopeLine: 12, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !67, keyInstructions: true)
!65 = !DISubroutineType(types: !66)
!66 = !{null, !17}
!67 = !{!68}
!68 = !DILocalVariable(arg: 1, scope: !64, file: !3, line: 12, type: !17)
!69 = !DILocation(line: 0, scope: !64)
!70 = !DILocation(line: 12, column: 34, scope: !64)
!71 = !DILocation(line: 12, column: 32, scope: !64)
!72 = !{!61, !61, i64 0}
!73 = !DILocation(line: 12, column: 32, scope: !64, atomGroup: 1, atomRank: 2)
!74 = !DILocation(line: 12, column: 32, scope: !64, atomGroup: 1, atomRank: 1)
!75 = !DILocation(line: 12, column: 41, scope: !64, atomGroup: 2, atomRank: 1)
!76 = distinct !DIAssignID()
!77 = !DILocation(line: 0, scope: !46)
!78 = !DILocation(line: 0, scope: !36)
!79 = !DILocation(line: 17, column: 9, scope: !36)
!80 = !{!81, !81, i64 0}
!81 = !{!"any pointer", !62, i64 0}
!82 = !DILocation(line: 18, column: 1, scope: !36)
!83 = !DILocation(line: 19, column: 3, scope: !36)
!84 = !DILocation(line: 20, column: 1, scope: !36)
!85 = !DILocalVariable(name: "this", arg: 1, scope: !86, type: !39, flags: DIFlagArtificial | DIFlagObjectPointer)
!86 = distinct !DISubprogram(name: "Shape", linkageName: "_ZN5ShapeC2Ev", scope: !19, file: !3, line: 2, type: !32, scopeLine: 2, flags: DIFlagArtificial | DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !87, retainedNodes: !88, keyInstructions: true)
!87 = !DISubprogram(name: "Shape", linkageName: "_ZN5ShapeC4Ev", scope: !19, type: !32, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!88 = !{!85}
!89 = !DILocation(line: 0, scope: !86, inlinedAt: !90)
!90 = distinct !DILocation(line: 22, column: 11, scope: !46)
!91 = !DILocation(line: 2, column: 8, scope: !86, inlinedAt: !90)
!92 = !{!93, !93, i64 0}
!93 = !{!"vtable pointer", !63, i64 0}
!94 = distinct !DIAssignID()
!95 = !DILocation(line: 0, scope: !64, inlinedAt: !96)
!96 = distinct !DILocation(line: 23, column: 5, scope: !46)
!97 = !DILocation(line: 12, column: 34, scope: !64, inlinedAt: !96)
!98 = !DILocation(line: 12, column: 32, scope: !64, inlinedAt: !96)
!99 = !DILocation(line: 12, column: 32, scope: !64, inlinedAt: !96, atomGroup: 1, atomRank: 2)
!100 = !DILocation(line: 12, column: 32, scope: !64, inlinedAt: !96, atomGroup: 1, atomRank: 1)
!101 = !DILocation(line: 24, column: 29, scope: !46)
!102 = !DILocation(line: 24, column: 12, scope: !46, atomGroup: 2, atomRank: 2)
!103 = !DILocation(line: 25, column: 3, scope: !36)
!104 = !DILocation(line: 28, column: 1, scope: !46)
!105 = !DILocation(line: 25, column: 3, scope: !46)
!106 = !DILocation(line: 25, column: 3, scope: !46, atomGroup: 3, atomRank: 2)
!107 = !DILocation(line: 27, column: 3, scope: !108)
!108 = distinct !DILexicalBlock(scope: !36, file: !3, line: 25, column: 22)
!109 = !DILocation(line: 28, column: 1, scope: !36, atomGroup: 5, atomRank: 1)
!110 = !DISubprogram(name: "spawn", linkageName: "_Z5spawnPFvPvES_", scope: !3, file: !3, line: 8, type: !111, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!111 = !DISubroutineType(types: !112)
!112 = !{null, !113, !17}
!113 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !65, size: 64)
!114 = !{!115}
!115 = !{i64 0, i64 1, i1 false}
!116 = !DISubprogram(name: "log", linkageName: "_Z3logPKcz", scope: !3, file: !3, line: 7, type: !117, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!117 = !DISubroutineType(types: !118)
!118 = !{!26, !119, null}
!119 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !11, size: 64)
!120 = !DISubprogram(name: "~Shape", linkageName: "_ZN5ShapeD1Ev", scope: !19, file: !3, line: 4, type: !32, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!121 = distinct !DISubprogram(name: "area", linkageName: "_ZN5Shape4areaEv", scope: !19, file: !3, line: 3, type: !28, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !27, retainedNodes: !122, keyInstructions: true)
!122 = !{!123}
!123 = !DILocalVariable(name: "this", arg: 1, scope: !121, type: !39, flags: DIFlagArtificial | DIFlagObjectPointer)
!124 = !DILocation(line: 0, scope: !121)
!125 = !DILocation(line: 3, column: 24, scope: !121, atomGroup: 1, atomRank: 1)
