//! A pass accounts for every input and every device.

use std::fs;
use std::io::{Cursor, Write};

use ldscope::{Checker, Options};
use serde_json::{Value, json as value};
use zip::write::SimpleFileOptions;

use crate::support::{folder_with, json, run, run_with, testdata};

const GZIP: &[u8] = b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x03\0\0\0\0\0\0\0\0\0";
const PTX: &str = "//\n// Generated\n\n.version 8.0\n.target sm_80\n.address_size 64\n";
const INITIALIZED: &str =
    "target triple = \"amdgcn-amd-amdhsa\"\n@hits = addrspace(3) global i32 0\n";

fn fixture(path: &str) -> Vec<u8> {
    fs::read(testdata(path)).unwrap()
}

fn zip(members: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in members {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(contents.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Sets the compression method in both headers of a zip's only member.
fn with_method(mut zip: Vec<u8>, method: u8) -> Vec<u8> {
    let directory = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    (zip[8], zip[directory + 10]) = (method, method);
    zip
}

#[test]
fn what_is_not_opened_is_counted_and_listed() {
    let folder = folder_with(&[
        ("a.hsaco", fixture("amdgpu/cov5.hsaco")),
        ("cuda.vmfb", fixture("iree/cuda.vmfb")),
        ("data.zip", with_method(zip(&[("a.csv", "1,2")]), 12)),
        ("k.ptx", PTX.into()),
        ("lfs.hsaco", b"version https://git-lfs.github.com/spec/v1\n".into()),
        ("ops.tar.gz", GZIP.into()),
        ("shader.spv", fixture("intel/shader.spv")),
    ]);
    let checked = json(folder.path(), "check .");
    assert_eq!((checked.status, checked.codes()), (0, vec![]));
    let expected = [
        ("cuda.vmfb", "cuda"),
        ("data.zip(a.csv)", "packed"),
        ("k.ptx", "cuda"),
        ("lfs.hsaco", "unknown-format"),
        ("ops.tar.gz", "packed"),
        ("shader.spv", "other-gpu"),
    ];
    let expected = expected.map(|(input, reason)| value!({"input": input, "reason": reason}));
    assert_eq!(checked.document["not_checked"], value!(expected));
    assert_eq!(json(folder.path(), "report .").document["not_checked"], value!(expected));
    for format in ["human", "short"] {
        let printed = run(folder.path(), &format!("check . --format {format}")).stdout;
        assert!(printed.ends_with("; 6 files not checked\n"), "{printed}");
        assert!(!printed.contains("no problems"), "{printed}");
    }
    assert!(run(folder.path(), "report .").stderr.contains("ops.tar.gz"));
    assert_eq!(run(folder.path(), "check a.hsaco --format short").stdout, "");
}

#[test]
fn unrelated_files_fail_nothing() {
    let folder = folder_with(&[
        ("a.hsaco", fixture("amdgpu/cov5.hsaco")),
        ("._a.hsaco", b"\0\x05\x16\x07".into()),
        ("lexer.ll", b"%{\n#include <stdio.h>\n%}\n%%\n[0-9]+ return NUM;\n".into()),
        ("host.ll", b"target triple = \"x86_64-linux-gnu\"\ndefine void @f( {\n".into()),
        ("notes.zip", zip(&[("notes.txt", "nothing")])),
    ]);
    let checked = json(folder.path(), "check .");
    assert_eq!((checked.status, checked.codes()), (0, vec![]));
    assert_eq!(checked.document["not_checked"], value!([]));

    let damaged = folder_with(&[("k.ll", format!("}}{{\n{INITIALIZED}"))]);
    let checked = json(damaged.path(), "check .");
    assert_eq!(
        (checked.status, &checked.document["not_checked"][0]["reason"]),
        (2, &value!("unreadable"))
    );
}

#[test]
fn no_flipped_bit_makes_a_zip_member_vanish() {
    let whole = zip(&[("bad.ll", INITIALIZED.into()), ("k.hsaco", fixture("amdgpu/cov5.hsaco"))]);
    let second = whole[1..].windows(4).position(|bytes| bytes == b"PK\x03\x04").unwrap();
    let directory = whole.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let (path, checker) = (folder.path().join("ops.whl"), Checker::new(Options::default()));
    for bit in (0..second * 8).chain(directory * 8..whole.len() * 8) {
        let mut damaged = whole.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        fs::write(&path, damaged).unwrap();
        let outcome = checker.check([&path]);
        let status = outcome.exit_status();
        assert!(status == 2 || status == 1 && outcome.facts.objects.len() == 2, "bit {bit}");
    }
}

#[test]
fn a_zip_and_its_folder_give_the_same_findings() {
    let licence = "; A licence is often longer than the part of a member that tells its format.\n";
    let overflow = fixture("cases/template-overflow/gemm942.bc");
    let files = [
        ("a/gemm.bc", overflow.clone()),
        ("b/gemm.bc", overflow),
        ("cut.ll", format!("}}{{\n{INITIALIZED}").into()),
        ("k.ll", (licence.repeat(100) + INITIALIZED).into()),
        ("lexer.ll", b"%%\n. return 0;\n".into()),
        ("ops.tar.gz", GZIP.into()),
        ("twin.ll", INITIALIZED.into()),
    ];
    let findings = |folder: &tempfile::TempDir| -> Vec<Value> {
        let checked = json(folder.path(), "check .");
        let fields = |found: &Value| value!([found["code"], found["kernels"], found["variables"]]);
        let reasons = checked.document["not_checked"].as_array().unwrap().iter();
        let reasons = reasons.map(|file| file["reason"].clone());
        checked.diagnostics().iter().map(fields).chain(reasons).collect()
    };
    let unpacked = findings(&folder_with(&files));
    assert_eq!(unpacked.len(), 7, "{unpacked:#?}");
    assert_eq!(findings(&folder_with(&[("all.zip", zip(&files))])), unpacked);
}

#[test]
fn spirv_beside_a_binary_names_its_variables_in_a_zip_too() {
    let files =
        [("k.bin", fixture("intel/slm_pvc_no_ir.bin")), ("k.spv", fixture("intel/slm.spv"))];
    for folder in [folder_with(&files), folder_with(&[("all.zip", zip(&files))])] {
        let report = json(folder.path(), "report . --target pvc");
        assert_eq!(report.kernels()[0]["variables_from"], "spirv");
    }
}

#[test]
fn code_for_none_of_the_named_vendors_is_missing() {
    let verdict = |line: &str| {
        let checked = json(&testdata(""), &format!("check {line}"));
        let certainty = checked.diagnostics().first().map(|found| found["certainty"].clone());
        (checked.status, checked.codes().join(" "), certainty.unwrap_or_default())
    };
    let error = (1, "error[missing-device-code]".to_owned(), value!("certain"));
    for line in [
        "amdgpu/cov5.hsaco --device A770",
        "shipped/twins.bc --device pvc",
        "intel/slm.spv --device MI300X",
        "intel/slm_fat --device gfx90a",
    ] {
        assert_eq!(verdict(line), error, "{line}");
    }
    let one_of_two = "shipped/twins.hsaco --device gfx90a;pvc";
    assert_eq!(verdict(one_of_two), (0, "warning[missing-device-code]".into(), value!("likely")));
    assert_eq!(verdict(&format!("intel/slm.spv {one_of_two}")), (0, String::new(), Value::Null));

    let cuda = folder_with(&[("k.ptx", PTX)]);
    assert_eq!(json(cuda.path(), "check . --device MI300X").codes(), [error.1]);
    assert_eq!(json(cuda.path(), "check . --device MI300X --allow-no-gpu-code").status, 0);
}

#[test]
fn a_version_is_read_by_the_code_at_hand() {
    for (files, version, meant, status) in [
        ("amdgpu/cov5.hsaco", "11.0.0", "11.0.0 (gfx1100)", 1),
        ("amdgpu/cov5.hsaco", "9.4.2", "9.4.2 (gfx942)", 1),
        ("amdgpu/calls_gfx1030.hsaco", "10.3.0", "10.3.0 (gfx1030)", 0),
        ("shipped/twins.hsaco", "9.0.10", "9.0.10 (gfx90a)", 0),
        ("intel/slm_tgllp.zebin", "12.0.0", "12.0.0 (tgllp)", 0),
        ("intel/slm_tgllp.zebin shipped/twins.hsaco", "12.0.0", "12.0.0 (tgllp)", 0),
        ("intel/slm_tgllp.zebin amdgpu/calls_gfx1200.hsaco", "12.0.0", "12.0.0 (gfx1200)", 0),
    ] {
        let checked = run(&testdata(""), &format!("check {files} --device {version}"));
        assert!(checked.status == status && checked.stdout.contains(meant), "{checked:#?}");
    }
}

#[test]
fn typed_sizes_and_lists_are_read_or_refused() {
    let check = |flag: &str, text: &str| {
        run_with(&testdata("shipped"), ["check", "twins.hsaco", "--max-lds", "0", flag, text])
    };
    let refused = check("--dynamic-lds", "1,5K");
    assert!(refused.status == 2 && refused.stderr.contains("ambiguous"), "{refused:#?}");
    assert!(check("--dynamic-lds", "1.5K").stdout.contains("+ 1,536 dynamic"));
    for list in ["gfx90a;gfx942", "gfx90a gfx942"] {
        assert!(check("--device", list).stdout.contains("has no code for gfx942"), "{list}");
    }
}

#[test]
fn code_that_cannot_load_is_not_held_to_the_limit() {
    let checked = json(&testdata("per-gpu"), "check big --device 7900XTX");
    assert_eq!(checked.codes(), ["error[missing-device-code]"]);
    let notes = checked.diagnostics()[0]["notes"].to_string();
    assert!(notes.contains("more LDS than its 65,536 bytes"), "{notes}");
}

#[test]
fn files_named_for_gpus_and_modes_are_alternatives() {
    let folder = testdata("per-gpu");
    assert_eq!(
        json(&folder, "check tensile --device MI250X").codes(),
        ["note[missing-device-code]"]
    );
    assert_eq!(json(&folder, "check tensile --device gfx1100").status, 1);

    let in_one_mode = "Kernels.so-000-gfx90a-xnack-.hsaco";
    let alone = folder_with(&[(in_one_mode, fixture(&format!("per-gpu/tensile/{in_one_mode}")))]);
    assert_eq!(
        json(alone.path(), "check . --device MI250X").codes(),
        ["warning[missing-device-code]"]
    );
    // Another library's folder serves the GPU, which says little of this one.
    assert_eq!(json(&folder, "check . --device MI250X").codes()[0], "warning[missing-device-code]");
}

#[test]
fn an_overflow_is_headed_with_the_named_device() {
    for device in ["gfx906", "gfx942"] {
        let line = format!("check newer.o --device {device} --dynamic-lds 65K");
        let checked = json(&testdata("shipped"), &line);
        let message = checked.only("lds-over-limit")["message"].as_str().unwrap();
        assert!(message.contains(&format!("{device} has")), "{message}");
    }
}

#[test]
fn a_finding_is_certain_only_on_final_evidence() {
    for (line, certainty) in [
        ("check cases/template-overflow/gemm942.bc", "certain"),
        ("check shipped/twins.hsaco --dynamic-lds 64K", "certain"),
        ("check shipped/twins.hsaco --max-lds 0", "certain"),
        ("link links/xon.o links/xoff.o", "certain"),
        ("check logs/main.o --dynamic-lds 65K", "likely"),
        ("check intel/slm.spv --max-lds 0", "likely"),
    ] {
        let checked = json(&testdata(""), line);
        assert_eq!(
            (checked.status, &checked.diagnostics()[0]["certainty"]),
            (1, &value!(certainty)),
            "{line}"
        );
    }
}
