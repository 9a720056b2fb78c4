//! Stacks and scratch, against the sizes that llc gave.

use serde_json::Value;

use crate::support::{json, run, testdata};
use crate::verdicts::Verdict;

const TRACE: &str = "_Z5tracePfPKi";

fn arrays(kernel: &Value) -> Vec<(&str, u64)> {
    let arrays = kernel["stack"].as_array().unwrap().iter();
    arrays.map(|array| (array["name"].as_str().unwrap(), array["size"].as_u64().unwrap())).collect()
}

#[test]
fn ir_is_refused_just_where_llc_refuses_it() {
    for input in ["fits.bc", "over.bc", "wave32.bc"] {
        let found = json(&testdata("stack"), &format!("check {input}"));
        let expected = Verdict::of("stack", input).failed().then_some("error[stack-over-limit]");
        assert_eq!(found.codes(), expected.as_slice(), "{input}");
    }
    let found = json(&testdata("stack"), "check over.bc");
    assert_eq!(found.only("stack-over-limit")["kernels"], serde_json::json!([TRACE]));
    run(&testdata("stack"), "check over.bc").assert_says(&[
        "needs at least 168,000 bytes",
        "160,000 nodes",
        "arrays.hip:2 trace → walk",
    ]);
}

#[test]
fn a_binary_that_was_written_in_spite_of_the_error_is_refused() {
    assert_eq!(Verdict::of("stack", "over.bc").figure("size", TRACE), 168_032);
    let checked = run(&testdata("stack"), "check over.o --ir over.bc");
    assert_eq!(checked.status, 1);
    checked.assert_says(&["168,032 bytes of stack", "32 (spills and padding)", "launch will fail"]);
}

#[test]
fn a_log_gives_the_size_and_the_ir_gives_the_arrays() {
    run(&testdata("stack"), "explain over.log").assert_says(&["168,032", "(36,976 too many)"]);
    run(&testdata("stack"), "explain over.log over.bc").assert_says(&[
        "error[stack-over-limit]",
        "needs 168,032 bytes",
        "cutting `nodes` from 160,000",
    ]);
}

#[test]
fn dwarf_and_ir_name_the_same_arrays() {
    for inputs in ["fits.co", "fits.bc", "fits.co --ir fits.bc"] {
        let report = json(&testdata("stack"), &format!("report {inputs} --kernel *"));
        assert_eq!(arrays(report.kernel(TRACE)), [("hits", 8000), ("nodes", 5120)], "{inputs}");
        // Of two arrays that never live together, one counts.
        assert_eq!(arrays(report.kernel("_Z6phasesPfPKi")).len(), 1, "{inputs}");
    }
    let report = json(&testdata("stack"), "report fits.co");
    for (symbol, bytes) in Verdict::of("stack", "fits.bc").sizes() {
        assert_eq!(report.kernel(&symbol)["scratch_bytes"], bytes);
    }
}

#[test]
fn a_scratch_budget_shows_the_arrays() {
    let checked = run(&testdata("stack"), "check fits.co --max-scratch trace=4000");
    checked.assert_says(&["error[over-budget]", "8,000 hits", "5,120 nodes"]);
}

#[test]
fn the_cycle_behind_an_unknown_size_is_named() {
    for input in ["fits.co", "fits.bc"] {
        let report = run(&testdata("stack"), &format!("report {input} --kernel parity"));
        report.assert_says(&["`even` calls itself through `odd`"]);
    }
}
