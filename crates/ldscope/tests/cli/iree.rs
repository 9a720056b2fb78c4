//! IREE modules, against what IREE's compiler recorded of them.

use std::fs;

use crate::support::{folder_with, json, run, testdata};

const KERNEL: &str = "mm_dispatch_0_matmul_256x256x256_f16xf16xf32";

#[test]
fn each_export_has_its_ordinal_and_dynamic_size() {
    let folder = testdata("iree");
    let recorded = fs::read_to_string(folder.join("exports.txt")).unwrap();
    for line in recorded.lines() {
        let [file, _, symbol, dynamic, _] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let report = json(&folder, &format!("report {file}"));
        let [kernel] = report.kernels()[..] else { panic!("{report:#?}") };
        assert_eq!(kernel["symbol"], symbol);
        assert_eq!(kernel["iree"]["ordinal"], 0);
        assert_eq!(kernel["dynamic_bytes"].to_string(), dynamic, "{file}");
    }
    let checked = json(&folder, "check .");
    assert_eq!((checked.status, checked.codes()), (0, vec![]));
    assert_eq!(checked.document["summary"]["kernels"], recorded.lines().count());
}

#[test]
fn an_export_over_the_limit_is_named_with_its_ordinal() {
    for (file, size) in [("hip_gfx942.vmfb", "50,688 static"), ("hip_3.1_gfx942.vmfb", "0 static")]
    {
        let checked = json(&testdata("iree"), &format!("check {file} --dynamic-lds 65K"));
        let message = checked.only("lds-over-limit")["message"].as_str().unwrap();
        for part in [KERNEL, "exports[0]", size, "gfx942 has 65,536"] {
            assert!(message.contains(part), "{message}");
        }
    }
}

#[test]
fn an_export_over_its_own_target_s_limit_is_an_error() {
    let mut module = fs::read(testdata("iree/rocm_2024_gfx90a.vmfb")).unwrap();
    let sizes = [1_u32.to_le_bytes(), 26_624_u32.to_le_bytes()].concat();
    let at = module.windows(8).position(|bytes| bytes == sizes).unwrap() + 4;
    for (size, status) in [(65_536_u32, 0), (65_537, 1)] {
        module[at..at + 4].copy_from_slice(&size.to_le_bytes());
        let checked = run(folder_with(&[("m.vmfb", &module)]).path(), "check m.vmfb");
        assert_eq!(checked.status, status, "{checked:#?}");
        assert_eq!(checked.stdout.contains("exports[0] requires 65537B"), status == 1);
    }
}

#[test]
fn a_recorded_dynamic_size_is_not_added_to_the_given_one() {
    for (given, expected) in [(100, 34_304), (34_304, 34_304), (40_000, 40_000)] {
        let line = format!("report hip_3.1_gfx942.vmfb --dynamic-lds {given}");
        assert_eq!(json(&testdata("iree"), &line).kernels()[0]["dynamic_bytes"], expected);
    }
}

#[test]
fn a_module_for_another_back_end_says_so() {
    for file in ["cpu.vmfb", "cuda.vmfb", "vulkan.vmfb"] {
        let checked = json(&testdata("iree"), &format!("check {file}"));
        assert_eq!((checked.status, checked.codes()), (2, vec!["error[unreadable-input]".into()]));
    }
}

#[test]
fn exports_of_spirv_keep_their_ordinals() {
    let folder = testdata("iree-spirv");
    let report = json(&folder, "report add.vmfb");
    let line = |kernel: &&serde_json::Value| {
        format!("{} {}", kernel["symbol"].as_str().unwrap(), kernel["iree"]["ordinal"])
    };
    let mut ours: Vec<_> = report.kernels().iter().map(line).collect();
    ours.sort();
    let recorded = fs::read_to_string(folder.join("ordinals.txt")).unwrap();
    assert_eq!(ours, recorded.lines().collect::<Vec<_>>());

    let checked = run(&folder, "check add.vmfb --dynamic-lds 70000");
    assert!(checked.stdout.contains("exports[0]"), "{checked:#?}");
}
