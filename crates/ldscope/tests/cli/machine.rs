//! `--device native` on mock sysfs trees, and `HSA_OVERRIDE_GFX_VERSION`.
//!
//! `scale.o` has code for gfx90a:xnack- and gfx1030, and `wide.o` for gfx90a and gfx10-3-generic.

use crate::support::{Json, Run, command, folder_with, testdata};

const MISSING: &str = "error[missing-device-code]";
const WARNING: &str = "warning[gfx-override]";
const OVERRIDE: &str = "HSA_OVERRIDE_GFX_VERSION";

/// Runs `line` on a machine with a CPU and these `gfx_target_version`s. Its `NAME=VALUE` words are
/// the environment.
fn on(gpus: &[u32], line: &str) -> Json {
    let node = |(number, version): (usize, &u32)| {
        let path = format!("devices/virtual/kfd/kfd/topology/nodes/{number}/properties");
        let id = 0xab00_0000_0000_0000_u64 + number as u64;
        (path, format!("simd_count 80\ngfx_target_version {version}\nunique_id {id}\n"))
    };
    let nodes: Vec<_> = [0].iter().chain(gpus).enumerate().map(node).collect();
    let sysfs = folder_with(&nodes.iter().map(|(path, text)| (&**path, text)).collect::<Vec<_>>());
    let words = || line.split_whitespace();
    let mut command = command(&testdata("shipped"));
    command
        .env("LDSCOPE_SYSFS", sysfs.path())
        .envs(words().filter_map(|word| word.split_once('=')));
    let run = Run::of(
        command.args(words().filter(|word| !word.contains('='))).args(["--format", "json"]),
    );
    Json { status: run.status, document: serde_json::from_str(&run.stdout).unwrap() }
}

fn assert_finds(gpus: &[u32], line: &str, status: i32, codes: &[&str]) {
    let found = on(gpus, line);
    assert_eq!(
        (found.status, found.codes()),
        (status, codes.iter().map(|&c| c.into()).collect()),
        "{line}"
    );
}

#[test]
fn native_is_each_gpu_that_the_kernel_lists() {
    assert_finds(&[100300], "check scale.o --device native", 0, &[]);
    assert_finds(&[100300, 110001], "check scale.o --device Native", 1, &[MISSING]);
    assert_finds(&[90010], "HSA_XNACK=0 check scale.o --device native", 0, &[]);
    assert_finds(&[90010], "HSA_XNACK=1 check scale.o --device native", 1, &[MISSING]);
    assert_finds(&[100300], "check scale.o --device native,gfx942", 1, &[MISSING]);
    let found = on(&[90010, 90010, 110001], "support wide.o --device native");
    let rows = found.document["support"].as_array().unwrap().iter();
    assert_eq!(rows.map(|row| &row["device"]).collect::<Vec<_>>(), ["gfx90a", "gfx1101"]);
}

#[test]
fn no_gpu_is_an_error_that_says_why() {
    for (gpus, setting, cause) in [
        (&[][..], "", "lists none"),
        (&[100300], "LDSCOPE_SYSFS=absent", "there is no absent"),
        (&[100300], "ROCR_VISIBLE_DEVICES=", "ROCR_VISIBLE_DEVICES"),
        (&[100300], "HIP_VISIBLE_DEVICES=-1,0", "HIP_VISIBLE_DEVICES"),
        (&[100300], "HSA_OVERRIDE_GFX_VERSION=gfx1030", "would not start"),
        (&[990909], "", "99.9.9"),
    ] {
        let found = on(gpus, &format!("{setting} check scale.o --device native"));
        let message = found.only("unreadable-input")["message"].as_str().unwrap();
        assert!(found.status == 2 && message.contains(cause), "{message}");
    }
    assert_eq!(on(&[], "check scale.o --device native --build-step").status, 0);
}

#[test]
fn hidden_gpus_are_left_out() {
    for (setting, status) in [
        ("HIP_VISIBLE_DEVICES=1", 0),
        ("CUDA_VISIBLE_DEVICES=1", 0),
        ("HIP_VISIBLE_DEVICES=0 CUDA_VISIBLE_DEVICES=1", 1),
        ("HIP_VISIBLE_DEVICES=", 1),
        ("HIP_VISIBLE_DEVICES=1,7,0", 0),
        ("ROCR_VISIBLE_DEVICES=1,0 HIP_VISIBLE_DEVICES=0", 0),
        ("ROCR_VISIBLE_DEVICES=GPU-ab00000000000002", 0),
    ] {
        let found = on(&[110000, 100300], &format!("{setting} check scale.o --device native"));
        assert_eq!(found.status, status, "{setting}");
    }
}

#[test]
fn an_integrated_gpu_beside_a_card_is_to_be_hidden_and_that_works() {
    let (gpus, line) = ([110003, 100300], "check scale.o --device native");
    let found = on(&gpus, line);
    let finding = found.only("missing-device-code");
    assert!(finding["message"].as_str().unwrap().contains("integrated GPU (gfx1103)"));
    let setting = finding["help"][0].as_str().unwrap().split('`').nth(1).unwrap();
    assert_finds(&gpus, &format!("{setting} {line}"), 0, &[]);
    let alone = on(&[110003], line);
    assert!(!alone.only("missing-device-code")["help"].to_string().contains("VISIBLE"));
}

#[test]
fn the_override_that_is_offered_works_under_native() {
    for (gpus, variable) in
        [(&[100301][..], OVERRIDE), (&[90010, 100301], "HSA_OVERRIDE_GFX_VERSION_2")]
    {
        let line = "HSA_XNACK=0 check scale.o --device native";
        let setting = format!("{variable}=10.3.0");
        let helps = on(gpus, line).only("missing-device-code")["help"].to_string();
        assert!(helps.contains(&format!("`{setting}`")), "{helps}");
        assert_finds(gpus, &format!("{setting} {line}"), 0, &["note[gfx-override]"]);
    }
}

#[test]
fn under_native_an_override_can_hide_code_or_load_what_faults() {
    let line = |version| format!("{OVERRIDE}={version} check scale.o --device native");
    assert_finds(&[100300], &line("10.3.1"), 1, &[MISSING, WARNING]);
    assert_finds(&[110000], &line("10.3.0"), 1, &["error[gfx-override]"]);
    assert_finds(&[100300], &line("10.3.0"), 0, &[]);
}

#[test]
fn a_named_gpu_is_warned_only_if_the_variable_changes_the_answer() {
    let line = |version, rest| format!("{OVERRIDE}={version} check {rest}");
    assert_finds(&[], &line("10.3.1", "scale.o --device gfx1030"), 0, &[WARNING]);
    assert_finds(&[], &line("10.3.0", "scale.o --device gfx1031"), 1, &[MISSING, WARNING]);
    assert_finds(&[], &line("10.3.0", "wide.o --device gfx90a"), 0, &[WARNING]);
    assert_finds(&[], &line("gfx1030", "scale.o --device gfx1030"), 0, &[WARNING]);
    assert_finds(&[], &line("10.3.0", "wide.o --device gfx1031"), 0, &[]);
    assert_finds(&[], &line("10.3.1", "scale.o"), 0, &[]);
    assert_finds(&[], &line("10.3.1", "scale.o --device gfx1030 --build-step"), 0, &[]);
}
