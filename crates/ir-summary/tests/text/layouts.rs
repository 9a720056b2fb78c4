//! Sizes, alignments and the syntax of types.

use ir_summary::TypeLayout;

use crate::{fixture_text, function, id, read, variable};

#[test]
fn layouts_are_those_of_opt() {
    let recorded = fixture_text("layouts.txt");
    assert!(recorded.lines().count() > 50);
    for line in recorded.lines() {
        let [layout, ty, expected] = line.split('|').collect::<Vec<_>>()[..] else { panic!() };
        let module = read(format!(
            r#"target datalayout = "{layout}" target triple = "amdgcn-amd-amdhsa"
               @v = external global {ty}"#
        ));
        let variable = variable(&module, "v");
        let TypeLayout { size, abi_align, preferred_align, .. } = variable.layout.unwrap();
        assert_eq!(format!("{size} {abi_align} {preferred_align}"), expected, "{line}");
        assert_eq!(variable.is_named_barrier, ty.contains("barrier"));
        assert_eq!(module.ir_type(id(&module, "v")).unwrap(), ty);
    }
}

fn size(definitions: &str, ty: &str) -> Option<u64> {
    let module = read(format!("@v = external global {ty}\n{definitions}"));
    assert!(module.ir_type(id(&module, "v")).unwrap().len() < 2000);
    variable(&module, "v").layout.map(|layout| layout.size)
}

#[test]
fn some_types_have_no_size() {
    assert_eq!(size("%t = type opaque", "[2 x %t]"), None);
    assert_eq!(size("%t = type { i8, %u } %u = type { %t }", "%t"), None);
    assert_eq!(size("", "<vscale x 2 x i32>"), None);
    assert_eq!(size("%t = type { i8, %t* }", "%t"), Some(16));
}

#[test]
fn a_huge_size_saturates() {
    assert_eq!(size("", "{ i8, [4611686018427387904 x i64], i32 }"), Some(u64::MAX));
}

#[test]
fn depth_costs_no_stack() {
    let depth = 50_000;
    assert_eq!(
        size("", &format!("{}i32{}", "[1 x { ".repeat(depth), " }]".repeat(depth))),
        Some(4)
    );
    let chain: String = (0..depth).map(|n| format!("%t{n} = type {{ %t{} }}\n", n + 1)).collect();
    assert_eq!(size(&format!("{chain}%t{depth} = type {{ i16 }}"), "%t0"), Some(2));
}

#[test]
fn shared_members_are_measured_once() {
    let doubling = (1..=60).map(|n| format!("%t{n} = type {{ %t{0}, %t{0} }}\n", n - 1));
    let module =
        read(format!("%t0 = type i8\n{}@v = external global %t60", String::from_iter(doubling)));
    assert_eq!(variable(&module, "v").layout.unwrap().size, 1 << 60);
}

#[test]
fn signatures_compare_structure_across_modules() {
    let signature = |text: &str| function(&read(text), "f").signature;
    let original = signature("%a = type { i32 } declare void @f(%a, i8 addrspace(1)*)");
    assert_eq!(original, signature("declare void @f(%b, ptr addrspace(1)) %b = type { i32 }"));
    for other in ["{ i32 }, ptr", "{ i64 }, ptr addrspace(1)", "{ i32 }, ptr addrspace(1), ..."] {
        assert_ne!(original, signature(&format!("declare void @f({other})")), "{other}");
    }
}
