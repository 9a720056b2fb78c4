//! Human output in terminals of the usual widths.

use std::collections::BTreeSet;
use std::fs;

use crate::support::{Run, command, folder_with, run, testdata};

fn at_width(columns: usize, line: &str) -> Run {
    let mut command = command(&testdata(""));
    Run::of(command.env("COLUMNS", columns.to_string()).args(line.split_whitespace()))
}

#[test]
fn no_line_is_wider_than_the_terminal() {
    for line in [
        "check . --dynamic-lds 40K --max-scratch 0",
        "report . --all",
        "report launch stack demo --kernel *",
        "support packages launch",
        "diff stored/old.hipfb stored/new.hipfb",
        "explain logs/debug-link.log logs/reduce.o logs/main.o",
        "explain hipErrorLaunchFailure launch",
    ] {
        for columns in [80, 100, 120] {
            let printed = at_width(columns, line);
            assert!(printed.stdout.lines().count() > 3, "{line}: {printed:#?}");
            for row in printed.stdout.lines().chain(printed.stderr.lines()) {
                assert!(row.chars().count() <= columns, "{line} at {columns}:\n{row}");
            }
        }
    }
}

#[test]
fn instantiations_keep_their_name_and_what_tells_them_apart() {
    for columns in [60, 80, 100, 120] {
        let printed = at_width(columns, "report launch/names.o").stdout;
        let names = printed.lines().filter_map(|row| Some(&row[row.find("tiled")?..]));
        let names: BTreeSet<_> = names.collect();
        assert_eq!(names.len(), 4, "{printed}");
        assert!(names.iter().any(|name| name.contains("16, false>")), "{printed}");
        assert_eq!(printed.matches("gfx90a").count(), 1, "{printed}");
    }
}

#[test]
fn a_kernel_of_an_object_and_its_library_is_one_row() {
    let printed = at_width(200, "report launch/names.o launch/names.so").stdout;
    assert_eq!(printed.matches("tiled_attention").count(), 4, "{printed}");
}

#[test]
fn a_quoted_log_line_reads_as_it_was_written() {
    let log = format!("k.hip:3:17: error: {}", "local memory (70000) exceeds limit (65536) in 'k'");
    let printed = crate::explain::explain_log(&log, "");
    printed.assert_says(&[&log]);
    assert!(!printed.stdout.contains(r"\x3a") && !printed.stdout.contains(": error: local"));
}

#[test]
fn report_finds_its_inputs_as_check_does() {
    let binary = fs::read(testdata("launch/blocks.co")).unwrap();
    let folder = folder_with(&[("out/k.co", binary), ("ldscope.toml", b"inputs = ['out']".into())]);
    assert_eq!(run(folder.path(), "report").stdout, run(folder.path(), "report out").stdout);
    run(folder.path(), "report").assert_says(&["3 kernels"]);
}
