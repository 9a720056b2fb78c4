; ModuleID = 'llvm22/tiles-O2-g.bc'
source_filename = "tiles.hip"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%struct.Cell = type { double, i8 }

@cells = hidden local_unnamed_addr addrspace(3) global [4 x [5 x %struct.Cell]] undef, align 16, !dbg !0
@_ZZ5countiE5total = internal addrspace(3) global i32 undef, align 4, !dbg !5
@chosen = protected addrspace(1) externally_initialized global ptr @_Z5twicei, align 8, !dbg !14
@spill = external hidden local_unnamed_addr addrspace(3) global [0 x float], align 4
@__hip_cuid_ = addrspace(1) global i8 0
@llvm.compiler.used = appending addrspace(1) global [2 x ptr] [ptr addrspacecast (ptr addrspace(1) @__hip_cuid_ to ptr), ptr addrspacecast (ptr addrspace(1) @chosen to ptr)], section "llvm.metadata"

; Function Attrs: mustprogress nofree noinline norecurse nounwind memory(readwrite, argmem: none, target_mem0: none, target_mem1: none)
define internal fastcc noundef i32 @_Z5counti(i32 noundef %0) unnamed_addr #0 !dbg !7 {
    #dbg_value(i32 %0, !12, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !40)
  %2 = load volatile i32, ptr addrspacecast (ptr addrspace(3) @_ZZ5countiE5total to ptr), align 4, !dbg !41, !tbaa !36, !noalias.addrspace !42
  %3 = add nsw i32 %2, %0, !dbg !41
  store volatile i32 %3, ptr addrspacecast (ptr addrspace(3) @_ZZ5countiE5total to ptr), align 4, !dbg !41, !tbaa !36, !noalias.addrspace !42
  %4 = load volatile i32, ptr addrspacecast (ptr addrspace(3) @_ZZ5countiE5total to ptr), align 4, !dbg !41, !tbaa !36, !noalias.addrspace !42
  ret i32 %4, !dbg !43
}

; Function Attrs: mustprogress nofree norecurse nounwind memory(readwrite, target_mem0: none, target_mem1: none)
define internal noundef range(i32 -2147483648, 2147483647) i32 @_Z5twicei(i32 noundef %0) #1 !dbg !44 {
    #dbg_value(i32 %0, !46, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !47)
  %2 = tail call fastcc noundef i32 @_Z5counti(i32 noundef %0) #5, !dbg !48
  %3 = shl nsw i32 %2, 1, !dbg !49
  ret i32 %3, !dbg !50
}

; Function Attrs: convergent mustprogress norecurse nounwind
define protected amdgpu_kernel void @_Z6gatherPd(ptr addrspace(1) noundef captures(none) %0) local_unnamed_addr #2 !dbg !51 {
    #dbg_value(ptr addrspace(1) %0, !56, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !57)
  %2 = load double, ptr addrspace(1) %0, align 8, !dbg !58, !tbaa !59
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !61
  %4 = getelementptr inbounds nuw [5 x %struct.Cell], ptr addrspace(3) @cells, i32 %3, !dbg !62
  %5 = getelementptr inbounds nuw i8, ptr addrspace(3) %4, i32 64, !dbg !62
  store double %2, ptr addrspace(3) %5, align 16, !dbg !63, !tbaa !64
  tail call void @llvm.amdgcn.s.barrier(), !dbg !66
    #dbg_value(i32 3, !67, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !72)
  %6 = load double, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @cells, i32 304), align 16, !dbg !74, !tbaa !64
  %7 = fptrunc contract double %6 to float, !dbg !75
  %8 = getelementptr inbounds nuw float, ptr addrspace(3) @spill, i32 %3, !dbg !76
  store float %7, ptr addrspace(3) %8, align 4, !dbg !77, !tbaa !78
  %9 = tail call fastcc noundef i32 @_Z5counti(i32 noundef 1) #5, !dbg !80
  %10 = load ptr, ptr addrspace(1) @chosen, align 8, !dbg !81, !tbaa !82
  %11 = tail call noundef i32 %10(i32 noundef 2) #6, !dbg !81
  %12 = add nsw i32 %11, %9, !dbg !84
  %13 = sitofp i32 %12 to double, !dbg !80
  store double %13, ptr addrspace(1) %0, align 8, !dbg !85, !tbaa !59
  tail call void asm sideeffect "s_nop 0", ""() #6, !dbg !86, !srcloc !87
  ret void, !dbg !88
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #3

; Function Attrs: convergent nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #4

attributes #0 = { mustprogress nofree noinline norecurse nounwind memory(readwrite, argmem: none, target_mem0: none, target_mem1: none) "amdgpu-agpr-alloc"="0" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="false" }
attributes #1 = { mustprogress nofree norecurse nounwind memory(readwrite, target_mem0: none, target_mem1: none) "amdgpu-agpr-alloc"="0" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="false" }
attributes #2 = { convergent mustprogress norecurse nounwind "amdgpu-flat-work-group-size"="1,1024" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { convergent nocallback nofree nounwind willreturn }
attributes #5 = { nounwind }
attributes #6 = { convergent nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!29, !30, !31, !32, !33, !34}
!llvm.ident = !{!35}
!llvm.errno.tbaa = !{!36}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "cells", scope: !2, file: !3, line: 12, type: !17, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "tiles.hip", directory: ".", checksumkind: CSK_MD5, checksum: "cce25cef204805f0bfe70f3e42ac180c")
!4 = !{!0, !5, !14}
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!6 = distinct !DIGlobalVariable(name: "total", scope: !7, file: !3, line: 20, type: !13, isLocal: true, isDefinition: true)
!7 = distinct !DISubprogram(name: "count", linkageName: "_Z5counti", scope: !3, file: !3, line: 19, type: !8, scopeLine: 19, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !11)
!8 = !DISubroutineType(types: !9)
!9 = !{!10, !10}
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !{!12}
!12 = !DILocalVariable(name: "step", arg: 1, scope: !7, file: !3, line: 19, type: !10)
!13 = !DIDerivedType(tag: DW_TAG_volatile_type, baseType: !10)
!14 = !DIGlobalVariableExpression(var: !15, expr: !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef))
!15 = distinct !DIGlobalVariable(name: "chosen", scope: !2, file: !3, line: 25, type: !16, isLocal: false, isDefinition: true)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64, dwarfAddressSpace: 1)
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
!29 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!30 = !{i32 1, !"amdgpu_printf_kind", !"hostcall"}
!31 = !{i32 7, !"Dwarf Version", i32 5}
!32 = !{i32 2, !"Debug Info Version", i32 3}
!33 = !{i32 1, !"wchar_size", i32 4}
!34 = !{i32 8, !"PIC Level", i32 2}
!35 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!36 = !{!37, !37, i64 0}
!37 = !{!"int", !38, i64 0}
!38 = !{!"omnipotent char", !39, i64 0}
!39 = !{!"Simple C++ TBAA"}
!40 = !DILocation(line: 0, scope: !7)
!41 = !DILocation(line: 21, column: 16, scope: !7)
!42 = !{i32 1, i32 3, i32 4, i32 10}
!43 = !DILocation(line: 21, column: 3, scope: !7)
!44 = distinct !DISubprogram(name: "twice", linkageName: "_Z5twicei", scope: !3, file: !3, line: 24, type: !8, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !45)
!45 = !{!46}
!46 = !DILocalVariable(name: "step", arg: 1, scope: !44, file: !3, line: 24, type: !10)
!47 = !DILocation(line: 0, scope: !44)
!48 = !DILocation(line: 24, column: 45, scope: !44)
!49 = !DILocation(line: 24, column: 43, scope: !44)
!50 = !DILocation(line: 24, column: 34, scope: !44)
!51 = distinct !DISubprogram(name: "gather", linkageName: "_Z6gatherPd", scope: !3, file: !3, line: 27, type: !52, scopeLine: 27, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !55)
!52 = !DISubroutineType(types: !53)
!53 = !{null, !54}
!54 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !21, size: 64, dwarfAddressSpace: 1)
!55 = !{!56}
!56 = !DILocalVariable(name: "out", arg: 1, scope: !51, file: !3, line: 27, type: !54)
!57 = !DILocation(line: 0, scope: !51)
!58 = !DILocation(line: 28, column: 26, scope: !51)
!59 = !{!60, !60, i64 0}
!60 = !{!"double", !38, i64 0}
!61 = !DILocation(line: 28, column: 9, scope: !51)
!62 = !DILocation(line: 28, column: 3, scope: !51)
!63 = !DILocation(line: 28, column: 24, scope: !51)
!64 = !{!65, !60, i64 0}
!65 = !{!"_ZTS4CellIdE", !60, i64 0, !38, i64 8}
!66 = !DILocation(line: 29, column: 3, scope: !51)
!67 = !DILocalVariable(name: "row", arg: 1, scope: !68, file: !3, line: 15, type: !10)
!68 = distinct !DISubprogram(name: "corner", linkageName: "_ZL6corneri", scope: !3, file: !3, line: 15, type: !69, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !71)
!69 = !DISubroutineType(types: !70)
!70 = !{!21, !10}
!71 = !{!67}
!72 = !DILocation(line: 0, scope: !68, inlinedAt: !73)
!73 = distinct !DILocation(line: 30, column: 17, scope: !51)
!74 = !DILocation(line: 16, column: 24, scope: !68, inlinedAt: !73)
!75 = !DILocation(line: 30, column: 17, scope: !51)
!76 = !DILocation(line: 30, column: 3, scope: !51)
!77 = !DILocation(line: 30, column: 15, scope: !51)
!78 = !{!79, !79, i64 0}
!79 = !{!"float", !38, i64 0}
!80 = !DILocation(line: 31, column: 10, scope: !51)
!81 = !DILocation(line: 31, column: 21, scope: !51)
!82 = !{!83, !83, i64 0}
!83 = !{!"any pointer", !38, i64 0}
!84 = !DILocation(line: 31, column: 19, scope: !51)
!85 = !DILocation(line: 31, column: 8, scope: !51)
!86 = !DILocation(line: 32, column: 3, scope: !51)
!87 = !{i64 1006}
!88 = !DILocation(line: 33, column: 1, scope: !51)
