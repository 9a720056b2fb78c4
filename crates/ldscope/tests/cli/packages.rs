//! All the code in a package: in host files' data, in tar archives, and in Intel fat binaries.

use std::fs;
use std::process::Command;

use crate::intel_devices::with_ip_version;
use crate::support::{folder_with, json, testdata};

/// The target and kernels of each object, as `gfx90a bare`.
fn contents(file: &str) -> Vec<String> {
    let report = json(&testdata("packages"), &format!("report {file}"));
    assert_eq!((report.status, report.codes()), (0, vec![]), "{file}");
    let objects = report.document["objects"].as_array().unwrap().iter();
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    objects
        .map(|o| format!("{} {}", text(&o["target"]), text(&o["kernels"][0]["symbol"])))
        .collect()
}

fn codes(line: &str) -> Vec<String> {
    json(&testdata("packages"), line).codes()
}

#[test]
fn code_in_a_host_files_data_is_read() {
    let expected =
        ["gfx90a bare", "gfx1030 other", "gfx1100 bundled", "gfx90a bundled", "gfx942 compressed"];
    assert_eq!(contents("amd.so"), expected);
    assert_eq!(contents("amd_no_sections.so"), expected);
    assert_eq!(contents("amd.dll"), ["gfx90a bare", "gfx942 compressed"]);
    let targets: Vec<_> = contents("intel.so")
        .iter()
        .map(|line| line.split(' ').next().unwrap().to_owned())
        .collect();
    assert_eq!(targets, ["spir64", "pvc", "tgllp", "dg1"]);
}

#[test]
fn the_images_in_one_files_data_are_alternatives() {
    assert!(codes("check amd.so mixed.so").is_empty());
    for device in ["gfx90a", "gfx942", "gfx1030", "gfx1100"] {
        assert!(codes(&format!("check amd.so --device {device}")).is_empty(), "{device}");
    }
    assert!(codes("check per_gpu.so --device pvc --device tgllp").is_empty());
    assert_eq!(codes("check amd.so --device gfx1201"), ["error[missing-device-code]"]);
    assert_eq!(codes("check per_gpu.so --device dg2"), ["error[missing-device-code]"]);
    assert_eq!(codes("check mixed.so --device gfx1100"), ["warning[missing-device-code]"]);
}

#[test]
fn an_embedded_image_that_cannot_be_read_is_passed_over() {
    let mut file = fs::read(testdata("packages/amd.dll")).unwrap();
    let key = file.windows(14).position(|bytes| bytes == b"amdhsa.kernels").unwrap();
    file[key - 2..key + 30].fill(0xc1);
    let checked = json(folder_with(&[("k.dll", file)]).path(), "report k.dll");
    assert_eq!((checked.codes(), checked.kernels().len()), (vec![], 1));
}

#[test]
fn members_of_a_package_are_named_by_their_paths() {
    for package in ["gnu.tar.gz", "xz.deb"] {
        let report = json(&testdata("packages"), &format!("report {package}"));
        assert_eq!(report.document["objects"][0]["input"], format!("{package}(usr/lib/libk.so.1)"));
        assert_eq!(report.kernels().len(), 6);
    }
}

#[test]
fn a_device_that_a_fat_binary_holds_twice_counts_once() {
    let kernels = |members: &[(&str, &[u8])]| {
        let mut fat = b"!<arch>\n".to_vec();
        for (name, image) in members {
            fat.extend(format!("{:48}{:<10}`\n", format!("{name}/"), image.len()).bytes());
            fat.extend(*image);
            fat.resize(fat.len().next_multiple_of(2), b'\n');
        }
        json(folder_with(&[("fat", fat)]).path(), "report fat").kernels().len()
    };
    let built_for = |version| with_ip_version("intel/slm_pvc_no_ir.bin", version);
    let (pvc, earlier) = (built_for([12, 60, 7]), built_for([12, 60, 3]));
    let once = kernels(&[("64.12.60.7", &pvc)]);
    assert_eq!(kernels(&[("64.pvc", &pvc), ("64.12.60.7", &pvc)]), once);
    assert_eq!(kernels(&[("64.12.60.3", &earlier), ("64.12.60.7", &pvc)]), 2 * once);
}

#[test]
fn a_compressed_file_is_not_checked_unless_it_is_seen_to_hold_no_code() {
    let not_checked = |contents: &[u8]| {
        let folder = folder_with(&[("data", contents), ("k.hsaco", &code())]);
        assert!(Command::new("gzip").arg(folder.path().join("data")).status().unwrap().success());
        json(folder.path(), "check .").document["not_checked"].as_array().unwrap().len()
    };
    assert_eq!(not_checked(b"\x80\x04\x95\x05\0\0\0\0\0\0\0]\x94K\x01a."), 0);
    assert_eq!(not_checked(&code()), 1);
    assert_eq!(not_checked(b"target triple = \"amdgcn-amd-amdhsa\"\n"), 1);
}

fn code() -> Vec<u8> {
    fs::read(testdata("amdgpu/cov5.hsaco")).unwrap()
}
