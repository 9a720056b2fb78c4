; ModuleID = 'llvm23/tiles-O2-g.bc'
source_filename = "tiles.hip"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%struct.Cell = type { double, i8 }

@cells = hidden local_unnamed_addr addrspace(3) global [4 x [5 x %struct.Cell]] undef, align 16, !dbg !0
@_ZZ5countiE5total = internal addrspace(3) global i32 undef, align 4, !dbg !23
@chosen = protected addrspace(1) externally_initialized global ptr @_Z5twicei, align 8, !dbg !5
@spill = external hidden local_unnamed_addr addrspace(3) global [0 x float], align 4
@__hip_cuid_ = addrspace(1) global i8 0
@llvm.compiler.used = appending addrspace(1) global [2 x ptr] [ptr addrspacecast (ptr addrspace(1) @__hip_cuid_ to ptr), ptr addrspacecast (ptr addrspace(1) @chosen to ptr)], section "llvm.metadata"

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind memory(readwrite, argmem: none, target_mem: none) uwtable
define internal fastcc noundef i32 @_Z5counti(i32 noundef %0) unnamed_addr #0 !dbg !25 {
    #dbg_value(i32 %0, !27, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !41)
  %2 = load volatile i32, ptr addrspacecast (ptr addrspace(3) @_ZZ5countiE5total to ptr), align 4, !dbg !42, !tbaa !43, !noalias.addrspace !44
  %3 = add nsw i32 %2, %0, !dbg !42
  store volatile i32 %3, ptr addrspacecast (ptr addrspace(3) @_ZZ5countiE5total to ptr), align 4, !dbg !42, !tbaa !43, !noalias.addrspace !44
  %4 = load volatile i32, ptr addrspacecast (ptr addrspace(3) @_ZZ5countiE5total to ptr), align 4, !dbg !42, !tbaa !43, !noalias.addrspace !44
  ret i32 %4, !dbg !45
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind memory(readwrite, target_mem: none) uwtable
define internal noundef range(i32 -2147483648, 2147483647) i32 @_Z5twicei(i32 noundef %0) #1 !dbg !46 {
    #dbg_value(i32 %0, !48, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !49)
  %2 = tail call fastcc noundef i32 @_Z5counti(i32 noundef %0) #5, !dbg !50
  %3 = shl nsw i32 %2, 1, !dbg !51
  ret i32 %3, !dbg !52
}

; Function Attrs: convergent mustprogress norecurse nounwind uwtable
define protected amdgpu_kernel void @_Z6gatherPd(ptr addrspace(1) nofree noundef captures(none) %0) local_unnamed_addr #2 !dbg !53 {
    #dbg_value(ptr addrspace(1) %0, !58, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !59)
  %2 = load double, ptr addrspace(1) %0, align 8, !dbg !60, !tbaa !61
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !63
  %4 = getelementptr inbounds nuw [80 x i8], ptr addrspace(3) @cells, i32 %3, !dbg !64
  %5 = getelementptr inbounds nuw i8, ptr addrspace(3) %4, i32 64, !dbg !64
  store double %2, ptr addrspace(3) %5, align 16, !dbg !65, !tbaa !66
  tail call void @llvm.amdgcn.s.barrier(), !dbg !68
    #dbg_value(i32 3, !69, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !74)
  %6 = load double, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @cells, i32 304), align 16, !dbg !76, !tbaa !66
  %7 = fptrunc contract double %6 to float, !dbg !77
  %8 = getelementptr inbounds nuw [4 x i8], ptr addrspace(3) @spill, i32 %3, !dbg !78
  store float %7, ptr addrspace(3) %8, align 4, !dbg !79, !tbaa !80
  %9 = tail call fastcc noundef i32 @_Z5counti(i32 noundef 1) #5, !dbg !82
  %10 = load ptr, ptr addrspace(1) @chosen, align 8, !dbg !83, !tbaa !84
  %11 = tail call noundef i32 %10(i32 noundef 2) #6, !dbg !83
  %12 = add nsw i32 %11, %9, !dbg !86
  %13 = sitofp contract i32 %12 to double, !dbg !82
  store double %13, ptr addrspace(1) %0, align 8, !dbg !87, !tbaa !61
  tail call void asm sideeffect "s_nop 0", ""() #7, !dbg !88, !srcloc !89
  ret void, !dbg !90
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #3

; Function Attrs: convergent nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #4

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind memory(readwrite, argmem: none, target_mem: none) uwtable "amdgpu-agpr-alloc"="0" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-wwm" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "uniform-work-group-size" }
attributes #1 = { mustprogress nofree norecurse nosync nounwind memory(readwrite, target_mem: none) uwtable "amdgpu-agpr-alloc"="0" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-wwm" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "uniform-work-group-size" }
attributes #2 = { convergent mustprogress norecurse nounwind uwtable "amdgpu-flat-work-group-size"="1,1024" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "uniform-work-group-size" }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { convergent nocallback nofree nounwind willreturn }
attributes #5 = { nounwind "uniform-work-group-size" }
attributes #6 = { convergent nounwind "uniform-work-group-size" }
attributes #7 = { convergent nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!29, !30, !31, !32, !33, !34}
!llvm.ident = !{!35}
!llvm.errno.tbaa = !{!36}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "cells", scope: !2, file: !3, line: 12, type: !11, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_HIP, file: !3, producer: "clang version 23.1.3 (https://github.com/conda-forge/clangdev-feedstock 846d5eb2556c29463558d2bae20a3ef40192f71e)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "tiles.hip", directory: ".", checksumkind: CSK_MD5, checksum: "cce25cef204805f0bfe70f3e42ac180c")
!4 = !{!0, !5}
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef))
!6 = distinct !DIGlobalVariable(name: "chosen", scope: !2, file: !3, line: 25, type: !7, isLocal: false, isDefinition: true)
!7 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64, dwarfAddressSpace: 1)
!8 = !DISubroutineType(types: !9)
!9 = !{!10, !10}
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DICompositeType(tag: DW_TAG_array_type, baseType: !12, size: 2560, elements: !20)
!12 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Cell<double>", file: !3, line: 10, size: 128, flags: DIFlagTypePassByValue, elements: !13, templateParams: !18, identifier: "_ZTS4CellIdE")
!13 = !{!14, !16}
!14 = !DIDerivedType(tag: DW_TAG_member, name: "value", scope: !12, file: !3, line: 10, baseType: !15, size: 64)
!15 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!16 = !DIDerivedType(tag: DW_TAG_member, name: "flag", scope: !12, file: !3, line: 10, baseType: !17, size: 8, offset: 64)
!17 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!18 = !{!19}
!19 = !DITemplateTypeParameter(name: "T", type: !15)
!20 = !{!21, !22}
!21 = !DISubrange(count: 4)
!22 = !DISubrange(count: 5)
!23 = !DIGlobalVariableExpression(var: !24, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!24 = distinct !DIGlobalVariable(name: "total", scope: !25, file: !3, line: 20, type: !28, isLocal: true, isDefinition: true)
!25 = distinct !DISubprogram(name: "count", linkageName: "_Z5counti", scope: !3, file: !3, line: 19, type: !8, scopeLine: 19, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !26)
!26 = !{!27, !23}
!27 = !DILocalVariable(name: "step", arg: 1, scope: !25, file: !3, line: 19, type: !10)
!28 = !DIDerivedType(tag: DW_TAG_volatile_type, baseType: !10)
!29 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!30 = !{i32 1, !"amdgpu_printf_kind", !"hostcall"}
!31 = !{i32 7, !"Dwarf Version", i32 5}
!32 = !{i32 2, !"Debug Info Version", i32 3}
!33 = !{i32 8, !"PIC Level", i32 2}
!34 = !{i32 7, !"uwtable", i32 2}
!35 = !{!"clang version 23.1.3 (https://github.com/conda-forge/clangdev-feedstock 846d5eb2556c29463558d2bae20a3ef40192f71e)"}
!36 = !{!37, !38, i64 0}
!37 = !{!"__libc_errno", !38, i64 0}
!38 = !{!"int", !39, i64 0}
!39 = !{!"omnipotent char", !40, i64 0}
!40 = !{!"Simple C++ TBAA"}
!41 = !DILocation(line: 0, scope: !25)
!42 = !DILocation(line: 21, column: 16, scope: !25)
!43 = !{!38, !38, i64 0}
!44 = !{i32 1, i32 3, i32 4, i32 10}
!45 = !DILocation(line: 21, column: 3, scope: !25)
!46 = distinct !DISubprogram(name: "twice", linkageName: "_Z5twicei", scope: !3, file: !3, line: 24, type: !8, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !47)
!47 = !{!48}
!48 = !DILocalVariable(name: "step", arg: 1, scope: !46, file: !3, line: 24, type: !10)
!49 = !DILocation(line: 0, scope: !46)
!50 = !DILocation(line: 24, column: 45, scope: !46)
!51 = !DILocation(line: 24, column: 43, scope: !46)
!52 = !DILocation(line: 24, column: 34, scope: !46)
!53 = distinct !DISubprogram(name: "gather", linkageName: "_Z6gatherPd", scope: !3, file: !3, line: 27, type: !54, scopeLine: 27, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !57)
!54 = !DISubroutineType(types: !55)
!55 = !{null, !56}
!56 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !15, size: 64, dwarfAddressSpace: 1)
!57 = !{!58}
!58 = !DILocalVariable(name: "out", arg: 1, scope: !53, file: !3, line: 27, type: !56)
!59 = !DILocation(line: 0, scope: !53)
!60 = !DILocation(line: 28, column: 26, scope: !53)
!61 = !{!62, !62, i64 0}
!62 = !{!"double", !39, i64 0}
!63 = !DILocation(line: 28, column: 9, scope: !53)
!64 = !DILocation(line: 28, column: 3, scope: !53)
!65 = !DILocation(line: 28, column: 24, scope: !53)
!66 = !{!67, !62, i64 0}
!67 = !{!"_ZTS4CellIdE", !62, i64 0, !39, i64 8}
!68 = !DILocation(line: 29, column: 3, scope: !53)
!69 = !DILocalVariable(name: "row", arg: 1, scope: !70, file: !3, line: 15, type: !10)
!70 = distinct !DISubprogram(name: "corner", linkageName: "_ZL6corneri", scope: !3, file: !3, line: 15, type: !71, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !73)
!71 = !DISubroutineType(types: !72)
!72 = !{!15, !10}
!73 = !{!69}
!74 = !DILocation(line: 0, scope: !70, inlinedAt: !75)
!75 = distinct !DILocation(line: 30, column: 17, scope: !53)
!76 = !DILocation(line: 16, column: 24, scope: !70, inlinedAt: !75)
!77 = !DILocation(line: 30, column: 17, scope: !53)
!78 = !DILocation(line: 30, column: 3, scope: !53)
!79 = !DILocation(line: 30, column: 15, scope: !53)
!80 = !{!81, !81, i64 0}
!81 = !{!"float", !39, i64 0}
!82 = !DILocation(line: 31, column: 10, scope: !53)
!83 = !DILocation(line: 31, column: 21, scope: !53)
!84 = !{!85, !85, i64 0}
!85 = !{!"any pointer", !39, i64 0}
!86 = !DILocation(line: 31, column: 19, scope: !53)
!87 = !DILocation(line: 31, column: 8, scope: !53)
!88 = !DILocation(line: 32, column: 3, scope: !53)
!89 = !{i64 1006}
!90 = !DILocation(line: 33, column: 1, scope: !53)
