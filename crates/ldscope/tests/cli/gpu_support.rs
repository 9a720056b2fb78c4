//! `ldscope support`, and the advice for a GPU that has no code.
//!
//! The targets of each file are those that `testdata/shipped/build.sh` gives clang.

use std::fs;

use serde_json::{Value, json as value};

use crate::support::{folder_with, json, run, testdata};

const MISSING: &str = "missing-device-code";

/// The status, and these fields of each row.
fn rows(line: &str, fields: &[&str]) -> (i32, Value) {
    let found = json(&testdata(""), &format!("support {line}"));
    let row = |row: &Value| value!(fields.iter().map(|field| &row[field]).collect::<Vec<_>>());
    (found.status, found.document["support"].as_array().unwrap().iter().map(row).collect())
}

fn helps(folder: &std::path::Path, line: &str) -> String {
    json(folder, line).only(MISSING)["help"].to_string()
}

#[test]
fn each_verdict_has_its_status() {
    for (input, device, status, expected) in [
        ("shipped/wide.o", "MI250X", 0, value!(["native", 1, 0, null])),
        ("shipped/wide.o", "gfx1031", 0, value!(["generic", 1, 0, null])),
        ("shipped/portable.hipfb", "gfx1201", 0, value!(["jit", 1, 0, null])),
        ("shipped/libops.so", "gfx1030", 1, value!(["partly", 2, 1, null])),
        ("shipped/scale.o", "gfx1031", 1, value!(["none", 1, 1, "10.3.0"])),
        ("shipped/scale.o", "gfx1100", 1, value!(["none", 1, 1, null])),
        ("shipped/scale.o", "gfx90a:xnack+", 1, value!(["none", 1, 1, null])),
        ("shipped/scale.o", "pvc", 1, value!(["none", 1, 1, null])),
        ("shipped/packed.whl", "MI300X", 0, value!(["native", 1, 0, null])),
        ("per-gpu/tensile", "MI250X", 0, value!(["native", 2, 0, null])),
        ("per-gpu/big", "gfx1100", 1, value!(["none", 4, 4, null])),
    ] {
        let fields = ["verdict", "kernels", "missing", "override"];
        let found = rows(&format!("{input} --device {device}"), &fields);
        assert_eq!(found, (status, value!([expected])), "{input} on {device}");
    }
}

#[test]
fn there_is_a_row_for_each_path_and_gpu() {
    let found = rows(
        "shipped/scale.o shipped/shift.o --device gfx906,gfx1030",
        &["input", "device", "verdict"],
    );
    let expected = value!([
        ["shipped/scale.o", "gfx906", "none"],
        ["shipped/scale.o", "gfx1030", "native"],
        ["shipped/shift.o", "gfx906", "native"],
        ["shipped/shift.o", "gfx1030", "none"],
    ]);
    assert_eq!(found, (1, expected));
}

#[test]
fn without_a_device_it_lists_what_is_served() {
    let (status, found) = rows("shipped/wide.o", &["device", "verdict", "oldest_rocm", "products"]);
    assert_eq!((status, found.as_array().unwrap().len()), (0, 2));
    for (row, target, verdict, product) in
        [(0, "gfx90a", "native", "MI250X"), (1, "gfx10-3-generic", "generic", "RX 6700 XT")]
    {
        assert_eq!(found[row].as_array().unwrap()[..3], [target, verdict, "6.3"]);
        assert!(found[row][3].as_array().unwrap().contains(&value!(product)));
    }
    let (status, found) = rows("shipped/portable.hipfb", &["device", "verdict"]);
    assert_eq!((status, found), (0, value!([["gfx906", "native"], ["amdgcnspirv", "jit"]])));
}

#[test]
fn a_build_that_the_program_may_pick_is_named() {
    // The wheel has the kernel for gfx1030 in scale.o, and for gfx906 and gfx942 in newer.o.
    let found = rows("shipped/builds.whl --device gfx942", &["verdict", "builds_without_code"]);
    assert_eq!(found, (0, value!([["native", ["shipped/builds.whl(scale.o)"]]])));
}

#[test]
fn what_was_not_read_is_never_served() {
    let folder = folder_with(&[
        ("lib/libpacked.so", fs::read(testdata("shipped/packed/lib/libpacked.so")).unwrap()),
        ("lib/wide.o", fs::read(testdata("shipped/wide.o")).unwrap()),
        ("ir/k.bc", fs::read(testdata("shipped/twins.bc")).unwrap()),
        ("empty/notes.txt", b"text".to_vec()),
    ]);
    for (path, status) in [("lib", 1), ("ir", 1), ("empty", 1), ("absent.so", 2), ("lib/wide.o", 0)]
    {
        assert_eq!(
            run(folder.path(), &format!("support {path} --device gfx90a")).status,
            status,
            "{path}"
        );
    }
}

#[test]
fn a_release_of_rocm_stands_for_its_code_object_version() {
    // clang 22 writes version 6, and clang 19 version 5.
    let shipped = testdata("shipped");
    for (line, status) in [
        ("check wide.o --rocm 6.2.4", 1),
        ("check wide.o --rocm rocm6.3", 0),
        ("check scan_old.o --rocm 6.2", 0),
        ("check wide.o --rocm six", 2),
        ("support wide.o --device gfx90a --rocm 6.2", 1),
    ] {
        assert_eq!(run(&shipped, line).status, status, "{line}");
    }
    let object = fs::read(shipped.join("wide.o")).unwrap();
    for (setting, status) in [("6.2", 1), ("'6.2.4'", 1), ("6.10", 0), ("7", 0)] {
        let config = format!("rocm = {setting}").into_bytes();
        let folder = folder_with(&[("wide.o", &object), ("ldscope.toml", &config)]);
        assert_eq!(run(folder.path(), "check wide.o").status, status, "{setting}");
    }
    assert_eq!(json(&shipped, "report wide.o").document["objects"][0]["code_object_version"], 6);
}

#[test]
fn advice_depends_on_who_built_the_file() {
    let library = fs::read(testdata("shipped/libops.so")).unwrap();
    let wheel = fs::read(testdata("shipped/builds.whl")).unwrap();
    let folder = folder_with(&[
        ("venv/site-packages/ops/libops.so", &library),
        ("build/lib/libops.so", &library),
        ("build/CMakeCache.txt", &Vec::new()),
        ("other/libops.so", &library),
        ("ops.whl", &wheel),
    ]);
    for (path, rebuilds, installs) in
        [("venv", false, true), ("build", true, false), ("other", true, true)]
    {
        let advice = helps(folder.path(), &format!("check {path} --device gfx1100"));
        let found = (advice.contains("--offload-arch=gfx1100"), advice.contains("install a build"));
        assert_eq!(found, (rebuilds, installs), "{path}: {advice}");
    }
    let printed = run(folder.path(), "check ops.whl --device gfx1100").stdout;
    assert!(
        printed.contains("install a build") && !printed.contains("--offload-arch"),
        "{printed}"
    );
}

#[test]
fn an_override_is_offered_only_where_it_would_load_everything() {
    let offered = |line: &str| {
        helps(&testdata("shipped"), &format!("check {line}"))
            .contains("HSA_OVERRIDE_GFX_VERSION=10.3.0")
    };
    assert!(offered("scale.o --device gfx1031"));
    assert!(!offered("scale.o --device gfx1100"));
    assert!(!offered("libops.so --device gfx1031"), "its second bundle has only gfx906");
    assert!(!offered("scale.o --device gfx1031 --build-step"));
}

#[test]
fn an_integrated_gpu_is_told_to_drop_the_suffix() {
    let advice = helps(&testdata("shipped"), "check apu.co --device gfx90c");
    assert!(advice.contains("`--offload-arch=gfx90c` in place of gfx90c:xnack-"), "{advice}");
    assert!(!advice.contains("xnack+"), "{advice}");
}

#[test]
fn the_tables_read_well() {
    let lines = ["libops.so wide.o", "scale.o portable.hipfb --device gfx1031,MI250X"];
    let printed = lines.map(|line| run(&testdata("shipped"), &format!("support {line}")).stdout);
    insta::assert_snapshot!(printed.join("\n"));
}
