//! What an Intel `--device` loads and what it lacks, against the verdicts that `ocloc` recorded.

use std::fs;

use serde_json::{Value, json as value};

use crate::support::{Json, folder_with, json, run, testdata};

const CODE: &str = "unsupported-device-feature";
const LACKS: &str = "error[unsupported-device-feature]";

fn features(line: &str) -> Json {
    json(&testdata("intel-features"), line)
}

/// A zebin whose note of the product family has become one of an IP version, which the
/// fixtures' `ocloc` does not write.
pub(crate) fn with_ip_version(file: &str, [architecture, release, revision]: [u32; 3]) -> Vec<u8> {
    let mut zebin = fs::read(testdata(file)).unwrap();
    let note = b"\x01\0\0\0IntelGT\0";
    let at = zebin.windows(note.len()).position(|bytes| bytes == note).unwrap();
    zebin[at] = 6;
    let version = architecture << 22 | release << 14 | revision;
    zebin[at + note.len()..][..4].copy_from_slice(&version.to_le_bytes());
    zebin
}

fn check_as(file: &str, version: [u32; 3], device: &str) -> Json {
    let zebin = with_ip_version(file, version);
    json(folder_with(&[("k.bin", zebin)]).path(), &format!("check k.bin --device {device}"))
}

#[test]
fn exactly_what_ocloc_refuses_is_an_error() {
    let recorded = fs::read_to_string(testdata("intel-features/expected.txt")).unwrap();
    assert!(recorded.lines().count() >= 70);
    for line in recorded.lines() {
        let [file, device, verdict] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let expected = if verdict == "refused" { &[LACKS][..] } else { &[] };
        assert_eq!(
            features(&format!("check {file} --device {device}")).codes(),
            expected,
            "{line}"
        );
    }
}

#[test]
fn fp64_is_traced_to_its_function_line_and_literals() {
    for file in ["seed.spv", "seed_debug.spv", "seed_pvc.zebin", "seed_dg2.zebin"] {
        let checked = features(&format!("check {file} --device A770"));
        let found = checked.only(CODE);
        assert_eq!(found["kernels"], value!(["find_seeds"]), "{file}");
        for part in ["uses `double` in `radius`", "`0.3f` and `0.1f`"] {
            assert!(found.to_string().contains(part), "{found:#}");
        }
        let line = if file == "seed_debug.spv" { value!(2) } else { Value::Null };
        assert_eq!(found["location"]["line"], line, "{file}");
        assert_eq!(found["certainty"] == "certain", file == "seed_dg2.zebin");
    }
    for fine in ["seed.spv", "seed_pvc.zebin --device pvc", "seed.spv --device B580,gfx90a"] {
        assert!(!features(&format!("check {fine}")).codes().contains(&LACKS.to_owned()), "{fine}");
    }
}

#[test]
fn the_runtime_s_message_leads_to_the_kernel() {
    let explained = run(&testdata("intel-features"), "explain app.log seed.spv --device A770");
    assert!(explained.stdout.contains("kernel `find_seeds` uses `double`"), "{explained:#?}");
    let explained = run(&testdata("intel-features"), "explain app.log seed.spv");
    assert!(explained.stdout.contains("name the GPU with `--device`"), "{explained:#?}");
}

#[test]
fn each_device_lacks_its_own_part_of_a_sycl_library() {
    for (device, kernel) in [("A770", "_ZTS9uses_fp64"), ("pvc", "_ZTS3sg8")] {
        let checked = json(&testdata("sycl"), &format!("check esimd.so --device {device}"));
        assert_eq!(checked.only(CODE)["kernels"], value!([kernel]));
    }
}

#[test]
fn scratch_is_held_to_the_device_s_limit() {
    let file = "intel-features/scratch_tgllp.zebin";
    assert_eq!(check_as(file, [12, 0, 0], "tgllp").codes(), [""; 0]);
    let checked = check_as(file, [12, 55, 8], "A770");
    let message = checked.only(CODE)["message"].as_str().unwrap();
    assert!(message.contains("524,288 bytes of scratch") && message.ends_with("262,144"));
}

#[test]
fn an_ip_version_decides_unless_there_is_spirv() {
    let (bare, missing) = ("intel/slm_pvc_no_ir.bin", ["error[missing-device-code]"]);
    for device in ["A380", "dg2"] {
        assert_eq!(check_as(bare, [12, 56, 5], device).codes(), [""; 0]);
    }
    let checked = check_as(bare, [12, 56, 5], "A770");
    assert_eq!(checked.codes(), missing);
    for part in ["built for acm-g11 (12.56.5)", "add acm-g10 to"] {
        assert!(checked.document.to_string().contains(part), "{checked:#?}");
    }
    assert_eq!(check_as(bare, [20, 1, 0], "140V").codes(), [""; 0]);
    assert_eq!(check_as(bare, [20, 4, 4], "B580").codes(), missing);
    assert_eq!(check_as(bare, [12, 70, 4], "arl-h").codes(), missing);
    assert_eq!(check_as("intel/slm_pvc.zebin", [12, 56, 5], "A770").codes(), [""; 0]);
}
