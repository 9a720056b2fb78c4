//! Hostile files are refused, and work and memory stay bounded whatever the thread count.

use std::sync::Mutex;

use crate::limits::{BASE_EXPANSION_BYTES, MAX_DEPTH, MAX_NAME_BYTES, MAX_TOTAL_NAME_BYTES};
use bytes::Bytes;
use fat_binary::{Content, Origin};
use rayon::prelude::*;

use crate::write::{self, BITCODE, ZLIB, ZSTD, patched, words};
use crate::{assert_damage, images, outline};

fn on_threads<T: Send>(count: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap().install(work)
}

fn small_bundle() -> Vec<u8> {
    write::bundle(&[("gfx906", BITCODE), ("gfx908", BITCODE)])
}

/// A compressed bundle that claims this size.
fn claiming(size: u64) -> Vec<u8> {
    patched(&write::compressed(3, ZSTD, &small_bundle()), 16, &size.to_le_bytes())
}

#[test]
fn nesting_is_capped() {
    let nested = |depth| (0..depth).fold(BITCODE.to_vec(), |file, _| write::zip(&[("z", &file)]));
    assert_eq!(images(&nested(MAX_DEPTH)).len(), 1);
    assert_damage(&nested(MAX_DEPTH + 1), "nested deeper");
}

#[test]
fn a_bundle_that_holds_itself_is_refused() {
    let file = write::bundle(&[("gfx906", BITCODE)]);
    assert_damage(&patched(&file, 32, &words(&[0, file.len()])), "nested deeper");
}

#[test]
fn overlapping_entries_are_refused() {
    let file = write::bundle(&[("gfx906", &[7; 1000]), ("gfx908", BITCODE)]);
    assert_damage(&patched(&file, 62, &file[32..48]), "overlap");
}

#[test]
fn claimed_sizes_are_not_trusted() {
    assert_damage(&claiming(u64::MAX), "left under the cap");
    assert_damage(&claiming(BASE_EXPANSION_BYTES * 2), "left under the cap");
    assert_damage(&claiming(1 << 20), "does not decompress to its stated");
    assert_damage(&claiming(10), "zstd stream is damaged");
    let zlib = write::compressed(1, ZLIB, &small_bundle());
    assert_damage(&patched(&zlib, 8, &[0xff; 4]), "left under the cap");
    assert_damage(&patched(&zlib, 8, &[1, 0, 0, 0]), "expands past its stated");
}

#[test]
fn a_bomb_of_many_bundles_is_refused_before_any_is_opened() {
    let file = claiming(BASE_EXPANSION_BYTES / 4).repeat(100);
    assert_eq!(outline(&file).len(), 1);
    assert_damage(&file, "left under the cap");
}

#[test]
fn one_absurd_size_does_not_cost_the_other_bundles() {
    let file = [claiming(u64::MAX), write::compressed(3, ZSTD, &small_bundle())].concat();
    assert_eq!(outline(&file)[1..], ["bundle 2, gfx906: Bitcode", "bundle 2, gfx908: Bitcode"]);
}

#[test]
fn one_buffer_is_capped_even_in_a_large_file() {
    let file = [claiming(9 << 30), vec![0; 5 << 20]].concat();
    assert_damage(&file, "more than the cap of 8589934592");
}

#[test]
fn counts_and_names_are_capped() {
    assert_damage(&patched(&small_bundle(), 24, &words(&[1 << 40])), "more than the cap");
    assert_damage(&patched(&small_bundle(), 24, &words(&[1000])), "cannot fit");
    assert_damage(&write::bundle(&[(&"x".repeat(MAX_NAME_BYTES + 1), BITCODE)]), "name is longer");
    assert_damage(&write::padded(b"CCOB\x09", 4096).repeat(40), "gave up after 16");
}

#[test]
fn members_cannot_multiply_one_long_name() {
    let header = |name: &str, size: usize| format!("{name:48}{size:<10}`\n");
    let names = "n".repeat(MAX_NAME_BYTES) + "/\n";
    let members = header("/0", 0).repeat(MAX_TOTAL_NAME_BYTES / MAX_NAME_BYTES + 1);
    let file = format!("!<arch>\n{}{names}{members}", header("//", names.len()));
    let damage = |item: fat_binary::Item| match item.content {
        Content::Damage(damage) => Some(damage.cause),
        _ => None,
    };
    let last = fat_binary::unwrap(file.into(), &Origin::default(), damage).pop().flatten();
    assert!(last.unwrap().starts_with("names total more"));
}

#[test]
fn what_is_refused_does_not_depend_on_threads() {
    let greedy = claiming(BASE_EXPANSION_BYTES / 20).repeat(8);
    let sound = write::compressed(3, ZSTD, &small_bundle()).repeat(20);
    let file = write::archive(&[("a", &greedy), ("b", &sound), ("c", &greedy), ("d", &sound)]);
    let alone = on_threads(1, || outline(&file));
    assert_eq!(alone.iter().filter(|line| line.ends_with("Bitcode")).count(), 80);
    assert!(alone.iter().any(|line| line.contains("left under the cap")));
    assert_eq!(on_threads(8, || outline(&file)), alone);
}

#[test]
fn a_visitor_that_uses_rayon_does_not_pile_up_buffers() {
    const THREADS: usize = 4;
    let file = write::compressed(3, ZSTD, &write::bundle(&[("gfx906", BITCODE)])).repeat(300);
    // A clone is unique once everything else that shared its buffer is gone.
    let seen = Mutex::new(Vec::<Bytes>::new());
    let visit = |item: fat_binary::Item| {
        let Content::Image(image) = item.content else { panic!() };
        let alive = {
            let mut seen = seen.lock().unwrap();
            seen.push(image.bytes.clone());
            seen.retain(|bytes| !bytes.is_unique());
            seen.len()
        };
        (0..16).into_par_iter().for_each(|_| std::thread::yield_now());
        alive
    };
    let alive = on_threads(THREADS, || fat_binary::unwrap(file.into(), &Origin::default(), visit));
    assert_eq!(alive.len(), 300);
    assert!(alive.iter().all(|alive| (1..=THREADS).contains(alive)), "{alive:?}");
}
