//! Triton's cache, against what Triton recorded of it.

use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;

use crate::support::{Json, folder_with, json, run, testdata};

/// The folder and `shared` of each AMD variant: one that fits, and one that does not.
fn variants() -> [(String, u64); 2] {
    let recorded = fs::read_to_string(testdata("triton/variants.txt")).unwrap();
    let rows = recorded.lines().map(|line| line.split(' ').collect::<Vec<_>>());
    let amd = rows.filter(|row| row[1] == "gfx942");
    amd.map(|row| (row[0].to_owned(), row[3].parse().unwrap()))
        .collect::<Vec<_>>()
        .try_into()
        .unwrap()
}

fn folder_of(variant: usize) -> PathBuf {
    testdata("triton/cache").join(&variants()[variant].0)
}

fn file_of_large(extension: &str) -> Vec<u8> {
    fs::read(folder_of(1).join("tile_mm").with_extension(extension)).unwrap()
}

fn assert_only_the_large_one_is_flagged(checked: &Json, kernels: usize) {
    assert_eq!(checked.codes(), ["error[lds-over-limit]"], "{checked:#?}");
    assert_eq!(checked.document["summary"]["kernels"], kernels);
    let message = checked.only("lds-over-limit")["message"].as_str().unwrap();
    for part in ["`tile_mm`", &variants()[1].0, "num_stages=3", "num_warps=8", "131,072", "65,536"]
    {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn a_cache_gives_each_amd_variant_once_with_its_real_size() {
    assert_only_the_large_one_is_flagged(&json(&testdata("triton"), "check ."), 2);
    let report = json(&testdata("triton"), "report cache --dynamic-lds 4096");
    for (folder, shared) in variants() {
        let kernels = report.kernels();
        let kernel = kernels.iter().find(|kernel| kernel["triton"]["variant"] == folder).unwrap();
        assert_eq!((&kernel["lds_bytes"], &kernel["dynamic_bytes"]), (&shared.into(), &0.into()));
        assert_eq!(kernel["triton"]["num_warps"], 8);
    }
    assert!(run(&testdata("triton"), "report cache").stdout.contains("num_stages=3"));
}

#[test]
fn any_file_of_a_variant_may_be_named() {
    let all = "__grp__tile_mm.json tile_mm.hsaco tile_mm.json";
    for files in all.split(' ').chain([all]) {
        assert_only_the_large_one_is_flagged(&json(&folder_of(1), &format!("check {files}")), 1);
    }
    for files in ["tile_mm.llir", "tile_mm.llir tile_mm.json", "tile_mm.hsaco tile_mm.llir"] {
        let report = json(&folder_of(0), &format!("report {files}"));
        let sizes: Vec<_> = report.kernels().iter().map(|kernel| &kernel["lds_bytes"]).collect();
        assert_eq!(sizes, [variants()[0].1], "{files}");
    }
}

#[test]
fn a_zipped_cache_is_paired_too() {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for variant in fs::read_dir(testdata("triton/cache")).unwrap().map(Result::unwrap) {
        for file in fs::read_dir(variant.path()).unwrap().map(Result::unwrap) {
            let name = format!("{}/{}", variant.file_name().display(), file.file_name().display());
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(&fs::read(file.path()).unwrap()).unwrap();
        }
    }
    let folder = folder_with(&[("cache.zip", zip.finish().unwrap().into_inner())]);
    assert_only_the_large_one_is_flagged(&json(folder.path(), "check cache.zip"), 2);
}

#[test]
fn json_alone_is_enough() {
    let name = format!("{}/tile_mm.json", variants()[1].0);
    let folder = folder_with(&[(&name, file_of_large("json"))]);
    assert_only_the_large_one_is_flagged(&json(folder.path(), "check ."), 1);
}

#[test]
fn damaged_json_is_never_clean() {
    let text = String::from_utf8(file_of_large("json")).unwrap();
    let cuts = [0, 3, 200, text.len() - 1].map(|length| text[..length].to_owned());
    let edits = [
        ("\"shared\"", "\"other\""),
        ("131072", "-1"),
        ("131072", "\"many\""),
        ("\"name\"", "\"other\""),
        ("\"tile_mm\"", "\"another_kernel\""),
    ];
    let edited = edits.map(|(from, to)| text.replace(from, to));
    for damaged in cuts.into_iter().chain(edited).chain(["{}".to_owned(), "[".repeat(100_000)]) {
        let files = [("k.hsaco", file_of_large("hsaco")), ("k.json", damaged.clone().into())];
        let folder = folder_with(&files);
        for path in [".", "k.hsaco", "k.json"] {
            let checked = json(folder.path(), &format!("check {path}"));
            assert_eq!(checked.codes(), ["error[unreadable-input]"], "{path}: {damaged:.300}");
        }
    }
}

#[test]
fn a_code_object_without_its_json_is_not_called_clean() {
    let folder = folder_with(&[("k.hsaco", file_of_large("hsaco"))]);
    assert_eq!(json(folder.path(), "check .").codes(), ["warning[incomplete-analysis]"]);
    assert_eq!(json(folder.path(), "check . --dynamic-lds 4096").codes(), [""; 0]);
}

#[test]
fn other_json_beside_a_code_object_is_left_alone() {
    let object = fs::read(testdata("cases/promote-alloca/walk.co")).unwrap();
    for text in ["{\"num_warps\": 4, \"num_stages\": 2}", "{\"shared\": 999999}", "not JSON"] {
        let folder = folder_with(&[("k.hsaco", &object[..]), ("k.json", text.as_bytes())]);
        assert_eq!(json(folder.path(), "check .").codes(), [""; 0], "{text}");
    }
}
