; ModuleID = 'llvm22/host-O2-g.bc'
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
@scale = dso_local global x86_fp80 0xK40008000000000000000, align 16, !dbg !5
@_ZZ7measureP5ShapeiE6labels = internal unnamed_addr constant [2 x ptr] [ptr blockaddress(@_Z7measureP5Shapei, %7), ptr blockaddress(@_Z7measureP5Shapei, %8)], align 16, !dbg !8
@_ZTIi = external constant ptr
@.str = private unnamed_addr constant [3 x i8] c"%d\00", align 1, !dbg !42
@_ZTV5Shape = linkonce_odr dso_local unnamed_addr constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr @_ZTI5Shape, ptr @_ZN5Shape4areaEv] }, comdat, align 8, !dbg !49
@_ZTI5Shape = linkonce_odr dso_local constant { ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 2), ptr @_ZTS5Shape }, comdat, align 8
@_ZTVN10__cxxabiv117__class_type_infoE = external global [0 x ptr]
@_ZTS5Shape = linkonce_odr dso_local constant [7 x i8] c"5Shape\00", comdat, align 1

@other_step = dso_local alias void (ptr), ptr @step

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @step(ptr readnone captures(none) %0) #0 !dbg !64 {
    #dbg_value(ptr poison, !68, !DIExpression(), !69)
  %2 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @depth), !dbg !70
  %3 = load i32, ptr %2, align 4, !dbg !71, !tbaa !60
  %4 = add nsw i32 %3, 1, !dbg !72
  store i32 %4, ptr %2, align 4, !dbg !73, !tbaa !60
  ret void, !dbg !74
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #1

; Function Attrs: mustprogress uwtable
define dso_local noundef i32 @_Z7measureP5Shapei(ptr noundef %0, i32 noundef %1) local_unnamed_addr #2 personality ptr @__gxx_personality_v0 !dbg !10 {
  %3 = alloca %struct.Shape, align 8, !DIAssignID !75
    #dbg_assign(i1 poison, !34, !DIExpression(), !75, ptr %3, !DIExpression(), !76)
    #dbg_value(ptr %0, !30, !DIExpression(), !77)
    #dbg_value(i32 %1, !31, !DIExpression(), !77)
  %4 = sext i32 %1 to i64, !dbg !78
  %5 = getelementptr inbounds ptr, ptr @_ZZ7measureP5ShapeiE6labels, i64 %4, !dbg !78
  %6 = load ptr, ptr %5, align 8, !dbg !78, !tbaa !79
  indirectbr ptr %6, [label %7, label %8]

7:                                                ; preds = %2
    #dbg_label(!32, !81)
  tail call void @_Z5spawnPFvPvES_(ptr noundef nonnull @step, ptr noundef nonnull @scale), !dbg !82
  br label %8, !dbg !82

8:                                                ; preds = %7, %2
    #dbg_label(!33, !83)
    #dbg_value(ptr %3, !84, !DIExpression(), !88)
  store ptr getelementptr inbounds nuw inrange(-16, 8) (i8, ptr @_ZTV5Shape, i64 16), ptr %3, align 8, !dbg !90, !tbaa !91, !DIAssignID !93
    #dbg_assign(ptr getelementptr inbounds nuw inrange(-16, 8) (i8, ptr @_ZTV5Shape, i64 16), !34, !DIExpression(), !93, ptr %3, !DIExpression(), !76)
    #dbg_value(ptr %3, !68, !DIExpression(), !94)
  %9 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @depth), !dbg !96
  %10 = load i32, ptr %9, align 4, !dbg !97, !tbaa !60
  %11 = add nsw i32 %10, 1, !dbg !98
  store i32 %11, ptr %9, align 4, !dbg !99, !tbaa !60
  %12 = load ptr, ptr %0, align 8, !dbg !100, !tbaa !91
  %13 = load ptr, ptr %12, align 8, !dbg !100
  %14 = invoke noundef i32 %13(ptr noundef nonnull align 8 dereferenceable(8) %0)
          to label %15 unwind label %18, !dbg !100

15:                                               ; preds = %8
  %16 = invoke noundef i32 (ptr, ...) @_Z3logPKcz(ptr noundef nonnull @.str, i32 noundef %14)
          to label %17 unwind label %18, !dbg !101

17:                                               ; preds = %15
  call void @_ZN5ShapeD1Ev(ptr noundef nonnull align 8 dereferenceable(8) %3) #8, !dbg !102
  br label %27

18:                                               ; preds = %15, %8
  %19 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIi, !dbg !103
  %20 = extractvalue { ptr, i32 } %19, 1, !dbg !103
  call void @_ZN5ShapeD1Ev(ptr noundef nonnull align 8 dereferenceable(8) %3) #8, !dbg !102
  %21 = call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIi) #8, !dbg !104
  %22 = icmp eq i32 %20, %21, !dbg !104
  br i1 %22, label %23, label %29, !dbg !104

23:                                               ; preds = %18
  %24 = extractvalue { ptr, i32 } %19, 0, !dbg !103
  %25 = call ptr @__cxa_begin_catch(ptr %24) #8, !dbg !104
  %26 = load i32, ptr %25, align 4, !dbg !105, !tbaa !60
    #dbg_value(i32 %26, !36, !DIExpression(), !77)
  call void @__cxa_end_catch() #8, !dbg !106
  br label %27

27:                                               ; preds = %23, %17
  %28 = phi i32 [ %16, %17 ], [ %26, %23 ], !dbg !77
  ret i32 %28, !dbg !108

29:                                               ; preds = %18
  resume { ptr, i32 } %19, !dbg !104
}

declare !dbg !109 !callback !113 void @_Z5spawnPFvPvES_(ptr noundef, ptr noundef) local_unnamed_addr #3

declare i32 @__gxx_personality_v0(...)

declare !dbg !115 noundef i32 @_Z3logPKcz(ptr noundef, ...) local_unnamed_addr #3

; Function Attrs: nounwind
declare !dbg !119 void @_ZN5ShapeD1Ev(ptr noundef nonnull align 8 dereferenceable(8)) unnamed_addr #4

; Function Attrs: nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #5

declare ptr @__cxa_begin_catch(ptr) local_unnamed_addr

declare void @__cxa_end_catch() local_unnamed_addr

; Function Attrs: mustprogress nounwind uwtable
define linkonce_odr dso_local noundef i32 @_ZN5Shape4areaEv(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #6 comdat align 2 !dbg !120 {
    #dbg_value(ptr %0, !122, !DIExpression(), !123)
  ret i32 0, !dbg !124
}

; Function Attrs: uwtable
define weak_odr hidden noundef ptr @_ZTW5depth() local_unnamed_addr #7 comdat {
  %1 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @depth)
  ret ptr %1
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind memory(none) }
attributes #6 = { mustprogress nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { uwtable "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!52, !53, !54, !55, !56, !57, !58}
!llvm.ident = !{!59}
!llvm.errno.tbaa = !{!60}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "depth", scope: !2, file: !3, line: 10, type: !13, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "host.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "5155b8aaf9ebf3c3fde2ca58ead5c610")
!4 = !{!0, !5, !8, !42, !49}
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
!6 = distinct !DIGlobalVariable(name: "scale", scope: !2, file: !3, line: 11, type: !7, isLocal: false, isDefinition: true)
!7 = !DIBasicType(name: "long double", size: 128, encoding: DW_ATE_float)
!8 = !DIGlobalVariableExpression(var: !9, expr: !DIExpression())
!9 = distinct !DIGlobalVariable(name: "labels", scope: !10, file: !3, line: 16, type: !37, isLocal: true, isDefinition: true)
!10 = distinct !DISubprogram(name: "measure", linkageName: "_Z7measureP5Shapei", scope: !3, file: !3, line: 15, type: !11, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !29, keyInstructions: true)
!11 = !DISubroutineType(types: !12)
!12 = !{!13, !14, !13}
!13 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!14 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !15, size: 64)
!15 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Shape", file: !3, line: 2, size: 64, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !16, vtableHolder: !15, identifier: "_ZTS5Shape")
!16 = !{!17, !22, !26}
!17 = !DIDerivedType(tag: DW_TAG_member, name: "_vptr$Shape", scope: !3, file: !3, baseType: !18, size: 64, flags: DIFlagArtificial)
!18 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !19, size: 64)
!19 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "__vtbl_ptr_type", baseType: !20, size: 64)
!20 = !DISubroutineType(types: !21)
!21 = !{!13}
!22 = !DISubprogram(name: "area", linkageName: "_ZN5Shape4areaEv", scope: !15, file: !3, line: 3, type: !23, scopeLine: 3, containingType: !15, virtualIndex: 0, flags: DIFlagPrototyped, spFlags: DISPFlagVirtual | DISPFlagOptimized)
!23 = !DISubroutineType(types: !24)
!24 = !{!13, !25}
!25 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !15, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!26 = !DISubprogram(name: "~Shape", linkageName: "_ZN5ShapeD4Ev", scope: !15, file: !3, line: 4, type: !27, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!27 = !DISubroutineType(types: !28)
!28 = !{null, !25}
!29 = !{!30, !31, !32, !33, !34, !36}
!30 = !DILocalVariable(name: "other", arg: 1, scope: !10, file: !3, line: 15, type: !14)
!31 = !DILocalVariable(name: "start", arg: 2, scope: !10, file: !3, line: 15, type: !13)
!32 = !DILabel(scope: !10, name: "first", file: !3, line: 18, column: 1)
!33 = !DILabel(scope: !10, name: "second", file: !3, line: 20, column: 1)
!34 = !DILocalVariable(name: "shape", scope: !35, file: !3, line: 22, type: !15)
!35 = distinct !DILexicalBlock(scope: !10, file: !3, line: 21, column: 7)
!36 = !DILocalVariable(name: "code", scope: !10, file: !3, line: 25, type: !13)
!37 = !DICompositeType(tag: DW_TAG_array_type, baseType: !38, size: 128, elements: !40)
!38 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !39)
!39 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!40 = !{!41}
!41 = !DISubrange(count: 2)
!42 = !DIGlobalVariableExpression(var: !43, expr: !DIExpression())
!43 = distinct !DIGlobalVariable(scope: null, file: !3, line: 24, type: !44, isLocal: true, isDefinition: true)
!44 = !DICompositeType(tag: DW_TAG_array_type, baseType: !45, size: 24, elements: !47)
!45 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !46)
!46 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!47 = !{!48}
!48 = !DISubrange(count: 3)
!49 = !DIGlobalVariableExpression(var: !50, expr: !DIExpression())
!50 = distinct !DIGlobalVariable(name: "_vtable$", linkageName: "_ZTV5Shape", scope: !2, file: !3, type: !39, isLocal: false, isDefinition: true, declaration: !51, align: 64)
!51 = !DIDerivedType(tag: DW_TAG_variable, name: "_vtable$", scope: !15, file: !3, baseType: !39, flags: DIFlagPrivate | DIFlagArtificial | DIFlagStaticMember)
!52 = !{i32 7, !"Dwarf Version", i32 5}
!53 = !{i32 2, !"Debug Info Version", i32 3}
!54 = !{i32 1, !"wchar_size", i32 4}
!55 = !{i32 8, !"PIC Level", i32 2}
!56 = !{i32 7, !"PIE Level", i32 2}
!57 = !{i32 7, !"uwtable", i32 2}
!58 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!59 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!60 = !{!61, !61, i64 0}
!61 = !{!"int", !62, i64 0}
!62 = !{!"omnipotent char", !63, i64 0}
!63 = !{!"Simple C++ TBAA"}
!64 = distinct !DISubprogram(name: "step", scope: !3, file: !3, line: 12, type: !65, scopeLine: 12, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !67, keyInstructions: true)
!65 = !DISubroutineType(types: !66)
!66 = !{null, !39}
!67 = !{!68}
!68 = !DILocalVariable(arg: 1, scope: !64, file: !3, line: 12, type: !39)
!69 = !DILocation(line: 0, scope: !64)
!70 = !DILocation(line: 12, column: 34, scope: !64)
!71 = !DILocation(line: 12, column: 32, scope: !64)
!72 = !DILocation(line: 12, column: 32, scope: !64, atomGroup: 1, atomRank: 2)
!73 = !DILocation(line: 12, column: 32, scope: !64, atomGroup: 1, atomRank: 1)
!74 = !DILocation(line: 12, column: 41, scope: !64, atomGroup: 2, atomRank: 1)
!75 = distinct !DIAssignID()
!76 = !DILocation(line: 0, scope: !35)
!77 = !DILocation(line: 0, scope: !10)
!78 = !DILocation(line: 17, column: 9, scope: !10)
!79 = !{!80, !80, i64 0}
!80 = !{!"any pointer", !62, i64 0}
!81 = !DILocation(line: 18, column: 1, scope: !10)
!82 = !DILocation(line: 19, column: 3, scope: !10)
!83 = !DILocation(line: 20, column: 1, scope: !10)
!84 = !DILocalVariable(name: "this", arg: 1, scope: !85, type: !14, flags: DIFlagArtificial | DIFlagObjectPointer)
!85 = distinct !DISubprogram(name: "Shape", linkageName: "_ZN5ShapeC2Ev", scope: !15, file: !3, line: 2, type: !27, scopeLine: 2, flags: DIFlagArtificial | DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !86, retainedNodes: !87, keyInstructions: true)
!86 = !DISubprogram(name: "Shape", linkageName: "_ZN5ShapeC4Ev", scope: !15, type: !27, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!87 = !{!84}
!88 = !DILocation(line: 0, scope: !85, inlinedAt: !89)
!89 = distinct !DILocation(line: 22, column: 11, scope: !35)
!90 = !DILocation(line: 2, column: 8, scope: !85, inlinedAt: !89)
!91 = !{!92, !92, i64 0}
!92 = !{!"vtable pointer", !63, i64 0}
!93 = distinct !DIAssignID()
!94 = !DILocation(line: 0, scope: !64, inlinedAt: !95)
!95 = distinct !DILocation(line: 23, column: 5, scope: !35)
!96 = !DILocation(line: 12, column: 34, scope: !64, inlinedAt: !95)
!97 = !DILocation(line: 12, column: 32, scope: !64, inlinedAt: !95)
!98 = !DILocation(line: 12, column: 32, scope: !64, inlinedAt: !95, atomGroup: 1, atomRank: 2)
!99 = !DILocation(line: 12, column: 32, scope: !64, inlinedAt: !95, atomGroup: 1, atomRank: 1)
!100 = !DILocation(line: 24, column: 29, scope: !35)
!101 = !DILocation(line: 24, column: 12, scope: !35, atomGroup: 2, atomRank: 2)
!102 = !DILocation(line: 25, column: 3, scope: !10)
!103 = !DILocation(line: 28, column: 1, scope: !35)
!104 = !DILocation(line: 25, column: 3, scope: !35)
!105 = !DILocation(line: 25, column: 3, scope: !35, atomGroup: 3, atomRank: 2)
!106 = !DILocation(line: 27, column: 3, scope: !107)
!107 = distinct !DILexicalBlock(scope: !10, file: !3, line: 25, column: 22)
!108 = !DILocation(line: 28, column: 1, scope: !10, atomGroup: 5, atomRank: 1)
!109 = !DISubprogram(name: "spawn", linkageName: "_Z5spawnPFvPvES_", scope: !3, file: !3, line: 8, type: !110, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!110 = !DISubroutineType(types: !111)
!111 = !{null, !112, !39}
!112 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !65, size: 64)
!113 = !{!114}
!114 = !{i64 0, i64 1, i1 false}
!115 = !DISubprogram(name: "log", linkageName: "_Z3logPKcz", scope: !3, file: !3, line: 7, type: !116, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!116 = !DISubroutineType(types: !117)
!117 = !{!13, !118, null}
!118 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !45, size: 64)
!119 = !DISubprogram(name: "~Shape", linkageName: "_ZN5ShapeD1Ev", scope: !15, file: !3, line: 4, type: !27, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!120 = distinct !DISubprogram(name: "area", linkageName: "_ZN5Shape4areaEv", scope: !15, file: !3, line: 3, type: !23, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !22, retainedNodes: !121, keyInstructions: true)
!121 = !{!122}
!122 = !DILocalVariable(name: "this", arg: 1, scope: !120, type: !14, flags: DIFlagArtificial | DIFlagObjectPointer)
!123 = !DILocation(line: 0, scope: !120)
!124 = !DILocation(line: 3, column: 24, scope: !120, atomGroup: 1, atomRank: 1)
