//! Each cap ends the work that it bounds, and lets through what lies under it.

use ir_summary::{Format, Reference};

use crate::{body, id, names, read};

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| line(n) + "\n").collect()
}

#[test]
fn an_inlining_chain_ends() {
    let frames = |locations: String| {
        let module = read(format!(
            "define void @f() {{\ncall void @f(), !dbg !1\nret void\n}}
             !0 = distinct !DISubprogram(name: \"f\")\n{locations}"
        ));
        module.frames(id(&module, "f"), Reference::Call(id(&module, "f"))).len()
    };
    let inlined =
        |n: usize, at: usize| format!("!{n} = !DILocation(line: 1, scope: !0, inlinedAt: !{at})");
    let chain = |depth: usize| {
        lines(depth - 1, |n| inlined(n + 1, n + 2))
            + &format!("!{depth} = !DILocation(line: 1, scope: !0)")
    };
    assert_eq!(frames(chain(10_000)), 10_000);
    assert_eq!(frames(chain(10_001)), 0);
    assert_eq!(frames(inlined(1, 1)), 0);
}

#[test]
fn a_source_type_ends() {
    let type_name = |types: String| {
        let module = read(format!(
            "@v = global i8 0, !dbg !1000
             !1000 = !DIGlobalVariableExpression(var: !1001, expr: !DIExpression())
             !1001 = distinct !DIGlobalVariable(name: \"v\", type: !0)\n{types}"
        ));
        module.declaration(id(&module, "v")).unwrap().type_name
    };
    let pointer =
        |n, to| format!("!{n} = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !{to})");
    let pointers = |depth| {
        lines(depth, |n| pointer(n, n + 1)) + &format!("!{depth} = !DIBasicType(name: \"int\")")
    };
    assert_eq!(type_name(pointers(63)).unwrap().matches('*').count(), 63);
    assert_eq!(type_name(pointers(64)), None);
    assert_eq!(type_name(pointer(0, 0)), None);
}

#[test]
fn a_long_type_is_shown_in_part() {
    let module = read(format!("@v = external global {{ {}i8 }}", "i8, ".repeat(10_000)));
    let shown = module.ir_type(id(&module, "v")).unwrap();
    assert!(shown.starts_with("{ i8, i8") && (1_000..1_100).contains(&shown.len()), "{shown}");
}

#[test]
fn only_so_long_a_comment_may_open_a_module() {
    let detect = |kibibytes: usize| {
        ir_summary::detect(format!(";{}\n@v = global i8 0", " ".repeat(kibibytes << 10)).as_bytes())
    };
    assert_eq!((detect(255), detect(256)), (Some(Format::Text), None));
}

#[test]
fn a_huge_array_of_zeros_is_not_spelt_out() {
    let length = |count: u64| {
        let module = read(format!("@v = global [{count} x i8] zeroinitializer"));
        module.byte_array(id(&module, "v")).map(|bytes| bytes.len())
    };
    assert_eq!((length(1 << 24), length(1 << 40)), (Some(1 << 24), None));
}

#[test]
fn only_the_start_of_a_huge_callback_list_is_read() {
    let callbacks = |before: String| {
        let module = read(format!(
            "declare !callback !0 void @spawn(ptr, ptr)
             define void @f() {{\ncall void @spawn(ptr null, ptr @f)\nret void\n}}
             !0 = !{{{before}!2}}\n!1 = !{{i64 0, i1 false}}\n!2 = !{{i64 1, i1 false}}"
        ));
        names(&module, &body(&module, "f").callbacks)
    };
    assert_eq!(callbacks("!1, ".repeat(63)), "f");
    assert_eq!(callbacks("!1, ".repeat(64)), "");
    assert_eq!(callbacks(" ".repeat(10_000)), "");
}
