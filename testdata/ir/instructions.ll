; Every instruction, with @lds or another global in each place that can hold one.
source_filename = "instructions \22ll\22"
target datalayout = "e-p:64:64-p3:32:32-p5:32:32-i64:64-v96:128-A5-G1"
target triple = "amdgcn-amd-amdhsa"
module asm ".set one, 1"
module asm ".set two, 2"

$group = comdat any
$own = comdat any

%pair = type { i8, %"inner type" }
%"inner type" = type <{ i16, [3 x i64] }>
%hidden = type opaque

@0 = private addrspace(3) global i24 undef
@lds = internal addrspace(3) global %pair poison, align 16
@"odd \22name\22\0A\FF" = weak_odr hidden addrspace(3) global <3 x float> undef, comdat($group)
@own = linkonce protected addrspace(3) constant { i8, i128 } zeroinitializer, comdat
@placed = addrspace(3) global [2 x ptr addrspace(3)] undef, !absolute_symbol !0
@dynamic = external addrspace(3) global [0 x i32]
@elsewhere = extern_weak addrspace(1) global %hidden
@text = private unnamed_addr addrspace(4) constant [4 x i8] c"a\\\00\22", section "strings"
@zeros = common addrspace(1) global [3 x i8] zeroinitializer
@table = addrspace(1) externally_initialized global { ptr, [2 x ptr], i32 }
  { ptr @leaf, [2 x ptr] [ptr @arithmetic, ptr @leaf], i32 ptrtoint (ptr addrspace(3) @lds to i32) }
@labels = addrspace(1) global ptr blockaddress(@branches, %second)
@llvm.compiler.used = appending global [1 x ptr] [ptr @memory], section "llvm.metadata"
@lds.tail = alias i16, getelementptr (i8, ptr addrspace(3) @lds, i32 1)
@lds.flat = internal alias i8, addrspacecast (ptr addrspace(3) @lds to ptr)
@another.name = weak alias void (), ptr @funclets

declare void @leaf() nocallback
declare i32 @personality(...)
declare i32 @print(ptr, ...) #0
declare !callback !1 void @spawn(i32, ptr, ptr)
declare void @llvm.trap()
declare i32 @llvm.amdgcn.workitem.id.x()
declare i1 @llvm.type.test(ptr, metadata)

define available_externally float @arithmetic(i32 %a, float %f, <2 x i32> %v) alwaysinline {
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
  %13 = xor i32 %12, u0x1F
  %14 = fneg fast float %f
  %15 = fadd nnan ninf float %14, 1.0e+00
  %16 = fsub float %15, 0x7FF0000000000000
  %17 = fmul float %16, -2.5e-01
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

define internal ptr @casts(i32 %a, float %f) #1 {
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

define amdgpu_kernel void @memory(ptr addrspace(3) noundef align 4 %slots, ptr %list) #2 {
  %one = alloca %pair, align 8, addrspace(5)
  %many = alloca i8, i32 4, addrspace(5)
  %"a value" = load atomic volatile i32, ptr addrspace(3) @lds syncscope("workgroup") acquire, align 4
  store i8 1, ptr addrspace(3) @"odd \22name\22\0A\FF", align 1, !nontemporal !{i32 1}
  fence syncscope("agent") seq_cst
  %pair = cmpxchg weak ptr addrspace(3) @dynamic, i32 0, i32 1 acq_rel monotonic, align 4
  %old = atomicrmw volatile add ptr addrspace(3) @0, i32 1 release
  %field = getelementptr inbounds %pair, ptr addrspace(3) @placed, i32 0, i32 1, i32 1, i32 %old
  %next = va_arg ptr %list, i32
  ret void
}

define amdgpu_cs void @branches(i1 %c, i32 %n, ptr %target) {
  br i1 %c, label %first, label %"the end"
first:
  switch i32 %n, label %second [ i32 0, label %"the end"
                                 i32 1, label %first ]
second:
  %p = phi ptr addrspace(3) [ @lds, %first ], [ @own, %second ]
  store ptr blockaddress(@branches, %second), ptr %target
  indirectbr ptr %target, [label %second, label %jump]
jump:
  callbr void asm "", "!i"() to label %"the end" [label %first]
"the end":
  unreachable
}

define void @calls(ptr %pointer, ...) prefix ptr @casts {
  tail call void @leaf() nounwind "key"="value" [ "deopt"(ptr addrspace(3) @lds), "other"() ]
  %1 = notail call i32 (ptr, ...) @print(ptr nonnull dereferenceable(4) @branches, double 1.0)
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
  invoke void @leaf() to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr @casts filter [1 x ptr] [ptr @calls]
  resume { ptr, i32 } %caught
done:
  ret void
}

define void @funclets() personality ptr @personality {
  invoke void @leaf() to label %next unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [ptr @casts, i32 0]
  catchret from %catch to label %next
next:
  invoke void @leaf() to label %done unwind label %tidy
tidy:
  %cleanup = cleanuppad within none [ptr addrspace(3) @lds]
  cleanupret from %cleanup unwind to caller
done:
  ret void
}

attributes #0 = { nounwind alignstack=8 }
attributes #1 = { noinline optnone sanitize_address "target-features" }
attributes #2 = { "target-cpu"="gfx90a" "amdgpu-lds-size"="8,8" "amdgpu-flat-work-group-size"="1,64" }

!llvm.module.flags = !{!2, !3}
!llvm.ident = !{!4}
!0 = !{i32 32, i32 33}
!1 = !{!{i64 1, i64 2, i1 false}}
!2 = !{i32 1, !"amdhsa_code_object_version", i32 500}
!3 = !{i32 4, !"nosanitize_address", i32 1}
!4 = !{!"instructions for clang version 16.0.0"}
