//! Tar archives, `.conda` and `.deb` packages: from real packers, damaged, and hostile.

use tar::{EntryType, Header};

use crate::limits::{BASE_EXPANSION_BYTES, MAX_DEPTH, TAR_BATCH_BYTES};
use crate::write::{self, BITCODE, padded, patched};
use crate::{assert_damage, fixture, images, items, outline, read};

const PACKAGES: [&str; 10] = [
    "gnu.tar",
    "gnu.tar.gz",
    "gnu.tar.xz",
    "gnu.tar.zst",
    "pax.tar.gz",
    "k.conda",
    "none.deb",
    "gzip.deb",
    "xz.deb",
    "zstd.deb",
];
const END: &[u8] = &[0; 1024];

fn header(mut header: Header, kind: EntryType, name: &str, size: u64) -> Vec<u8> {
    header.set_entry_type(kind);
    header.set_path(name).unwrap();
    header.set_size(size);
    header.set_cksum();
    header.as_bytes().to_vec()
}

fn member(name: &str, data: &[u8]) -> Vec<u8> {
    let header = header(Header::new_gnu(), EntryType::Regular, name, data.len() as u64);
    [header, padded(data, 512)].concat()
}

/// Zstd frames that follow one another decompress as one stream.
fn zeros_after(header: &[u8], size: u64) -> Vec<u8> {
    let zeros = write::zstd(&vec![0; 1 << 20]).repeat((size >> 20) as usize);
    [write::zstd(header), zeros].concat()
}

#[test]
fn every_packer_gives_the_same_images() {
    let library = images(&fixture("two_bundles.so"));
    let long = format!("usr/share/{}/k.hsaco", "long".repeat(30));
    for name in PACKAGES {
        let found = images(&read(&format!("packages/{name}")));
        assert_eq!(found.len(), library.len() + 1, "{name}");
        for ((origin, image), (_, expected)) in found.iter().zip(&library) {
            assert!(origin.file_label("").ends_with("(usr/lib/libk.so.1)"), "{origin}");
            assert!(image.bytes == expected.bytes, "{name}");
        }
        assert!(found[library.len()].0.to_string().ends_with(&long), "{name}");
    }
}

#[test]
fn a_cut_package_is_never_taken_for_a_whole_one() {
    for name in PACKAGES {
        let file = read(&format!("packages/{name}"));
        let whole = outline(&file);
        for len in (512..file.len()).step_by(512).chain([100, file.len() - 2]) {
            let cut = items(&file[..len]);
            let lines = outline(&file[..len]);
            let is_told = lines.iter().any(|line| line.contains("damage: "))
                || cut.iter().any(|item| item.unopened.is_some());
            // A tar's magic is at byte 257.
            let is_unknown = len < 257 && lines == ["other"];
            assert!(is_told || is_unknown || lines == whole, "{name} cut to {len}: {lines:?}");
        }
    }
}

#[test]
fn a_tar_is_held_to_its_checksums() {
    let gzip = read("packages/gnu.tar.gz");
    assert_damage(&patched(&gzip, gzip.len() - 8, b"oops"), "checksum");
    let file = [&member("a.bc", BITCODE), &member("b.bc", BITCODE), END].concat();
    assert_damage(&patched(&file, 0, b"x"), "checksum");
    assert_damage(&patched(&file, 1024, b"x"), "checksum");
    assert_eq!(outline(&patched(&file, 1024, b"x"))[0], "a.bc: Bitcode");
    assert_eq!(outline(&file.repeat(2))[2], "data after the end of a tar archive");
}

#[test]
fn a_tar_is_known_by_its_header_whatever_its_first_name() {
    let old = header(Header::new_old(), EntryType::Regular, "CCOB", BITCODE.len() as u64);
    let file = [&old, &padded(BITCODE, 512), END].concat();
    assert_eq!(outline(&file), ["CCOB: Bitcode"]);
    assert_eq!(outline(&write::zip(&[("t", &file)])), ["t, CCOB: Bitcode"]);
    assert_eq!(outline(&write::zstd(b"no tar")), ["a zstd file"]);
}

#[test]
fn members_of_later_batches_are_opened_too() {
    let large = header(Header::new_gnu(), EntryType::Regular, "zeros", TAR_BATCH_BYTES);
    let bundle = write::zstd(&member("k", &fixture("v3.hipfb")));
    let half = [zeros_after(&large, TAR_BATCH_BYTES), bundle].concat();
    assert_eq!(images(&[half.repeat(2), write::zstd(END)].concat()).len(), 4);
}

#[test]
fn bombs_stay_within_the_caps() {
    let claim = |kind, size| header(Header::new_gnu(), kind, "k", size);
    assert_damage(&claim(EntryType::Regular, BASE_EXPANSION_BYTES), "left under the cap");
    assert_damage(&claim(EntryType::Directory, 1 << 60), "left under the cap");
    let name = zeros_after(&claim(EntryType::GNULongName, 1 << 30), 1 << 30);
    assert_damage(&name, "header is longer than the cap");
    assert_damage(&zeros_after(&member("k", BITCODE), 4 << 30), "left under the cap");
    let nest = |file: Vec<u8>, _| [&member("t", &file), END].concat();
    assert_damage(&(0..=MAX_DEPTH).fold(BITCODE.to_vec(), nest), "nested deeper");
}
