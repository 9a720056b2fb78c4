//! A cut or damaged file is reported as such, and its sound parts are still read.

use fat_binary::Content;

use crate::toolchain::recorded;
use crate::write::{self, BITCODE, ZSTD, padded, patched, words};
use crate::{assert_damage, fixture, images, items, outline, read, synthetic};

fn corpus() -> Vec<(String, Vec<u8>)> {
    let listed = |set: &'static str, list: &str| {
        let names = recorded(&format!("{set}/{list}")).into_keys();
        names.map(move |name| (read(&format!("{set}/{name}")), name))
    };
    let real = listed("containers", "images.txt").chain(listed("iree", "exports.txt"));
    let real = real.chain(["thin.a", "intel_fat_ir"].map(|name| (fixture(name), name.to_owned())));
    let synthetic = synthetic::samples().into_iter().map(|(name, file)| (file, name.to_owned()));
    real.chain(synthetic).map(|(file, name)| (name, file)).collect()
}

fn find(file: &[u8], needle: &[u8]) -> usize {
    memchr::memmem::find(file, needle).unwrap()
}

#[test]
fn a_cut_file_is_damaged_or_has_lost_only_padding() {
    let mut random = fastrand::Rng::with_seed(1);
    // Without a section table, nothing says that a bundle is missing.
    for (name, file) in corpus().into_iter().filter(|(name, _)| name != "no_sections.so") {
        let whole = outline(&file);
        let ends = (24..80).chain(file.len() - 8..file.len());
        for len in ends.chain((0..100).map(|_| random.usize(24..file.len()))) {
            let cut = outline(&file[..len.min(file.len())]);
            let is_damaged = cut.iter().any(|line| line.contains("damage: "));
            assert!(is_damaged || cut == whole, "{name} cut to {len}: {cut:?}");
        }
    }
}

#[test]
fn mutations_never_panic() {
    let mut random = fastrand::Rng::with_seed(2);
    let rounds = std::env::var("MUTATION_ROUNDS").map_or(200, |rounds| rounds.parse().unwrap());
    for (name, file) in corpus() {
        for _ in 0..rounds {
            let mut file = file.clone();
            for _ in 0..random.usize(1..4) {
                // Headers and tables lie mostly at the two ends.
                let (len, near) = (file.len(), random.usize(..file.len().min(1200)));
                let at = [near, near / 8, len - 1 - near, random.usize(..len)][random.usize(..4)];
                let end = len.min(at + [1, 1, 4, 8][random.usize(..4)]);
                file[at..end].fill([0, 0xff, 0x7f, random.u8(..)][random.usize(..4)]);
            }
            assert!(!items(&file).is_empty(), "{name}");
        }
    }
}

#[test]
fn no_flipped_bit_of_a_compressed_bundle_changes_an_image_unnoticed() {
    let file = fixture("v3.hipfb");
    let sound: Vec<_> = images(&file).into_iter().map(|(_, image)| image.bytes).collect();
    for at in (6..file.len()).step_by(3) {
        for item in items(&patched(&file, at, &[file[at] ^ 1 << (at % 8)])) {
            match item.content {
                Content::Image(image) => assert!(sound.contains(&image.bytes), "byte {at}"),
                content => assert!(matches!(content, Content::Damage(_)), "byte {at}"),
            }
        }
    }
}

#[test]
fn bundles_after_a_damaged_one_are_read() {
    let sound = write::bundle(&[("gfx906", BITCODE)]);
    let bundles = [
        patched(&sound, 0, b"X"),
        patched(&write::compressed(3, ZSTD, &sound), 4, &[9]),
        patched(&sound, 40, &words(&[1 << 40])),
        patched(&sound, sound.len() - BITCODE.len(), b"??"),
    ];
    let rest: Vec<u8> = bundles.iter().flat_map(|bundle| padded(bundle, 4096)).collect();
    let lines = outline(&[padded(&sound, 4096), rest, sound].concat());
    let expected = [
        "bundle 1, gfx906: Bitcode",
        "bundle 2: damage: an offload bundle should start here, but its magic is missing (at byte 4096)",
        "bundle 3: damage: compressed bundle version 9 is unknown; 1 to 3 are known (at byte 8196)",
        "bundle 4, gfx906: damage: the entry is cut short: 8204 of 1099511627776 bytes (at byte 12350)",
        "bundle 5, gfx906: damage: GPU code should start here, but its format is unknown (at byte 16446)",
        "bundle 6, gfx906: Bitcode",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_bundle_that_was_zeroed_is_missed() {
    for name in ["two_bundles.so", "two_bundles.o", "two_bundles.dll"] {
        let file = fixture(name);
        let at = find(&file, b"CCOB");
        assert_damage(&patched(&file, at, &[0; 4096]), "the bundle count is 2 by .hipFatB");
    }
    assert_damage(&write::library(&[(".hip_fatbin", &[0; 100])]), "only zeros");
}

#[test]
fn a_library_that_lost_its_section_still_registers_bundles() {
    let file = fixture("two_bundles.so");
    let renamed = patched(&file, find(&file, b".hip_fatbin\0"), b"X");
    assert_damage(&renamed, "but 0 could be found");
}

#[test]
fn a_zip_member_is_held_to_its_checksum() {
    let file = write::zip(&[("a.bc", BITCODE), ("b.bc", BITCODE)]);
    let file = patched(&file, find(&file, b"PK\x01\x02") + 16, b"oops");
    assert_damage(&file, "checksum");
    assert_eq!(outline(&file)[1], "b.bc: Bitcode");
}

#[test]
fn an_archive_cut_between_members_is_damaged() {
    let file = fixture("gnu.a");
    let last_header = file.len() - fixture("compressed.o").len() - 60;
    assert_damage(&file[..last_header], "a member that the symbol table lists");
}

#[test]
fn a_sycl_image_that_is_listed_must_be_there() {
    assert_damage(&write::sycl(false, &[&[0; 32], BITCODE]), "no SYCL image is at 0x100000");
}
