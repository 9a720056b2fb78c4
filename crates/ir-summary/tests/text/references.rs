//! What counts as a call and as a use.

use ir_summary::{CallingConvention, Reference, UnknownCall};

use crate::{body, fixture, function, id, names, read, variable};

#[test]
fn every_operand_is_a_use() {
    let module = read(fixture("instructions.ll"));
    for (function, uses) in [
        ("arithmetic", "0 lds own dynamic leaf casts memory"),
        ("casts", "placed lds.tail lds.flat"),
        ("branches", "lds own"),
        ("calls", "lds another.name arithmetic casts branches exceptions funclets"),
        ("exceptions", "personality casts calls"),
        ("funclets", "lds personality casts"),
    ] {
        assert_eq!(names(&module, &body(&module, function).uses), uses, "{function}");
    }
    assert_eq!(body(&module, "memory").allocas, 2);
    assert_eq!(names(&module, &variable(&module, "table").references), "leaf arithmetic lds");
    assert_eq!(variable(&module, "labels").references, []);
}

#[test]
fn only_a_function_of_the_called_type_is_called() {
    let module = read(fixture("instructions.ll"));
    let body = body(&module, "calls");
    assert_eq!(
        names(&module, &body.calls),
        "leaf print spawn llvm.trap llvm.amdgcn.workitem.id.x llvm.type.test calls"
    );
    assert_eq!(names(&module, &body.callbacks), "exceptions");
    let alias = UnknownCall::Alias(id(&module, "another.name"));
    let mismatch = UnknownCall::MismatchedType(id(&module, "arithmetic"));
    assert_eq!(
        body.unknown_calls,
        [UnknownCall::Pointer, UnknownCall::InlineAssembly, alias, mismatch]
    );
}

#[test]
fn a_cast_between_typed_pointers_hides_no_callee() {
    let module = read(
        "declare void @f(i32*) declare void @g(i32)
         define void (i32)* @k() {
           call void bitcast (void (i32*)* @f to void (i8*)*)(i8* null)
           call void bitcast (void (i32)* @g to void ()*)()
           ret void (i32)* null
         }",
    );
    let body = body(&module, "k");
    assert_eq!([&body.calls, &body.uses].map(|list| names(&module, list)), ["f", "g"]);
    assert_eq!(body.unknown_calls, [UnknownCall::MismatchedType(id(&module, "g"))]);
}

#[test]
fn debug_records_and_use_lists_are_not_uses() {
    let module = read(
        r#"@v = external global i8
           define void @f() {
             #dbg_value(ptr @v, !{!")"}, !DIExpression(), !0) ret void
             uselistorder ptr @v, { 1, 0 }
           }
           uselistorder ptr @v, { 1, 0 }
           uselistorder_bb @f, %block, { 1, 0 }
           !0 = !{ptr @v}
           ^0 = module: (path: "a)", hash: (0, 0, 0, 0, 0))
           ^1 = blockcount: 3"#,
    );
    assert_eq!(body(&module, "f").uses, []);
}

#[test]
fn an_intrinsic_needs_no_declaration() {
    let module = read(
        "define void @f() {
           call void @llvm.amdgcn.s.barrier()
           %a = call i32 @llvm.umax(i32 1, i32 2)
           %b = call i64 @llvm.umax(i64 1, i64 2)
           ret void
         }",
    );
    assert_eq!(names(&module, &body(&module, "f").calls), "llvm.amdgcn.s.barrier llvm.umax");
    assert_eq!(body(&module, "f").unknown_calls, []);
    assert!(function(&module, "llvm.umax").no_callback);
}

/// As `opt` 22 prints these declarations back.
#[test]
fn llvm_decides_which_intrinsics_call_back() {
    for (declaration, no_callback) in [
        ("void @llvm.amdgcn.s.sleep(i32)", true),
        ("void @llvm.amdgcn.s.sleep.var(i32)", false),
        ("void @llvm.trap() nocallback", false),
        ("i32 @llvm.coro.size.i32() nocallback", false),
        ("void @llvm.memset.p0.i32(ptr, i8, i32, i1)", true),
        ("void @llvm.memset.element.unordered.atomic.p0.i32(ptr, i8, i32, i32)", false),
        ("void @llvm.amdgcn.s.sleep.frob(i32)", false),
        ("void @llvm.frob()", false),
        ("void @llvm.frob() nocallback", true),
    ] {
        let module = read(format!("declare {declaration}"));
        assert_eq!(
            module.globals[0].as_function().unwrap().no_callback,
            no_callback,
            "{declaration}"
        );
    }
}

#[test]
fn conventions_go_by_name_or_number() {
    use CallingConvention::{Kernel, Other, Shader};
    for (written, convention) in [
        ("spir_kernel", Kernel),
        ("cc 91", Kernel),
        ("cc91", Kernel),
        ("amdgpu_ps", Shader),
        ("cc 10", Other),
    ] {
        let module = read(format!("declare {written} void @f()"));
        assert_eq!(function(&module, "f").convention, convention, "{written}");
    }
}

#[test]
fn places_come_from_the_text_and_from_inline_nodes() {
    let module = read(
        r#"@v = external global i8
define void @f() !dbg !7 {
  store i8 0, ptr @v, !dbg !DILocation(line: 0, scope: !7)
  store i8 0, ptr @v, !dbg !DILocation(line: 3, column: 4, scope: !2, inlinedAt: !DILocation(line: 9, scope: !7))
  ret void
}
!7 = distinct !DISubprogram(name: "f", file: !DIFile(filename: "a\5Cb.c", directory: "/"), flags: DIFlagA | DIFlagB)
!2 = distinct !DISubprogram(name: "g", linkageName: "_Z1gv", file: !DIFile(filename: "g.h", directory: ""))"#,
    );
    let (f, store) = (id(&module, "f"), Reference::Use(id(&module, "v")));
    assert_eq!(module.text_position(f, None), Some((2, 13)));
    assert_eq!(module.text_position(f, Some(store)), Some((3, 19)));
    assert_eq!(module.text_position(f, Some(Reference::Call(f))), None);
    let frames = module.frames(f, store).into_iter().map(|frame| {
        let place = frame.place.unwrap();
        format!("{} {}:{}:{}", frame.function, place.file, place.line, place.column)
    });
    assert_eq!(Vec::from_iter(frames), [r"f a\b.c:9:0", "_Z1gv g.h:3:4"]);
}
