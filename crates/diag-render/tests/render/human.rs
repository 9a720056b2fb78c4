//! The format for people.

use diag_render::{Diagnostic, Flow, Human, Location, Terminal, Tone};
use insta::assert_snapshot;

use crate::{error, human_with, sample, written};

pub(crate) fn sample_source(path: &str) -> Option<Vec<u8>> {
    let text = match path {
        "main.hip" => {
            "\n__global__ void equalize(float *p) { p[TID] = block_scan(block_hist(p[TID])); }\n"
                .into()
        }
        _ => "\n".repeat(11) + "  __shared__ float partial[10241];",
    };
    Some(text.into_bytes())
}

fn show(terminal: Terminal, lookup: fn(&str) -> Option<Vec<u8>>) -> String {
    written(|out| Human::new(terminal, lookup).write(out, &sample()))
}

/// The quoted line of `source` and the underline below it, without their gutter.
fn underlined(source: &[u8], location: Location) -> [String; 2] {
    let text = human_with(source, Terminal::default(), &error("m").at(location, ""));
    let row = |edge| text.lines().find_map(|line| line.split_once(edge)).expect(&text).1.to_owned();
    [row("│ "), row("· ")]
}

fn at(line: u32, column: u32) -> Location {
    Location::new("k.c", line, column)
}

#[test]
fn every_part() {
    assert_snapshot!(show(Terminal::default(), sample_source));
}

#[test]
fn narrow_ascii() {
    let text = show(Terminal::default().width(64).unicode(false), sample_source);
    assert!(text.is_ascii() && text.lines().all(|line| line.len() <= 64), "{text}");
    assert_snapshot!(text);
}

#[test]
fn without_sources() {
    assert_snapshot!(show(Terminal::default().width(80), |_| None));
}

#[test]
fn with_some_sources() {
    let text = show(Terminal::default(), |path| sample_source(path).filter(|_| path == "main.hip"));
    assert!(text.contains("╰────\n   at scan.hip:12: `partial` takes 40,964 bytes\n\n"), "{text}");
    let text = show(Terminal::default(), |path| sample_source(path).filter(|_| path != "main.hip"));
    assert!(text.find("at main.hip:2:17: ").unwrap() < text.find("╭─[scan.hip:12:").unwrap());
}

#[test]
fn colour_changes_no_text() {
    let plain = Terminal::default().width(70);
    let coloured = show(plain.color(true), sample_source);
    assert!(coloured.contains("\x1b[1mpartial\x1b[0m"));
    let codes = regex::Regex::new("\x1b\\[[0-9;]*m").unwrap();
    assert_eq!(codes.replace_all(&coloured, ""), show(plain, sample_source));
}

#[test]
fn a_column_underlines_its_token() {
    assert_eq!(underlined(b"x = ns::f(1);", at(1, 5)), ["x = ns::f(1);", "    ─────"]);
    assert_eq!(underlined(b"x = *p;", at(1, 4)), ["x = *p;", "    ─"]);
}

#[test]
fn without_a_column_the_word_or_the_line_is_underlined() {
    let source = b"  int bins_n, bins;  ";
    assert_eq!(underlined(source, at(1, 0).word("bins"))[1], "            ────");
    assert_eq!(underlined(source, at(1, 0).word("bins<int>"))[1], "            ────");
    assert_eq!(underlined(source, at(1, 0).word("gone"))[1], "─".repeat(17));
}

#[test]
fn encodings_keep_the_underline_in_place() {
    // As in clang, columns count bytes, those of a byte order mark included.
    assert_eq!(underlined(b"\xef\xbb\xbfint a;\r\n", at(1, 8)), ["int a;", "    ─"]);
    assert_eq!(underlined(b"x\r\ny\r\tint\ta;\r\n", at(3, 6)), ["int a;", "    ─"]);
    assert_eq!(underlined("/*共有*/ a;".as_bytes(), at(1, 12)), ["/*共有*/ a;", "         ─"]);
    assert_eq!(underlined(b"/*\xe9\x1b*/ a;", at(1, 8)), [r"/*\xe9\x1b*/ a;", "             ─"]);
}

#[test]
fn a_changed_file_still_names_the_place() {
    assert_eq!(underlined(b"int a;", at(1, 900)), ["int a;", "──────"]);
    for line in [2, 3, u32::MAX] {
        let text =
            human_with(b"int a;\n", Terminal::default(), &error("m").at(at(line, 1), "here"));
        assert_eq!(text, format!("error[code]: m\n   at k.c:{line}:1: here\n\n"));
    }
}

#[test]
fn a_long_line_is_shown_around_each_place() {
    let source = format!("first {0}needle{0}", " x;".repeat(30_000));
    let diagnostic = error("m").at(at(1, 90_007), "far").snippet(at(1, 1), "near");
    let text = human_with(source.as_bytes(), Terminal::default().width(50), &diagnostic);
    assert!(text.lines().all(|line| line.chars().count() <= 50), "{text}");
    assert_snapshot!(text);
}

#[test]
fn frames_of_several_files_fit_80_columns() {
    let source = "void k() {\n\tint\ta; /*共有*/ int 共有;\n\tint b;\n\n\tint c;\n}";
    let diagnostic = error("m")
        .at(
            at(3, 6),
            "the primary place, with a label that is too long to fit on the rest of its line",
        )
        .snippet(Location::new("other.c", 4, 0), "a blank line")
        .snippet(Location::new("other.c", 2, 0).word("a"), "another file")
        .snippet(at(5, 0).word("c"), "apart")
        .snippet(at(2, 24), "wide")
        .snippet(at(2, 6), "one")
        .snippet(at(2, 6), "two on one span");
    let show = |unicode| {
        human_with(source.as_bytes(), Terminal::default().width(80).unicode(unicode), &diagnostic)
    };
    let text = show(true) + &show(false);
    assert!(text.lines().all(|line| unicode_width::UnicodeWidthStr::width(line) <= 80), "{text}");
    assert_snapshot!(text);
}

#[test]
fn every_one_of_many_places_is_drawn() {
    let diagnostic = (1..=100).fold(error("m"), |d, n| d.snippet(at(n, 1), format!("<{n}>")));
    let text = human_with("x;\n".repeat(100).as_bytes(), Terminal::default(), &diagnostic);
    assert!((1..=100).all(|n| text.matches(&format!("<{n}>")).count() == 1), "{text}");
}

#[test]
fn a_file_is_asked_for_once() {
    let mut asked = Vec::new();
    let mut human = Human::new(Terminal::default(), |path| {
        asked.push(path.to_owned());
        sample_source(path).filter(|_| path == "main.hip")
    });
    (0..3).for_each(|_| human.write(&mut Vec::new(), &sample()).unwrap());
    drop(human);
    assert_eq!(asked, ["main.hip", "scan.hip"]);
}

#[test]
fn names_and_paths_are_wrapped_only_if_no_line_holds_them() {
    let (name, path) = ("`f(unsigned int, unsigned long)`", "My Build Folder/a b.o");
    let diagnostic: Diagnostic =
        error(&format!("some words {name} then {path} end")).inputs([path]);
    for width in 24..90 {
        let text = human_with(b"", Terminal::default().width(width), &diagnostic);
        assert!(text.lines().all(|line| line.len() <= width), "{text}");
        assert!(text.contains(name) == (width >= name.len() + 3) && text.contains(path), "{text}");
    }
}

#[test]
fn a_long_flow_keeps_its_ends() {
    let flow = (0..100_000).fold(Flow::new(""), |flow, n| flow.step(n.to_string(), None));
    let text = human_with(b"", Terminal::default(), &error("m").flow(flow.clone()));
    assert!(text.contains("path: 0 → 1 → 2 → 3 → 4 → 5 → (99,988 more) → 99994 → "), "{text}");
    assert_eq!(
        human_with(b"", Terminal::default(), &error("m").flow(flow.quiet())),
        "error[code]: m\n\n"
    );
}

#[test]
fn a_line_of_the_callers_keeps_its_indent() {
    let terminal = Terminal::default().width(24);
    let line = |text| written(|out| terminal.write_line(out, Tone::Plain, text));
    assert_eq!(line("  one two three four five six"), "  one two three four\n  five six\n");
    assert_eq!(line(""), "\n");
}
