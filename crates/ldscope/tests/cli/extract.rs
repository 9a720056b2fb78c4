//! `ldscope extract`.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use md5::{Digest, Md5};

use crate::support::{Json, folder_with, json, run, testdata};

fn container(name: &str) -> Vec<u8> {
    fs::read(testdata("containers").join(name)).unwrap()
}

/// Extracts a fixture into a new folder.
fn extract(fixture: &str, flags: &str) -> (tempfile::TempDir, Json) {
    let out = tempfile::tempdir().unwrap();
    let line = format!("extract {fixture} -o {} {flags}", out.path().display());
    let listed = json(&testdata(""), &line);
    (out, listed)
}

fn field<'a>(listed: &'a Json, key: &str) -> Vec<&'a str> {
    let files = listed.document["files"].as_array().unwrap();
    files.iter().map(|file| file[key].as_str().unwrap()).collect()
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn the_bytes_are_those_that_the_toolchain_unbundles() {
    let recorded = fs::read_to_string(testdata("containers/images.txt")).unwrap();
    let mut sums: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for line in recorded.lines() {
        let fields: Vec<_> = line.split(' ').collect();
        sums.entry(fields[0]).or_default().push(fields[2]);
    }
    assert!(sums.len() > 15);
    for (file, mut expected) in sums {
        let (out, listed) = extract(&format!("containers/{file}"), "");
        let sum = |path: &&str| -> String {
            Md5::digest(fs::read(path).unwrap()).iter().map(|byte| format!("{byte:02x}")).collect()
        };
        let mut written: Vec<_> = field(&listed, "path").iter().map(sum).collect();
        assert_eq!((listed.status, names(out.path()).len()), (0, written.len()), "{file}");
        written.sort();
        expected.sort_unstable();
        assert_eq!(written, expected, "{file}");
    }
}

#[test]
fn code_in_other_files_and_in_host_bitcode_is_written_once() {
    for input in [
        "shipped/packed/lib/libpacked.so",
        "shipped/packed",
        "containers/thin.a",
        "containers/host_bitcode.o",
    ] {
        let (_out, listed) = extract(input, "");
        let report = json(&testdata(""), &format!("report {input}"));
        let objects = report.document["objects"].as_array().unwrap();
        let mut expected: Vec<_> = objects.iter().map(|o| o["target"].as_str().unwrap()).collect();
        let mut written = field(&listed, "target");
        expected.sort_unstable();
        written.sort_unstable();
        assert!(!written.is_empty() && written == expected, "{input}: {written:?}");
    }
}

#[test]
fn names_tell_input_bundle_and_target_and_target_picks() {
    let (out, _) = extract("containers/two_bundles.so", "--target gfx90*");
    let expected =
        ["two_bundles.so-bundle1-gfx90a-xnack+.hsaco", "two_bundles.so-bundle2-gfx906.hsaco"];
    assert_eq!(names(out.path()), expected);
    let (out, listed) = extract("containers/two_bundles.so", "--target gfx942");
    assert_eq!((listed.status, names(out.path()).len()), (2, 0));
}

#[test]
fn hostile_member_names_stay_in_the_folder() {
    let long = "x".repeat(1000);
    let members = ["../../up", "/root", "..\\..\\up", "a/b", "a_b", "A_B", "\x1b[2J\n$(x)", &long];
    let mut wheel = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in members {
        wheel.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        wheel.write_all(&container("second.o")).unwrap();
    }
    let folder = folder_with(&[(".whl", wheel.finish().unwrap().into_inner())]);
    for (out, threads) in [("a/b/one", 1), ("a/b/four", 4)] {
        assert_eq!(run(folder.path(), &format!("extract .whl -o {out} -j {threads}")).status, 0);
    }
    let written = names(&folder.path().join("a/b/one"));
    assert_eq!(written, names(&folder.path().join("a/b/four")));
    assert_eq!(written.len(), members.len());
    let harmless = regex::Regex::new(r"(?-u)^\w[\w.+~-]{1,250}$").unwrap();
    assert!(written.iter().all(|name| harmless.is_match(name)), "{written:?}");
    let files = walkdir::WalkDir::new(folder.path()).into_iter().flatten();
    assert_eq!(files.filter(|file| file.path().is_file()).count(), 1 + 2 * members.len());
}

#[test]
fn no_file_is_replaced_and_the_rest_is_written() {
    let taken = "out/k.so-bundle2-gfx906.hsaco";
    let folder = folder_with(&[("k.so", container("two_bundles.so")), (taken, b"mine".to_vec())]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("../escaped", folder.path().join("out/k.so-bundle1-gfx1100.hsaco"))
        .unwrap();
    let ran = run(folder.path(), "extract k.so -o out");
    assert!(ran.status == 2 && ran.stderr.contains("gfx906.hsaco exists"), "{ran:#?}");
    assert_eq!(fs::read(folder.path().join(taken)).unwrap(), b"mine");
    assert_eq!(names(folder.path()), ["k.so", "out"]);
    assert_eq!(names(&folder.path().join("out")).len(), 3);
    assert!(run(folder.path(), "extract k.so -o k.so").stderr.contains("not a folder"));
}

#[test]
fn an_unreadable_input_gives_2_and_the_rest_is_written() {
    let whole = container("v3.hipfb");
    let folder = folder_with(&[("cut.hipfb", &whole[..100]), ("whole.hipfb", &whole[..])]);
    let listed = json(folder.path(), "extract cut.hipfb gone whole.hipfb -o out");
    assert_eq!((listed.status, field(&listed, "input")), (2, vec!["whole.hipfb"; 2]));
    assert_eq!(listed.document["not_checked"].as_array().unwrap().len(), 2);
}
