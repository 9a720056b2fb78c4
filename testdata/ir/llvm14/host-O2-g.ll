; ModuleID = 'llvm14/host-O2-g.bc'
source_filename = "host.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Shape = type { i32 (...)** }

$_ZN5Shape4areaEv = comdat any

$_ZTW5depth = comdat any

$_ZTV5Shape = comdat any

$_ZTS5Shape = comdat any

$_ZTI5Shape = comdat any

@depth = dso_local thread_local global i32 0, align 4, !dbg !0
@scale = dso_local global x86_fp80 0xK40008000000000000000, align 16, !dbg !21
@_ZZ7measureP5ShapeiE6labels = internal unnamed_addr constant [2 x i8*] [i8* blockaddress(@_Z7measureP5Shapei, %7), i8* blockaddress(@_Z7measureP5Shapei, %8)], align 16, !dbg !24
@_ZTIi = external constant i8*
@.str = private unnamed_addr constant [3 x i8] c"%d\00", align 1
@_ZTV5Shape = linkonce_odr dso_local unnamed_addr constant { [3 x i8*] } { [3 x i8*] [i8* null, i8* bitcast ({ i8*, i8* }* @_ZTI5Shape to i8*), i8* bitcast (i32 (%struct.Shape*)* @_ZN5Shape4areaEv to i8*)] }, comdat, align 8
@_ZTVN10__cxxabiv117__class_type_infoE = external global i8*
@_ZTS5Shape = linkonce_odr dso_local constant [7 x i8] c"5Shape\00", comdat, align 1
@_ZTI5Shape = linkonce_odr dso_local constant { i8*, i8* } { i8* bitcast (i8** getelementptr inbounds (i8*, i8** @_ZTVN10__cxxabiv117__class_type_infoE, i64 2) to i8*), i8* getelementptr inbounds ([7 x i8], [7 x i8]* @_ZTS5Shape, i32 0, i32 0) }, comdat, align 8

@other_step = dso_local alias void (i8*), void (i8*)* @step

; Function Attrs: mustprogress nofree norecurse nosync nounwind uwtable willreturn
define dso_local void @step(i8* nocapture readnone %0) #0 !dbg !50 {
  call void @llvm.dbg.value(metadata i8* undef, metadata !54, metadata !DIExpression()), !dbg !55
  %2 = load i32, i32* @depth, align 4, !dbg !56, !tbaa !57
  %3 = add nsw i32 %2, 1, !dbg !56
  store i32 %3, i32* @depth, align 4, !dbg !56, !tbaa !57
  ret void, !dbg !61
}

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.declare(metadata, metadata, metadata) #1

; Function Attrs: uwtable
define dso_local noundef i32 @_Z7measureP5Shapei(%struct.Shape* noundef %0, i32 noundef %1) #2 personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) !dbg !26 {
  %3 = alloca %struct.Shape, align 8
  call void @llvm.dbg.value(metadata %struct.Shape* %0, metadata !31, metadata !DIExpression()), !dbg !62
  call void @llvm.dbg.value(metadata i32 %1, metadata !32, metadata !DIExpression()), !dbg !62
  %4 = sext i32 %1 to i64, !dbg !63
  %5 = getelementptr inbounds [2 x i8*], [2 x i8*]* @_ZZ7measureP5ShapeiE6labels, i64 0, i64 %4, !dbg !63
  %6 = load i8*, i8** %5, align 8, !dbg !63, !tbaa !64
  indirectbr i8* %6, [label %7, label %8]

7:                                                ; preds = %2
  call void @llvm.dbg.label(metadata !36), !dbg !66
  tail call void @_Z5spawnPFvPvES_(void (i8*)* noundef nonnull @step, i8* noundef bitcast (x86_fp80* @scale to i8*)), !dbg !67
  br label %8, !dbg !67

8:                                                ; preds = %7, %2
  call void @llvm.dbg.label(metadata !37), !dbg !68
  call void @llvm.dbg.declare(metadata %struct.Shape* %3, metadata !33, metadata !DIExpression()), !dbg !69
  call void @llvm.dbg.value(metadata %struct.Shape* %3, metadata !70, metadata !DIExpression()), !dbg !74
  %9 = getelementptr inbounds %struct.Shape, %struct.Shape* %3, i64 0, i32 0, !dbg !76
  store i32 (...)** bitcast (i8** getelementptr inbounds ({ [3 x i8*] }, { [3 x i8*] }* @_ZTV5Shape, i64 0, inrange i32 0, i64 2) to i32 (...)**), i32 (...)*** %9, align 8, !dbg !76, !tbaa !77
  call void @llvm.dbg.value(metadata i8* undef, metadata !54, metadata !DIExpression()), !dbg !79
  %10 = load i32, i32* @depth, align 4, !dbg !81, !tbaa !57
  %11 = add nsw i32 %10, 1, !dbg !81
  store i32 %11, i32* @depth, align 4, !dbg !81, !tbaa !57
  %12 = bitcast %struct.Shape* %0 to i32 (%struct.Shape*)***, !dbg !82
  %13 = load i32 (%struct.Shape*)**, i32 (%struct.Shape*)*** %12, align 8, !dbg !82, !tbaa !77
  %14 = load i32 (%struct.Shape*)*, i32 (%struct.Shape*)** %13, align 8, !dbg !82
  %15 = invoke noundef i32 %14(%struct.Shape* noundef nonnull align 8 dereferenceable(8) %0)
          to label %16 unwind label %19, !dbg !82

16:                                               ; preds = %8
  %17 = invoke noundef i32 (i8*, ...) @_Z3logPKcz(i8* noundef getelementptr inbounds ([3 x i8], [3 x i8]* @.str, i64 0, i64 0), i32 noundef %15)
          to label %18 unwind label %19, !dbg !83

18:                                               ; preds = %16
  call void @_ZN5ShapeD1Ev(%struct.Shape* noundef nonnull align 8 dereferenceable(8) %3) #8, !dbg !84
  br label %29

19:                                               ; preds = %16, %8
  %20 = landingpad { i8*, i32 }
          cleanup
          catch i8* bitcast (i8** @_ZTIi to i8*), !dbg !85
  %21 = extractvalue { i8*, i32 } %20, 1, !dbg !85
  call void @_ZN5ShapeD1Ev(%struct.Shape* noundef nonnull align 8 dereferenceable(8) %3) #8, !dbg !84
  %22 = call i32 @llvm.eh.typeid.for(i8* bitcast (i8** @_ZTIi to i8*)) #8, !dbg !86
  %23 = icmp eq i32 %21, %22, !dbg !86
  br i1 %23, label %24, label %31, !dbg !86

24:                                               ; preds = %19
  %25 = extractvalue { i8*, i32 } %20, 0, !dbg !85
  %26 = call i8* @__cxa_begin_catch(i8* %25) #8, !dbg !86
  %27 = bitcast i8* %26 to i32*, !dbg !86
  %28 = load i32, i32* %27, align 4, !dbg !86, !tbaa !57
  call void @llvm.dbg.value(metadata i32 %28, metadata !35, metadata !DIExpression()), !dbg !62
  call void @__cxa_end_catch() #8, !dbg !87
  br label %29

29:                                               ; preds = %24, %18
  %30 = phi i32 [ %17, %18 ], [ %28, %24 ], !dbg !62
  ret i32 %30, !dbg !89

31:                                               ; preds = %19
  resume { i8*, i32 } %20, !dbg !86
}

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.label(metadata) #1

declare !dbg !90 !callback !95 void @_Z5spawnPFvPvES_(void (i8*)* noundef, i8* noundef) local_unnamed_addr #3

declare i32 @__gxx_personality_v0(...)

declare !dbg !97 noundef i32 @_Z3logPKcz(i8* noundef, ...) local_unnamed_addr #3

; Function Attrs: nounwind
declare void @_ZN5ShapeD1Ev(%struct.Shape* noundef nonnull align 8 dereferenceable(8)) unnamed_addr #4

; Function Attrs: nounwind readnone
declare i32 @llvm.eh.typeid.for(i8*) #5

declare i8* @__cxa_begin_catch(i8*) local_unnamed_addr

declare void @__cxa_end_catch() local_unnamed_addr

; Function Attrs: mustprogress nounwind uwtable
define linkonce_odr dso_local noundef i32 @_ZN5Shape4areaEv(%struct.Shape* noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #6 comdat align 2 !dbg !103 {
  call void @llvm.dbg.value(metadata %struct.Shape* %0, metadata !105, metadata !DIExpression()), !dbg !106
  ret i32 0, !dbg !107
}

; Function Attrs: uwtable
define weak_odr hidden noundef i32* @_ZTW5depth() local_unnamed_addr #7 comdat {
  ret i32* @depth
}

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.value(metadata, metadata, metadata) #1

attributes #0 = { mustprogress nofree norecurse nosync nounwind uwtable willreturn "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree nosync nounwind readnone speculatable willreturn }
attributes #2 = { uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind readnone }
attributes #6 = { mustprogress nounwind uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { uwtable "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!43, !44, !45, !46, !47, !48}
!llvm.ident = !{!49}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "depth", scope: !2, file: !3, line: 10, type: !12, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, producer: "Debian clang version 14.0.6", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !4, globals: !20, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "host.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "5155b8aaf9ebf3c3fde2ca58ead5c610")
!4 = !{!5}
!5 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Shape", file: !3, line: 2, size: 64, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !6, vtableHolder: !5, identifier: "_ZTS5Shape")
!6 = !{!7, !13, !17}
!7 = !DIDerivedType(tag: DW_TAG_member, name: "_vptr$Shape", scope: !3, file: !3, baseType: !8, size: 64, flags: DIFlagArtificial)
!8 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "__vtbl_ptr_type", baseType: !10, size: 64)
!10 = !DISubroutineType(types: !11)
!11 = !{!12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !DISubprogram(name: "area", linkageName: "_ZN5Shape4areaEv", scope: !5, file: !3, line: 3, type: !14, scopeLine: 3, containingType: !5, virtualIndex: 0, flags: DIFlagPrototyped, spFlags: DISPFlagVirtual | DISPFlagOptimized)
!14 = !DISubroutineType(types: !15)
!15 = !{!12, !16}
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!17 = !DISubprogram(name: "~Shape", scope: !5, file: !3, line: 4, type: !18, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!18 = !DISubroutineType(types: !19)
!19 = !{null, !16}
!20 = !{!0, !21, !24}
!21 = !DIGlobalVariableExpression(var: !22, expr: !DIExpression())
!22 = distinct !DIGlobalVariable(name: "scale", scope: !2, file: !3, line: 11, type: !23, isLocal: false, isDefinition: true)
!23 = !DIBasicType(name: "long double", size: 128, encoding: DW_ATE_float)
!24 = !DIGlobalVariableExpression(var: !25, expr: !DIExpression())
!25 = distinct !DIGlobalVariable(name: "labels", scope: !26, file: !3, line: 16, type: !38, isLocal: true, isDefinition: true)
!26 = distinct !DISubprogram(name: "measure", linkageName: "_Z7measureP5Shapei", scope: !3, file: !3, line: 15, type: !27, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !30)
!27 = !DISubroutineType(types: !28)
!28 = !{!12, !29, !12}
!29 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64)
!30 = !{!31, !32, !33, !35, !36, !37}
!31 = !DILocalVariable(name: "other", arg: 1, scope: !26, file: !3, line: 15, type: !29)
!32 = !DILocalVariable(name: "start", arg: 2, scope: !26, file: !3, line: 15, type: !12)
!33 = !DILocalVariable(name: "shape", scope: !34, file: !3, line: 22, type: !5)
!34 = distinct !DILexicalBlock(scope: !26, file: !3, line: 21, column: 7)
!35 = !DILocalVariable(name: "code", scope: !26, file: !3, line: 25, type: !12)
!36 = !DILabel(scope: !26, name: "first", file: !3, line: 18)
!37 = !DILabel(scope: !26, name: "second", file: !3, line: 20)
!38 = !DICompositeType(tag: DW_TAG_array_type, baseType: !39, size: 128, elements: !41)
!39 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !40)
!40 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!41 = !{!42}
!42 = !DISubrange(count: 2)
!43 = !{i32 7, !"Dwarf Version", i32 5}
!44 = !{i32 2, !"Debug Info Version", i32 3}
!45 = !{i32 1, !"wchar_size", i32 4}
!46 = !{i32 7, !"PIC Level", i32 2}
!47 = !{i32 7, !"PIE Level", i32 2}
!48 = !{i32 7, !"uwtable", i32 1}
!49 = !{!"Debian clang version 14.0.6"}
!50 = distinct !DISubprogram(name: "step", scope: !3, file: !3, line: 12, type: !51, scopeLine: 12, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !53)
!51 = !DISubroutineType(types: !52)
!52 = !{null, !40}
!53 = !{!54}
!54 = !DILocalVariable(arg: 1, scope: !50, file: !3, line: 12, type: !40)
!55 = !DILocation(line: 0, scope: !50)
!56 = !DILocation(line: 12, column: 32, scope: !50)
!57 = !{!58, !58, i64 0}
!58 = !{!"int", !59, i64 0}
!59 = !{!"omnipotent char", !60, i64 0}
!60 = !{!"Simple C++ TBAA"}
!61 = !DILocation(line: 12, column: 41, scope: !50)
!62 = !DILocation(line: 0, scope: !26)
!63 = !DILocation(line: 17, column: 9, scope: !26)
!64 = !{!65, !65, i64 0}
!65 = !{!"any pointer", !59, i64 0}
!66 = !DILocation(line: 18, column: 1, scope: !26)
!67 = !DILocation(line: 19, column: 3, scope: !26)
!68 = !DILocation(line: 20, column: 1, scope: !26)
!69 = !DILocation(line: 22, column: 11, scope: !34)
!70 = !DILocalVariable(name: "this", arg: 1, scope: !71, type: !29, flags: DIFlagArtificial | DIFlagObjectPointer)
!71 = distinct !DISubprogram(name: "Shape", linkageName: "_ZN5ShapeC2Ev", scope: !5, file: !3, line: 2, type: !18, scopeLine: 2, flags: DIFlagArtificial | DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !72, retainedNodes: !73)
!72 = !DISubprogram(name: "Shape", scope: !5, type: !18, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!73 = !{!70}
!74 = !DILocation(line: 0, scope: !71, inlinedAt: !75)
!75 = distinct !DILocation(line: 22, column: 11, scope: !34)
!76 = !DILocation(line: 2, column: 8, scope: !71, inlinedAt: !75)
!77 = !{!78, !78, i64 0}
!78 = !{!"vtable pointer", !60, i64 0}
!79 = !DILocation(line: 0, scope: !50, inlinedAt: !80)
!80 = distinct !DILocation(line: 23, column: 5, scope: !34)
!81 = !DILocation(line: 12, column: 32, scope: !50, inlinedAt: !80)
!82 = !DILocation(line: 24, column: 29, scope: !34)
!83 = !DILocation(line: 24, column: 12, scope: !34)
!84 = !DILocation(line: 25, column: 3, scope: !26)
!85 = !DILocation(line: 28, column: 1, scope: !34)
!86 = !DILocation(line: 25, column: 3, scope: !34)
!87 = !DILocation(line: 27, column: 3, scope: !88)
!88 = distinct !DILexicalBlock(scope: !26, file: !3, line: 25, column: 22)
!89 = !DILocation(line: 28, column: 1, scope: !26)
!90 = !DISubprogram(name: "spawn", linkageName: "_Z5spawnPFvPvES_", scope: !3, file: !3, line: 8, type: !91, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized, retainedNodes: !94)
!91 = !DISubroutineType(types: !92)
!92 = !{null, !93, !40}
!93 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !51, size: 64)
!94 = !{}
!95 = !{!96}
!96 = !{i64 0, i64 1, i1 false}
!97 = !DISubprogram(name: "log", linkageName: "_Z3logPKcz", scope: !3, file: !3, line: 7, type: !98, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized, retainedNodes: !94)
!98 = !DISubroutineType(types: !99)
!99 = !{!12, !100, null}
!100 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !101, size: 64)
!101 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !102)
!102 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!103 = distinct !DISubprogram(name: "area", linkageName: "_ZN5Shape4areaEv", scope: !5, file: !3, line: 3, type: !14, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !13, retainedNodes: !104)
!104 = !{!105}
!105 = !DILocalVariable(name: "this", arg: 1, scope: !103, type: !29, flags: DIFlagArtificial | DIFlagObjectPointer)
!106 = !DILocation(line: 0, scope: !103)
!107 = !DILocation(line: 3, column: 24, scope: !103)
