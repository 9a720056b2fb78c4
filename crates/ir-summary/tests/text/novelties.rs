//! Syntax from a later LLVM is read where that is safe, and is a gap where it is not.

use ir_summary::Position;

use crate::{body, id, names, read, read_with_gaps};

#[test]
fn an_unknown_part_of_an_instruction_is_a_gap_in_its_function() {
    for (instruction, cause, column) in [
        ("%x = frob i32 1, { ptr } { ptr @v }", "unknown instruction `frob`", 6),
        ("frob ptr @v\n  to label %x", "unknown instruction `frob`", 1),
        ("%x = load fp8, ptr @v", "unknown type `fp8`", 11),
        ("store ptr frob (ptr @v), ptr null", "unknown value `frob`", 11),
        ("call void %p(ptr frob (ptr @v))", "unknown value `frob`", 18),
        ("store i8 0, ptr @v, frob 4", "unknown attachment `frob`", 21),
    ] {
        let module = read_with_gaps(format!(
            "@v = global i8 0 define void @f() {{ call void @f()\n{instruction}\ncall void @g() ret void }}
             define void @g() {{ ret void }}"
        ));
        let [gap] = &module.gaps[..] else { panic!("{instruction}: {:?}", module.gaps) };
        assert_eq!((gap.function, &*gap.cause), (Some(id(&module, "f")), cause));
        assert_eq!(gap.position, Position::Text { line: 2, column });
        let body = body(&module, "f");
        assert_eq!([&body.calls, &body.uses].map(|list| names(&module, list)), ["f g", "v"]);
    }
}

#[test]
fn an_unknown_entity_is_a_gap_in_the_module() {
    for entity in ["frob @x {\ndeclare void @hidden()\n}", "@x = frob i32 0", "target frob = \"a\""]
    {
        let module = read_with_gaps(format!("declare void @f()\n{entity}\n@p = global ptr @x"));
        let [gap] = &module.gaps[..] else { panic!("{entity}: {:?}", module.gaps) };
        assert!(gap.function.is_none() && gap.cause.ends_with("`frob`"), "{gap:?}");
        assert_eq!(module.globals.len(), 2);
    }
}

#[test]
fn new_flags_and_attributes_cannot_hide_a_use() {
    let module = read(
        r#"target triple = "amdgpu9.42-amd-amdhsa"
           @v = global i8 0, frob
           declare frob(1) void @g(ptr frob(a, b)) frob
           define void @f() frob {
             %x = add frob i8 1, 2
             call frob void @g(ptr frob(a) @v) #0
             ret void
           }
           attributes #0 = { frob(a: b) }
           !0 = !DIFrob(frob: 1)"#,
    );
    let body = body(&module, "f");
    assert_eq!([&body.calls, &body.uses].map(|list| names(&module, list)), ["g", "v"]);
}
