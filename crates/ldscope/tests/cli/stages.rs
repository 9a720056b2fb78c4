//! IR from each stage of a build, against what LLVM made of it in the end.

use serde_json::Value;

use crate::support::{Json, json, run, testdata};
use crate::verdicts::Verdict;

fn ldscope(line: &str) -> Json {
    json(&testdata("stages"), line)
}

fn llvm(ending: &str) -> Verdict {
    Verdict::of("stages", ending)
}

/// The kernels of a report that have this accuracy, each with its size, by name.
fn sizes(line: &str, accuracy: &str) -> Vec<(String, u64)> {
    let size = |kernel: &Value| {
        (kernel["symbol"].as_str().unwrap().to_owned(), kernel["lds_bytes"].as_u64().unwrap())
    };
    let report = ldscope(line);
    let kernels = report.kernels().into_iter().filter(|kernel| kernel["accuracy"] == accuracy);
    let mut sizes: Vec<_> = kernels.map(size).collect();
    sizes.sort();
    sizes
}

/// Checks that the one finding is a certain error with LLVM's own message.
fn assert_confirmed(file: &str, code: &str) {
    let found = ldscope(&format!("check --mcpu gfx90a {file}"));
    assert_eq!((found.status, found.codes()), (1, vec![format!("error[{code}]")]), "{file}");
    assert!(llvm(file).confirms(found.only(code)), "{:#}", found.document);
    assert_eq!(found.only(code)["certainty"], "certain");
}

#[test]
fn a_trap_that_nothing_calls_is_no_error() {
    for file in ["vtable.bc", "virtual.bc", "inlined-helper-is-no-trap.ll"] {
        let found = ldscope(&format!("check {file}"));
        assert_eq!(found.status, 0, "{:#}", found.document);
        assert!(found.diagnostics().iter().all(|found| found["code"] != "lds-outside-kernel"));
        assert_eq!(sizes(&format!("report {file}"), "exact"), llvm(file).sizes());
    }
    assert_confirmed("switched.bc", "lds-over-limit");
    let stored = ldscope("link -shared --mcpu gfx90a stores.o ../cases/nonkernel-trap/lib.bc");
    assert_eq!((stored.status, stored.codes()), (0, vec![]));
}

#[test]
fn a_trap_is_certain_only_for_the_kernels_that_call_it_by_name() {
    let found = ldscope("check called-trap.ll");
    assert_eq!(found.codes(), ["error[lds-outside-kernel]"; 2]);
    let mut traps = Vec::new();
    for trap in found.diagnostics() {
        assert!(llvm("called-trap.ll").confirms(trap));
        traps.push((trap["certainty"].as_str().unwrap(), trap["kernels"].to_string()));
    }
    traps.sort();
    assert!(traps[0].0 == "certain" && traps[0].1.contains("calls"), "{traps:?}");
    assert!(traps[1].0 == "likely" && traps[1].1.contains("dispatches"), "{traps:?}");
    assert!(traps.iter().all(|(_, kernels)| !kernels.contains("stores")));

    let linked = json(&testdata("cases/nonkernel-trap"), "link -shared kern.o lib.bc");
    assert_eq!(linked.only("lds-outside-kernel")["certainty"], "certain");
}

#[test]
fn ir_that_an_optimiser_has_yet_to_see_gives_an_estimate() {
    let sum = |bytes| vec![("_Z3sumPf".to_owned(), bytes)];
    for (file, built, reason) in [
        ("reduce_rdc.bc", "reduce_rdc.bc", "link-time optimisation"),
        ("fold_temp.bc", "fold.hip", "the optimiser has yet to run"),
    ] {
        assert_eq!(llvm(built).sizes(), sum(24_000));
        assert_eq!(sizes(&format!("report {file}"), "estimate"), sum(72_000));
        let found = ldscope(&format!("check {file}"));
        let error = found.only("lds-over-limit");
        assert_eq!(error["certainty"], "likely");
        assert!(error["notes"].to_string().contains(reason), "{error:#}");
    }
    let linked = ldscope("link -shared reduce_rdc.bc");
    assert_eq!(linked.only("lds-over-limit")["certainty"], "likely");
}

#[test]
fn ir_that_goes_straight_to_the_back_end_stays_exact() {
    assert_eq!(sizes("report reduce.bc", "exact"), llvm("reduce.bc").sizes());
    assert_confirmed("fold_O0.bc", "lds-over-limit");
}

#[test]
fn only_in_a_link_is_a_kernel_that_lto_cannot_change_exact() {
    for (line, expected) in [
        ("report mixed.bc", &["_Z4nonePf"][..]),
        ("report libmixed.a", &["_Z4nonePf"]),
        ("report --link mixed.bc rest.bc", &["_Z4nonePf", "_Z5alonePf"]),
    ] {
        let exact = sizes(line, "exact");
        let names: Vec<_> = exact.iter().map(|(name, _)| name).collect();
        assert_eq!(names, expected, "{line}");
        assert_eq!(sizes(line, "estimate").len(), 5 - exact.len(), "{line}");
        for level in ["O2", "O3"] {
            let linked = llvm(&format!("{level} mixed.bc rest.bc")).sizes();
            assert!(exact.iter().all(|size| linked.contains(size)), "{line}: {linked:?}");
        }
    }
}

#[test]
fn what_llvm_refuses_is_a_certain_error() {
    assert_confirmed("address-in-exported-initializer.ll", "lds-address-in-initializer");
    assert_confirmed("internal-kernel-with-runtime-handle.ll", "lds-over-limit");
    assert_confirmed("sanitizer-address-taken-helper.ll", "lds-mixed-absolute");
    assert_confirmed("sanitizer-no-sanitized-kernel-uses-lds.ll", "lds-over-limit");
}

#[test]
fn a_shader_s_relocated_variable_is_not_over_the_limit() {
    let found = json(&testdata("lds/cases"), "check --mcpu gfx1030 shader-relocated.ll");
    assert_eq!((found.status, found.codes()), (0, vec![]));
}

#[test]
fn recursive_inlining_is_given_as_the_reason_for_an_estimate() {
    let report = run(&testdata("stages"), "report --kernel run inlined-cycle.ll").stdout;
    assert!(report.contains("`alwaysinline` functions call each other"), "{report}");
}
