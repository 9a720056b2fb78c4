//! The added rule finds and shows what the built-in one does.

use std::process::Command;

fn run(line: &str) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outside-rule"));
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../testdata/cases"));
    let output = command.args(line.split('|')).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

/// The rows from the layout's heading to the next empty line.
fn table(printed: &str) -> Vec<&str> {
    let rows = printed.lines().skip_while(|row| !row.trim_start().starts_with("offset"));
    rows.take_while(|row| !row.is_empty()).collect()
}

#[test]
fn the_status_and_the_table_are_those_of_the_built_in_rule() {
    for (line, variable) in [
        ("check|template-overflow/gemm942.bc", "lhs"),
        ("check|function-pointer/ops.bc", "→ ? →"),
        ("check|template-overflow/gemm950.co|--dynamic-lds|100K", "(inferred)"),
        ("link|rdc-cross-file/scan.bc|rdc-cross-file/hist.bc|rdc-cross-file/main.bc", "bins"),
    ] {
        let (status, added) = run(&format!("{line}|-A|lds-over-limit"));
        let (expected, built_in) = run(&format!("{line}|-A|outside/over-limit"));
        assert_eq!((status, expected), (Some(1), Some(1)), "{line}");
        assert!(added.starts_with("error[outside/over-limit]"), "{added}");
        assert!(table(&added).concat().contains(variable), "{added}");
        assert_eq!(table(&added), table(&built_in), "{line}");
    }
    assert_eq!(run("check|template-overflow/gemm950.bc").0, Some(0));
}

#[test]
fn its_message_leads_to_it() {
    let (_, printed) = run("explain|error: no room for tile_mul|template-overflow/gemm942.bc");
    assert!(printed.contains("error[outside/over-limit]"), "{printed}");
}
