//! LLVM's offload binaries, which the new offload driver and OpenMP use.
//!
//! Mirrors `OffloadBinary::create`: version 1 since LLVM 15, and version 2 after LLVM 22.

use std::sync::Arc;

use crate::node::{Parts, Place};
use crate::reader::{Result, Span};

pub(crate) const MAGIC: &[u8] = b"\x10\xFF\x10\xAD";

const HEADER: &str = "the offload binary's header";
const HEADER_LEN: u64 = 32;
const ENTRY_LEN: u64 = 40;

/// Producers write a handful of strings, and `triple` and `arch` among the first.
const MAX_STRINGS: u64 = 64;

/// Opens a file of offload binaries, which together are one set of alternatives.
pub(crate) fn open(place: &Place, span: &Span, parts: &mut Parts) -> Result<()> {
    read(&place.clone().into_bundle(), span, parts)
}

/// Reads offload binaries that lie one after another.
pub(crate) fn read(place: &Place, span: &Span, parts: &mut Parts) -> Result<()> {
    let mut index = 0;
    let mut next = Some(0).filter(|_| span.len() != 0);
    while let Some(at) = next {
        if span.get(at, 4, HEADER)? != MAGIC {
            let cause = "an offload binary should start here, but its magic is missing";
            return Err(span.damage(at, cause));
        }
        let version = span.u32(at + 4, HEADER)?;
        let count = match version {
            1 => 1,
            2 => span.u64(at + 24, HEADER)?,
            _ => {
                let cause =
                    format!("offload binary version {version} is unknown; 1 and 2 are known");
                return Err(span.damage(at + 4, cause));
            }
        };
        let binary = span.slice(at, span.u64(at + 8, HEADER)?, "the offload binary")?;
        binary.get(0, HEADER_LEN, HEADER)?;
        let count = binary.count(24, count, ENTRY_LEN, "entries")? as u64;
        let entries =
            binary.slice(binary.u64(16, HEADER)?, count * ENTRY_LEN, "the entry table")?;
        for entry in (0..count).map(|entry| entries.tail(entry * ENTRY_LEN)) {
            match read_entry(&binary, &entry, version) {
                Ok(None) => continue,
                Ok(Some((id, image))) => parts.plain(place.entry(index, &id), image)?,
                Err(damage) => parts.plain(place.clone(), Err(damage))?,
            }
            index += 1;
        }
        next = span.skip_zeros(at + binary.len());
    }
    Ok(())
}

/// The id and image of an entry, unless it carries only strings.
fn read_entry(binary: &Span, entry: &Span, version: u32) -> Result<Option<(String, Result<Span>)>> {
    const ENTRY: &str = "an offload binary's entry";
    const NO_IMAGE: u32 = 1;
    if version == 2 && entry.u32(4, ENTRY)? & NO_IMAGE != 0 {
        return Ok(None);
    }
    // Version 2 gives each value a length, where version 1 ends it with a NUL.
    let pair_len = if version == 1 { 16 } else { 24 };
    let pair_count = entry.u64(16, ENTRY)?.min(MAX_STRINGS);
    let pairs = binary.slice(entry.u64(8, ENTRY)?, pair_count * pair_len, "the string table")?;
    let (mut triple, mut arch) = (Arc::from("unknown"), Arc::from(""));
    for at in (0..pair_count).map(|pair| pair * pair_len) {
        let slot = match binary.c_string(pairs.u64(at, ENTRY)?, "a key")? {
            b"triple" => &mut triple,
            b"arch" => &mut arch,
            _ => continue,
        };
        let value_at = pairs.u64(at + 8, ENTRY)?;
        let value = match version {
            1 => binary.c_string(value_at, "a value")?,
            _ => binary.get(value_at, pairs.u64(at + 16, ENTRY)?, "a value")?,
        };
        *slot = binary.name(value_at, value)?;
    }
    let id = if arch.is_empty() { triple.to_string() } else { format!("{triple}-{arch}") };
    Ok(Some((id, binary.slice(entry.u64(24, ENTRY)?, entry.u64(32, ENTRY)?, "the image"))))
}
