//! Each LDS rule on a small module, against llc's recorded verdicts.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::support::{Json, folder_with, json, run, testdata};
use crate::verdicts::Verdict;

fn check(arguments: &str) -> Json {
    json(&testdata("rules"), &format!("check --mcpu gfx90a {arguments}"))
}

/// A module whose kernels all call one helper with an array of this many bytes.
fn kernels_sharing(kernels: usize, bytes: usize) -> String {
    let mut text = format!(
        "target triple = \"amdgcn-amd-amdhsa\"\n@big = addrspace(3) global [{bytes} x i8] poison\n\
         define void @helper() {{\n  store i8 1, ptr addrspace(3) @big\n  ret void\n}}\n"
    );
    for index in 0..kernels {
        writeln!(
            text,
            "define amdgpu_kernel void @k{index}() {{\n  call void @helper()\n  ret void\n}}"
        )
        .unwrap();
    }
    text
}

#[test]
fn each_fault_has_its_code_and_llc_s_message() {
    let faults = [
        ("mixed_absolute.ll", None, "lds-mixed-absolute"),
        ("anonymous.ll", None, "lds-anonymous-kernel"),
        ("constant.ll", None, "lds-outside-kernel"),
        ("bad_attribute.ll", None, "lds-invalid-ir"),
        ("ambiguous.ll", Some("kernel"), "lds-ambiguous-kernel"),
        ("module_struct.ll", Some("module"), "lds-over-limit"),
    ];
    for (file, strategy, code) in faults {
        let flag =
            |name: &str| strategy.map(|strategy| format!(" {name}={strategy}")).unwrap_or_default();
        let found = check(&format!("{file}{}", flag("--strategy")));
        assert_eq!((found.status, found.codes()), (1, vec![format!("error[{code}]")]), "{file}");
        let llc =
            Verdict::of("rules", &format!("{file}{}", flag("-amdgpu-lower-module-lds-strategy")));
        assert!(llc.confirms(found.only(code)), "{:#}", found.document);
    }
}

#[test]
fn what_llc_compiles_has_its_sizes_and_no_error() {
    for file in ["ambiguous.ll", "alias.ll", "dynamic.ll", "module_struct.ll"] {
        assert_eq!(check(file).status, 0, "{file}");
        let report = json(&testdata("rules"), &format!("report {file}"));
        for (symbol, size) in Verdict::of("rules", file).sizes() {
            let kernel = report.kernels().into_iter().find(|kernel| kernel["symbol"] == *symbol);
            assert_eq!(kernel.unwrap()["lds_bytes"], size, "{file}: {symbol}");
        }
    }
    assert_eq!(check("alias.ll").codes(), ["warning[lds-alias]"]);
}

#[test]
fn an_ambiguous_variable_has_a_path_from_each_kernel() {
    let found = check("ambiguous.ll --strategy kernel");
    let error = found.only("lds-ambiguous-kernel");
    assert_eq!(
        [&error["variables"], &error["kernels"]],
        [&json!(["slots"]), &json!(["first", "second"])]
    );
    let steps = |flow: &Value| {
        flow["steps"].as_array().unwrap().iter().map(|step| step["text"].clone()).collect()
    };
    let paths: Value =
        error["flows"].as_array().unwrap().iter().map(steps).collect::<Vec<Value>>().into();
    assert_eq!(paths, json!([["first", "swap"], ["second", "relay", "swap"]]));
}

#[test]
fn dynamic_lds_starts_at_its_alignment() {
    let static_bytes = Verdict::of("rules", "dynamic.ll").sizes()[0].1;
    let room = 65_536 - static_bytes;
    assert_eq!(check(&format!("dynamic.ll --dynamic-lds {room}")).status, 0);
    assert_eq!(check(&format!("dynamic.ll --dynamic-lds {}", room + 1)).status, 1);
    assert_eq!(check(&format!("dynamic.ll --dynamic-lds run={room} --dynamic-lds 1M")).status, 0);
}

#[test]
fn one_fault_in_200_kernels_is_one_diagnostic() {
    let folder = folder_with(&[
        ("over.ll", kernels_sharing(200, 70_000)),
        ("under.ll", kernels_sharing(200, 64)),
    ]);
    let faults = [
        ("over.ll", "lds-over-limit"),
        ("under.ll --dynamic-lds 64K", "lds-over-limit"),
        ("under.ll --strategy kernel", "lds-ambiguous-kernel"),
    ];
    for (arguments, code) in faults {
        let line = format!("check --mcpu gfx90a {arguments}");
        let found = json(folder.path(), &line);
        assert_eq!(found.codes(), [format!("error[{code}]")]);
        assert_eq!(found.only(code)["kernels"].as_array().unwrap().len(), 200);
        assert!(run(folder.path(), &line).stdout.lines().count() < 50, "{arguments}");
    }
}

#[test]
fn a_long_path_shows_its_ends_and_counts_the_rest() {
    // One kernel is searched from the kernel, and several from the variable.
    for kernels in [1, 3] {
        let mut text =
            kernels_sharing(kernels, 70_000).replace("call void @helper", "call void @f0");
        for index in 0..100 {
            let callee = if index == 99 { "helper".to_owned() } else { format!("f{}", index + 1) };
            writeln!(text, "define void @f{index}() {{\n  call void @{callee}()\n  ret void\n}}")
                .unwrap();
        }
        let folder = folder_with(&[("deep.ll", text)]);
        let report = json(folder.path(), "report deep.ll");
        let variable = &report.kernels()[0]["variables"][0];
        assert_eq!(
            (variable["path"].as_array().unwrap().len(), &variable["path_omitted"]),
            (32, &json!(70))
        );
        let shown = run(folder.path(), "check deep.ll").stdout;
        assert!(shown.contains("k0 → f0 → f1 → (96 more) → f98 → f99 → helper"), "{shown}");
    }
}

#[test]
fn ir_without_a_processor_is_held_to_the_usual_limit() {
    let folder = folder_with(&[
        ("fits.ll", kernels_sharing(1, 65_536)),
        ("over.ll", kernels_sharing(1, 65_537)),
    ]);
    let status = |arguments: &str| run(folder.path(), &format!("check {arguments}")).status;
    assert_eq!(
        ["fits.ll", "over.ll", "over.ll --device MI355X", "fits.ll --mcpu gfx600"].map(status),
        [0, 1, 0, 1]
    );
}

#[test]
fn what_is_not_understood_is_never_passed_in_silence() {
    let unknown_instruction = kernels_sharing(1, 64).replace("store i8 1,", "frobnicate");
    let unknown_processor =
        kernels_sharing(1, 64).replace("@k0()", "@k0() \"target-cpu\"=\"gfx9999\"");
    let folder = folder_with(&[
        ("instruction.ll", unknown_instruction),
        ("processor.ll", unknown_processor),
    ]);
    for file in ["instruction.ll", "processor.ll"] {
        assert_eq!(
            json(folder.path(), &format!("check {file}")).codes(),
            ["warning[incomplete-analysis]"]
        );
    }
    assert_eq!(json(folder.path(), "report instruction.ll").kernels()[0]["accuracy"], "at-least");
}

#[test]
fn the_last_level_given_wins() {
    let outcome = |flags: &str| {
        let found = check(&format!("alias.ll {flags}"));
        (found.status, found.codes().join(" "))
    };
    assert_eq!(outcome("-A lds-alias -D lds-alias"), (1, "error[lds-alias]".to_owned()));
    assert_eq!(outcome("-D lds-alias -A lds-alias"), (0, String::new()));
    assert_eq!(outcome("-D warnings"), (1, "error[lds-alias]".to_owned()));
    assert_eq!(outcome("-D warnings -W lds-alias"), (0, "warning[lds-alias]".to_owned()));
}

#[test]
fn wording() {
    let lines = [
        "ambiguous.ll --strategy kernel",
        "module_struct.ll --strategy module",
        "dynamic.ll --dynamic-lds 64K",
        "mixed_absolute.ll anonymous.ll constant.ll alias.ll bad_attribute.ll",
    ];
    let shown = lines.map(|line| {
        format!(
            "$ ldscope check {line}\n{}",
            run(&testdata("rules"), &format!("check --mcpu gfx90a {line}")).stdout
        )
    });
    insta::assert_snapshot!(shown.join("\n"));
}
