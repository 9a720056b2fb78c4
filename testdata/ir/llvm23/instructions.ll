; ModuleID = 'llvm23/instructions.bc'
source_filename = "instructions \22ll\22"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

module asm
    ".set one, 1"
    ".set two, 2"

%pair = type { i8, %"inner type" }
%"inner type" = type <{ i16, [3 x i64] }>
%hidden = type opaque

$group = comdat any

$own = comdat any

@0 = private addrspace(3) global i24 undef
@lds = internal addrspace(3) global %pair poison, align 16
@"odd \22name\22\0A\FF" = weak_odr hidden addrspace(3) global <3 x float> undef, comdat($group)
@own = linkonce protected addrspace(3) constant { i8, i128 } zeroinitializer, comdat
@placed = addrspace(3) global [2 x ptr addrspace(3)] undef, !absolute_symbol !0
@dynamic = external addrspace(3) global [0 x i32]
@elsewhere = extern_weak addrspace(1) global %hidden
@text = private unnamed_addr addrspace(4) constant [4 x i8] c"a\\\00\22", section "strings"
@zeros = common addrspace(1) global [3 x i8] zeroinitializer
@table = addrspace(1) externally_initialized global { ptr, [2 x ptr], i32 } { ptr @leaf, [2 x ptr] [ptr @arithmetic, ptr @leaf], i32 ptrtoint (ptr addrspace(3) @lds to i32) }
@labels = addrspace(1) global ptr blockaddress(@branches, %second)
@llvm.compiler.used = appending global [1 x ptr] [ptr @memory], section "llvm.metadata"

@lds.tail = alias i16, getelementptr (i8, ptr addrspace(3) @lds, i32 1)
@lds.flat = internal alias i8, addrspacecast (ptr addrspace(3) @lds to ptr)
@another.name = weak alias void (), ptr @funclets

; Function Attrs: nocallback
declare void @leaf() #0

declare i32 @personality(...)

; Function Attrs: nounwind alignstack(8)
declare i32 @print(ptr, ...) #1

declare !callback !4 void @spawn(i32, ptr, ptr)

; Function Attrs: cold noreturn nounwind memory(inaccessiblemem: write)
declare void @llvm.trap() #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i1 @llvm.type.test(ptr, metadata) #3

; Function Attrs: alwaysinline
define available_externally float @arithmetic(i32 %a, float %f, <2 x i32> %v) #4 {
  %1 = add nuw nsw i32 %a, ptrtoint (ptr addrspace(3) @lds to i32)
  %2 = sub i32 %1, -1
  %3 = mul i32 %2, %2
  %4 = udiv exact i32 %3, 3
  %5 = sdiv i32 %4, 3
  %6 = urem i32 %5, 3
  %7 = srem i32 %6, 3
  %8 = shl i32 %7, 3
  %9 = lshr i32 %8, 3
  %10 = ashr i32 %9, 3
  %11 = and i32 %10, 3
  %12 = or i32 %11, 3
  %13 = xor i32 %12, 31
  %14 = fneg fast float %f
  %15 = fadd nnan ninf float %14, 1.000000e+00
  %16 = fsub float %15, +inf
  %17 = fmul float %16, -2.500000e-01
  %18 = fdiv float %17, %f
  %19 = frem float %18, %f
  %20 = icmp eq ptr addrspace(3) @0, null
  %21 = fcmp true float %19, %f
  %22 = select i1 %20, ptr addrspace(3) @dynamic, ptr addrspace(3) undef
  %23 = freeze ptr addrspace(3) @own
  %24 = extractelement <2 x i32> %v, i32 0
  %25 = insertelement <2 x ptr> <ptr @leaf, ptr null>, ptr @memory, i32 1
  %26 = shufflevector <2 x i32> %v, <2 x i32> poison, <2 x i32> zeroinitializer
  %27 = insertvalue { i8, [1 x ptr] } undef, ptr @casts, 1, 0
  %28 = extractvalue { i8, [1 x ptr] } %27, 1, 0
  ret float %19
}

; Function Attrs: noinline optnone sanitize_address
define internal ptr @casts(i32 %a, float %f) #5 {
  %1 = trunc i32 %a to i8
  %2 = zext i8 %1 to i64
  %3 = sext i8 %1 to i64
  %4 = fptrunc float %f to half
  %5 = fpext float %f to double
  %6 = fptoui float %f to i32
  %7 = fptosi float %f to i32
  %8 = uitofp i32 %a to bfloat
  %9 = sitofp i32 %a to fp128
  %10 = ptrtoint ptr addrspace(3) @placed to i32
  %11 = inttoptr i32 %a to ptr addrspace(3)
  %12 = bitcast float %f to <2 x i16>
  %13 = addrspacecast ptr addrspace(3) @lds.tail to ptr
  ret ptr @lds.flat
}

define amdgpu_kernel void @memory(ptr addrspace(3) noundef align 4 %slots, ptr %list) #6 {
  %one = alloca %pair, align 8, addrspace(5)
  %many = alloca i8, i32 4, align 1, addrspace(5)
  %"a value" = load atomic volatile i32, ptr addrspace(3) @lds syncscope("workgroup") acquire, align 4
  store i8 1, ptr addrspace(3) @"odd \22name\22\0A\FF", align 1, !nontemporal !6
  fence syncscope("agent") seq_cst
  %pair = cmpxchg weak ptr addrspace(3) @dynamic, i32 0, i32 1 acq_rel monotonic, align 4
  %old = atomicrmw volatile add ptr addrspace(3) @0, i32 1 release, align 4
  %field = getelementptr inbounds %pair, ptr addrspace(3) @placed, i32 0, i32 1, i32 1, i32 %old
  %next = va_arg ptr %list, i32
  ret void
}

define amdgpu_cs void @branches(i1 %c, i32 %n, ptr %target) {
  br i1 %c, label %first, label %"the end"

first:                                            ; preds = %jump, %first, %0
  switch i32 %n, label %second [
    i32 0, label %"the end"
    i32 1, label %first
  ]

second:                                           ; preds = %second, %first
  %p = phi ptr addrspace(3) [ @lds, %first ], [ @own, %second ]
  store ptr blockaddress(@branches, %second), ptr %target, align 8
  indirectbr ptr %target, [label %second, label %jump]

jump:                                             ; preds = %second
  callbr void asm "", "!i"()
          to label %"the end" [label %first]

"the end":                                        ; preds = %jump, %first, %0
  unreachable
}

define void @calls(ptr %pointer, ...) prefix ptr @casts {
  tail call void @leaf() #7 [ "deopt"(ptr addrspace(3) @lds), "other"() ]
  %1 = notail call i32 (ptr, ...) @print(ptr nonnull dereferenceable(4) @branches, double 1.000000e+00)
  call void @arithmetic()
  call fastcc void %pointer(ptr byval(%pair) null)
  call void @another.name()
  call void asm sideeffect "s_nop 0 ; }", ""()
  call void @spawn(i32 0, ptr @exceptions, ptr @funclets)
  %2 = call i32 @llvm.amdgcn.workitem.id.x(), !range !0
  %3 = call i1 @llvm.type.test(ptr null, metadata ptr addrspace(3) @dynamic)
  call void @llvm.trap()
  musttail call void (ptr, ...) @calls(ptr null, ...)
  ret void
}

define void @exceptions() personality ptr @personality {
  invoke void @leaf()
          to label %done unwind label %pad

pad:                                              ; preds = %0
  %caught = landingpad { ptr, i32 }
          cleanup
          catch ptr @casts
          filter [1 x ptr] [ptr @calls]
  resume { ptr, i32 } %caught

done:                                             ; preds = %0
  ret void
}

define void @funclets() personality ptr @personality {
  invoke void @leaf()
          to label %next unwind label %dispatch

dispatch:                                         ; preds = %0
  %switch = catchswitch within none [label %handler] unwind to caller

handler:                                          ; preds = %dispatch
  %catch = catchpad within %switch [ptr @casts, i32 0]
  catchret from %catch to label %next

next:                                             ; preds = %handler, %0
  invoke void @leaf()
          to label %done unwind label %tidy

tidy:                                             ; preds = %next
  %cleanup = cleanuppad within none [ptr addrspace(3) @lds]
  cleanupret from %cleanup unwind to caller

done:                                             ; preds = %next
  ret void
}

attributes #0 = { nocallback }
attributes #1 = { nounwind alignstack=8 }
attributes #2 = { cold noreturn nounwind memory(inaccessiblemem: write) }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { alwaysinline }
attributes #5 = { noinline optnone sanitize_address "target-features" }
attributes #6 = { "amdgpu-flat-work-group-size"="1,64" "amdgpu-lds-size"="8,8" "target-cpu"="gfx90a" }
attributes #7 = { nounwind "key"="value" }

!llvm.module.flags = !{!1, !2}
!llvm.ident = !{!3}

!0 = !{i32 32, i32 33}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 500}
!2 = !{i32 4, !"nosanitize_address", i32 1}
!3 = !{!"instructions for clang version 16.0.0"}
!4 = !{!5}
!5 = !{i64 1, i64 2, i1 false}
!6 = !{i32 1}
