//! Which files are taken for text IR.

use ir_summary::{Format, detect};

#[test]
fn any_entity_can_open_a_module() {
    for text in [
        "; ModuleID = 'a.c'\n",
        "\u{feff}; RUN: opt\r\n\r\ntarget triple = \"amdgcn\"",
        "source_filename = \"a.c\"",
        "module asm \"nop\"",
        "%t = type { i8 }",
        "$c = comdat any",
        "@v = internal addrspace(3) global [4 x i8] oops",
        "/* a */ define amdgpu_kernel void @k(oops",
        "declare i32 @f()",
        "attributes #0 = { nounwind }",
        "!0 = !{}",
    ] {
        assert_eq!(detect(text.as_bytes()), Some(Format::Text), "{text}");
    }
}

#[test]
fn other_languages_are_left_alone() {
    for text in [
        "",
        "; only a comment\n",
        "/* C */\n#include <stdio.h>\nint main() {}",
        "#define N 4",
        "module {\n  llvm.func @f()\n}",
        "module attributes {gpu.container_module} {}",
        "%0 = arith.constant 1 : i32",
        "!t = !llvm.struct<(i32)>",
        "; assembly\n\t.amdgcn_target \"amdgcn-amd-amdhsa--gfx90a\"",
        "%define N 4",
        "# Title\n\n```\ndefine void @f() {\n```",
        "define the term, then declare it",
        "target audience: everyone",
        "declare -a names=(a b)",
        "define RULE\n\t@echo (a)\nendef",
        "@echo off",
        "@names = global names;",
        "$x = 1;",
        "{\"target\": 1}",
        "\x7fELF\x02\x01",
    ] {
        assert_eq!(detect(text.as_bytes()), None, "{text}");
    }
}
