//! `--format sarif` from the program, against the 2.1.0 schema.

use std::path::Path;
use std::sync::LazyLock;

use serde_json::Value;

use crate::support::{folder_with, run, testdata};

static SCHEMA: LazyLock<(boon::Schemas, boon::SchemaIndex)> = LazyLock::new(|| {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.enable_format_assertions();
    let path = testdata("sarif/sarif-schema-2.1.0.json");
    let index = compiler.compile(path.to_str().unwrap(), &mut schemas).unwrap();
    (schemas, index)
});

/// The exit status and the results of a valid log, in which each result has a rule and a place.
fn results(folder: &Path, line: &str) -> (i32, Vec<Value>) {
    let printed = run(folder, &format!("{line} --format sarif"));
    let log: Value = printed.stdout.parse().unwrap();
    SCHEMA.0.validate(&log, SCHEMA.1).unwrap_or_else(|error| panic!("{line}: {error:#}"));
    let results = log["runs"][0]["results"].as_array().unwrap();
    for result in results {
        let index = result["ruleIndex"].as_u64().unwrap() as usize;
        assert_eq!(log["runs"][0]["tool"]["driver"]["rules"][index]["id"], result["ruleId"]);
        // GitHub refuses a log in which a result has no file.
        assert!(uri(&result["locations"][0]).is_some(), "{result:#}");
    }
    (printed.status, results.clone())
}

fn uri(location: &Value) -> Option<&str> {
    location["physicalLocation"]["artifactLocation"]["uri"].as_str()
}

#[test]
fn call_paths_are_code_flows() {
    let (status, found) =
        results(&testdata("cases/rdc-cross-file"), "link scan.bc hist.bc main.bc");
    assert_eq!((status, found.len()), (1, 1));
    let step = |step: &Value| {
        let place = &step["location"];
        let line = &place["physicalLocation"]["region"]["startLine"];
        format!("{} {}:{line}", place["message"]["text"].as_str().unwrap(), uri(place).unwrap())
    };
    let steps = |flow: &Value| -> Vec<String> {
        flow["threadFlows"][0]["locations"].as_array().unwrap().iter().map(step).collect()
    };
    let flows: Vec<_> = found[0]["codeFlows"].as_array().unwrap().iter().map(steps).collect();
    assert_eq!(
        flows,
        [
            ["equalize main.hip:4", "block_scan scan.hip:3"],
            ["equalize main.hip:4", "block_hist hist.hip:3"]
        ]
    );
}

#[test]
fn findings_of_every_family_are_valid() {
    for (folder, line) in [
        ("", "check cases demo lds"),
        ("", "check --device gfx1100 containers iree"),
        ("", "check intel"),
        ("links", "link xon.o xoff.o v3.o mi100.o abi9.o host.o"),
        ("links", "link needs_middle.o"),
    ] {
        assert_ne!(results(&testdata(folder), line).1.len(), 0, "{line}");
    }
}

#[test]
fn a_clean_check_is_a_valid_log_with_no_results() {
    assert_eq!(results(&testdata("links"), "check any.o"), (0, Vec::new()));
}

#[test]
fn a_path_is_a_uri() {
    let damaged = &std::fs::read(testdata("demo/image.bc")).unwrap()[..1000];
    let (status, found) = results(folder_with(&[("my build/#1.bc", damaged)]).path(), "check .");
    assert_eq!((status, uri(&found[0]["locations"][0])), (2, Some("my%20build/%231.bc")));
}
