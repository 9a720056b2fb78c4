; ModuleID = 'llvm14/host-O0.bc'
source_filename = "host.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Shape = type { i32 (...)** }

$_ZN5ShapeC2Ev = comdat any

$_ZN5Shape4areaEv = comdat any

$_ZTW5depth = comdat any

$_ZTV5Shape = comdat any

$_ZTS5Shape = comdat any

$_ZTI5Shape = comdat any

@depth = dso_local thread_local global i32 0, align 4
@scale = dso_local global x86_fp80 0xK40008000000000000000, align 16
@_ZZ7measureP5ShapeiE6labels = internal constant [2 x i8*] [i8* blockaddress(@_Z7measureP5Shapei, %14), i8* blockaddress(@_Z7measureP5Shapei, %15)], align 16
@_ZTIi = external constant i8*
@.str = private unnamed_addr constant [3 x i8] c"%d\00", align 1
@_ZTV5Shape = linkonce_odr dso_local unnamed_addr constant { [3 x i8*] } { [3 x i8*] [i8* null, i8* bitcast ({ i8*, i8* }* @_ZTI5Shape to i8*), i8* bitcast (i32 (%struct.Shape*)* @_ZN5Shape4areaEv to i8*)] }, comdat, align 8
@_ZTVN10__cxxabiv117__class_type_infoE = external global i8*
@_ZTS5Shape = linkonce_odr dso_local constant [7 x i8] c"5Shape\00", comdat, align 1
@_ZTI5Shape = linkonce_odr dso_local constant { i8*, i8* } { i8* bitcast (i8** getelementptr inbounds (i8*, i8** @_ZTVN10__cxxabiv117__class_type_infoE, i64 2) to i8*), i8* getelementptr inbounds ([7 x i8], [7 x i8]* @_ZTS5Shape, i32 0, i32 0) }, comdat, align 8

@other_step = dso_local alias void (i8*), void (i8*)* @step

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define dso_local void @step(i8* noundef %0) #0 {
  %2 = alloca i8*, align 8
  store i8* %0, i8** %2, align 8
  %3 = load i32, i32* @depth, align 4
  %4 = add nsw i32 %3, 1
  store i32 %4, i32* @depth, align 4
  ret void
}

; Function Attrs: mustprogress noinline optnone uwtable
define dso_local noundef i32 @_Z7measureP5Shapei(%struct.Shape* noundef %0, i32 noundef %1) #1 personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*) {
  %3 = alloca i32, align 4
  %4 = alloca %struct.Shape*, align 8
  %5 = alloca i32, align 4
  %6 = alloca %struct.Shape, align 8
  %7 = alloca i8*, align 8
  %8 = alloca i32, align 4
  %9 = alloca i32, align 4
  store %struct.Shape* %0, %struct.Shape** %4, align 8
  store i32 %1, i32* %5, align 4
  %10 = load i32, i32* %5, align 4
  %11 = sext i32 %10 to i64
  %12 = getelementptr inbounds [2 x i8*], [2 x i8*]* @_ZZ7measureP5ShapeiE6labels, i64 0, i64 %11
  %13 = load i8*, i8** %12, align 8
  br label %44

14:                                               ; preds = %44
  call void @_Z5spawnPFvPvES_(void (i8*)* noundef @step, i8* noundef bitcast (x86_fp80* @scale to i8*))
  br label %15

15:                                               ; preds = %14, %44
  call void @_ZN5ShapeC2Ev(%struct.Shape* noundef nonnull align 8 dereferenceable(8) %6) #8
  %16 = bitcast %struct.Shape* %6 to i8*
  invoke void @other_step(i8* noundef %16)
          to label %17 unwind label %27

17:                                               ; preds = %15
  %18 = load %struct.Shape*, %struct.Shape** %4, align 8
  %19 = bitcast %struct.Shape* %18 to i32 (%struct.Shape*)***
  %20 = load i32 (%struct.Shape*)**, i32 (%struct.Shape*)*** %19, align 8
  %21 = getelementptr inbounds i32 (%struct.Shape*)*, i32 (%struct.Shape*)** %20, i64 0
  %22 = load i32 (%struct.Shape*)*, i32 (%struct.Shape*)** %21, align 8
  %23 = invoke noundef i32 %22(%struct.Shape* noundef nonnull align 8 dereferenceable(8) %18)
          to label %24 unwind label %27

24:                                               ; preds = %17
  %25 = invoke noundef i32 (i8*, ...) @_Z3logPKcz(i8* noundef getelementptr inbounds ([3 x i8], [3 x i8]* @.str, i64 0, i64 0), i32 noundef %23)
          to label %26 unwind label %27

26:                                               ; preds = %24
  store i32 %25, i32* %3, align 4
  call void @_ZN5ShapeD1Ev(%struct.Shape* noundef nonnull align 8 dereferenceable(8) %6) #8
  br label %42

27:                                               ; preds = %24, %17, %15
  %28 = landingpad { i8*, i32 }
          cleanup
          catch i8* bitcast (i8** @_ZTIi to i8*)
  %29 = extractvalue { i8*, i32 } %28, 0
  store i8* %29, i8** %7, align 8
  %30 = extractvalue { i8*, i32 } %28, 1
  store i32 %30, i32* %8, align 4
  call void @_ZN5ShapeD1Ev(%struct.Shape* noundef nonnull align 8 dereferenceable(8) %6) #8
  br label %31

31:                                               ; preds = %27
  %32 = load i32, i32* %8, align 4
  %33 = call i32 @llvm.eh.typeid.for(i8* bitcast (i8** @_ZTIi to i8*)) #8
  %34 = icmp eq i32 %32, %33
  br i1 %34, label %35, label %46

35:                                               ; preds = %31
  %36 = load i8*, i8** %7, align 8
  %37 = call i8* @__cxa_begin_catch(i8* %36) #8
  %38 = bitcast i8* %37 to i32*
  %39 = load i32, i32* %38, align 4
  store i32 %39, i32* %9, align 4
  %40 = load i32, i32* %9, align 4
  store i32 %40, i32* %3, align 4
  call void @__cxa_end_catch() #8
  br label %42

41:                                               ; No predecessors!
  call void @llvm.trap()
  unreachable

42:                                               ; preds = %35, %26
  %43 = load i32, i32* %3, align 4
  ret i32 %43

44:                                               ; preds = %2
  %45 = phi i8* [ %13, %2 ]
  indirectbr i8* %45, [label %14, label %15]

46:                                               ; preds = %31
  %47 = load i8*, i8** %7, align 8
  %48 = load i32, i32* %8, align 4
  %49 = insertvalue { i8*, i32 } undef, i8* %47, 0
  %50 = insertvalue { i8*, i32 } %49, i32 %48, 1
  resume { i8*, i32 } %50
}

declare !callback !6 void @_Z5spawnPFvPvES_(void (i8*)* noundef, i8* noundef) #2

; Function Attrs: noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5ShapeC2Ev(%struct.Shape* noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #3 comdat align 2 {
  %2 = alloca %struct.Shape*, align 8
  store %struct.Shape* %0, %struct.Shape** %2, align 8
  %3 = load %struct.Shape*, %struct.Shape** %2, align 8
  %4 = bitcast %struct.Shape* %3 to i32 (...)***
  store i32 (...)** bitcast (i8** getelementptr inbounds ({ [3 x i8*] }, { [3 x i8*] }* @_ZTV5Shape, i32 0, inrange i32 0, i32 2) to i32 (...)**), i32 (...)*** %4, align 8
  ret void
}

declare i32 @__gxx_personality_v0(...)

declare noundef i32 @_Z3logPKcz(i8* noundef, ...) #2

; Function Attrs: nounwind
declare void @_ZN5ShapeD1Ev(%struct.Shape* noundef nonnull align 8 dereferenceable(8)) unnamed_addr #4

; Function Attrs: nounwind readnone
declare i32 @llvm.eh.typeid.for(i8*) #5

declare i8* @__cxa_begin_catch(i8*)

declare void @__cxa_end_catch()

; Function Attrs: cold noreturn nounwind
declare void @llvm.trap() #6

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef i32 @_ZN5Shape4areaEv(%struct.Shape* noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #0 comdat align 2 {
  %2 = alloca %struct.Shape*, align 8
  store %struct.Shape* %0, %struct.Shape** %2, align 8
  %3 = load %struct.Shape*, %struct.Shape** %2, align 8
  ret i32 0
}

; Function Attrs: noinline uwtable
define weak_odr hidden noundef i32* @_ZTW5depth() #7 comdat {
  ret i32* @depth
}

attributes #0 = { mustprogress noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress noinline optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind readnone }
attributes #6 = { cold noreturn nounwind }
attributes #7 = { noinline uwtable "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { nounwind }

!llvm.module.flags = !{!0, !1, !2, !3, !4}
!llvm.ident = !{!5}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 1}
!4 = !{i32 7, !"frame-pointer", i32 2}
!5 = !{!"Debian clang version 14.0.6"}
!6 = !{!7}
!7 = !{i64 0, i64 1, i1 false}
