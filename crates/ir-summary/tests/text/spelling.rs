//! However a module is laid out or spelt, it reads the same.

use crate::{body, fixture_text, function, id, names, read, variable};

/// `text` without its comments, and with each run of white space outside strings as `space`.
fn respaced(text: &str, space: &str) -> String {
    let (mut in_string, mut in_comment) = (false, false);
    let mut result = String::new();
    for character in text.chars() {
        in_comment = if in_comment { character != '\n' } else { !in_string && character == ';' };
        in_string ^= !in_comment && character == '"';
        if in_string || !in_comment && !character.is_whitespace() {
            result.push(character);
        } else if !result.ends_with(space) {
            result.push_str(space);
        }
    }
    result
}

#[test]
fn line_breaks_and_comments_mean_nothing() {
    for name in ["instructions.ll", "llvm14/host-O2-g.ll", "llvm23/tiles-O2-g.ll"] {
        let text = fixture_text(name);
        let original = read(&text);
        for space in [" ", "\n", "\r\n\t", " ; } ) \" @none !99999\n", " /* ; { ( \" */ "] {
            assert_eq!(
                original.difference(&read(respaced(&text, space))),
                None,
                "{name} {space:?}"
            );
        }
    }
}

#[test]
fn an_odd_spelling_reads_as_llvm_prints_it_back() {
    let (odd, printed) = (fixture_text("spellings.txt"), fixture_text("spellings.ll"));
    let odd: Vec<_> = odd.lines().filter(|line| !line.starts_with('#')).collect();
    let printed: Vec<_> = printed.split("; ModuleID = '<stdin>'").skip(1).collect();
    assert_eq!(odd.len(), printed.len());
    let mut differences = Vec::new();
    for (odd, printed) in odd.into_iter().zip(printed) {
        let difference =
            match ir_summary::read(odd.replace(r"\n", "\n").replace(r"\z", "\0").into()) {
                Ok(module) => module.difference(&read(printed)),
                Err(error) => Some(error.to_string()),
            };
        differences.extend(difference.map(|difference| format!("{odd}\n{difference}")));
    }
    assert!(differences.is_empty(), "{}", differences.join("\n\n"));
}

#[test]
fn a_byte_order_mark_takes_no_column() {
    let module = read("\u{feff}@a = global i8 0\r\n @b = global i8 0\r\n");
    let places = ["a", "b"].map(|name| module.text_position(id(&module, name), None));
    assert_eq!(places, [Some((1, 1)), Some((2, 2))]);
}

#[test]
fn quotes_and_escapes_spell_one_name() {
    let module = read(
        r#"@0=global i8 0 @"0"=global i8 0 @ab=global i8 0
           @all=global[3 x ptr][ptr@"\61b",ptr@"0",ptr@0]"#,
    );
    let references = &variable(&module, "all").references;
    assert_eq!(references.iter().map(|id| id.index()).collect::<Vec<_>>(), [2, 1, 0]);
    assert_eq!([0, 1].map(|index| module.globals[index].number), [Some(0), None]);
}

#[test]
fn a_keyword_can_be_a_name() {
    let module = read("define void @define() { br label %ret ret: %call = add i8 0, 0 ret void }");
    assert_eq!(*body(&module, "define"), Default::default());
}

#[test]
fn attributes_are_inline_or_grouped() {
    let module = read(
        r#"define void @f() #1 noinline "target-cpu"="gfx900" #0 #2 { ret void }
           attributes #1 = { "amdgpu-lds-size"="4" } attributes #2 = { optnone }"#,
    );
    let function = function(&module, "f");
    assert!(function.no_inline && function.optimize_none && !function.always_inline);
    assert_eq!(function.target_cpu.as_deref(), Some(&b"gfx900"[..]));
    assert_eq!(function.lds_size.as_deref(), Some(&b"4"[..]));
}

#[test]
fn bytes_are_a_string_or_a_list() {
    for initializer in [r#"c"\01\\\ff""#, "[i8 1, i8 92, i8 -1]"] {
        let module = read(format!("@v = constant [3 x i8] {initializer}"));
        assert_eq!(module.byte_array(id(&module, "v")), Some(vec![1, 92, 255]));
    }
}

#[test]
fn a_deep_constant_costs_no_stack() {
    let (open, close) = ("getelementptr (i8, ptr ".repeat(50_000), ", i32 1)".repeat(50_000));
    let module = read(format!("define ptr @f() {{ ret ptr {open}@v{close} }} @v = global i8 0"));
    assert_eq!(names(&module, &body(&module, "f").uses), "v");
}
