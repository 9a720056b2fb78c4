//! Which kpack archives a host file's code is taken from.

use std::fs;
use std::io::{Cursor, Write};

use serde_json::json as value;

use crate::support::{Json, Run, command, folder_with, json, testdata};

type Files = Vec<(String, Vec<u8>)>;

fn string(text: &str) -> Vec<u8> {
    [&[0xd9, text.len() as u8], text.as_bytes()].concat()
}

fn map(entries: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let pairs = entries.iter().flat_map(|(key, value)| [string(key), value.clone()].concat());
    [0x80 + entries.len() as u8].into_iter().chain(pairs).collect()
}

/// An archive in which these bundles of `libpacked.so` have code for the target.
fn archive(target: &str, bundles: &[u32]) -> Vec<u8> {
    let name = format!("kpack/{}.hsaco", target.replace([':', '+'], "_"));
    let image = fs::read(testdata(&name)).unwrap();
    let keys: Vec<_> = bundles.iter().map(|bundle| format!("lib/libpacked.so#{bundle}")).collect();
    let entry = |ordinal| map(&[(target, map(&[("ordinal", vec![ordinal])]))]);
    let toc: Vec<_> = keys.iter().zip(0..).map(|(key, at)| (key.as_str(), entry(at))).collect();
    let number = |value: usize| [&[0xce], &(value as u32).to_be_bytes()[..]].concat();
    let blob =
        |at| map(&[("offset", number(16 + at * image.len())), ("size", number(image.len()))]);
    let blobs = [0x90 + keys.len() as u8].into_iter().chain((0..keys.len()).flat_map(blob));
    let index = map(&[("toc", map(&toc)), ("blobs", blobs.collect())]);
    let images = image.repeat(keys.len());
    [b"KPAK\x01\0\0\0", &(16 + images.len() as u64).to_le_bytes()[..], &images, &index].concat()
}

/// The host file, with an archive for each target.
fn package(archives: &[(&str, &[u32])]) -> Files {
    let host = fs::read(testdata("shipped/packed/lib/libpacked.so")).unwrap();
    let archives = archives
        .iter()
        .map(|(target, bundles)| (format!("kpack/ops_{target}.kpack"), archive(target, bundles)));
    archives.chain([("lib/libpacked.so".to_owned(), host)]).collect()
}

fn unpacked(files: &Files) -> tempfile::TempDir {
    folder_with(&files.iter().map(|(name, bytes)| (name.as_str(), bytes)).collect::<Vec<_>>())
}

/// Checks the library, its folder and a wheel of it, which must agree, and gives the wheel's result.
fn check(files: &Files, flags: &str) -> Json {
    let mut wheel = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        wheel.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        wheel.write_all(bytes).unwrap();
    }
    let zipped = folder_with(&[("ops.whl", wheel.finish().unwrap().into_inner())]);
    let checked = json(zipped.path(), &format!("check ops.whl {flags}"));
    for input in [".", "lib/libpacked.so"] {
        let on_disk = json(unpacked(files).path(), &format!("check {input} {flags}"));
        assert_eq!(on_disk.codes(), checked.codes(), "{input} {flags}");
        assert_eq!(on_disk.document["summary"], checked.document["summary"], "{input} {flags}");
    }
    checked
}

#[test]
fn an_archive_is_named_by_any_subset_of_the_gpu_s_features() {
    for target in ["gfx90a:sramecc+:xnack-", "gfx90a:sramecc+", "gfx90a:xnack-", "gfx90a"] {
        let files = package(&[(target, &[0])]);
        assert_eq!(check(&files, "--device gfx90a:sramecc+:xnack-").codes(), [""; 0], "{target}");
    }
    let checked = check(&package(&[("gfx90a:xnack+", &[0])]), "--device gfx90a:xnack-");
    assert_eq!(checked.codes(), ["error[missing-device-code]"]);
}

#[test]
fn a_specific_archive_that_lacks_a_bundle_hides_it_from_rocm_7_14() {
    let files = package(&[("gfx90a:xnack+", &[0]), ("gfx90a", &[0, 1]), ("gfx942", &[0, 1])]);
    for flags in ["", "--device gfx90a", "--device gfx90a:xnack+"] {
        let checked = check(&files, flags);
        assert_eq!(checked.status, 0);
        let found = checked.only("missing-device-code");
        assert_eq!(found["severity"], value!("warning"));
        for part in ["ROCm 7.14", "1 bundle", "ops_gfx90a:xnack+.kpack"] {
            assert!(found.to_string().contains(part), "{found:#}");
        }
    }
    for flags in ["--device gfx90a:xnack-", "--device gfx942"] {
        assert_eq!(check(&files, flags).codes(), [""; 0], "{flags}");
    }
    let whole = package(&[("gfx90a:xnack+", &[0, 1]), ("gfx90a", &[0, 1])]);
    assert_eq!(check(&whole, "--device gfx90a").codes(), [""; 0]);
}

#[test]
fn a_damaged_archive_is_reported_once() {
    let mut files = package(&[("gfx90a:xnack+", &[0]), ("gfx90a", &[0])]);
    files[0].1.truncate(100);
    assert_eq!(check(&files, "").codes(), ["error[unreadable-input]"]);
}

#[test]
fn the_environment_replaces_or_extends_the_search() {
    let mut files = package(&[("gfx90a", &[0, 1])]);
    files.push(("own/more.kpack".into(), archive("gfx942", &[0, 1])));
    files.push(("own/part.kpack".into(), archive("gfx90a", &[0])));
    let folder = unpacked(&files);
    let check = |variable, paths, device| {
        let line = ["check", "lib/libpacked.so", "--device", device];
        Run::of(command(folder.path()).env(variable, paths).args(line))
    };
    let more = "absent.kpack::own/more.kpack";
    assert_eq!(check("ROCM_KPACK_PATH", "", "gfx942").status, 1);
    assert_eq!(check("ROCM_KPACK_PATH", more, "gfx942").status, 0);
    assert_eq!(check("ROCM_KPACK_PATH", more, "gfx90a").status, 1);
    assert_eq!(check("ROCM_KPACK_PATH_PREFIX", more, "gfx90a,gfx942").status, 0);
    assert!(check("ROCM_KPACK_PATH", "absent.kpack", "gfx90a").stdout.contains("ROCM_KPACK_PATH"));

    let partly = check("ROCM_KPACK_PATH_PREFIX", "own/part.kpack", "gfx90a");
    assert!(partly.stdout.contains("stops at part.kpack"), "{partly:#?}");
    assert!(format!("{partly:?}").contains("in 2 code objects"), "{partly:#?}");
}
