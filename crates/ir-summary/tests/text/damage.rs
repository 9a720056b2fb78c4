//! Broken text gives an error with its place, and never a panic.

use ir_summary::Module;

use crate::{fixture, fixture_text};

fn try_read(source: &[u8]) -> Result<Module, String> {
    ir_summary::read(source.to_vec().into()).map_err(|error| error.to_string())
}

#[test]
fn an_error_says_what_and_where() {
    let in_body =
        |line| format!("define void @f() {{\n{line}\nret void\n}}\ndeclare void @g(i8)\n");
    let cases = [
        (in_body("store i8 0 ptr null"), "expected `,`, found `ptr` at line 2, column 12"),
        (in_body("store 0, ptr null"), "expected a type, found `0` at line 2, column 7"),
        (in_body("store i8 0, ptr @v"), "undefined global `@v` at line 2, column 17"),
        (in_body("call void @h()"), "undefined global `@h` at line 2, column 11"),
        (
            in_body("call void @g(i8 1 i8 2)"),
            "expected `,` or `)`, found `i8` at line 2, column 19",
        ),
        (in_body("%x = alloca %t"), "undefined type `%t` at line 2, column 13"),
        (in_body("%x = alloca { i8"), "expected `}`, found `ret` at line 3, column 1"),
        (in_body("fence acquire, !a !4"), "undefined metadata `!4` at line 2, column 19"),
        (
            in_body("\"oops"),
            "expected an instruction, found a string that never ends at line 2, column 1",
        ),
        (in_body("\x01"), r"expected an instruction, found `\x01` at line 2, column 1"),
    ];
    let whole = [
        ("", "found no LLVM IR at line 1, column 1"),
        ("some words\n", "found no LLVM IR at line 1, column 1"),
        (
            "define void @f() { }",
            "expected a terminator such as `ret`, found `}` at line 1, column 20",
        ),
        (
            "define void @f() { ret void\ndefine",
            "expected an instruction or `}`, found `define` at line 2, column 1",
        ),
        ("@v = global i8\n@w = global i8 0", "expected an initializer at line 1, column 15"),
        ("@v = global i8 0 @v = global i8 0", "second definition of `@v` at line 1, column 18"),
        (
            "@v = global i8 0, align 3",
            "expected a power of two up to 2^32, found `3` at line 1, column 25",
        ),
        ("@v = global i8 0, comdat($c)", "undefined comdat `$c` at line 1, column 26"),
        ("@v = global [1 x i8] [i8 0)", "expected `]`, found `)` at line 1, column 27"),
        ("!0 = !{}\n!0 = !{}", "second definition of `!0` at line 2, column 1"),
        ("!0 = !{\n!1 = !{}", "this `{` is never closed at line 1, column 7"),
        ("target datalayout = \"i8:7\"", "malformed data layout entry `i8:7` at line 1, column 21"),
    ];
    for (text, message) in cases.iter().map(|(text, message)| (&**text, *message)).chain(whole) {
        assert_eq!(try_read(text.as_bytes()).err().as_deref(), Some(message), "{text}");
    }
}

#[test]
fn a_cut_file_is_an_error() {
    for name in ["llvm14/reduce-O0.ll", "llvm22/tiles-O2-g.ll"] {
        let text = fixture_text(name);
        // Before its first function, a part of a module can be a whole module.
        let start = text.find("\ndefine").unwrap() + 2;
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset + 1);
        let cuts = line_ends.chain((0..text.len()).step_by(29));
        for cut in cuts.filter(|cut| (start..text.trim_end().len()).contains(cut)) {
            assert!(try_read(&text.as_bytes()[..cut]).is_err(), "{name} cut at {cut}");
        }
    }
}

#[test]
fn a_missing_attribute_group_is_empty_unless_printed_text_ends_before_it() {
    let text = fixture_text("llvm22/tiles-O0.ll");
    let header = &text[..text.find("\ntarget").unwrap()];
    let function = "define void @f() #0 { ret void }";
    let cause = "the file is cut short: it ends before attribute group `#0` at line 3, column 18";
    assert_eq!(try_read(format!("{header}\n{function}").as_bytes()).err().unwrap(), cause);
    for whole in [
        function.to_owned(),
        format!("; RUN: llc\n{header}\n{function}"),
        format!("{header}\n{function}\n!0 = !{{}}"),
        format!("{header}\n{function}\nattributes #1 = {{ nounwind }}"),
    ] {
        assert!(try_read(whole.as_bytes()).is_ok(), "{whole}");
    }
}

#[test]
fn printed_text_without_metadata_is_not_whole_before_its_last_group() {
    let text = fixture_text("llvm22/tiles-O0.ll");
    let plain: String = text
        .lines()
        .map(|line| line.split(" !").next().unwrap().trim_end_matches(','))
        .collect::<Vec<_>>()
        .join("\n");
    let (start, end) =
        (plain.find("; Function Attrs:").unwrap(), plain.rfind("attributes #").unwrap());
    assert!(try_read(&plain.as_bytes()[..plain.find("\n!").unwrap()]).is_ok());
    for (cut, _) in plain.match_indices('\n').filter(|(cut, _)| (start..end).contains(cut)) {
        assert!(try_read(&plain.as_bytes()[..=cut]).is_err(), "cut at {cut}");
    }
}

#[test]
fn mutations_never_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut survivors = 0;
    for name in ["instructions.ll", "recent.ll", "llvm14/reduce-O2-g.ll"] {
        let original = fixture(name);
        for _ in 0..400 {
            let mut text = original.clone();
            let at = random.usize(..text.len());
            match random.u8(..4) {
                0 => text[at] = random.u8(..),
                1 => text[at] = *random.choice(b"(){}[]<>\"@%!#;,=*9 \n").unwrap(),
                2 => drop(text.drain(at..original.len().min(at + random.usize(..40)))),
                _ => drop(text.splice(
                    at..at,
                    original[random.usize(..original.len())..].iter().take(30).copied(),
                )),
            }
            ir_summary::detect(&text);
            if let Ok(module) = try_read(&text) {
                // This decodes everything that is left until it is asked for.
                assert_eq!(module.difference(&module), None);
                survivors += 1;
            }
        }
    }
    assert!((100..1100).contains(&survivors), "{survivors}");
}
