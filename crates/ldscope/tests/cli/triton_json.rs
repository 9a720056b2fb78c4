//! Triton's JSON as older releases write it and as people save it, in folders and in zips.

use std::fs;
use std::io::{Cursor, Write};

use serde_json::{Value, json};

use crate::support::{Json, folder_with, json, testdata};

/// A file of the recorded variant with this many stages; with three it needs 131,072 bytes.
fn recorded(stages: &str, extension: &str) -> Vec<u8> {
    let variants = fs::read_to_string(testdata("triton/variants.txt")).unwrap();
    let line = variants.lines().find(|line| line.contains(&format!(" gfx942 {stages} "))).unwrap();
    let folder = testdata("triton/cache").join(line.split(' ').next().unwrap());
    fs::read(folder.join("tile_mm").with_extension(extension)).unwrap()
}

/// Checks the files in a folder and in a zip, which must agree.
fn check(files: &[(&str, Vec<u8>)]) -> Json {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    let zipped = folder_with(&[("cache.zip", zip.finish().unwrap().into_inner())]);
    let [plain, zipped] = [folder_with(files), zipped].map(|folder| json(folder.path(), "check ."));
    let outcome = |checked: &Json| {
        let not_checked = checked.document["not_checked"].as_array().map(Vec::len);
        (checked.codes(), checked.document["summary"]["kernels"].clone(), not_checked)
    };
    assert_eq!(outcome(&plain), outcome(&zipped), "{plain:#?}\n{zipped:#?}");
    plain
}

fn assert_over_limit(checked: &Json) {
    assert_eq!(checked.codes(), ["error[lds-over-limit]"], "{checked:#?}");
    assert!(checked.only("lds-over-limit")["message"].as_str().unwrap().contains("131,072"));
    assert_eq!(checked.document["summary"]["kernels"], 1);
}

#[test]
fn however_it_was_saved_it_gives_the_same_size() {
    let text = String::from_utf8(recorded("3", "json")).unwrap();
    let document: Value = serde_json::from_str(&text).unwrap();
    let indented =
        format!("\r\n{document:#}\n").replace('\n', "\r\n").replace("  ", &" ".repeat(16));
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let saved: [Vec<u8>; 5] = [
        format!("\u{feff}{text}").into(),
        format!("\u{feff}{indented}").into(),
        utf16(&format!("\u{feff}{indented}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
    ];
    for json in saved {
        let files = [("v/k.json", json), ("v/k.hsaco", recorded("3", "hsaco"))];
        assert_over_limit(&check(&files[..1]));
        assert_over_limit(&check(&files));
    }
}

#[test]
fn damage_in_a_zip_is_reported_as_in_a_folder() {
    let text = recorded("3", "json");
    for damaged in [&text[..0], &text[..3], &text[..200], b"{}"] {
        let checked = check(&[("v/k.json", damaged.into()), ("v/k.hsaco", recorded("3", "hsaco"))]);
        assert_eq!(checked.codes(), ["error[unreadable-input]"]);
    }
    let marked = [b"\xef\xbb\xbf", &text[..200]].concat();
    assert_eq!(check(&[("v/k.json", marked)]).codes(), ["error[unreadable-input]"]);
}

#[test]
fn a_variant_counts_once_whichever_of_its_files_are_there() {
    let files = [("v/k.json", "json"), ("v/k.llir", "llir"), ("v/k.hsaco", "hsaco")]
        .map(|(name, extension)| (name, recorded("2", extension)));
    for kept in [&files[..2], &files[1..], &files] {
        assert_eq!(check(kept).document["summary"]["kernels"], 1);
    }
}

/// The fields are those that `compile` fills in Triton 2.1.0, 2.2.0 and 2.3.1, and that
/// `get_amdgpu_arch_fulldetails` gives in AMD's fork.
#[test]
fn triton_2_names_its_target_in_other_ways() {
    let entry = |mut fields: Value| {
        let common = json!({"num_warps": 8, "num_stages": 3, "shared": 131_072, "name": "k"});
        fields.as_object_mut().unwrap().extend(common.as_object().unwrap().clone());
        fields.to_string().into_bytes()
    };
    let details =
        json!({"gfx_triple": "amdgcn-amd-amdhsa", "gfx_arch": "gfx90a", "capability": 200});
    let amd = [
        json!({"arch": ["amdgcn-amd-amdhsa", "gfx90a", ""], "device_type": "hip"}),
        json!({"target": details, "device_type": "hip"}),
        json!({"target": details, "device_type": "cuda"}),
        json!({"target": ["hip", "gfx90a"]}),
    ];
    let cuda = [
        json!({"arch": 80, "device_type": "cuda"}),
        json!({"target": {"capability": 80, "num_warps": 8}, "device_type": "cuda"}),
        json!({"target": ["cuda", 80]}),
    ];
    for (amd, cuda) in amd.into_iter().zip(cuda.into_iter().cycle()) {
        let checked = check(&[("a/k.json", entry(amd)), ("b/k.json", entry(cuda))]);
        assert_over_limit(&checked);
        assert_eq!(checked.document["not_checked"].as_array().unwrap().len(), 1);
    }
}
