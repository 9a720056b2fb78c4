//! The libraries that `ldconfig` has listed in `/etc/ld.so.cache`.

use std::path::{Path, PathBuf};

use memchr::memmem;
use rustc_hash::FxHashMap;

use crate::files::{os_string, read_file};

/// Before glibc 2.32 a table in an older format stands ahead of it.
const MAGIC: &[u8] = b"glibc-ld.so.cache1.1";
const HEADER_BYTES: usize = 48;
const ENTRY_BYTES: usize = 24;

/// The paths for each name, of all architectures.
pub(super) type Cache = FxHashMap<Vec<u8>, Vec<PathBuf>>;

/// The loader does without a cache that is missing or damaged.
pub(super) fn of_system() -> Cache {
    let bytes = read_file(Path::new("/etc/ld.so.cache"));
    bytes.ok().and_then(|bytes| parse(&bytes)).unwrap_or_default()
}

/// An entry point for `fuzz/`: otherwise this parser reads only the system's file.
#[cfg(fuzzing)]
pub fn read_loader_cache(file: &[u8]) {
    std::hint::black_box(parse(file));
}

fn parse(file: &[u8]) -> Option<Cache> {
    let table = &file[memmem::find(file, MAGIC)?..];
    let word = |bytes: &[u8], at: usize| {
        usize::try_from(u32::from_ne_bytes(*bytes.get(at..)?.first_chunk()?)).ok()
    };
    let string = |at: usize| table.get(at..)?.split(|&byte| byte == 0).next();
    let entries = table.get(HEADER_BYTES..)?.chunks_exact(ENTRY_BYTES);
    let mut cache = Cache::default();
    // An entry with hardware capabilities is a tuned build of one that has none.
    for entry in entries.take(word(table, MAGIC.len())?).filter(|entry| entry[16..] == [0; 8]) {
        let (name, path) = (string(word(entry, 4)?)?, string(word(entry, 8)?)?);
        cache.entry(name.to_vec()).or_default().push(os_string(path).into());
    }
    Some(cache)
}

#[cfg(all(test, target_endian = "little"))]
mod tests {
    use super::*;

    #[test]
    fn lists_what_ldconfig_does_and_survives_every_cut() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata/needed");
        let listed = std::fs::read_to_string(folder.join("cache.txt")).unwrap();
        for format in ["new", "compat"] {
            let file = std::fs::read(folder.join(format!("{format}.cache"))).unwrap();
            let cache = parse(&file).unwrap();
            assert_eq!(cache.len(), listed.lines().count());
            for (name, path) in listed.lines().map(|line| line.split_once(' ').unwrap()) {
                assert_eq!(cache[name.as_bytes()], [Path::new(path)]);
            }
            (0..file.len()).for_each(|length| drop(parse(&file[..length])));
        }
    }
}
