; ModuleID = 'llvm19/host-O2-g.bc'
source_filename = "host.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Shape = type { ptr }

$_ZN5Shape4areaEv = comdat any

$_ZTW5depth = comdat any

$_ZTV5Shape = comdat any

$_ZTS5Shape = comdat any

$_ZTI5Shape = comdat any

@depth = dso_local thread_local global i32 0, align 4, !dbg !0
@scale = dso_local global x86_fp80 0xK40008000000000000000, align 16, !dbg !5
@_ZZ7measureP5ShapeiE6labels = internal unnamed_addr constant [2 x ptr] [ptr blockaddress(@_Z7measureP5Shapei, %7), ptr blockaddress(@_Z7measureP5Shapei, %8)], align 16, !dbg !8
@_ZTIi = external constant ptr
@.str = private unnamed_addr constant [3 x i8] c"%d\00", align 1, !dbg !42
@_ZTV5Shape = linkonce_odr dso_local unnamed_addr constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr @_ZTI5Shape, ptr @_ZN5Shape4areaEv] }, comdat, align 8
@_ZTVN10__cxxabiv117__class_type_infoE = external global [0 x ptr]
@_ZTS5Shape = linkonce_odr dso_local constant [7 x i8] c"5Shape\00", comdat, align 1
@_ZTI5Shape = linkonce_odr dso_local constant { ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 2), ptr @_ZTS5Shape }, comdat, align 8

@other_step = dso_local alias void (ptr), ptr @step

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(readwrite, argmem: none, inaccessiblemem: none) uwtable
define dso_local void @step(ptr nocapture readnone %0) #0 !dbg !57 {
    #dbg_value(ptr poison, !61, !DIExpression(), !62)
  %2 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @depth), !dbg !63
  %3 = load i32, ptr %2, align 4, !dbg !64, !tbaa !65
  %4 = add nsw i32 %3, 1, !dbg !64
  store i32 %4, ptr %2, align 4, !dbg !64, !tbaa !65
  ret void, !dbg !69
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #1

; Function Attrs: mustprogress uwtable
define dso_local noundef i32 @_Z7measureP5Shapei(ptr noundef %0, i32 noundef %1) #2 personality ptr @__gxx_personality_v0 !dbg !10 {
  %3 = alloca %struct.Shape, align 8, !DIAssignID !70
    #dbg_assign(i1 undef, !34, !DIExpression(), !70, ptr %3, !DIExpression(), !71)
    #dbg_value(ptr %0, !30, !DIExpression(), !72)
    #dbg_value(i32 %1, !31, !DIExpression(), !72)
  %4 = sext i32 %1 to i64, !dbg !73
  %5 = getelementptr inbounds [2 x ptr], ptr @_ZZ7measureP5ShapeiE6labels, i64 0, i64 %4, !dbg !73
  %6 = load ptr, ptr %5, align 8, !dbg !73, !tbaa !74
  indirectbr ptr %6, [label %7, label %8]

7:                                                ; preds = %2
    #dbg_label(!32, !76)
  tail call void @_Z5spawnPFvPvES_(ptr noundef nonnull @step, ptr noundef nonnull @scale), !dbg !77
  br label %8, !dbg !77

8:                                                ; preds = %7, %2
    #dbg_label(!33, !78)
    #dbg_value(ptr %3, !79, !DIExpression(), !83)
  store ptr getelementptr inbounds inrange(-16, 8) (i8, ptr @_ZTV5Shape, i64 16), ptr %3, align 8, !dbg !85, !tbaa !86, !DIAssignID !88
    #dbg_assign(ptr getelementptr inbounds inrange(-16, 8) (i8, ptr @_ZTV5Shape, i64 16), !34, !DIExpression(), !88, ptr %3, !DIExpression(), !71)
    #dbg_value(ptr %3, !61, !DIExpression(), !89)
  %9 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @depth), !dbg !91
  %10 = load i32, ptr %9, align 4, !dbg !92, !tbaa !65
  %11 = add nsw i32 %10, 1, !dbg !92
  store i32 %11, ptr %9, align 4, !dbg !92, !tbaa !65
  %12 = load ptr, ptr %0, align 8, !dbg !93, !tbaa !86
  %13 = load ptr, ptr %12, align 8, !dbg !93
  %14 = invoke noundef i32 %13(ptr noundef nonnull align 8 dereferenceable(8) %0)
          to label %15 unwind label %18, !dbg !93

15:                                               ; preds = %8
  %16 = invoke noundef i32 (ptr, ...) @_Z3logPKcz(ptr noundef nonnull @.str, i32 noundef %14)
          to label %17 unwind label %18, !dbg !94

17:                                               ; preds = %15
  call void @_ZN5ShapeD1Ev(ptr noundef nonnull align 8 dereferenceable(8) %3) #8, !dbg !95
  br label %27

18:                                               ; preds = %15, %8
  %19 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIi, !dbg !96
  %20 = extractvalue { ptr, i32 } %19, 1, !dbg !96
  call void @_ZN5ShapeD1Ev(ptr noundef nonnull align 8 dereferenceable(8) %3) #8, !dbg !95
  %21 = call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIi) #8, !dbg !97
  %22 = icmp eq i32 %20, %21, !dbg !97
  br i1 %22, label %23, label %29, !dbg !97

23:                                               ; preds = %18
  %24 = extractvalue { ptr, i32 } %19, 0, !dbg !96
  %25 = call ptr @__cxa_begin_catch(ptr %24) #8, !dbg !97
  %26 = load i32, ptr %25, align 4, !dbg !97, !tbaa !65
    #dbg_value(i32 %26, !36, !DIExpression(), !72)
  call void @__cxa_end_catch() #8, !dbg !98
  br label %27

27:                                               ; preds = %23, %17
  %28 = phi i32 [ %16, %17 ], [ %26, %23 ], !dbg !72
  ret i32 %28, !dbg !100

29:                                               ; preds = %18
  resume { ptr, i32 } %19, !dbg !97
}

declare !dbg !101 !callback !105 void @_Z5spawnPFvPvES_(ptr noundef, ptr noundef) local_unnamed_addr #3

declare i32 @__gxx_personality_v0(...)

declare !dbg !107 noundef i32 @_Z3logPKcz(ptr noundef, ...) local_unnamed_addr #3

; Function Attrs: nounwind
declare void @_ZN5ShapeD1Ev(ptr noundef nonnull align 8 dereferenceable(8)) unnamed_addr #4

; Function Attrs: nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #5

declare ptr @__cxa_begin_catch(ptr) local_unnamed_addr

declare void @__cxa_end_catch() local_unnamed_addr

; Function Attrs: mustprogress nounwind uwtable
define linkonce_odr dso_local noundef i32 @_ZN5Shape4areaEv(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #6 comdat align 2 !dbg !111 {
    #dbg_value(ptr %0, !113, !DIExpression(), !114)
  ret i32 0, !dbg !115
}

; Function Attrs: uwtable
define weak_odr hidden noundef ptr @_ZTW5depth() local_unnamed_addr #7 comdat {
  %1 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @depth)
  ret ptr %1
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(readwrite, argmem: none, inaccessiblemem: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind memory(none) }
attributes #6 = { mustprogress nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { uwtable "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!49, !50, !51, !52, !53, !54, !55}
!llvm.ident = !{!56}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "depth", scope: !2, file: !3, line: 10, type: !13, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, producer: "Debian clang version 19.1.7 (3~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "host.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "5155b8aaf9ebf3c3fde2ca58ead5c610")
!4 = !{!0, !5, !8, !42}
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
!6 = distinct !DIGlobalVariable(name: "scale", scope: !2, file: !3, line: 11, type: !7, isLocal: false, isDefinition: true)
!7 = !DIBasicType(name: "long double", size: 128, encoding: DW_ATE_float)
!8 = !DIGlobalVariableExpression(var: !9, expr: !DIExpression())
!9 = distinct !DIGlobalVariable(name: "labels", scope: !10, file: !3, line: 16, type: !37, isLocal: true, isDefinition: true)
!10 = distinct !DISubprogram(name: "measure", linkageName: "_Z7measureP5Shapei", scope: !3, file: !3, line: 15, type: !11, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !29)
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
!26 = !DISubprogram(name: "~Shape", scope: !15, file: !3, line: 4, type: !27, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!27 = !DISubroutineType(types: !28)
!28 = !{null, !25}
!29 = !{!30, !31, !32, !33, !34, !36}
!30 = !DILocalVariable(name: "other", arg: 1, scope: !10, file: !3, line: 15, type: !14)
!31 = !DILocalVariable(name: "start", arg: 2, scope: !10, file: !3, line: 15, type: !13)
!32 = !DILabel(scope: !10, name: "first", file: !3, line: 18)
!33 = !DILabel(scope: !10, name: "second", file: !3, line: 20)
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
!49 = !{i32 7, !"Dwarf Version", i32 5}
!50 = !{i32 2, !"Debug Info Version", i32 3}
!51 = !{i32 1, !"wchar_size", i32 4}
!52 = !{i32 8, !"PIC Level", i32 2}
!53 = !{i32 7, !"PIE Level", i32 2}
!54 = !{i32 7, !"uwtable", i32 2}
!55 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!56 = !{!"Debian clang version 19.1.7 (3~deb12u1)"}
!57 = distinct !DISubprogram(name: "step", scope: !3, file: !3, line: 12, type: !58, scopeLine: 12, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !60)
!58 = !DISubroutineType(types: !59)
!59 = !{null, !39}
!60 = !{!61}
!61 = !DILocalVariable(arg: 1, scope: !57, file: !3, line: 12, type: !39)
!62 = !DILocation(line: 0, scope: !57)
!63 = !DILocation(line: 12, column: 34, scope: !57)
!64 = !DILocation(line: 12, column: 32, scope: !57)
!65 = !{!66, !66, i64 0}
!66 = !{!"int", !67, i64 0}
!67 = !{!"omnipotent char", !68, i64 0}
!68 = !{!"Simple C++ TBAA"}
!69 = !DILocation(line: 12, column: 41, scope: !57)
!70 = distinct !DIAssignID()
!71 = !DILocation(line: 0, scope: !35)
!72 = !DILocation(line: 0, scope: !10)
!73 = !DILocation(line: 17, column: 9, scope: !10)
!74 = !{!75, !75, i64 0}
!75 = !{!"any pointer", !67, i64 0}
!76 = !DILocation(line: 18, column: 1, scope: !10)
!77 = !DILocation(line: 19, column: 3, scope: !10)
!78 = !DILocation(line: 20, column: 1, scope: !10)
!79 = !DILocalVariable(name: "this", arg: 1, scope: !80, type: !14, flags: DIFlagArtificial | DIFlagObjectPointer)
!80 = distinct !DISubprogram(name: "Shape", linkageName: "_ZN5ShapeC2Ev", scope: !15, file: !3, line: 2, type: !27, scopeLine: 2, flags: DIFlagArtificial | DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !81, retainedNodes: !82)
!81 = !DISubprogram(name: "Shape", scope: !15, type: !27, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!82 = !{!79}
!83 = !DILocation(line: 0, scope: !80, inlinedAt: !84)
!84 = distinct !DILocation(line: 22, column: 11, scope: !35)
!85 = !DILocation(line: 2, column: 8, scope: !80, inlinedAt: !84)
!86 = !{!87, !87, i64 0}
!87 = !{!"vtable pointer", !68, i64 0}
!88 = distinct !DIAssignID()
!89 = !DILocation(line: 0, scope: !57, inlinedAt: !90)
!90 = distinct !DILocation(line: 23, column: 5, scope: !35)
!91 = !DILocation(line: 12, column: 34, scope: !57, inlinedAt: !90)
!92 = !DILocation(line: 12, column: 32, scope: !57, inlinedAt: !90)
!93 = !DILocation(line: 24, column: 29, scope: !35)
!94 = !DILocation(line: 24, column: 12, scope: !35)
!95 = !DILocation(line: 25, column: 3, scope: !10)
!96 = !DILocation(line: 28, column: 1, scope: !35)
!97 = !DILocation(line: 25, column: 3, scope: !35)
!98 = !DILocation(line: 27, column: 3, scope: !99)
!99 = distinct !DILexicalBlock(scope: !10, file: !3, line: 25, column: 22)
!100 = !DILocation(line: 28, column: 1, scope: !10)
!101 = !DISubprogram(name: "spawn", linkageName: "_Z5spawnPFvPvES_", scope: !3, file: !3, line: 8, type: !102, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!102 = !DISubroutineType(types: !103)
!103 = !{null, !104, !39}
!104 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !58, size: 64)
!105 = !{!106}
!106 = !{i64 0, i64 1, i1 false}
!107 = !DISubprogram(name: "log", linkageName: "_Z3logPKcz", scope: !3, file: !3, line: 7, type: !108, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!108 = !DISubroutineType(types: !109)
!109 = !{!13, !110, null}
!110 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !45, size: 64)
!111 = distinct !DISubprogram(name: "area", linkageName: "_ZN5Shape4areaEv", scope: !15, file: !3, line: 3, type: !23, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !22, retainedNodes: !112)
!112 = !{!113}
!113 = !DILocalVariable(name: "this", arg: 1, scope: !111, type: !14, flags: DIFlagArtificial | DIFlagObjectPointer)
!114 = !DILocation(line: 0, scope: !111)
!115 = !DILocation(line: 3, column: 24, scope: !111)
