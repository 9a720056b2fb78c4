//! Intel binaries and SPIR-V, against the sizes that `ocloc` recorded.

use std::fs;

use serde_json::Value;

use crate::support::{Json, folder_with, json, run, testdata};

const OVER: &str = "error[slm-over-limit]";
const SANITIZER: &str = "error[slm-sanitizer-overflow]";

fn intel(line: &str) -> Json {
    json(&testdata("intel"), line)
}

fn kernel<'a>(report: &'a Json, symbol: &str) -> &'a Value {
    report.kernels().into_iter().find(|kernel| kernel["symbol"] == symbol).unwrap()
}

#[test]
fn sizes_are_ocloc_s_and_exactly_those_over_the_limit_are_errors() {
    let recorded = fs::read_to_string(testdata("intel/expected.txt")).unwrap();
    let (report, checked) = (intel("report ."), intel("check ."));
    let mut over = Vec::new();
    for line in recorded.lines().filter(|line| !line.starts_with('#')) {
        let [file, symbol, slm, simd, grf] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let objects = report.document["objects"].as_array().unwrap();
        let object = objects.iter().find(|object| object["input"] == file).unwrap();
        let mut kernels = object["kernels"].as_array().unwrap().iter();
        let kernel = kernels.find(|kernel| kernel["symbol"] == symbol).unwrap();
        let ours = ["lds_bytes", "wave_size", "vgprs"].map(|field| kernel[field].to_string());
        assert_eq!(ours, [slm, simd, grf], "{line}");
        over.extend((slm.parse::<u64>().unwrap() > 65_536).then_some(file));
    }
    let errors = checked.diagnostics().iter().filter(|found| found["severity"] == "error");
    let mut flagged: Vec<_> = errors.map(|found| found["inputs"][0].as_str().unwrap()).collect();
    flagged.sort_unstable();
    over.sort_unstable();
    assert_eq!(flagged, over);
    assert!(checked.diagnostics().iter().all(|found| found["code"] == "slm-over-limit"));
}

#[test]
fn an_overflow_names_its_variable() {
    let checked = run(&testdata("intel"), "check blur_dg2_20000.zebin");
    assert!(checked.stdout.contains("kernel `blur` needs 80,000 bytes of SLM; dg2 has 65,536"));
    assert!(checked.stdout.contains("cutting `line` from 80,000 to 65,536"), "{checked:#?}");
}

#[test]
fn a_device_replaces_the_binary_s_own_limit() {
    let over = |line: &str| intel(line).codes().contains(&OVER.to_owned());
    assert!(!over("check blur_dg2_20000.zebin --device pvc"));
    assert!(over("check blur_dg2_20000.zebin --device pvc,dg2"));
    assert!(over("check blur_dg2_20000.zebin --device gfx950"));
    assert!(over("check blur_dg2_40000.zebin --device pvc"));
}

#[test]
fn spirv_is_an_error_only_where_it_is_known_not_to_fit() {
    assert_eq!(intel("check blur_debug.spv").codes(), ["warning[slm-over-limit]"]);
    assert_eq!(intel("check blur_debug.spv --device pvc").codes(), [""; 0]);
    let checked = intel("check blur_debug.spv --device dg2");
    assert_eq!(checked.codes(), [OVER]);
    assert_eq!(checked.only("slm-over-limit")["location"]["file"], "blur.cl");
    assert_eq!(intel("check slm.spv --dynamic-lds 1M").codes(), [OVER]);
}

#[test]
fn spirv_variables_have_their_call_paths() {
    let report = intel("report calls.spv");
    let kernel = kernel(&report, "through_calls");
    assert_eq!(kernel["accuracy"], "estimate");
    assert_eq!(kernel["variables"][0]["name"], "deep");
    assert_eq!(
        kernel["variables"][0]["path"],
        serde_json::json!(["through_calls", "middle", "leaf"])
    );
}

#[test]
fn spir_bitcode_gives_the_estimate_of_its_spirv() {
    for given in ["", "--dynamic-lds 100", "--device-asan"] {
        let [bitcode, spirv] = ["slm_spir64.bc", "slm.spv"].map(|file| {
            let report = intel(&format!("report {file} {given}"));
            let fields = ["symbol", "lds_bytes", "dynamic_bytes", "accuracy", "lds_limit"];
            report.kernels().iter().map(|k| fields.map(|f| k[f].clone())).collect::<Vec<_>>()
        });
        assert_eq!((bitcode.len(), bitcode), (3, spirv));
    }
}

#[test]
fn amd_spirv_has_amd_s_limits_and_shaders_are_not_ours() {
    assert_eq!(intel("check amd.spv --dynamic-lds 64K").codes(), ["error[lds-over-limit]"]);
    assert_eq!(intel("check amd.spv --dynamic-lds 64K --device gfx950").codes(), [""; 0]);
    assert_eq!(intel("check shader.spv").codes(), ["error[unreadable-input]"]);
}

#[test]
fn a_fat_binary_counts_each_kernel_once_for_each_device() {
    let report = intel("report slm_fat");
    let objects = report.document["objects"].as_array().unwrap();
    assert_eq!(
        objects.iter().map(|object| &object["target"]).collect::<Vec<_>>(),
        ["tgllp", "dg1"]
    );
    assert_eq!(report.kernels().len(), 6);
    assert_eq!(intel("check slm_fat --dynamic-lds 64K").codes(), [OVER]);
}

#[test]
fn local_arguments_are_rounded_and_only_charged_to_kernels_that_take_them() {
    assert_eq!(intel("check slm_tgllp.zebin --dynamic-lds 64512").codes(), [""; 0]);
    let checked = intel("check slm_tgllp.zebin --dynamic-lds 64513");
    let found = checked.only("slm-over-limit");
    assert_eq!(found["kernels"], serde_json::json!(["array_and_arg"]));
    assert!(found["message"].as_str().unwrap().contains("1,024 static + 65,536 dynamic"));
    assert!(found.to_string().contains("at most 64,512 bytes of local arguments"));
}

#[test]
fn a_kernel_at_the_limit_overflows_only_under_the_sanitizer() {
    for device in ["tgllp", "dg2"] {
        assert_eq!(intel(&format!("check blur_{device}_16384.zebin")).codes(), [""; 0]);
        let checked = intel(&format!("check blur_{device}_16384.zebin --device-asan"));
        assert_eq!(checked.codes(), [SANITIZER]);
        // A red zone of a quarter, and the pointer with its padding.
        for part in ["(16,416 too many)", "fits without the sanitizer", "out of device memory"] {
            assert!(checked.document.to_string().contains(part), "{checked:#?}");
        }
        assert_eq!(
            intel(&format!("check blur_{device}_20000.zebin --device-asan")).codes(),
            [OVER]
        );
    }
}

#[test]
fn an_instrumented_kernel_is_not_charged_twice() {
    for flag in ["", "--device-asan"] {
        let report = intel(&format!("report resources_tgllp.zebin {flag}"));
        let kernel = kernel(&report, "sanitized");
        assert_eq!((&kernel["lds_bytes"], &kernel["accuracy"]), (&1280.into(), &"measured".into()));
    }
}

#[test]
fn budgets_apply() {
    assert_eq!(intel("check slm_pvc.zebin --max-lds 4032").codes(), [""; 0]);
    assert_eq!(intel("check slm_pvc.zebin --max-lds 4031").codes(), ["error[over-budget]"]);
    assert_eq!(
        intel("check resources_tgllp.zebin --max-scratch 0").codes(),
        ["error[over-budget]"]
    );
}

#[test]
fn a_cut_file_is_never_clean() {
    for file in ["slm_pvc.zebin", "slm_fat", "slm_tgllp.legacy", "slm.spv"] {
        let bytes = fs::read(testdata("intel").join(file)).unwrap();
        let folder = folder_with(&[(file, &bytes[..bytes.len() / 2])]);
        assert_eq!(run(folder.path(), "check .").status, 2, "{file}");
    }
}

#[test]
fn a_device_needs_its_own_code_or_spirv() {
    for served in [
        "slm_fat --device pvc",
        "slm_fat_no_ir --device dg1",
        "slm_fat_no_ir slm_pvc.zebin --device pvc",
    ] {
        assert_eq!(intel(&format!("check {served}")).codes(), [""; 0], "{served}");
    }
    let checked = intel("check slm_fat_no_ir --device pvc");
    assert_eq!(checked.codes(), ["error[missing-device-code]"]);
    assert_eq!(checked.only("missing-device-code")["kernels"].as_array().unwrap().len(), 3);
}

#[test]
fn spirv_beside_a_binary_names_its_variables() {
    let read = |file| fs::read(testdata("intel").join(file)).unwrap();
    let binary = ("k.bin", read("slm_pvc_no_ir.bin"));
    let variables = |files: &[(&str, Vec<u8>)]| {
        let report = json(folder_with(files).path(), "report k.bin");
        kernel(&report, "two_arrays")["variables"].as_array().unwrap().len()
    };
    assert_eq!(variables(std::slice::from_ref(&binary)), 0);
    assert_eq!(variables(&[binary, ("k.spv", read("slm.spv"))]), 2);
}

#[test]
fn diff_sees_a_kernel_grow() {
    let compared = run(&testdata("intel"), "diff blur_dg2_16384.zebin blur_dg2_20000.zebin");
    assert!(
        ["blur", "line", "14,464"].iter().all(|part| compared.stdout.contains(part)),
        "{compared:#?}"
    );
}
