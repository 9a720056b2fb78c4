//! What `explain` takes from a runtime's log: the GPU, the override, the targets and the kernel.

use serde_json::{Value, json};

use crate::explain::{errors, explain_log, recorded_log, suspects};
use crate::support::testdata;

/// Code for gfx90a and gfx1030.
const BUNDLE: &str = "logs/names.hipfb";
const NO_FUNCTION: &str = "HIP error: invalid device function";

fn document(log: &str, arguments: &str) -> Value {
    serde_json::from_str(&explain_log(log, &format!("{arguments} --format json")).stdout).unwrap()
}

fn each(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap().to_owned()).collect()
}

fn gpus(log: &str) -> Vec<String> {
    each(&document(log, "")["log"]["devices"], "name")
}

fn findings(log: &str, arguments: &str) -> Vec<String> {
    each(&errors(log, arguments)[0]["diagnostics"], "code")
}

#[test]
fn each_line_of_the_runtimes_is_one_known_error() {
    let more = [
        "Hostcall not supported",
        "error: <unknown>:0:0: stack frame size (262160) exceeds limit (131056) in function 'k'",
        "DeviceBinaryFormat::Zebin : Unhandled target device",
    ];
    for line in recorded_log("one-a-line.log").lines().chain(more) {
        let [error] = &errors(line, "")[..] else { panic!("not one error in {line}") };
        let meaning = error["meaning"].as_str().unwrap();
        assert!(!meaning.contains('{') && !meaning.contains("  "), "{meaning}");
    }
}

#[test]
fn the_gpu_is_read_where_programs_print_it() {
    assert_eq!(gpus(&recorded_log("hip-fatbin.log")), ["gfx1031"]);
    assert_eq!(gpus(&recorded_log("llama-invalid-device-function.log")), ["RX 6700 XT (gfx1031)"]);
    for (line, gpu) in [
        ("Using agent: gfx1030", "gfx1030"),
        ("  Name:                    gfx1102", "gfx1102"),
        ("props(name='AMD Radeon Graphics', gcnArchName='gfx90a:xnack-')", "gfx90a:xnack-"),
        ("Device 0: AMD Radeon Graphics, gfx1151 (0x1151), VMM: no", "gfx1151"),
        ("Device: cuda:0 AMD Radeon RX 7900 XTX : native", "RX 7900 XTX (gfx1100)"),
        ("Intel(R) Arc(TM) A770 Graphics\nAMD Instinct MI300X", "MI300X (gfx942)"),
        ("agent: gfx1100\nNo compatible code objects found for: gfx1036, value", "gfx1036"),
        (r#"rocblaslt error: Cannot read "x/TensileLibrary_lazy_gfx1201.dat": No such"#, "gfx1201"),
    ] {
        assert_eq!(gpus(&format!("{line}\n{NO_FUNCTION}")), [gpu], "{line}");
    }
    for line in [
        "hipcc --offload-arch=gfx90a -mcpu=gfx90a -DGPU_TARGETS=gfx90a /opt/gfx90a/k.hip",
        "LoaderError: code object's ISA (amdgcn-amd-amdhsa--gfx90a) is not supported by the agent",
        "https://repo.radeon.com/rocm gfx gfx: agent gfx99999",
    ] {
        assert_eq!(gpus(&format!("{line}\n{NO_FUNCTION}")), [""; 0], "{line}");
    }
}

#[test]
fn the_log_s_gpu_stands_in_only_for_a_missing_device() {
    let log = recorded_log("llama-invalid-device-function.log");
    assert_eq!(findings(&log, BUNDLE), ["missing-device-code"]);
    assert!(explain_log(&log, BUNDLE).stdout.contains("stands in for `--device`"));
    assert_eq!(findings(&log, &format!("{BUNDLE} --device gfx90a")), [""; 0]);
    for paths in ["", BUNDLE] {
        let printed = explain_log(NO_FUNCTION, paths).stdout;
        assert!(printed.contains("`--device native` on its machine"), "{printed}");
    }
}

#[test]
fn rocblas_s_log_needs_no_binary() {
    let log = recorded_log("rocblas-tensile.log");
    let answer = document(&log, "");
    assert_eq!(answer["log"]["devices"], json!([{"name": "gfx1103", "line": 1}]));
    assert_eq!(answer["log"]["shipped"], json!([{"name": "gfx1100", "line": 3}]));
    assert!(explain_log(&log, "").stdout.contains("HSA_OVERRIDE_GFX_VERSION=11.0.0"));
    let other_family = explain_log(log.replace("gfx1103", "gfx1201"), "").stdout;
    assert!(other_family.contains("lists gfx1201") && !other_family.contains("HSA_OVERRIDE"));
}

#[test]
fn the_override_is_read_unless_it_is_advice() {
    for (line, target) in [
        ("$ HSA_OVERRIDE_GFX_VERSION=10.3.0 ./infer", json!("gfx1030")),
        ("export HSA_OVERRIDE_GFX_VERSION=\"9.0.10\"", json!("gfx90a")),
        ("{'HSA_OVERRIDE_GFX_VERSION': '11.0.0'}", json!("gfx1100")),
        ("Device 0: AMD Radeon RX 6700 XT, gfx1030 (0x1030)", json!("gfx1030")),
        ("map[HSA_OVERRIDE_GFX_VERSION: HTTP_PROXY:]", Value::Null),
        ("try setting HSA_OVERRIDE_GFX_VERSION=10.3.0", Value::Null),
    ] {
        let answer = document(&format!("{line}\n{NO_FUNCTION}"), "");
        assert_eq!(answer["log"]["override"]["name"], target, "{line}");
    }
}

#[test]
fn the_override_is_tested_as_a_cause() {
    let log =
        |version, gpu| format!("HSA_OVERRIDE_GFX_VERSION={version}\nAMD {gpu}\n{NO_FUNCTION}");
    assert_eq!(findings(&log("10.3.1", "Radeon RX 6800"), BUNDLE), ["gfx-override"]);
    // The runtime asked for gfx1030, so the lack of gfx1031 is not the cause.
    assert_eq!(findings(&log("10.3.0", "Radeon RX 6700 XT"), BUNDLE), [""; 0]);
}

#[test]
fn a_cuda_error_is_answered_on_a_stated_assumption() {
    let log = recorded_log("cuda-noimage.log");
    assert!(explain_log(&log, "").stdout.contains("assumes ROCm"));
    assert!(!explain_log(format!("torch 2.9+rocm7.1\n{log}"), "").stdout.contains("assumes ROCm"));
}

#[test]
fn a_missing_kernel_leads_to_the_nearest_name() {
    let log = |symbol| format!("hip_global.cpp :109 : Cannot find Symbol with name: {symbol}");
    for (symbol, nearest, why) in [
        ("_Z8generateILi32EEvPf", "generate<64>(float*)", "template arguments differ"),
        ("_Z7boundedPd", "bounded(float*)", "parameters differ"),
        ("bounded", "bounded(float*)", "C++ mangling"),
        ("_Z12matrix_coresPf", "matrix_cores(float*)", "missing from the code for gfx1030"),
    ] {
        let kernels = &errors(log(symbol), BUNDLE)[0]["kernels"];
        assert_eq!(each(kernels, "name"), [nearest]);
        assert!(each(kernels, "reason")[0].contains(why), "{kernels}");
    }
    assert_eq!(suspects(&log("_Z7softmaxPKfi"), BUNDLE), [""; 0]);
    assert_eq!(suspects(&log("_Z7boundedPf"), BUNDLE), ["bounded(float*)?"]);
}

#[test]
fn the_kernel_that_a_log_names_is_looked_up() {
    let log = |bound| {
        format!(
            "Launch params (64, 4, 1) are larger than launch bounds ({bound}) for kernel _Z7boundedPf"
        )
    };
    assert_eq!(errors(log(128), "")[0]["work_items"], 256);
    assert_eq!(suspects(&log(128), BUNDLE), ["bounded(float*)"]);
    assert_eq!(suspects(&log(64), BUNDLE), ["bounded(float*)?"]);
    assert_eq!(errors(recorded_log("inductor.log"), "")[0]["name"], "triton_tem_fused_0");
    assert_eq!(errors(recorded_log("triton-threads.log"), "")[0]["work_items"], 2048);

    let last = &errors(recorded_log("hsa-abort.log"), "")[0]["last_kernel"];
    assert!(last.as_str().unwrap().starts_with("_ZL12rms_norm_f32"));
    let log = "ShaderName : _Z1av\nShaderName : _Z7boundedPf\nHSA_STATUS_ERROR_MEMORY_FAULT";
    assert_eq!(suspects(log, BUNDLE), ["bounded(float*)?"]);
}

#[test]
fn the_loader_s_version_shows_what_the_runtime_reads() {
    let log = "LoaderError: unsupported code object version: 6";
    assert_eq!(findings(log, BUNDLE), ["code-object-too-new"]);
}

#[test]
fn an_invalid_allocation_leads_to_the_dispatch_packet() {
    let printed = explain_log("HSA_STATUS_ERROR_INVALID_ALLOCATION", BUNDLE).stdout;
    assert!(printed.contains("group_segment_size") && printed.contains("0 bytes of static LDS"));
}

#[test]
fn check_finds_a_name_that_differs_between_the_passes() {
    let found =
        |line| crate::support::json(&testdata("logs"), line).document["diagnostics"].clone();
    let mismatch = found("check names.o");
    assert_eq!(each(&mismatch, "code"), ["kernel-name-mismatch"]);
    assert_eq!(mismatch[0]["kernels"], json!(["_Z8generateILi32EEvPf"]));
    assert_eq!(found("check spellings.o names.hipfb"), json!([]));
}
