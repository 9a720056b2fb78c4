//! What GitHub asks of a SARIF log beyond its schema.

use diag_render::{Diagnostic, Flow, Location, Severity, write_sarif};
use serde_json::Value;

use crate::{error, tool, written};

#[test]
fn every_place_has_a_uri() {
    let nowhere = Location::new("", 3, 1);
    let diagnostics = [
        error("m"),
        error("m").anchor("./"),
        error("m").at(nowhere.clone(), "").inputs(["k.o"]),
        error("m").related(nowhere, "r").flow(Flow::new("f").step("s", None)),
    ];
    let uris = |tool| {
        let log = written(|out| write_sarif(out, &tool, &diagnostics));
        let values = log.split("\"uri\"").skip(1).map(|rest| rest.split('"').nth(1).unwrap());
        values.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(uris(tool()), ". . k.o . . .");
    assert_eq!(uris(tool().default_file("a.so")), "a.so a.so k.o a.so a.so a.so");
}

#[test]
fn a_capped_log_keeps_the_gravest_and_counts_the_rest() {
    let run = |diagnostics: &[Diagnostic]| {
        let mut log: Value = written(|out| write_sarif(out, &tool(), diagnostics)).parse().unwrap();
        log["runs"][0].take()
    };
    let mut diagnostics = vec![Diagnostic::new("code", Severity::Note, "m"); 1];
    diagnostics.resize(25_000, Diagnostic::new("code", Severity::Warning, "m"));
    assert_eq!(run(&diagnostics)["invocations"], Value::Null);

    diagnostics.extend([error("m"), error("m").certain(), error("m")]);
    let capped = run(&diagnostics);
    let results = capped["results"].as_array().unwrap();
    assert_eq!((results.len(), &results[2]["level"]), (25_000, &"error".into()));
    assert_eq!([0, 1].map(|at| &results[at]["properties"]["certainty"]), ["certain", "likely"]);
    let told = &capped["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"];
    assert!(told.as_str().unwrap().ends_with("leaves out 2 warnings and 1 note"), "{told}");
}
