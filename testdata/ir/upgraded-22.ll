; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "m:e-G1-ni:7:8:9-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32"
target triple = "amdgcn-amd-amdhsa"

define void @calls() {
  %1 = call i32 @llvm.fshr.i32(i32 0, i32 0, i32 0)
  %2 = atomicrmw uinc_wrap ptr addrspace(3) null, i32 0 syncscope("agent") seq_cst, align 4
  %3 = atomicrmw udec_wrap ptr addrspace(1) null, i64 0 syncscope("agent") seq_cst, align 8, !amdgpu.no.fine.grained.memory !0
  %4 = atomicrmw usub_cond ptr addrspace(3) null, i32 0 syncscope("agent") seq_cst, align 4
  %5 = atomicrmw usub_cond ptr addrspace(1) null, i32 0 syncscope("agent") seq_cst, align 4, !amdgpu.no.fine.grained.memory !0
  %6 = atomicrmw usub_sat ptr addrspace(1) null, i32 0 syncscope("agent") seq_cst, align 4, !amdgpu.no.fine.grained.memory !0
  %7 = atomicrmw fadd ptr addrspace(3) null, float 0.000000e+00 syncscope("agent") seq_cst, align 4
  %8 = atomicrmw fmin ptr addrspace(3) null, float 0.000000e+00 syncscope("agent") seq_cst, align 4
  %9 = atomicrmw fmax ptr addrspace(3) null, float 0.000000e+00 syncscope("agent") seq_cst, align 4
  %10 = atomicrmw fadd ptr addrspace(3) null, <2 x bfloat> zeroinitializer syncscope("agent") seq_cst, align 4
  %11 = bitcast <2 x bfloat> %10 to <2 x i16>
  %12 = atomicrmw fadd ptr addrspace(1) null, double 0.000000e+00 syncscope("agent") seq_cst, align 8, !amdgpu.no.fine.grained.memory !0
  %13 = atomicrmw fmin ptr addrspace(1) null, double 0.000000e+00 syncscope("agent") seq_cst, align 8, !amdgpu.no.fine.grained.memory !0
  %14 = atomicrmw fmax ptr addrspace(1) null, double 0.000000e+00 syncscope("agent") seq_cst, align 8, !amdgpu.no.fine.grained.memory !0
  %15 = atomicrmw fadd ptr null, double 0.000000e+00 syncscope("agent") seq_cst, align 8, !noalias.addrspace !1, !amdgpu.no.fine.grained.memory !0
  %16 = atomicrmw fmin ptr null, double 0.000000e+00 syncscope("agent") seq_cst, align 8, !noalias.addrspace !1, !amdgpu.no.fine.grained.memory !0
  %17 = atomicrmw fmax ptr null, double 0.000000e+00 syncscope("agent") seq_cst, align 8, !noalias.addrspace !1, !amdgpu.no.fine.grained.memory !0
  %18 = atomicrmw fadd ptr addrspace(1) null, <2 x bfloat> zeroinitializer syncscope("agent") seq_cst, align 4, !amdgpu.no.fine.grained.memory !0
  %19 = bitcast <2 x bfloat> %18 to <2 x i16>
  %20 = call float @llvm.ldexp.f32.i32(float 0.000000e+00, i32 0)
  %21 = call i32 @llvm.ctlz.i32(i32 0, i1 false)
  %22 = call i32 @llvm.get.rounding()
  %23 = call ptr @llvm.launder.invariant.group.p0(ptr null)
  %24 = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> zeroinitializer)
  %25 = call float @llvm.vector.reduce.fadd.v4f32(float 0.000000e+00, <4 x float> zeroinitializer)
  %26 = call <4 x i32> @llvm.vector.partial.reduce.add.v4i32.v8i32(<4 x i32> zeroinitializer, <8 x i32> zeroinitializer)
  %27 = call <4 x i32> @llvm.vector.reverse.v4i32(<4 x i32> zeroinitializer)
  %28 = call <4 x i32> @llvm.vector.splice.left.v4i32(<4 x i32> zeroinitializer, <4 x i32> zeroinitializer, i32 0)
  %29 = call <2 x i32> @llvm.vector.splice.left.v2i32(<2 x i32> zeroinitializer, <2 x i32> zeroinitializer, i32 0)
  %30 = call <4 x i32> @llvm.stepvector.v4i32()
  call void @llvm.memcpy.p0.p0.i64(ptr null, ptr null, i64 0, i1 false)
  %31 = call i64 @llvm.objectsize.i64.p0(ptr null, i1 false, i1 false, i1 false)
  %32 = call ptr @llvm.stacksave.p0()
  ret void
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.fshr.i32(i32, i32, i32) #0

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.ldexp.f32.i32(float, i32) #0

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.ctlz.i32(i32, i1 immarg) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare i32 @llvm.get.rounding() #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(inaccessiblemem: readwrite)
declare ptr @llvm.launder.invariant.group.p0(ptr) #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>) #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.vector.reduce.fadd.v4f32(float, <4 x float>) #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x i32> @llvm.vector.partial.reduce.add.v4i32.v8i32(<4 x i32>, <8 x i32>) #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x i32> @llvm.vector.reverse.v4i32(<4 x i32>) #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x i32> @llvm.vector.splice.left.v4i32(<4 x i32>, <4 x i32>, i32 immarg) #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <2 x i32> @llvm.vector.splice.left.v2i32(<2 x i32>, <2 x i32>, i32 immarg) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare <4 x i32> @llvm.stepvector.v4i32() #4

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #5

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.objectsize.i64.p0(ptr, i1 immarg, i1 immarg, i1 immarg) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare ptr @llvm.stacksave.p0() #6

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(inaccessiblemem: readwrite) }
attributes #4 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #5 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #6 = { nocallback nofree nosync nounwind willreturn }

!0 = !{}
!1 = !{i32 5, i32 6}
