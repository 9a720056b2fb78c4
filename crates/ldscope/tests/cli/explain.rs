//! From a code or a log to the kernels.

use std::fs::File;

use serde_json::Value;

use crate::support::{Run, command, folder_with, json, run, testdata};

const IREE_KERNEL: &str = "mm_dispatch_0_matmul_256x256x256_f16xf16xf32";

pub(crate) fn explain_log(log: impl AsRef<[u8]>, arguments: &str) -> Run {
    let folder = folder_with(&[("log", log)]);
    let mut command = command(&testdata(""));
    command.args(["explain", "-"]).args(arguments.split_whitespace());
    Run::of(command.stdin(File::open(folder.path().join("log")).unwrap()))
}

pub(crate) fn errors(log: impl AsRef<[u8]>, paths: &str) -> Vec<Value> {
    let explained = explain_log(log, &format!("{paths} --format json"));
    assert_eq!(explained.status, 0, "{explained:#?}");
    let document: Value = serde_json::from_str(&explained.stdout).unwrap();
    document["errors"].as_array().unwrap().clone()
}

/// The kernels named for a log's one error, with `?` after the conditional ones.
pub(crate) fn suspects(log: &str, paths: &str) -> Vec<String> {
    let [error] = &errors(log, paths)[..] else { panic!("not one error in {log}") };
    let name = |kernel: &Value| {
        let mark = if kernel["conditional"] == true { "?" } else { "" };
        format!("{}{mark}", kernel["name"].as_str().unwrap())
    };
    error["kernels"].as_array().unwrap().iter().map(name).collect()
}

fn names(what: &str) -> Vec<Value> {
    let explained = json(&testdata(""), &format!("explain {what}"));
    explained.document["errors"].as_array().unwrap().iter().map(|e| e["name"].clone()).collect()
}

#[test]
fn a_code_is_found_by_name_or_number_in_any_case() {
    for what in ["ze_result_error_out_of_device_memory", "0X70000003", "1879048195"] {
        assert_eq!(names(what), ["ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY"]);
    }
    assert_eq!(names("-5"), ["CL_OUT_OF_RESOURCES"]);
    assert_eq!(names("HIPERRORNOBINARYFORGPU"), ["hipErrorNoBinaryForGpu"]);
    let shared = run(&testdata(""), "explain 41").stdout;
    assert!(shared.contains("PROGRAM_BUILD_FAILURE") && shared.contains("APERTURE_VIOLATION"));
}

#[test]
fn what_is_unknown_is_said_plainly() {
    for (what, answer) in [
        ("0x12345", "0x12345 is an unknown result code"),
        ("hipErrorNoBinaryForGpus", "did you mean `hipErrorNoBinaryForGpu`?"),
    ] {
        let refused = run(&testdata(""), &format!("explain {what}"));
        assert!(refused.status == 2 && refused.stderr.contains(answer), "{refused:#?}");
    }
    let log = "make: *** [all] Error 2\nexit code 1\n";
    assert!(explain_log(log, "intel").stdout.contains("no known error was recognised"));
}

#[test]
fn the_commands_that_test_a_cause_exist() {
    let commands =
        runtime_codes::Code::all().flat_map(|code| code.causes()).filter_map(|c| c.command());
    for line in commands.collect::<std::collections::BTreeSet<_>>() {
        let values = [("DEVICE", "pvc"), ("BYTES", "1"), ("VERSION", "6"), ("KERNEL", "no_slm")];
        let line = values.iter().fold(line.to_owned(), |line, (from, to)| line.replace(from, to));
        let line = line
            .replace("native", "pvc")
            .replace("--block-size N", "--block-size 1")
            .replace("ldscope ", "")
            .replace("BINARY", "intel/slm_pvc.zebin");
        let tested = run(&testdata(""), &line);
        assert_eq!(tested.status, 0, "{line}: {tested:#?}");
    }
}

#[test]
fn iree_s_wordings_lead_to_the_export() {
    let named = format!("function '{IREE_KERNEL}' requested shared memory size of 50688");
    for log in [
        "INVALID_ARGUMENT; exports[0] requires 50688B of shared memory and exceeds the device \
         maximum of 32768B per block; while calling import",
        &format!("{named} bytes larger than allowed size of 32768 bytes"),
        &format!("{named} larger than allowed size of 32768;"),
        "driver error: Requested shared memory size of 50688 larger than allowed size of 32768;",
    ] {
        assert_eq!(suspects(log, "iree/hip_gfx942.vmfb triton"), [IREE_KERNEL], "{log}");
    }
    let log = |n, size| format!("exports[{n}] requires {size}B of shared memory and exceeds");
    assert_eq!(suspects(&log(0, 34_304), "iree"), [IREE_KERNEL]);
    assert_eq!(suspects(&log(1, 34_304), "iree"), [""; 0]);
    assert_eq!(suspects(&log(0, 70_000), "iree/hip_gfx942.vmfb"), [format!("{IREE_KERNEL}?")]);
}

#[test]
fn triton_s_error_leads_to_the_variant() {
    let log = "OutOfResources: out of resource: shared memory, Required: 131072, Hardware limit: \
               65536. Reducing block sizes or `num_stages` may help.";
    assert_eq!(suspects(log, "triton intel"), ["tile_mm"]);
    assert_eq!(errors(log, "triton")[0]["kernels"][0]["triton"]["num_stages"], 3);
    assert!(
        explain_log(log, "iree").stdout.contains("no kernel in these files can have caused it\n")
    );
}

#[test]
fn out_of_device_memory_names_each_way_to_overflow() {
    let files = "intel/big_tgllp.zebin intel/blur_dg2_16384.zebin intel/slm_pvc.zebin triton";
    for log in [
        "L0 error: insufficient device memory to satisfy the call",
        "got 0x70000003 (ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY)",
    ] {
        assert_eq!(suspects(log, files), ["too_big", "blur?", "array_and_arg?"]);
    }
    let log = "<SANITIZER>[ERROR]: urEnqueueKernelLaunch failed, maybe SLM is fully used.";
    assert_eq!(suspects(log, files), ["too_big", "blur", "array_and_arg?"]);
    let log = |size| format!("Size of SLM ({size}) larger than available (65536)");
    assert_eq!(suspects(&log(160_000), files), ["too_big"]);
    assert_eq!(suspects(&log(81_952), files), ["blur"]);
    assert_eq!(suspects(&log(66_560), "intel/slm_fat"), ["array_and_arg?"]);
    let explained = run(&testdata("intel"), "explain 0x70000003 big_tgllp.zebin");
    assert!(explained.stdout.contains("`too_big` needs 160,000 bytes"), "{explained:#?}");
}

#[test]
fn llvm_s_overflow_leads_to_the_kernel_even_across_files() {
    for log in [
        "lld: error: main.hip:4:0: local memory (73728) exceeds limit (65536) in function '_Z8equalizePf'",
        "main.hip:4:17: error: local memory (73728) exceeds\r\n      limit (65536) in 'equalize(float*)'\r\n",
    ] {
        assert_eq!(suspects(log, "cases/rdc-cross-file"), ["equalize(float*)"]);
    }
}

#[test]
fn each_recorded_error_of_lld_is_recognised() {
    let recorded = std::fs::read_to_string(testdata("links/verdicts.txt")).unwrap();
    let messages: Vec<_> =
        recorded.lines().filter_map(|line| line.strip_prefix("error ")).collect();
    assert!(messages.len() > 10);
    let log: String = messages.iter().map(|text| format!("ld.lld: error: {text}\n")).collect();
    let counts = errors(log, "").into_iter().map(|error| error["count"].as_u64().unwrap());
    assert_eq!(counts.sum::<u64>(), messages.len() as u64);

    let found = errors("ld.lld: error: incompatible xnack: xoff.o", "links/xon.o links/xoff.o");
    assert_eq!(found[0]["diagnostics"][0]["code"], "xnack-conflict");
}

#[test]
fn a_messy_log_tells_each_error_once() {
    let line = b"2026-01-02T03:04:05Z \xff\xfe \x1b[1;31mSize of \x1b[0mSLM  (80000) larger than available (65536)\r\n";
    let log = [b"start\r\n", &line.repeat(3)[..], b"50%\rhipErrorInvalidImage"].concat();
    let found = errors(&log, "");
    let seen: Vec<_> = found.iter().map(|error| (&error["line"], &error["count"])).collect();
    assert_eq!(seen, [(&2.into(), &3.into()), (&5.into(), &1.into())]);
    assert!(!explain_log(&log, "").stdout.contains(['\x1b', '\r']));

    let utf16: Vec<_> =
        "hipErrorInvalidImage\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(errors(utf16, "")[0]["name"], "hipErrorInvalidImage");

    let many: String =
        (0..150).map(|n| format!("lld: error: incompatible mach: {n}.o\n")).collect();
    assert!(explain_log(many, "").stdout.contains("50 more lines with other errors"));
}

#[test]
fn an_unreadable_binary_is_never_cleared() {
    let explained = explain_log("ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY", "missing.so");
    assert!(explained.status == 2 && explained.stderr.contains("unreadable-input"));
    assert!(
        explained.stdout.contains("not tested:") && !explained.stdout.contains("no kernel"),
        "{explained:#?}"
    );
}

#[test]
fn a_rule_with_paths_shows_its_findings() {
    let explained = run(&testdata("intel"), "explain slm-sanitizer-overflow blur_dg2_16384.zebin");
    assert!(explained.stdout.contains("error[slm-sanitizer-overflow]: kernel `blur`"));
}

pub(crate) fn recorded_log(name: &str) -> String {
    std::fs::read_to_string(testdata("logs").join(name)).unwrap()
}

#[test]
fn registers_are_tested_before_they_are_ruled_out() {
    let log = recorded_log("invalid-isa.log");
    assert_eq!(suspects(&log, "logs/fit.co --device gfx906"), ["fit_tracks(float*)?"]);
    let printed = explain_log(&log, "logs/fit.co --device gfx906").stdout;
    assert!(printed.contains("200 VGPRs, so at most 256 work-items"), "{printed}");
    assert!(!printed.contains("no kernel"), "{printed}");

    let cleared = explain_log(&log, "shipped/twins.hsaco --device gfx90a").stdout;
    assert!(cleared.contains("no kernel in these files can have caused it\n"), "{cleared}");
    let open = |paths| errors(&log, paths)[0]["not_tested"].as_array().unwrap().len();
    assert_eq!(open("shipped/twins.hsaco"), 2);
    assert_eq!(open("shipped/twins.bc --device gfx90a"), 3);
    // An override could make the runtime pick the code for gfx942.
    assert_eq!(open("shipped/newer.o --device gfx906"), 1);
}

#[test]
fn a_nearly_full_kernel_is_named_with_its_headroom() {
    let log = recorded_log("out-of-resources.log");
    assert_eq!(suspects(&log, "logs/big.zebin --device A770"), ["stash?"]);
    let printed = explain_log(&log, "logs/big.zebin --device A770").stdout;
    for part in ["leaves 1,536 bytes", "not tested:", "have filled the device (no binary shows it)"]
    {
        assert!(printed.contains(part), "{printed}");
    }
    assert!(!printed.contains("no kernel"), "{printed}");
}

#[test]
fn an_error_that_the_files_do_not_show_is_left_open() {
    let log = "ld.lld: error: incompatible xnack: c.o";
    let printed = explain_log(log, "shipped/twins.hsaco").stdout;
    assert!(printed.contains("not tested:") && !printed.contains("no kernel"), "{printed}");
}

#[test]
fn relocatable_objects_are_explained_as_linked() {
    for log in ["debug-link.log", "spack.log"] {
        let found = errors(recorded_log(log), "logs/reduce.o logs/main.o");
        assert_eq!(found.len(), 2, "{log}");
        for error in found {
            assert_eq!(error["kernels"][0]["symbol"], error["name"]);
            assert_eq!(error["kernels"][0]["bytes"], error["bytes"]);
            assert_eq!(error["diagnostics"][0]["variables"].as_array().unwrap().len(), 2);
        }
    }
    let alone = explain_log(recorded_log("debug-link.log"), "logs/main.o").stdout;
    assert!(alone.contains("give every input of the link"), "{alone}");
    let at_launch = suspects("HSA_STATUS_ERROR_INVALID_ALLOCATION", "logs/reduce.o logs/main.o");
    assert_eq!(at_launch.len(), 2);
}
