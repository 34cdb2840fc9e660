; ModuleID = 'testdata/example/shapes.cpp'
source_filename = "testdata/example/shapes.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.Square = type <{ %struct.Polygon, i32, [4 x i8] }>
%struct.Polygon = type { %struct.Shape }
%struct.Shape = type { ptr }
%struct.Circle = type <{ %struct.Shape, i32, [4 x i8] }>

$_ZN6SquareC2Ev = comdat any

$_ZN6CircleC2Ev = comdat any

$_ZN7PolygonC2Ev = comdat any

$_ZN6SquareD2Ev = comdat any

$_ZN6SquareD0Ev = comdat any

$_ZN5ShapeC2Ev = comdat any

$_ZN7PolygonD2Ev = comdat any

$_ZN7PolygonD0Ev = comdat any

$_ZN5ShapeD2Ev = comdat any

$_ZN5ShapeD0Ev = comdat any

$_ZN6CircleD2Ev = comdat any

$_ZN6CircleD0Ev = comdat any

$_ZTI5Shape = comdat any

$_ZTS5Shape = comdat any

$_ZTI6Circle = comdat any

$_ZTS6Circle = comdat any

$_ZTV6Square = comdat any

$_ZTI6Square = comdat any

$_ZTS6Square = comdat any

$_ZTI7Polygon = comdat any

$_ZTS7Polygon = comdat any

$_ZTV7Polygon = comdat any

$_ZTV5Shape = comdat any

$_ZTV6Circle = comdat any

@_ZTI5Shape = linkonce_odr dso_local constant { ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 2), ptr @_ZTS5Shape }, comdat, align 8
@_ZTVN10__cxxabiv117__class_type_infoE = external global [0 x ptr]
@_ZTS5Shape = linkonce_odr dso_local constant [7 x i8] c"5Shape\00", comdat, align 1
@_ZTI6Circle = linkonce_odr dso_local constant { ptr, ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 2), ptr @_ZTS6Circle, ptr @_ZTI5Shape }, comdat, align 8
@_ZTVN10__cxxabiv120__si_class_type_infoE = external global [0 x ptr]
@_ZTS6Circle = linkonce_odr dso_local constant [8 x i8] c"6Circle\00", comdat, align 1
@_ZTV6Square = linkonce_odr dso_local unnamed_addr constant { [4 x ptr] } { [4 x ptr] [ptr null, ptr @_ZTI6Square, ptr @_ZN6SquareD2Ev, ptr @_ZN6SquareD0Ev] }, comdat, align 8, !dbg !0
@_ZTI6Square = linkonce_odr dso_local constant { ptr, ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 2), ptr @_ZTS6Square, ptr @_ZTI7Polygon }, comdat, align 8
@_ZTS6Square = linkonce_odr dso_local constant [8 x i8] c"6Square\00", comdat, align 1
@_ZTI7Polygon = linkonce_odr dso_local constant { ptr, ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 2), ptr @_ZTS7Polygon, ptr @_ZTI5Shape }, comdat, align 8
@_ZTS7Polygon = linkonce_odr dso_local constant [9 x i8] c"7Polygon\00", comdat, align 1
@_ZTV7Polygon = linkonce_odr dso_local unnamed_addr constant { [4 x ptr] } { [4 x ptr] [ptr null, ptr @_ZTI7Polygon, ptr @_ZN7PolygonD2Ev, ptr @_ZN7PolygonD0Ev] }, comdat, align 8, !dbg !23
@_ZTV5Shape = linkonce_odr dso_local unnamed_addr constant { [4 x ptr] } { [4 x ptr] [ptr null, ptr @_ZTI5Shape, ptr @_ZN5ShapeD2Ev, ptr @_ZN5ShapeD0Ev] }, comdat, align 8, !dbg !30
@_ZTV6Circle = linkonce_odr dso_local unnamed_addr constant { [4 x ptr] } { [4 x ptr] [ptr null, ptr @_ZTI6Circle, ptr @_ZN6CircleD2Ev, ptr @_ZN6CircleD0Ev] }, comdat, align 8, !dbg !33

; Function Attrs: mustprogress noinline optnone uwtable
define dso_local noundef ptr @_Z9makeShapei(i32 noundef %0) #0 !dbg !49 {
  %2 = alloca ptr, align 8
  %3 = alloca i32, align 4
  store i32 %0, ptr %3, align 4
    #dbg_declare(ptr %3, !54, !DIExpression(), !55)
  %4 = load i32, ptr %3, align 4, !dbg !56
  %5 = icmp eq i32 %4, 4, !dbg !58
  br i1 %5, label %6, label %8, !dbg !58

6:                                                ; preds = %1
  %7 = call noalias noundef nonnull ptr @_Znwm(i64 noundef 16) #5, !dbg !59, !heapallocsite !37
  call void @_ZN6SquareC2Ev(ptr noundef nonnull align 8 dereferenceable(12) %7) #6, !dbg !60
  store ptr %7, ptr %2, align 8, !dbg !61
  br label %10, !dbg !61

8:                                                ; preds = %1
  %9 = call noalias noundef nonnull ptr @_Znwm(i64 noundef 16) #5, !dbg !62, !heapallocsite !6
  call void @_ZN6CircleC2Ev(ptr noundef nonnull align 8 dereferenceable(12) %9) #6, !dbg !63
  store ptr %9, ptr %2, align 8, !dbg !64
  br label %10, !dbg !64

10:                                               ; preds = %8, %6
  %11 = load ptr, ptr %2, align 8, !dbg !65
  ret ptr %11, !dbg !65
}

; Function Attrs: nobuiltin allocsize(0)
declare noundef nonnull ptr @_Znwm(i64 noundef) #1

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN6SquareC2Ev(ptr noundef nonnull align 8 dereferenceable(12) %0) unnamed_addr #2 comdat align 2 !dbg !66 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
    #dbg_declare(ptr %2, !71, !DIExpression(), !73)
  %3 = load ptr, ptr %2, align 8
  call void @_ZN7PolygonC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %3) #6, !dbg !74
  store ptr getelementptr inbounds inrange(-16, 16) ({ [4 x ptr] }, ptr @_ZTV6Square, i32 0, i32 0, i32 2), ptr %3, align 8, !dbg !74
  %4 = getelementptr inbounds nuw %struct.Square, ptr %3, i32 0, i32 1, !dbg !75
  store i32 2, ptr %4, align 8, !dbg !75
  ret void, !dbg !74
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN6CircleC2Ev(ptr noundef nonnull align 8 dereferenceable(12) %0) unnamed_addr #2 comdat align 2 !dbg !76 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
    #dbg_declare(ptr %2, !81, !DIExpression(), !82)
  %3 = load ptr, ptr %2, align 8
  call void @_ZN5ShapeC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %3) #6, !dbg !83
  store ptr getelementptr inbounds inrange(-16, 16) ({ [4 x ptr] }, ptr @_ZTV6Circle, i32 0, i32 0, i32 2), ptr %3, align 8, !dbg !83
  %4 = getelementptr inbounds nuw %struct.Circle, ptr %3, i32 0, i32 1, !dbg !84
  store i32 1, ptr %4, align 8, !dbg !84
  ret void, !dbg !83
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define dso_local noundef i32 @_Z8radiusOfP5Shape(ptr noundef %0) #2 !dbg !85 {
  %2 = alloca ptr, align 8
  %3 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
    #dbg_declare(ptr %2, !88, !DIExpression(), !89)
    #dbg_declare(ptr %3, !90, !DIExpression(), !91)
  %4 = load ptr, ptr %2, align 8, !dbg !92
  %5 = icmp eq ptr %4, null, !dbg !93
  br i1 %5, label %8, label %6, !dbg !93

6:                                                ; preds = %1
  %7 = call ptr @__dynamic_cast(ptr %4, ptr @_ZTI5Shape, ptr @_ZTI6Circle, i64 0) #6, !dbg !93
  br label %9, !dbg !93

8:                                                ; preds = %1
  br label %9, !dbg !93

9:                                                ; preds = %8, %6
  %10 = phi ptr [ %7, %6 ], [ null, %8 ], !dbg !93
  store ptr %10, ptr %3, align 8, !dbg !91
  %11 = load ptr, ptr %3, align 8, !dbg !94
  %12 = getelementptr inbounds nuw %struct.Circle, ptr %11, i32 0, i32 1, !dbg !95
  %13 = load i32, ptr %12, align 8, !dbg !95
  ret i32 %13, !dbg !96
}

; Function Attrs: nounwind willreturn memory(read)
declare ptr @__dynamic_cast(ptr, ptr, ptr, i64) #3

; Function Attrs: mustprogress noinline optnone uwtable
define dso_local noundef i32 @_Z7measurei(i32 noundef %0) #0 !dbg !97 {
  %2 = alloca i32, align 4
  %3 = alloca ptr, align 8
  %4 = alloca i32, align 4
  store i32 %0, ptr %2, align 4
    #dbg_declare(ptr %2, !100, !DIExpression(), !101)
    #dbg_declare(ptr %3, !102, !DIExpression(), !103)
  %5 = load i32, ptr %2, align 4, !dbg !104
  %6 = call noundef ptr @_Z9makeShapei(i32 noundef %5), !dbg !105
  store ptr %6, ptr %3, align 8, !dbg !103
    #dbg_declare(ptr %4, !106, !DIExpression(), !107)
  %7 = load ptr, ptr %3, align 8, !dbg !108
  %8 = call noundef i32 @_Z8radiusOfP5Shape(ptr noundef %7), !dbg !109
  store i32 %8, ptr %4, align 4, !dbg !107
  %9 = load ptr, ptr %3, align 8, !dbg !110
  %10 = icmp eq ptr %9, null, !dbg !111
  br i1 %10, label %15, label %11, !dbg !111

11:                                               ; preds = %1
  %12 = load ptr, ptr %9, align 8, !dbg !111
  %13 = getelementptr inbounds ptr, ptr %12, i64 1, !dbg !111
  %14 = load ptr, ptr %13, align 8, !dbg !111
  call void %14(ptr noundef nonnull align 8 dereferenceable(8) %9) #6, !dbg !111
  br label %15, !dbg !111

15:                                               ; preds = %11, %1
  %16 = load i32, ptr %4, align 4, !dbg !112
  ret i32 %16, !dbg !113
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN7PolygonC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #2 comdat align 2 !dbg !114 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
    #dbg_declare(ptr %2, !119, !DIExpression(), !121)
  %3 = load ptr, ptr %2, align 8
  call void @_ZN5ShapeC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %3) #6, !dbg !122
  store ptr getelementptr inbounds inrange(-16, 16) ({ [4 x ptr] }, ptr @_ZTV7Polygon, i32 0, i32 0, i32 2), ptr %3, align 8, !dbg !122
  ret void, !dbg !122
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN6SquareD2Ev(ptr noundef nonnull align 8 dereferenceable(12) %0) unnamed_addr #2 comdat align 2 !dbg !123 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
    #dbg_declare(ptr %2, !125, !DIExpression(), !126)
  %3 = load ptr, ptr %2, align 8
  call void @_ZN7PolygonD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %3) #6, !dbg !127
  ret void, !dbg !129
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN6SquareD0Ev(ptr noundef nonnull align 8 dereferenceable(12) %0) unnamed_addr #2 comdat align 2 !dbg !130 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
    #dbg_declare(ptr %2, !131, !DIExpression(), !132)
  %3 = load ptr, ptr %2, align 8
  call void @_ZN6SquareD2Ev(ptr noundef nonnull align 8 dereferenceable(12) %3) #6, !dbg !133
  call void @_ZdlPvm(ptr noundef %3, i64 noundef 16) #7, !dbg !133
  ret void, !dbg !133
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5ShapeC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #2 comdat align 2 !dbg !134 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
    #dbg_declare(ptr %2, !136, !DIExpression(), !137)
  %3 = load ptr, ptr %2, align 8
  store ptr getelementptr inbounds inrange(-16, 16) ({ [4 x ptr] }, ptr @_ZTV5Shape, i32 0, i32 0, i32 2), ptr %3, align 8, !dbg !138
  ret void, !dbg !138
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN7PolygonD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #2 comdat align 2 !dbg !139 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
    #dbg_declare(ptr %2, !141, !DIExpression(), !142)
  %3 = load ptr, ptr %2, align 8
  call void @_ZN5ShapeD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %3) #6, !dbg !143
  ret void, !dbg !145
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN7PolygonD0Ev(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #2 comdat align 2 !dbg !146 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
    #dbg_declare(ptr %2, !147, !DIExpression(), !148)
  %3 = load ptr, ptr %2, align 8
  call void @_ZN7PolygonD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %3) #6, !dbg !149
  call void @_ZdlPvm(ptr noundef %3, i64 noundef 8) #7, !dbg !149
  ret void, !dbg !149
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5ShapeD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #2 comdat align 2 !dbg !150 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
    #dbg_declare(ptr %2, !151, !DIExpression(), !152)
  %3 = load ptr, ptr %2, align 8
  ret void, !dbg !153
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5ShapeD0Ev(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #2 comdat align 2 !dbg !154 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
    #dbg_declare(ptr %2, !155, !DIExpression(), !156)
  %3 = load ptr, ptr %2, align 8
  call void @_ZN5ShapeD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %3) #6, !dbg !157
  call void @_ZdlPvm(ptr noundef %3, i64 noundef 8) #7, !dbg !157
  ret void, !dbg !157
}

; Function Attrs: nobuiltin nounwind
declare void @_ZdlPvm(ptr noundef, i64 noundef) #4

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN6CircleD2Ev(ptr noundef nonnull align 8 dereferenceable(12) %0) unnamed_addr #2 comdat align 2 !dbg !158 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
    #dbg_declare(ptr %2, !160, !DIExpression(), !161)
  %3 = load ptr, ptr %2, align 8
  call void @_ZN5ShapeD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %3) #6, !dbg !162
  ret void, !dbg !164
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN6CircleD0Ev(ptr noundef nonnull align 8 dereferenceable(12) %0) unnamed_addr #2 comdat align 2 !dbg !165 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
    #dbg_declare(ptr %2, !166, !DIExpression(), !167)
  %3 = load ptr, ptr %2, align 8
  call void @_ZN6CircleD2Ev(ptr noundef nonnull align 8 dereferenceable(12) %3) #6, !dbg !168
  call void @_ZdlPvm(ptr noundef %3, i64 noundef 16) #7, !dbg !168
  ret void, !dbg !168
}

attributes #0 = { mustprogress noinline optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nobuiltin allocsize(0) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind willreturn memory(read) }
attributes #4 = { nobuiltin nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { builtin allocsize(0) }
attributes #6 = { nounwind }
attributes #7 = { builtin nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!41, !42, !43, !44, !45, !46, !47}
!llvm.ident = !{!48}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "_vtable$", linkageName: "_ZTV6Square", scope: !2, file: !3, type: !25, isLocal: false, isDefinition: true, declaration: !36, align: 64)
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !4, globals: !22, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "testdata/example/shapes.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "ead867a68534fc3ea9a67fcd52affa0f")
!4 = !{!5}
!5 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
!6 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Circle", file: !3, line: 8, size: 128, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !7, vtableHolder: !9, identifier: "_ZTS6Circle")
!7 = !{!8, !21}
!8 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !6, baseType: !9, extraData: i32 0)
!9 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Shape", file: !3, line: 1, size: 64, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !10, vtableHolder: !9, identifier: "_ZTS5Shape")
!10 = !{!11, !17}
!11 = !DIDerivedType(tag: DW_TAG_member, name: "_vptr$Shape", scope: !3, file: !3, baseType: !12, size: 64, flags: DIFlagArtificial)
!12 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !13, size: 64)
!13 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "__vtbl_ptr_type", baseType: !14, size: 64)
!14 = !DISubroutineType(types: !15)
!15 = !{!16}
!16 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!17 = !DISubprogram(name: "~Shape", linkageName: "_ZN5ShapeD4Ev", scope: !9, file: !3, line: 2, type: !18, scopeLine: 2, containingType: !9, virtualIndex: 0, flags: DIFlagPrototyped, spFlags: DISPFlagVirtual)
!18 = !DISubroutineType(types: !19)
!19 = !{null, !20}
!20 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!21 = !DIDerivedType(tag: DW_TAG_member, name: "radius", scope: !6, file: !3, line: 9, baseType: !16, size: 32, offset: 64)
!22 = !{!0, !23, !30, !33}
!23 = !DIGlobalVariableExpression(var: !24, expr: !DIExpression())
!24 = distinct !DIGlobalVariable(name: "_vtable$", linkageName: "_ZTV7Polygon", scope: !2, file: !3, type: !25, isLocal: false, isDefinition: true, declaration: !26, align: 64)
!25 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!26 = !DIDerivedType(tag: DW_TAG_variable, name: "_vtable$", scope: !27, file: !3, baseType: !25, flags: DIFlagPrivate | DIFlagArtificial | DIFlagStaticMember)
!27 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Polygon", file: !3, line: 4, size: 64, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !28, vtableHolder: !9, identifier: "_ZTS7Polygon")
!28 = !{!29}
!29 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !27, baseType: !9, extraData: i32 0)
!30 = !DIGlobalVariableExpression(var: !31, expr: !DIExpression())
!31 = distinct !DIGlobalVariable(name: "_vtable$", linkageName: "_ZTV5Shape", scope: !2, file: !3, type: !25, isLocal: false, isDefinition: true, declaration: !32, align: 64)
!32 = !DIDerivedType(tag: DW_TAG_variable, name: "_vtable$", scope: !9, file: !3, baseType: !25, flags: DIFlagPrivate | DIFlagArtificial | DIFlagStaticMember)
!33 = !DIGlobalVariableExpression(var: !34, expr: !DIExpression())
!34 = distinct !DIGlobalVariable(name: "_vtable$", linkageName: "_ZTV6Circle", scope: !2, file: !3, type: !25, isLocal: false, isDefinition: true, declaration: !35, align: 64)
!35 = !DIDerivedType(tag: DW_TAG_variable, name: "_vtable$", scope: !6, file: !3, baseType: !25, flags: DIFlagPrivate | DIFlagArtificial | DIFlagStaticMember)
!36 = !DIDerivedType(tag: DW_TAG_variable, name: "_vtable$", scope: !37, file: !3, baseType: !25, flags: DIFlagPrivate | DIFlagArtificial | DIFlagStaticMember)
!37 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Square", file: !3, line: 5, size: 128, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !38, vtableHolder: !9, identifier: "_ZTS6Square")
!38 = !{!39, !40}
!39 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !37, baseType: !27, extraData: i32 0)
!40 = !DIDerivedType(tag: DW_TAG_member, name: "side", scope: !37, file: !3, line: 6, baseType: !16, size: 32, offset: 64)
!41 = !{i32 7, !"Dwarf Version", i32 5}
!42 = !{i32 2, !"Debug Info Version", i32 3}
!43 = !{i32 1, !"wchar_size", i32 4}
!44 = !{i32 8, !"PIC Level", i32 2}
!45 = !{i32 7, !"PIE Level", i32 2}
!46 = !{i32 7, !"uwtable", i32 2}
!47 = !{i32 7, !"frame-pointer", i32 2}
!48 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!49 = distinct !DISubprogram(name: "makeShape", linkageName: "_Z9makeShapei", scope: !3, file: !3, line: 12, type: !50, scopeLine: 12, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !53)
!50 = !DISubroutineType(types: !51)
!51 = !{!52, !16}
!52 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64)
!53 = !{}
!54 = !DILocalVariable(name: "sides", arg: 1, scope: !49, file: !3, line: 12, type: !16)
!55 = !DILocation(line: 12, column: 22, scope: !49)
!56 = !DILocation(line: 13, column: 7, scope: !57)
!57 = distinct !DILexicalBlock(scope: !49, file: !3, line: 13, column: 7)
!58 = !DILocation(line: 13, column: 13, scope: !57)
!59 = !DILocation(line: 14, column: 12, scope: !57)
!60 = !DILocation(line: 14, column: 16, scope: !57)
!61 = !DILocation(line: 14, column: 5, scope: !57)
!62 = !DILocation(line: 15, column: 10, scope: !49)
!63 = !DILocation(line: 15, column: 14, scope: !49)
!64 = !DILocation(line: 15, column: 3, scope: !49)
!65 = !DILocation(line: 16, column: 1, scope: !49)
!66 = distinct !DISubprogram(name: "Square", linkageName: "_ZN6SquareC2Ev", scope: !37, file: !3, line: 5, type: !67, scopeLine: 5, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, declaration: !70, retainedNodes: !53)
!67 = !DISubroutineType(types: !68)
!68 = !{null, !69}
!69 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !37, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!70 = !DISubprogram(name: "Square", linkageName: "_ZN6SquareC4Ev", scope: !37, type: !67, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: 0)
!71 = !DILocalVariable(name: "this", arg: 1, scope: !66, type: !72, flags: DIFlagArtificial | DIFlagObjectPointer)
!72 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !37, size: 64)
!73 = !DILocation(line: 0, scope: !66)
!74 = !DILocation(line: 5, column: 8, scope: !66)
!75 = !DILocation(line: 6, column: 7, scope: !66)
!76 = distinct !DISubprogram(name: "Circle", linkageName: "_ZN6CircleC2Ev", scope: !6, file: !3, line: 8, type: !77, scopeLine: 8, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, declaration: !80, retainedNodes: !53)
!77 = !DISubroutineType(types: !78)
!78 = !{null, !79}
!79 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!80 = !DISubprogram(name: "Circle", linkageName: "_ZN6CircleC4Ev", scope: !6, type: !77, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: 0)
!81 = !DILocalVariable(name: "this", arg: 1, scope: !76, type: !5, flags: DIFlagArtificial | DIFlagObjectPointer)
!82 = !DILocation(line: 0, scope: !76)
!83 = !DILocation(line: 8, column: 8, scope: !76)
!84 = !DILocation(line: 9, column: 7, scope: !76)
!85 = distinct !DISubprogram(name: "radiusOf", linkageName: "_Z8radiusOfP5Shape", scope: !3, file: !3, line: 18, type: !86, scopeLine: 18, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !53)
!86 = !DISubroutineType(types: !87)
!87 = !{!16, !52}
!88 = !DILocalVariable(name: "shape", arg: 1, scope: !85, file: !3, line: 18, type: !52)
!89 = !DILocation(line: 18, column: 21, scope: !85)
!90 = !DILocalVariable(name: "circle", scope: !85, file: !3, line: 19, type: !5)
!91 = !DILocation(line: 19, column: 11, scope: !85)
!92 = !DILocation(line: 19, column: 43, scope: !85)
!93 = !DILocation(line: 19, column: 20, scope: !85)
!94 = !DILocation(line: 20, column: 10, scope: !85)
!95 = !DILocation(line: 20, column: 18, scope: !85)
!96 = !DILocation(line: 20, column: 3, scope: !85)
!97 = distinct !DISubprogram(name: "measure", linkageName: "_Z7measurei", scope: !3, file: !3, line: 23, type: !98, scopeLine: 23, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !53)
!98 = !DISubroutineType(types: !99)
!99 = !{!16, !16}
!100 = !DILocalVariable(name: "sides", arg: 1, scope: !97, file: !3, line: 23, type: !16)
!101 = !DILocation(line: 23, column: 17, scope: !97)
!102 = !DILocalVariable(name: "shape", scope: !97, file: !3, line: 24, type: !52)
!103 = !DILocation(line: 24, column: 10, scope: !97)
!104 = !DILocation(line: 24, column: 28, scope: !97)
!105 = !DILocation(line: 24, column: 18, scope: !97)
!106 = !DILocalVariable(name: "radius", scope: !97, file: !3, line: 25, type: !16)
!107 = !DILocation(line: 25, column: 7, scope: !97)
!108 = !DILocation(line: 25, column: 25, scope: !97)
!109 = !DILocation(line: 25, column: 16, scope: !97)
!110 = !DILocation(line: 26, column: 10, scope: !97)
!111 = !DILocation(line: 26, column: 3, scope: !97)
!112 = !DILocation(line: 27, column: 10, scope: !97)
!113 = !DILocation(line: 27, column: 3, scope: !97)
!114 = distinct !DISubprogram(name: "Polygon", linkageName: "_ZN7PolygonC2Ev", scope: !27, file: !3, line: 4, type: !115, scopeLine: 4, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, declaration: !118, retainedNodes: !53)
!115 = !DISubroutineType(types: !116)
!116 = !{null, !117}
!117 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !27, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!118 = !DISubprogram(name: "Polygon", linkageName: "_ZN7PolygonC4Ev", scope: !27, type: !115, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: 0)
!119 = !DILocalVariable(name: "this", arg: 1, scope: !114, type: !120, flags: DIFlagArtificial | DIFlagObjectPointer)
!120 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !27, size: 64)
!121 = !DILocation(line: 0, scope: !114)
!122 = !DILocation(line: 4, column: 8, scope: !114)
!123 = distinct !DISubprogram(name: "~Square", linkageName: "_ZN6SquareD2Ev", scope: !37, file: !3, line: 5, type: !67, scopeLine: 5, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, declaration: !124, retainedNodes: !53)
!124 = !DISubprogram(name: "~Square", linkageName: "_ZN6SquareD4Ev", scope: !37, type: !67, containingType: !37, virtualIndex: 0, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagVirtual)
!125 = !DILocalVariable(name: "this", arg: 1, scope: !123, type: !72, flags: DIFlagArtificial | DIFlagObjectPointer)
!126 = !DILocation(line: 0, scope: !123)
!127 = !DILocation(line: 5, column: 8, scope: !128)
!128 = distinct !DILexicalBlock(scope: !123, file: !3, line: 5, column: 8)
!129 = !DILocation(line: 5, column: 8, scope: !123)
!130 = distinct !DISubprogram(name: "~Square", linkageName: "_ZN6SquareD0Ev", scope: !37, file: !3, line: 5, type: !67, scopeLine: 5, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, declaration: !124, retainedNodes: !53)
!131 = !DILocalVariable(name: "this", arg: 1, scope: !130, type: !72, flags: DIFlagArtificial | DIFlagObjectPointer)
!132 = !DILocation(line: 0, scope: !130)
!133 = !DILocation(line: 5, column: 8, scope: !130)
!134 = distinct !DISubprogram(name: "Shape", linkageName: "_ZN5ShapeC2Ev", scope: !9, file: !3, line: 1, type: !18, scopeLine: 1, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, declaration: !135, retainedNodes: !53)
!135 = !DISubprogram(name: "Shape", linkageName: "_ZN5ShapeC4Ev", scope: !9, type: !18, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: 0)
!136 = !DILocalVariable(name: "this", arg: 1, scope: !134, type: !52, flags: DIFlagArtificial | DIFlagObjectPointer)
!137 = !DILocation(line: 0, scope: !134)
!138 = !DILocation(line: 1, column: 8, scope: !134)
!139 = distinct !DISubprogram(name: "~Polygon", linkageName: "_ZN7PolygonD2Ev", scope: !27, file: !3, line: 4, type: !115, scopeLine: 4, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, declaration: !140, retainedNodes: !53)
!140 = !DISubprogram(name: "~Polygon", linkageName: "_ZN7PolygonD4Ev", scope: !27, type: !115, containingType: !27, virtualIndex: 0, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagVirtual)
!141 = !DILocalVariable(name: "this", arg: 1, scope: !139, type: !120, flags: DIFlagArtificial | DIFlagObjectPointer)
!142 = !DILocation(line: 0, scope: !139)
!143 = !DILocation(line: 4, column: 8, scope: !144)
!144 = distinct !DILexicalBlock(scope: !139, file: !3, line: 4, column: 8)
!145 = !DILocation(line: 4, column: 8, scope: !139)
!146 = distinct !DISubprogram(name: "~Polygon", linkageName: "_ZN7PolygonD0Ev", scope: !27, file: !3, line: 4, type: !115, scopeLine: 4, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, declaration: !140, retainedNodes: !53)
!147 = !DILocalVariable(name: "this", arg: 1, scope: !146, type: !120, flags: DIFlagArtificial | DIFlagObjectPointer)
!148 = !DILocation(line: 0, scope: !146)
!149 = !DILocation(line: 4, column: 8, scope: !146)
!150 = distinct !DISubprogram(name: "~Shape", linkageName: "_ZN5ShapeD2Ev", scope: !9, file: !3, line: 2, type: !18, scopeLine: 2, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, declaration: !17, retainedNodes: !53)
!151 = !DILocalVariable(name: "this", arg: 1, scope: !150, type: !52, flags: DIFlagArtificial | DIFlagObjectPointer)
!152 = !DILocation(line: 0, scope: !150)
!153 = !DILocation(line: 2, column: 28, scope: !150)
!154 = distinct !DISubprogram(name: "~Shape", linkageName: "_ZN5ShapeD0Ev", scope: !9, file: !3, line: 2, type: !18, scopeLine: 2, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, declaration: !17, retainedNodes: !53)
!155 = !DILocalVariable(name: "this", arg: 1, scope: !154, type: !52, flags: DIFlagArtificial | DIFlagObjectPointer)
!156 = !DILocation(line: 0, scope: !154)
!157 = !DILocation(line: 2, column: 28, scope: !154)
!158 = distinct !DISubprogram(name: "~Circle", linkageName: "_ZN6CircleD2Ev", scope: !6, file: !3, line: 8, type: !77, scopeLine: 8, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, declaration: !159, retainedNodes: !53)
!159 = !DISubprogram(name: "~Circle", linkageName: "_ZN6CircleD4Ev", scope: !6, type: !77, containingType: !6, virtualIndex: 0, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagVirtual)
!160 = !DILocalVariable(name: "this", arg: 1, scope: !158, type: !5, flags: DIFlagArtificial | DIFlagObjectPointer)
!161 = !DILocation(line: 0, scope: !158)
!162 = !DILocation(line: 8, column: 8, scope: !163)
!163 = distinct !DILexicalBlock(scope: !158, file: !3, line: 8, column: 8)
!164 = !DILocation(line: 8, column: 8, scope: !158)
!165 = distinct !DISubprogram(name: "~Circle", linkageName: "_ZN6CircleD0Ev", scope: !6, file: !3, line: 8, type: !77, scopeLine: 8, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, declaration: !159, retainedNodes: !53)
!166 = !DILocalVariable(name: "this", arg: 1, scope: !165, type: !5, flags: DIFlagArtificial | DIFlagObjectPointer)
!167 = !DILocation(line: 0, scope: !165)
!168 = !DILocation(line: 8, column: 8, scope: !165)
