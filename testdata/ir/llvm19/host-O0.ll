; ModuleID = 'llvm19/host-O0.bc'
source_filename = "host.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Shape = type { ptr }

$_ZN5ShapeC2Ev = comdat any

$_ZN5Shape4areaEv = comdat any

$_ZTW5depth = comdat any

$_ZTV5Shape = comdat any

$_ZTS5Shape = comdat any

$_ZTI5Shape = comdat any

@depth = dso_local thread_local global i32 0, align 4
@scale = dso_local global x86_fp80 0xK40008000000000000000, align 16
@_ZZ7measureP5ShapeiE6labels = internal constant [2 x ptr] [ptr blockaddress(@_Z7measureP5Shapei, %14), ptr blockaddress(@_Z7measureP5Shapei, %15)], align 16
@_ZTIi = external constant ptr
@.str = private unnamed_addr constant [3 x i8] c"%d\00", align 1
@_ZTV5Shape = linkonce_odr dso_local unnamed_addr constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr @_ZTI5Shape, ptr @_ZN5Shape4areaEv] }, comdat, align 8
@_ZTVN10__cxxabiv117__class_type_infoE = external global [0 x ptr]
@_ZTS5Shape = linkonce_odr dso_local constant [7 x i8] c"5Shape\00", comdat, align 1
@_ZTI5Shape = linkonce_odr dso_local constant { ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 2), ptr @_ZTS5Shape }, comdat, align 8

@other_step = dso_local alias void (ptr), ptr @step

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define dso_local void @step(ptr noundef %0) #0 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @depth)
  %4 = load i32, ptr %3, align 4
  %5 = add nsw i32 %4, 1
  store i32 %5, ptr %3, align 4
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #1

; Function Attrs: mustprogress noinline optnone uwtable
define dso_local noundef i32 @_Z7measureP5Shapei(ptr noundef %0, i32 noundef %1) #2 personality ptr @__gxx_personality_v0 {
  %3 = alloca i32, align 4
  %4 = alloca ptr, align 8
  %5 = alloca i32, align 4
  %6 = alloca %struct.Shape, align 8
  %7 = alloca ptr, align 8
  %8 = alloca i32, align 4
  %9 = alloca i32, align 4
  store ptr %0, ptr %4, align 8
  store i32 %1, ptr %5, align 4
  %10 = load i32, ptr %5, align 4
  %11 = sext i32 %10 to i64
  %12 = getelementptr inbounds [2 x ptr], ptr @_ZZ7measureP5ShapeiE6labels, i64 0, i64 %11
  %13 = load ptr, ptr %12, align 8
  br label %41

14:                                               ; preds = %41
  call void @_Z5spawnPFvPvES_(ptr noundef @step, ptr noundef @scale)
  br label %15

15:                                               ; preds = %14, %41
  call void @_ZN5ShapeC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %6) #8
  invoke void @other_step(ptr noundef %6)
          to label %16 unwind label %25

16:                                               ; preds = %15
  %17 = load ptr, ptr %4, align 8
  %18 = load ptr, ptr %17, align 8
  %19 = getelementptr inbounds ptr, ptr %18, i64 0
  %20 = load ptr, ptr %19, align 8
  %21 = invoke noundef i32 %20(ptr noundef nonnull align 8 dereferenceable(8) %17)
          to label %22 unwind label %25

22:                                               ; preds = %16
  %23 = invoke noundef i32 (ptr, ...) @_Z3logPKcz(ptr noundef @.str, i32 noundef %21)
          to label %24 unwind label %25

24:                                               ; preds = %22
  store i32 %23, ptr %3, align 4
  call void @_ZN5ShapeD1Ev(ptr noundef nonnull align 8 dereferenceable(8) %6) #8
  br label %39

25:                                               ; preds = %22, %16, %15
  %26 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIi
  %27 = extractvalue { ptr, i32 } %26, 0
  store ptr %27, ptr %7, align 8
  %28 = extractvalue { ptr, i32 } %26, 1
  store i32 %28, ptr %8, align 4
  call void @_ZN5ShapeD1Ev(ptr noundef nonnull align 8 dereferenceable(8) %6) #8
  br label %29

29:                                               ; preds = %25
  %30 = load i32, ptr %8, align 4
  %31 = call i32 @llvm.eh.typeid.for.p0(ptr @_ZTIi) #8
  %32 = icmp eq i32 %30, %31
  br i1 %32, label %33, label %43

33:                                               ; preds = %29
  %34 = load ptr, ptr %7, align 8
  %35 = call ptr @__cxa_begin_catch(ptr %34) #8
  %36 = load i32, ptr %35, align 4
  store i32 %36, ptr %9, align 4
  %37 = load i32, ptr %9, align 4
  store i32 %37, ptr %3, align 4
  call void @__cxa_end_catch() #8
  br label %39

38:                                               ; No predecessors!
  call void @llvm.trap()
  unreachable

39:                                               ; preds = %33, %24
  %40 = load i32, ptr %3, align 4
  ret i32 %40

41:                                               ; preds = %2
  %42 = phi ptr [ %13, %2 ]
  indirectbr ptr %42, [label %14, label %15]

43:                                               ; preds = %29
  %44 = load ptr, ptr %7, align 8
  %45 = load i32, ptr %8, align 4
  %46 = insertvalue { ptr, i32 } poison, ptr %44, 0
  %47 = insertvalue { ptr, i32 } %46, i32 %45, 1
  resume { ptr, i32 } %47
}

declare !callback !6 void @_Z5spawnPFvPvES_(ptr noundef, ptr noundef) #3

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5ShapeC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  store ptr getelementptr inbounds inrange(-16, 8) ({ [3 x ptr] }, ptr @_ZTV5Shape, i32 0, i32 0, i32 2), ptr %3, align 8
  ret void
}

declare i32 @__gxx_personality_v0(...)

declare noundef i32 @_Z3logPKcz(ptr noundef, ...) #3

; Function Attrs: nounwind
declare void @_ZN5ShapeD1Ev(ptr noundef nonnull align 8 dereferenceable(8)) unnamed_addr #4

; Function Attrs: nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #5

declare ptr @__cxa_begin_catch(ptr)

declare void @__cxa_end_catch()

; Function Attrs: cold noreturn nounwind memory(inaccessiblemem: write)
declare void @llvm.trap() #6

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef i32 @_ZN5Shape4areaEv(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  ret i32 0
}

; Function Attrs: noinline uwtable
define weak_odr hidden noundef ptr @_ZTW5depth() #7 comdat {
  %1 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @depth)
  ret ptr %1
}

attributes #0 = { mustprogress noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress noinline optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind memory(none) }
attributes #6 = { cold noreturn nounwind memory(inaccessiblemem: write) }
attributes #7 = { noinline uwtable "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { nounwind }

!llvm.module.flags = !{!0, !1, !2, !3, !4}
!llvm.ident = !{!5}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{i32 7, !"frame-pointer", i32 2}
!5 = !{!"Debian clang version 19.1.7 (3~deb12u1)"}
!6 = !{!7}
!7 = !{i64 0, i64 1, i1 false}
