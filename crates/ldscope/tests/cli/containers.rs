//! Code inside host files, archives, wheels and kpack archives.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::process::Stdio;

use serde_json::json as value;

use crate::support::{Json, command, folder_with, json, testdata};

fn origins(report: &Json) -> Vec<&str> {
    let objects = report.document["objects"].as_array().unwrap();
    objects.iter().map(|object| object["origin"].as_str().unwrap()).collect()
}

#[test]
fn each_image_that_the_toolchain_extracts_is_counted_once() {
    let recorded = fs::read_to_string(testdata("containers/images.txt")).unwrap();
    let mut expected: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for line in recorded.lines().filter(|line| line.contains(" gfx")) {
        let fields: Vec<_> = line.split(' ').collect();
        expected.entry(fields[0]).or_default().push(fields[1]);
    }
    assert!(expected.len() > 15);
    expected.insert("thin.a", expected["compressed.o"].clone());
    expected.insert("host_bitcode.o", expected["second.o"].clone());
    for (file, mut targets) in expected {
        let report = json(&testdata("containers"), &format!("report {file}"));
        assert_eq!((report.status, report.codes()), (0, Vec::new()), "{file}");
        let mut found = Vec::new();
        for object in report.document["objects"].as_array().unwrap() {
            // By its label: under `-fembed-bitcode`, clang writes no processor in the header.
            let target = object["origin"].as_str().unwrap().rsplit(", ").next().unwrap();
            let kernels = object["kernels"].as_array().unwrap().len();
            let in_source = match file {
                "rdc_linked.so" => 3,
                _ if target == "gfx906" || file == "openmp.so" => 1,
                _ => 2,
            };
            assert_eq!(kernels, in_source, "{file} on {target}");
            found.push(target);
        }
        found.sort_unstable();
        targets.sort_unstable();
        assert_eq!(found, targets, "{file}");
    }
}

#[test]
fn the_rdc_case_overflows_only_once_its_host_objects_are_linked() {
    let folder = testdata("shipped");
    for driver in ["old", "new"] {
        let objects = format!("scan_{driver}.o hist_{driver}.o main_{driver}.o");
        assert_eq!(json(&folder, &format!("check {objects}")).codes(), [""; 0]);
        for inputs in [objects, format!("main_{driver}.o helpers_{driver}.a")] {
            let found = json(&folder, &format!("link {inputs}"));
            assert_eq!(found.codes(), ["error[lds-over-limit]"], "{inputs}");
            let finding = &found.diagnostics()[0];
            assert_eq!(finding["kernels"], value!(["_Z8equalizePf"]));
            assert_eq!(finding["targets"], value!(["gfx90a"]));
            assert_eq!(finding["location"]["line"], 4);

            let report = json(&folder, &format!("report --link {inputs}"));
            let kernels = report.kernels();
            assert_eq!([&kernels[0]["lds_bytes"], &kernels[1]["lds_bytes"]], [40_960, 73_728]);
            let variables = &kernels[1]["variables"];
            assert_eq!(variables[0]["path"], value!(["_Z8equalizePf", "_Z10block_scanf"]));
            assert_eq!(variables[1]["path"], value!(["_Z8equalizePf", "_Z10block_histi"]));
        }
    }
}

#[test]
fn kpack_archives_become_the_bundles_of_their_host_file() {
    for (input, host) in [
        ("packed/lib/libpacked.so", "packed/lib/libpacked.so"),
        ("packed", "packed/lib/libpacked.so"),
        ("packed.whl", "packed.whl(lib/libpacked.so)"),
    ] {
        let at = |line: &str| json(&testdata("shipped"), &format!("{line} {input}"));
        let expected = ["gfx90a", "gfx942"].map(|target| format!("{host}, bundle 1, {target}"));
        assert_eq!(origins(&at("report")), expected);
        assert_eq!(at("check --device gfx942").codes(), [""; 0]);
        let lacking = at("check --device gfx1100");
        assert_eq!(lacking.only("missing-device-code")["inputs"], value!([host]));
    }
    assert_eq!(json(&testdata("shipped"), "check packed/kpack --device gfx942").status, 0);
}

#[test]
fn a_host_file_without_its_kpack_archives_is_not_called_clean() {
    let host = fs::read(testdata("shipped/packed/lib/libpacked.so")).unwrap();
    let folder = folder_with(&[("lib.so", host)]);
    for line in ["check lib.so", "check .", "link lib.so"] {
        let found = json(folder.path(), line);
        assert_eq!(found.codes(), ["warning[incomplete-analysis]"], "{line}");
        let message = found.diagnostics()[0]["message"].as_str().unwrap();
        assert!(message.contains("device code is in ../kpack/ops_@GFXARCH@.kpack"), "{message}");
    }
}

/// A large file is mapped, and gives up its pages or its unpacked debug info after reading.
#[test]
fn debug_info_is_still_there_for_a_finding_in_a_large_file() {
    for bundle in ["gemm.hipfb", "gemm_z.hipfb"] {
        let mut file = fs::read(testdata("shipped").join(bundle)).unwrap();
        file.resize(3 << 20, 0);
        let folder = folder_with(&[("large", file)]);
        for jobs in [1, 4] {
            let found = json(folder.path(), &format!("check large --dynamic-lds 100K -j {jobs}"));
            assert_eq!(found.only("lds-over-limit")["variables"].as_array().unwrap().len(), 3);
        }
    }
}

#[test]
fn a_reader_that_stops_early_ends_the_report_quietly() {
    let bundle = fs::read(testdata("containers/plain.hipfb")).unwrap();
    let folder = folder_with(&[("many", bundle.repeat(500))]);
    for format in ["human", "short", "json"] {
        let mut report = command(folder.path());
        report.args(["report", "many", "--all", "--format", format]);
        let mut child = report.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{format}");
    }
}
