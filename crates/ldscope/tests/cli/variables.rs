//! The variables of linked objects: from `--ir`, from debug info, or not at all.

use serde_json::{Value, json as value};

use crate::support::{json, run, testdata};

/// The one kernel that a report of `line` lists.
fn kernel(line: &str) -> Value {
    let report = json(&testdata(""), &format!("report {line}"));
    assert_eq!((report.status, report.kernels().len()), (0, 1), "{report:#?}");
    report.kernels()[0].clone()
}

fn text(line: &str) -> String {
    run(&testdata(""), line).stdout
}

/// The name, offset and size of each variable.
fn layout(kernel: &Value) -> Value {
    let variables = kernel["variables"].as_array().unwrap().iter();
    variables.map(|found| value!([found["name"], found["offset"], found["size"]])).collect()
}

#[test]
fn debug_info_alone_names_the_variables_of_the_template_case() {
    let object = "cases/template-overflow/gemm950.co";
    let found = kernel(&format!("{object} --kernel tile_mul<double*"));
    let expected = value!([["lhs", 0, 33_280], ["rhs", 33_280, 33_280], ["ready", 66_560, 4]]);
    assert_eq!((&found["variables_from"], layout(&found)), (&value!("inferred"), expected));
    for line in
        [format!("report {object} --kernel tile_mul"), format!("check {object} --dynamic-lds 100K")]
    {
        let printed = text(&line);
        assert!(
            printed.contains("variable (inferred)") && printed.contains("gemm.hip:4"),
            "{printed}"
        );
    }
}

#[test]
fn inference_follows_calls_and_the_module_struct_in_each_release() {
    for build in ["16_O0", "16_O2", "19_O0", "19_O2", "19_dwarf4", "22_O0", "22_O2"] {
        let found = kernel(&format!("amdgpu/variables_{build}.hsaco --kernel mixed"));
        let variables = found["variables"].as_array().unwrap();
        for name in ["wide", "slots", "pool", "tight", "points", "pointers", "at_file_scope"] {
            assert!(variables.iter().any(|variable| variable["name"] == name), "{name} in {build}");
        }
    }
    let inferred = kernel("amdgpu/partitions_O0.hsaco --kernel equalize");
    assert_eq!(layout(&inferred), value!([["partial", 0, 40_960], ["bins", 40_960, 32_768]]));
    assert_eq!(inferred["variables"][0]["struct"], "llvm.amdgcn.module.lds");
}

#[test]
fn nothing_is_inferred_unless_exactly_one_choice_adds_up() {
    assert_eq!(
        layout(&kernel("shipped/twins.hsaco --kernel unequal")),
        value!([["used", 0, 1_024]])
    );
    let twins = kernel("shipped/twins.hsaco --kernel twins");
    assert_eq!((&twins["variables_from"], layout(&twins)), (&Value::Null, value!([])));
    assert!(text("report shipped/twins.hsaco --kernel twins").contains("does not settle"));
    assert!(text("report shipped/twins_O0.hsaco --kernel twins").contains("build it with `-g`"));
}

#[test]
fn ir_shows_the_promoted_array_of_the_alloca_case() {
    let line = "cases/promote-alloca/walk.co --ir cases/promote-alloca --kernel walk";
    let found = kernel(line);
    assert_eq!((&found["lds_bytes"], &found["accuracy"]), (&value!(49_152), &value!("measured")));
    assert_eq!(found["difference"], value!({"bytes": 49_152, "cause": "promoted private arrays"}));
    let printed = text(&format!("report {line}"));
    for expected in [
        "49,152  (promoted private arrays)",
        "48 bytes for each of 1,024",
        "`todo` (Node[4], walk.hip:3)",
    ] {
        assert!(printed.contains(expected), "{expected} in {printed}");
    }
    let check = |dynamic| {
        json(&testdata("cases/promote-alloca"), &format!("check walk.co --dynamic-lds {dynamic}"))
    };
    assert_eq!((check(16_384).status, check(16_385).status), (0, 1));
}

#[test]
fn a_difference_of_either_sign_is_shown() {
    for (object, ir, bytes, row) in [
        ("twins.hsaco", "twins_O0.bc", -1_024, "-1,024  (only in the IR)"),
        ("twins_O0.hsaco", "twins.bc", 1_024, "1,024  (not in the IR)"),
    ] {
        let line = format!("shipped/{object} --ir shipped/{ir} --kernel twins");
        assert_eq!(kernel(&line)["difference"]["bytes"], bytes);
        assert!(text(&format!("report {line}")).contains(row), "{line}");
    }
}

#[test]
fn several_ir_files_are_linked_for_their_target() {
    let ir =
        ["scan", "hist", "main"].map(|name| format!("--ir shipped/{name}_gfx950.bc")).join(" ");
    let found =
        kernel(&format!("shipped/rdc_gfx950.hsaco {ir} --ir shipped/twins.bc --kernel equalize"));
    assert_eq!(layout(&found), value!([["partial", 0, 40_960], ["bins", 40_960, 32_768]]));
    assert_eq!((&found["variables_from"], &found["difference"]), (&value!("ir"), &Value::Null));

    let line = format!("check shipped/rdc_gfx950.hsaco {ir} --dynamic-lds equalize=100K");
    let check = json(&testdata(""), &line);
    let finding = check.only("lds-over-limit");
    assert_eq!(finding["inputs"], value!(["shipped/rdc_gfx950.hsaco"]));
    assert_eq!(finding["variables"].as_array().unwrap().len(), 2);
}

#[test]
fn ir_that_cannot_help_says_so() {
    let report = "report shipped/big_gfx90a.hsaco --kernel big --ir";
    assert!(text(&format!("{report} shipped/twins.bc")).contains("has no such kernel"));
    for path in ["nowhere.bc", "shipped/twins.hsaco"] {
        let found = json(&testdata(""), &format!("{report} {path}"));
        assert_eq!((found.status, found.codes()), (2, vec!["error[unreadable-input]".to_owned()]));
    }
}
