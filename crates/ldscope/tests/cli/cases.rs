//! Small builds that go wrong the way real ones do, against LLVM's recorded verdicts.

use serde_json::{Value, json};

use crate::support::{Json, json, run, testdata};
use crate::verdicts::Verdict;

fn ldscope(case: &str, line: &str) -> Json {
    json(&testdata("cases").join(case), line)
}

fn llvm(case: &str, ending: &str) -> Verdict {
    Verdict::of(&format!("cases/{case}"), ending)
}

fn sizes(report: &Json) -> Vec<(String, u64)> {
    let size = |kernel: &Value| {
        (kernel["symbol"].as_str().unwrap().to_owned(), kernel["lds_bytes"].as_u64().unwrap())
    };
    let mut sizes: Vec<_> = report.kernels().into_iter().map(size).collect();
    sizes.sort();
    sizes
}

/// `name size line path`, for each variable of a report's first kernel.
fn variables(report: &Json) -> Vec<String> {
    let describe = |variable: &Value| {
        let path: Vec<_> = variable["path"]
            .as_array()
            .unwrap()
            .iter()
            .map(|step| step.as_str().unwrap())
            .collect();
        let (name, place) = (variable["name"].as_str().unwrap(), &variable["location"]);
        format!(
            "{name} {} {}:{} {}",
            variable["size"],
            place["file"].as_str().unwrap(),
            place["line"],
            path.join(">")
        )
    };
    report.kernels()[0]["variables"].as_array().unwrap().iter().map(describe).collect()
}

/// Checks that there is exactly one error, with this code and LLVM's own message.
fn sole_error(case: &str, line: &str, code: &str, recorded: &str) -> Value {
    let found = ldscope(case, line);
    assert_eq!(
        (found.status, &found.document["summary"]["errors"]),
        (1, &json!(1)),
        "{:#}",
        found.document
    );
    let error = found.only(code);
    assert!(llvm(case, recorded).confirms(error), "{error:#}");
    error.clone()
}

fn assert_fits(case: &str, file: &str) {
    assert_eq!(ldscope(case, &format!("check {file}")).codes(), [""; 0]);
    assert_eq!(sizes(&ldscope(case, &format!("report {file}"))), llvm(case, file).sizes());
}

#[test]
fn template_overflow() {
    let case = "template-overflow";
    let error = sole_error(case, "check gemm942.bc", "lds-over-limit", "gemm942.bc");
    assert_eq!(error["kernels"], json!(["_Z8tile_mulIdLi64EEvPT_"]));
    assert_eq!(
        variables(&ldscope(case, "report gemm942.bc --kernel tile_mul<double,64>")),
        ["lhs 33280 gemm.hip:2", "rhs 33280 gemm.hip:3", "ready 4 gemm.hip:4"]
            .map(|row| format!("{row} _Z8tile_mulIdLi64EEvPT_")),
    );
    assert_fits(case, "gemm950.bc");
    assert_eq!(ldscope(case, "check gemm942.bc --mcpu gfx950").status, 0);
    assert_eq!(ldscope(case, "check gemm950.co").status, 0);
    let on_smaller_device = ldscope(case, "check gemm950.co --device gfx942");
    assert_eq!(on_smaller_device.codes(), ["error[missing-device-code]"]);
    let with_more = ldscope(case, "check gemm950.co --dynamic-lds 100K");
    assert_eq!(with_more.only("lds-over-limit")["location"]["line"], 1);
}

#[test]
fn debug_only() {
    let error = sole_error("debug-only", "check red_O0.bc", "lds-over-limit", "red_O0.bc");
    assert_eq!(error["kernels"], json!(["_Z8fast_sumPf", "_Z9exact_sumPf"]));
    assert_eq!(
        variables(&ldscope("debug-only", "report red_O0.bc --kernel fast_sum")),
        [
            "slots 49152 red.hip:1 _Z8fast_sumPf>_ZL6reducefb>_Z8exchangeIdET_S0_",
            "slots 24576 red.hip:1 _Z8fast_sumPf>_ZL6reducefb>_Z8exchangeIfET_S0_",
        ],
    );
    assert_fits("debug-only", "red_O2.bc");
}

#[test]
fn function_pointer() {
    let error = sole_error("function-pointer", "check ops.bc", "lds-over-limit", "ops.bc");
    assert_eq!(
        (&error["kernels"], &error["location"]["line"]),
        (&json!(["_Z5countPii"]), &json!(6))
    );
    let line_of = |words: &str| {
        let mut related = error["related"].as_array().unwrap().iter();
        related.find(|place| place["label"].as_str().unwrap().contains(words)).expect(words)["location"]["line"].clone()
    };
    assert_eq!(
        ["`window`", "`tally`", "indirect call", "address of `median`"].map(line_of),
        [1, 7, 8, 3].map(Value::from)
    );
    // `filter` does call `median`, so it is nothing to warn about.
    assert_eq!(ldscope("function-pointer", "check ops.bc").document["summary"]["warnings"], 0);
    let roomy = ldscope("function-pointer", "check ops.bc --mcpu gfx950 --quiet");
    assert_eq!(
        (roomy.status, &roomy.only("lds-indirect-call")["kernels"]),
        (0, &json!(["_Z5countPii"]))
    );
}

#[test]
fn initializer() {
    let zero = sole_error("initializer", "check zero.ll", "lds-initializer", "zero.ll");
    assert_eq!(
        [&zero["variables"], &zero["kernels"], &zero["location"]["line"]],
        [&json!(["hit_counts"]), &json!(["bump"]), &json!(2)]
    );
    let table = sole_error("initializer", "check ptr.bc", "lds-address-in-initializer", "ptr.bc");
    assert_eq!(table["variables"], json!(["_ZZ4flipPfiE4ping", "_ZZ4flipPfiE4pong"]));
    assert_eq!(
        [&table["kernels"], &table["location"]["line"]],
        [&json!(["_Z4flipPfi"]), &json!(3)]
    );
}

#[test]
fn promote_alloca() {
    let report = ldscope("promote-alloca", "report walk.bc walk.co");
    let [from_ir, from_object] = report.kernels()[..] else { panic!("{report:?}") };
    assert_eq!((&from_ir["accuracy"], &from_ir["lds_bytes"]), (&json!("at-least"), &json!(0)));
    assert_eq!(from_object["accuracy"], "measured");
    assert_eq!(from_object["lds_bytes"], llvm("promote-alloca", "walk.bc").sizes()[0].1);
    assert_eq!(ldscope("promote-alloca", "check walk.co --dynamic-lds 16384").status, 0);
    assert_eq!(
        ldscope("promote-alloca", "check walk.co --dynamic-lds walk=16385").codes(),
        ["error[lds-over-limit]"]
    );
}

#[test]
fn rdc_cross_file() {
    let (case, inputs) = ("rdc-cross-file", "scan.bc hist.bc main.bc");
    assert_eq!(ldscope(case, &format!("check {inputs}")).codes(), [""; 0]);
    let error = sole_error(case, &format!("link {inputs}"), "lds-over-limit", inputs);
    assert_eq!(error["kernels"], json!(["_Z8equalizePf"]));
    assert_eq!(
        variables(&ldscope(case, &format!("report --link {inputs} --kernel equalize"))),
        [
            "partial 40960 scan.hip:2 _Z8equalizePf>_Z10block_scanf",
            "bins 32768 hist.hip:2 _Z8equalizePf>_Z10block_histi"
        ],
    );
}

#[test]
fn nonkernel_trap() {
    let case = "nonkernel-trap";
    let error = sole_error(case, "link kern.o lib.bc", "lds-outside-kernel", "kern.o lib.bc");
    assert_eq!(
        [&error["kernels"], &error["variables"]],
        [&json!(["shuffle"]), &json!(["mailbox"])]
    );
    assert!(error["message"].as_str().unwrap().contains("swap_lanes"));
    for inputs in ["kern.bc lib.bc", "kern.o lib.o"] {
        assert_eq!(ldscope(case, &format!("link {inputs}")).codes(), [""; 0], "{inputs}");
        assert_eq!(
            sizes(&ldscope(case, &format!("report --link {inputs}"))),
            llvm(case, inputs).sizes()
        );
    }
    for dead in ["check lib.bc", "link lib.bc"] {
        assert_eq!(ldscope(case, dead).codes(), [""; 0], "{dead}");
    }
}

#[test]
fn the_demo_has_the_faults_that_llc_finds() {
    let found = json(&testdata(".."), "check testdata/demo");
    assert_eq!(found.codes(), ["error[lds-over-limit]", "error[lds-initializer]"]);
    assert!(Verdict::of("demo", "image.bc").confirms(found.only("lds-over-limit")));
    assert!(Verdict::of("demo", "counters.ll").confirms(found.only("lds-initializer")));
    assert_eq!(found.only("lds-over-limit")["location"]["file"], "testdata/demo/image.hip");
}

#[test]
fn wording() {
    let runs = [
        ("template-overflow", "check gemm942.bc"),
        ("debug-only", "check red_O0.bc"),
        ("debug-only", "check red_O0.bc --format short"),
        ("function-pointer", "check ops.bc"),
        ("initializer", "check zero.ll ptr.bc"),
        ("rdc-cross-file", "link scan.bc hist.bc main.bc"),
        ("nonkernel-trap", "link kern.o lib.bc"),
    ];
    let shown = runs.map(|(case, line)| {
        format!("$ ldscope {line}\n{}", run(&testdata("cases").join(case), line).stdout)
    });
    insta::assert_snapshot!(shown.join("\n"));
}
