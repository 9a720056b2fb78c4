//! Names stay text, whatever they hold.

use diag_render::{
    Column, Diagnostic, Flow, Location, Row, Severity, Table, Terminal, Tone, escape, write_json,
    write_sarif, write_short,
};
use fastrand::Rng;
use regex::Regex;

use crate::handlers::through_each_handler;
use crate::{human_with, tool, written};

const FORBIDDEN: [&str; 10] =
    ["\x1b", "\r", "\t", "\0", "\x7f", "\u{9b}", "\u{85}", "\u{2028}", "\u{202e}", "\u{2066}"];
const AWKWARD: [&str; 26] = [
    "\nforged",
    "::error::",
    "##[error]",
    "#",
    "[",
    ":",
    "x.c:7:8: error: ",
    ":7",
    "7",
    " warning: ",
    "\"",
    " ",
    "  ",
    "\u{a0}",
    "`",
    "<",
    ">",
    "(",
    ")",
    ", ",
    "共",
    "\u{301}",
    "→",
    "…",
    "word",
    "é",
];

fn text(rng: &mut Rng) -> String {
    let pieces = [FORBIDDEN.as_slice(), &AWKWARD, &AWKWARD].concat();
    (0..rng.usize(..14)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
}

fn location(rng: &mut Rng) -> Location {
    let file = if rng.bool() { "k.c".into() } else { text(rng) };
    Location::new(file, rng.u32(..3), rng.u32(..60)).word(text(rng))
}

fn diagnostic(rng: &mut Rng) -> Diagnostic {
    let mut table = Table::new([Column::left(text(rng)).flexible(), Column::right(text(rng))]);
    table.push(Row::new([text(rng), text(rng)]));
    let diagnostic = Diagnostic::new("code", Severity::Warning, text(rng))
        .at(location(rng), text(rng))
        .table(table)
        .flow(Flow::new(text(rng)).step(text(rng), None).step(text(rng), location(rng)))
        .note(text(rng))
        .toolchain_message(text(rng))
        .inputs([text(rng)]);
    (0..4).fold(diagnostic, |diagnostic, _| diagnostic.snippet(location(rng), text(rng)))
}

fn assert_inert(output: &str) {
    assert!(!FORBIDDEN.iter().any(|c| output.contains(c)) && !output.contains("##["), "{output:?}");
    for line in output.lines().map(str::trim_start) {
        assert!(!line.starts_with("::"), "{output}");
    }
    // A word that is wider than the terminal may be broken just after an escaped line end.
    assert!(!output.replace("\\n\n", "").contains("\nforged"), "{output}");
}

#[test]
fn human_output_is_inert() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..1_500 {
        let mut source = (text(rng) + &text(rng).repeat(rng.usize(..6))).into_bytes();
        source.insert(rng.usize(..=source.len()), rng.u8(..));
        let terminal = Terminal::default().width(rng.usize(..90)).unicode(rng.bool());
        assert_inert(&human_with(&source, terminal, &diagnostic(rng)));
        assert_inert(&written(|out| terminal.write_line(out, Tone::Plain, &text(rng))));
    }
}

#[test]
fn output_of_miettes_handlers_is_inert() {
    let rng = &mut Rng::with_seed(5);
    for _ in 0..300 {
        let (diagnostic, source) = (diagnostic(rng).help(text(rng)), text(rng) + &text(rng));
        let quoted = diagnostic.with_sources(|_| Some(source.clone().into_bytes()));
        for outputs in [through_each_handler(&diagnostic), through_each_handler(&quoted)] {
            outputs.iter().for_each(|output| assert_inert(output));
            outputs[2].parse::<serde_json::Value>().unwrap();
        }
    }
}

#[test]
fn a_file_name_and_its_line_number_do_not_forge_a_finding() {
    let diagnostic = crate::error("m").at(Location::new("x.c:7:8: error", 1, 1), "");
    let text = human_with(b"int a;", Terminal::default(), &diagnostic);
    assert!(text.contains(r"[x.c:7:8: error\x3a:1:1]"), "{text}");
}

#[test]
fn escaping_twice_changes_nothing_more() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..2_000 {
        let once = escape(&text(rng)).into_owned();
        assert_inert(&once);
        assert_eq!(escape(&once), once);
    }
}

#[test]
fn matchers_extract_the_true_place_and_severity() {
    let patterns = [
        r"^(.+?):(\d+):(\d+): (error|warning|note): (.*?)(?: \[([a-z0-9-]+)\])?$",
        r"^(.+):(\d+):(\d+): (error|warning|note): ",
        r"^(.*?):(\d+):(\d*):?\s+(warning|error):\s",
    ];
    let patterns = patterns.map(|pattern| Regex::new(pattern).unwrap());
    let rng = &mut Rng::with_seed(3);
    for _ in 0..600 {
        let diagnostic = diagnostic(rng);
        let output = written(|out| write_short(out, &diagnostic));
        assert_inert(&output);
        assert_eq!(output.lines().count(), 5);
        let primary = diagnostic.location.iter().map(|place| (place, "warning"));
        let places = primary.chain(diagnostic.related.iter().map(|r| (&r.location, "note")));
        for (line, (place, severity)) in output.lines().zip(places) {
            let (row, column) = (place.line.unwrap_or(1), place.column.unwrap_or(1));
            for pattern in &patterns {
                let found =
                    pattern.captures(line).map(|c| format!("{} {} {}", &c[2], &c[3], &c[4]));
                let expected = format!("{row} {column} {severity}");
                assert_eq!(
                    found,
                    pattern.as_str().contains(severity).then_some(expected),
                    "{line}"
                );
            }
        }
    }
}

#[test]
fn json_is_inert_and_lossless() {
    let rng = &mut Rng::with_seed(4);
    for _ in 0..200 {
        let diagnostic = diagnostic(rng);
        let output = written(|out| write_json(out, &diagnostic));
        assert_inert(&output);
        assert_eq!(output.parse::<serde_json::Value>().unwrap(), serde_json::json!(diagnostic));
        assert_inert(&written(|out| write_sarif(out, &tool(), &[diagnostic])));
    }
}
