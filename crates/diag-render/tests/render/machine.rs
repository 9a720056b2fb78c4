//! The short, JSON and SARIF formats.

use std::io;

use diag_render::{
    Diagnostic, Flow, Human, Location, Terminal, write_json, write_sarif, write_short,
};
use serde_json::{Value, json};

use crate::{error, layout, sample, tool, written};

fn short(diagnostic: &Diagnostic) -> String {
    written(|out| write_short(out, diagnostic))
}

/// The results of a log of `diagnostics`, which must be valid.
fn sarif_results(diagnostics: &[Diagnostic]) -> Value {
    let log: Value = written(|out| write_sarif(out, &tool(), diagnostics)).parse().unwrap();
    let schema =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../testdata/sarif/sarif-schema-2.1.0.json");
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.enable_format_assertions();
    let schema = compiler.compile(schema, &mut schemas).unwrap();
    schemas.validate(&log, schema).unwrap_or_else(|error| panic!("{error:#}"));
    log["runs"][0]["results"].clone()
}

#[test]
fn short_gives_every_place_a_line_and_column() {
    let expected = "\
main.hip:2:17: error: kernel `equalize(float*, unsigned int)` needs 73,744 bytes; gfx90a has 65,536 [over-limit]
main.hip:2:47: note: calls `block_scan`
scan.hip:12:1: note: `partial` takes 40,964 bytes
hist.hip:2:1: note: `bins` takes 32,768 bytes
";
    assert_eq!(short(&sample()), expected);
}

#[test]
fn short_falls_back_to_the_anchor_then_the_input() {
    let member = error("m").inputs(["libx.a(off.o)"]);
    assert_eq!(short(&member), "libx.a(off.o):1:1: error: m [code]\n");
    assert_eq!(short(&member.anchor(r"C:\a b\libx.a")), "C:\\a b\\libx.a:1:1: error: m [code]\n");
    assert_eq!(short(&error("m")), "<unknown>:1:1: error: m [code]\n");
}

#[test]
fn short_leaves_honest_colons_alone() {
    let message = "gfx942:xnack- on gfx942: `ns::f` at k.ll:3:4: expected a type";
    assert!(short(&error(message)).contains(message));
}

#[test]
fn json_has_the_promised_fields() {
    let diagnostic = error("m").inputs(["on.o"]).targets(["gfx90a"]).anchor("on.o").help("h");
    let value = |diagnostic: &Diagnostic| {
        written(|out| write_json(out, diagnostic)).parse::<Value>().unwrap()
    };
    let expected = json!({
        "code": "code", "severity": "error", "certainty": "likely", "message": "m",
        "inputs": ["on.o"],
        "targets": ["gfx90a"], "kernels": [], "variables": [], "location": null,
        "toolchain_message": null, "related": [], "flows": [], "notes": [], "help": ["h"],
    });
    assert_eq!(value(&diagnostic), expected);
    let sample = value(&sample());
    assert_eq!(sample["location"], json!({"file": "main.hip", "line": 2, "column": 17}));
    assert_eq!(
        sample["related"][1]["location"],
        json!({"file": "scan.hip", "line": 12, "column": null})
    );
}

#[test]
fn sarif_is_valid_and_has_code_flows() {
    let place = Location::new("k.c", 1, 1);
    let odd =
        error("[a](b)").related(place.clone(), "x").related(place, "x").flow(Flow::new("empty"));
    let results = sarif_results(&[sample(), odd]);
    assert_eq!((&results[0]["ruleIndex"], &results[1]["ruleIndex"]), (&json!(1), &Value::Null));
    let steps = &results[0]["codeFlows"][0]["threadFlows"][0]["locations"];
    let region = &steps[0]["location"]["physicalLocation"]["region"];
    assert_eq!(*region, json!({"startLine": 2, "startColumn": 47}));
    assert_eq!(steps[1]["location"]["message"]["text"], "block_scan");
    assert_eq!(results[1]["message"]["text"], "[a] (b)");
}

#[test]
fn sarif_paths_are_uris() {
    let cases = [
        ("./src/my file#1.hip", "src/my%20file%231.hip"),
        ("../a:b%é\n", "../a%3Ab%25%C3%A9%0A"),
        ("//opt/k.hip", "file:///opt/k.hip"),
        (r"src\k.hip", "src/k.hip"),
        (r"C:\My Code\k.hip", "file:///C:/My%20Code/k.hip"),
        (r"\\?\d:\k.hip", "file:///d:/k.hip"),
        (r"\\server\share\k.hip", "file://server/share/k.hip"),
        (r"\\?\UNC\server\k.hip", "file://server/k.hip"),
    ];
    let results = sarif_results(&cases.map(|(path, _)| error("m").anchor(path)));
    for (index, (_, uri)) in cases.into_iter().enumerate() {
        assert_eq!(
            results[index]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
            uri
        );
    }
}

#[test]
fn a_closed_pipe_is_passed_on() {
    let (reader, mut pipe) = io::pipe().unwrap();
    drop(reader);
    let results = [
        Human::new(Terminal::default(), |_| None).write(&mut pipe, &sample()),
        layout().write(&mut pipe, Terminal::default()),
        write_short(&mut pipe, &sample()),
        write_json(&mut pipe, &sample()),
        write_sarif(&mut pipe, &tool(), &[sample()]),
    ];
    assert_eq!(results.map(|result| result.unwrap_err().kind()), [io::ErrorKind::BrokenPipe; 5]);
}
