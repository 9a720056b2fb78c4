//! Device code from DPC++, against the sizes of its really instrumented builds.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json as value};

use crate::support::{Json, folder_with, json, run, testdata};

const OVER: &str = "error[slm-over-limit]";

fn sycl(line: &str) -> Json {
    json(&testdata("sycl"), line)
}

fn sizes(line: &str) -> BTreeMap<String, u64> {
    let report = sycl(&format!("report {line}"));
    assert_eq!(report.codes(), [""; 0], "{line}");
    let size = |kernel: &Value| {
        (kernel["symbol"].as_str().unwrap().to_owned(), kernel["lds_bytes"].as_u64().unwrap())
    };
    report.kernels().into_iter().map(size).collect()
}

/// By file, then by kernel.
fn recorded() -> BTreeMap<String, BTreeMap<String, u64>> {
    let mut recorded: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
    for line in fs::read_to_string(testdata("sycl/expected.txt")).unwrap().lines().skip(1) {
        let [files, kernel, bytes] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        for file in files.split(',') {
            recorded.entry(file.into()).or_default().insert(kernel.into(), bytes.parse().unwrap());
        }
    }
    recorded
}

#[test]
fn predicted_sizes_are_those_of_the_instrumented_build() {
    let recorded = recorded();
    assert_eq!((recorded.len(), recorded["slm.spv"].len()), (9, 14));
    for (file, expected) in &recorded {
        assert_eq!(sizes(&format!("--device-asan {file}")), *expected, "{file}");
    }
    assert_eq!(sizes("slm_asan.bc"), recorded["slm_asan.bc"]);
}

#[test]
fn the_advised_array_is_the_largest_that_fits() {
    let instrumented = |bytes: u32| recorded()["shapes.spv"][&format!("_ZTS6singleIcLi{bytes}EE")];
    assert!(instrumented(52_416) <= 65_536 && instrumented(52_417) > 65_536);
    assert_eq!(sycl("check --device dg2 fits.spv").codes(), [""; 0]);
    for input in ["fits.spv --device-asan", "fits.bc --device-asan", "fits_asan.bc"] {
        let checked = sycl(&format!("check --device dg2 {input}"));
        assert_eq!(checked.codes(), ["error[slm-sanitizer-overflow]"], "{input}");
        let found = checked.diagnostics()[0].to_string();
        for part in ["69,992 bytes", "56,000 bytes", "to 52,416 bytes"] {
            assert!(found.contains(part), "{found}");
        }
    }
}

#[test]
fn what_esimd_reserves_is_held_to_the_limit() {
    for file in ["esimd.so", "esimd.bc"] {
        assert_eq!(sizes(file)["_ZTS7big_slm"], 98_304);
        let checked = sycl(&format!("check --device dg2 {file}"));
        assert_eq!(checked.only("slm-over-limit")["kernels"], value!(["_ZTS7big_slm"]));
        let elsewhere = sycl(&format!("check --device pvc {file}"));
        assert!(!elsewhere.codes().contains(&OVER.to_owned()));
    }
    // It has a kernel at the limit, which the sanitizer leaves alone.
    assert_eq!(sycl("check --device dg2 --device-asan reserve.spv reserve.bc").codes(), [""; 0]);
    let launched = sycl("check --device dg2 --dynamic-lds 65K reserve.spv");
    assert_eq!(launched.only("slm-over-limit")["kernels"], value!(["_ZTS8argument"]));
}

#[test]
fn a_specialisation_constant_counts_at_its_default_once_it_is_linked() {
    assert_eq!(sizes("specialised.spv")["_ZTS11specialised"], 70_000);
    let unlinked = sycl("report specialised.bc");
    assert_eq!(unlinked.codes(), ["warning[incomplete-analysis]"]);
    assert_eq!(unlinked.kernels()[0]["accuracy"], "at-least");
}

#[test]
fn endless_calls_do_not_hang_the_count() {
    let module = r#"target triple = "spir64"
        declare i32 @_Z17__esimd_slm_allocj(i32)
        define void @again() {
          call i32 @_Z17__esimd_slm_allocj(i32 4)
          call void @again()
          ret void
        }
        define spir_kernel void @k() {
          call void @again()
          ret void
        }"#;
    let checked = json(folder_with(&[("k.ll", module)]).path(), "check k.ll");
    assert_eq!(checked.codes(), ["warning[incomplete-analysis]"]);
}

#[test]
fn a_zebin_with_no_kernels_is_sound() {
    let checked = sycl("check empty.zebin");
    assert_eq!((checked.status, checked.codes()), (0, Vec::new()));
}

#[test]
fn intel_kernels_have_slm_and_never_lds() {
    for line in [
        "report slm_fat slm.spv --top 1",
        "report slm_pvc.zebin --kernel array_and_arg --dynamic-lds 100",
        "check slm_pvc.zebin resources_tgllp.zebin --max-lds 1",
        "check slm_pvc.zebin --dynamic-lds 1M",
        "diff blur_dg2_16384.zebin blur_dg2_20000.zebin",
        "diff slm_tgllp.zebin big_tgllp.zebin --format short",
    ] {
        let printed = run(&testdata("intel"), line).stdout;
        assert!(printed.contains("SLM") && !printed.contains("LDS"), "{line}\n{printed}");
    }
}

#[test]
fn intel_kernels_have_no_amd_registers_even_in_an_old_report() {
    let mut report = json(&testdata("intel"), "report blur_dg2_16384.zebin").document;
    for field in ["agprs", "sgprs"] {
        let figure = report["objects"][0]["kernels"][0].get_mut(field).unwrap();
        assert!(figure.is_null());
        *figure = 0.into();
    }
    let binary = fs::read(testdata("intel/blur_dg2_16384.zebin")).unwrap();
    let folder = folder_with(&[("old.json", report.to_string().into_bytes()), ("new", binary)]);
    assert_eq!(
        run(folder.path(), "diff old.json new").stdout,
        "no changes: 1 kernel is the same\n"
    );
}
