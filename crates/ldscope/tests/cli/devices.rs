//! Whether shipped code loads on a GPU.

use std::fs;

use serde_json::{Value, json as value};

use crate::support::{Json, folder_with, json, run, testdata};

const SCALE: &str = "_Z5scalePf";
const SHIFT: &str = "_Z5shiftPf";
const MISSING: &str = "missing-device-code";

fn shipped(line: &str) -> Json {
    json(&testdata("shipped"), line)
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(testdata("shipped").join(name)).unwrap()
}

fn text(line: &str) -> String {
    run(&testdata("shipped"), line).stdout
}

#[test]
fn no_gpu_has_code_for_both_kernels_of_the_missing_arch_case() {
    for input in ["check libops.so", "check libops_z.so", "link scale.o shift.o"] {
        for (device, kernels) in [
            ("gfx90a:xnack-", &[SHIFT][..]),
            ("gfx1030", &[SHIFT]),
            ("gfx906", &[SCALE]),
            ("gfx90a:xnack+", &[SCALE, SHIFT]),
            ("gfx1031", &[SCALE, SHIFT]),
        ] {
            let found = shipped(&format!("{input} --device {device}"));
            assert_eq!((found.status, found.codes()), (1, vec![format!("error[{MISSING}]")]));
            assert_eq!(found.only(MISSING)["kernels"], value!(kernels), "{input} on {device}");
        }
        let found = shipped(input);
        assert_eq!((found.status, found.codes()), (0, vec!["warning[uneven-targets]".to_owned()]));
    }
}

#[test]
fn the_finding_says_where_why_and_what_to_add() {
    let printed = text("check libops_z.so --device gfx90a:xnack+");
    for expected in [
        "gfx90a:xnack- gfx1030  bundle 1  scale",
        "needs xnack off, and the device has it on",
        // clang refuses plain gfx90a beside gfx90a:xnack-.
        "`--offload-arch=gfx90a:xnack+` to the build of bundle 1",
        "`--offload-arch=gfx90a` to the build of bundle 2",
    ] {
        assert!(printed.contains(expected), "{expected} in {printed}");
    }
    assert!(text("check scale.o --device gfx1031").contains("gfx10-3-generic would load"));
}

#[test]
fn a_mode_that_the_device_leaves_open_is_a_warning() {
    let found = shipped("check scale.o --device MI250");
    assert_eq!((found.status, found.codes()), (0, vec![format!("warning[{MISSING}]")]));
    assert!(found.only(MISSING)["message"].as_str().unwrap().contains("runs as gfx90a:xnack+"));
    for line in ["scale.o --device MI250:xnack-", "modes.o --device MI250", "wide.o --device MI250"]
    {
        assert_eq!(shipped(&format!("check {line}")).codes(), [""; 0], "{line}");
    }
}

#[test]
fn generic_code_spirv_and_bare_ir_miss_nothing() {
    for line in [
        "check wide.o --device gfx1036",
        "check portable.hipfb --device MI300X",
        "check twins.bc --device gfx1100",
        "link twins.bc --device gfx1100",
    ] {
        assert!(!shipped(line).codes().iter().any(|code| code.contains(MISSING)), "{line}");
    }
    for line in ["check wide.o --device gfx1100", "check twins.hsaco --device gfx1100"] {
        assert_eq!(shipped(line).codes(), [format!("error[{MISSING}]")], "{line}");
    }
}

#[test]
fn relocatable_code_counts_by_its_targets() {
    for command in ["check", "link"] {
        // The gfx950 code is over gfx90a's limit, but never gets there.
        assert_eq!(shipped(&format!("{command} big_rdc.o --device gfx90a")).codes(), [""; 0]);
        let found = shipped(&format!("{command} big_rdc.o --device gfx1100"));
        assert_eq!(found.codes(), [format!("error[{MISSING}]")]);
        assert_eq!(found.only(MISSING)["targets"], value!(["gfx90a", "gfx950"]));
    }
}

#[test]
fn bundles_are_compared_by_where_they_load_and_within_one_library() {
    assert_eq!(shipped("link modes.o wide.o").codes(), [""; 0]);
    assert_eq!(shipped("link scale.o wide.o").codes(), ["note[uneven-targets]"]);
    for line in ["check scale.o shift.o", "check builds.whl"] {
        assert_eq!(shipped(line).codes(), [""; 0], "{line}");
    }
    let wheel = json(&testdata("containers"), "check package.whl");
    assert_eq!(wheel.only("uneven-targets")["inputs"], value!(["package.whl(two_bundles.so)"]));
}

#[test]
fn a_file_for_each_processor_is_no_fault() {
    let (small, large) = (fixture("big_gfx90a.hsaco"), fixture("big_gfx950.hsaco"));
    for names in [["k_gfx90a.co", "k_gfx950.co"], ["gfx90a/k.co", "gfx950/k.co"], ["a.co", "b.co"]]
    {
        let folder = folder_with(&[(names[0], &small), (names[1], &large)]);
        let found = json(folder.path(), "check . --device gfx90a");
        assert_eq!((found.status, found.codes()), (0, vec![format!("note[{MISSING}]")]));
        assert_eq!(json(folder.path(), "check . --device gfx1100").status, 1);
    }
    // Files that are named, and whose names promise nothing, each stand alone.
    let folder = folder_with(&[("a.co", &small), ("b.co", &large)]);
    assert_eq!(
        json(folder.path(), "check a.co b.co --device gfx950").codes(),
        [format!("error[{MISSING}]")]
    );
}

#[test]
fn one_build_of_several_in_a_wheel_is_a_warning() {
    let found = shipped("check builds.whl --device gfx942");
    assert_eq!(found.codes(), [format!("warning[{MISSING}]")]);
    assert_eq!(found.only(MISSING)["inputs"], value!(["builds.whl(scale.o)"]));
}

#[test]
fn many_files_of_a_folder_share_one_finding() {
    let names: Vec<_> = (0..20).map(|number| format!("{number}.o")).collect();
    let files: Vec<_> = names.iter().map(|name| (&name[..], fixture("shift.o"))).collect();
    let found = json(folder_with(&files).path(), "check . --device gfx942");
    assert_eq!(found.only(MISSING)["inputs"].as_array().map(Vec::len), Some(20));
}

#[test]
fn code_object_versions_are_held_to_the_newest_that_loads() {
    for version in 2..=6 {
        for newest in [4, 5] {
            let line = format!("check cov{version}.hsaco --max-code-object-version {newest}");
            let expected = (version > newest).then_some("error[code-object-too-new]");
            assert_eq!(json(&testdata("amdgpu"), &line).codes(), expected.as_slice(), "{line}");
        }
    }
    let targets = |line: &str| -> Value {
        let found = shipped(&format!("check {line} --max-code-object-version 5"));
        found.only("code-object-too-new")["targets"].clone()
    };
    assert_eq!(targets("newer.o"), value!(["gfx906", "gfx942"]));
    assert_eq!(targets("newer.o --device gfx942"), value!(["gfx942"]));
    assert_eq!(targets("main_new.o"), value!(["gfx90a"]));

    let configured =
        [("ldscope.toml", b"max-code-object-version = 5".to_vec()), ("a.o", fixture("newer.o"))];
    assert_eq!(
        json(folder_with(&configured).path(), "check a.o").codes(),
        ["error[code-object-too-new]"]
    );
}

#[test]
fn a_symbol_left_to_the_loader_is_a_warning_with_its_kernels() {
    let found = shipped("check undefined.hsaco");
    assert_eq!(found.codes(), ["warning[undefined-device-symbol]"]);
    assert_eq!(found.diagnostics()[0]["kernels"], value!(["calls"]));
    // LLVM 19 leaves LDS variables in the symbol table, though nothing refers to them.
    assert_eq!(json(&testdata("amdgpu"), "check variables_19_O2.hsaco").codes(), [""; 0]);
}

#[test]
fn an_object_whose_header_names_no_processor_goes_by_its_label() {
    let status = |device: &str| {
        run(&testdata("containers"), &format!("check embedded.o --device {device}")).status
    };
    assert_eq!([status("gfx906"), status("gfx803")], [0, 1]);
}

#[test]
fn a_fault_in_the_code_for_several_targets_is_told_once_with_all_of_them() {
    let found = json(&testdata("containers"), "link rdc_old.o --dynamic-lds 64K");
    assert_eq!(found.only("lds-over-limit")["targets"].as_array().unwrap().len(), 2);
}
