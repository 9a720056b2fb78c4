; ModuleID = '<stdin>'
@v = addrspace(3) global [16 x i32] poison
; ModuleID = '<stdin>'
@v = addrspace(3) global [2 x [3 x <4 x float>]] poison
; ModuleID = '<stdin>'
@v = addrspace(3) global [16 x i32] poison, align 32
; ModuleID = '<stdin>'
@v = addrspace(3) global [16 x i32] poison
; ModuleID = '<stdin>'
@v = global i32 -1
@w = global i8 0, align 8
@x = global i1 true
; ModuleID = '<stdin>'
@v = global float -1.000000e+00
@w = global double 1.500000e+03
define void @f() {
  ret void
}
; ModuleID = '<stdin>'
module asm "a"
@v = global double 1.000000e+00
; ModuleID = '<stdin>'
source_filename = "a"
@v = global half 0xH3C00, align 2
declare void @f()
; ModuleID = '<stdin>'
@v = global double 1.000000e+00
declare void @f()
; ModuleID = '<stdin>'
@v = global ptr addrspace(3) null
; ModuleID = '<stdin>'
@0 = addrspace(3) global i8 poison
@1 = global ptr addrspacecast (ptr addrspace(3) @0 to ptr)
; ModuleID = '<stdin>'
define i64 @f(i32 %0) {
  %2 = zext i32 %0 to i64
  ret i64 %2
}
; ModuleID = '<stdin>'
define void @f() {
  br label %-1
-1:                                               ; preds = %0
  br label %"1x"
"1x":                                             ; preds = %-1
  ret void
}
; ModuleID = '<stdin>'
define void @f() {
  br label %".a$"
".a$":                                            ; preds = %0
  br label %i32.b
i32.b:                                            ; preds = %".a$"
  br label %"1.5e"
"1.5e":                                           ; preds = %i32.b
  br label %"$c"
"$c":                                             ; preds = %"1.5e"
  ret void
}
; ModuleID = '<stdin>'
define void @f() {
  br label %"a b"
"a b":                                            ; preds = %0
  br label %1
1:                                                ; preds = %"a b"
  ret void
}
; ModuleID = '<stdin>'
declare void @f(i32, ...)
define void @g() {
  call void (i32, ...) @f(i32 1)
  ret void
}
; ModuleID = '<stdin>'
define amdgpu_kernel void @f() {
  ret void
}
define amdgpu_kernel void @g() {
  ret void
}
; ModuleID = '<stdin>'
define amdgpu_kernel void @f() {
  ret void
}
; ModuleID = '<stdin>'
define amdgpu_kernel void @f() {
  ret void
}
; ModuleID = '<stdin>'
@v = addrspace(3) global i8 poison, !absolute_symbol !0
!0 = !{i64 8, i64 9}
; ModuleID = '<stdin>'
@v = addrspace(3) global i8 poison, !absolute_symbol !0
!0 = !{i64 8, i64 9}
; ModuleID = '<stdin>'
@v = addrspace(3) global i8 poison, !absolute_symbol !0
!0 = !{i64 8, i64 9}
; ModuleID = '<stdin>'
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 500}
; ModuleID = '<stdin>'
@v = global i8 0
; ModuleID = '<stdin>'
@v = global i8 0
; ModuleID = '<stdin>'
define void @f() {
  call void @f()
  ret void
}
; ModuleID = '<stdin>'
define void @f() {
  ret void
}
; ModuleID = '<stdin>'
@v = global i8 0
; ModuleID = '<stdin>'
; Function Attrs: noinline optnone
define void @f() #0 {
  ret void
}
attributes #0 = { noinline optnone }
; ModuleID = '<stdin>'
; Function Attrs: alignstack(4)
define void @f() #0 align 8 {
  ret void
}
attributes #0 = { alignstack=4 "target-cpu"="gfx90a" }
; ModuleID = '<stdin>'
; Function Attrs: nounwind
define void @f() #0 align 8 {
  ret void
}
attributes #0 = { nounwind "target-cpu"="gfx90a" }
; ModuleID = '<stdin>'
define void @f() align 8 {
  ret void
}
; ModuleID = '<stdin>'
define void @f() {
  call void @f() #0
  ret void
}
attributes #0 = { nounwind memory(argmem: read) "a" "b"="c" }
; ModuleID = '<stdin>'
define void @f(ptr align 4 %p, ptr align 4 %q) {
  call void @f(ptr align 4 null, ptr align 4 null)
  ret void
}
; ModuleID = '<stdin>'
define void @f() {
  %a = alloca i8, i32 2, align 4, addrspace(5), !a !0
  ret void
}
!0 = !{}
; ModuleID = '<stdin>'
define void @f() {
  %a = alloca i8, align 1
  ret void
}
; ModuleID = '<stdin>'
target datalayout = "G1"
@v = addrspace(1) global i8 0
; ModuleID = '<stdin>'
target datalayout = "e-p3(local):32:32-A5-G1"
@v = addrspace(3) global i8 poison
; ModuleID = '<stdin>'
target datalayout = "e-p3:32:32"
@v = global ptr addrspace(3) null
; ModuleID = '<stdin>'
define i32 @f({ i32 } %s) {
  %a = extractvalue { i32 } %s, 0
  ret i32 %a
}
; ModuleID = '<stdin>'
define void @f() {
  %a = phi i32 
  ret void
}
; ModuleID = '<stdin>'
@v = global [2 x i32] zeroinitializer
; ModuleID = '<stdin>'
%0 = type { %1 }
%1 = type <{ i8, i32 }>
@v = global %0 zeroinitializer
; ModuleID = '<stdin>'
declare void @g(i32)
define void @f() {
  call void @g(i32 0)
  ret void
}
; ModuleID = '<stdin>'
@0 = global i8 0
@1 = global ptr @0
@2 = global ptr @1
; ModuleID = '<stdin>'
define void @0() {
  call void @0()
  ret void
}
; ModuleID = '<stdin>'
$v = comdat any
@v = global i8 0, section "s", comdat, align 1
; ModuleID = '<stdin>'
@v = global i8 0
@a = alias i8, getelementptr (i8, ptr @v, i32 1)
; ModuleID = '<stdin>'
@v = global i8 0
@a = alias i8, ptr @v, partition "p"
; ModuleID = '<stdin>'
@v = addrspace(1) global i8 0
@a = alias i8, addrspacecast (ptr addrspace(1) @v to ptr)
; ModuleID = '<stdin>'
@v = global i8 0
@a = alias i8, ptr @v
; ModuleID = '<stdin>'
declare void @g(i8)
define void @f() {
  call void @g()
  ret void
}
; ModuleID = '<stdin>'
define void @f() {
  call void @llvm.donothing()
  call void @llvm.donothing()
  ret void
}
; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare void @llvm.donothing() #0
attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
; ModuleID = '<stdin>'
define void @f() {
  call void asm "", ""()
  call void asm sideeffect "}", ""()
  ret void
}
; ModuleID = '<stdin>'
module asm "a"
module asm "b"
; ModuleID = '<stdin>'
declare void @f() section "s"
declare void @g() align 4 gc "x"
declare !a !0 void @h()
!0 = !{}
; ModuleID = '<stdin>'
define void @f() unnamed_addr prefix i32 1 prologue i8 2 {
  ret void
}
; ModuleID = '<stdin>'
define void @f() prefix { i8 } { i8 1 } {
  ret void
}
; ModuleID = '<stdin>'
define <2 x i32> @f() {
  ret <2 x i32> splat (i32 1)
}
; ModuleID = '<stdin>'
define void @f(ptr %p) {
  store atomic volatile i32 0, ptr %p syncscope("a") release, align 4
  fence acquire
  ret void
}
; ModuleID = '<stdin>'
@v = global i8 0
^0 = module: (path: "<stdin>", hash: (0, 0, 0, 0, 0))
^1 = gv: (name: "v") ; guid = 15373995671890245278
^2 = flags: 8
^3 = blockcount: 0
; ModuleID = '<stdin>'
@v = global i8 0, code_model "small", no_sanitize_address #0
@w = thread_local(localexec) global i8 0
attributes #0 = { "k"="v" }
; ModuleID = '<stdin>'
@v = global [1 x i8] c"a"
@w = global [0 x i32] poison
@x = global {} zeroinitializer
; ModuleID = '<stdin>'
@v = external addrspace(3) global [0 x i8]
@w = extern_weak global i8
declare void @f()
; ModuleID = '<stdin>'
@v = global x86_fp80 0xK00000000000000000000
@w = global fp128 0xL00000000000000000000000000000000
@x = global bfloat 0xR3F80
; ModuleID = '<stdin>'
@v = global [2 x i8] undef
@w = global [2 x i16] [i16 undef, i16 poison]
@x = global [2 x i16] [i16 undef, i16 1]
; ModuleID = '<stdin>'
@v = global { [1 x ptr addrspace(3)], i8 } poison
; ModuleID = '<stdin>'
@v = global <2 x i32> poison
@w = global <2 x i32> splat (i32 1)
@x = global { ptr, i8 } { ptr @v, i8 undef }
