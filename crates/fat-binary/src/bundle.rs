//! Clang's offload bundles, plain and compressed, alone or one after another.

use std::ops::Range;

use crate::Step;
use crate::format::has_magic;
use crate::limits::MAX_DAMAGED_BUNDLES;
use crate::node::{Parts, Place};
use crate::packed::{self, Checksum, Codec, Packed};
use crate::reader::{Result, Span};

pub(crate) const MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
pub(crate) const COMPRESSED_MAGIC: &[u8] = b"CCOB";

/// HIP aligns bundles to this, which is how the next one is found after a damaged one.
const ALIGNMENT: u64 = 4096;

pub(crate) fn starts(head: &[u8]) -> bool {
    // The version's high byte keeps text that starts with these letters out.
    has_magic(head, MAGIC)
        || (head.starts_with(COMPRESSED_MAGIC) && head.get(5).is_none_or(|&byte| byte == 0))
}

/// Opens a file of bundles, or the one bundle that a compressed bundle expands to.
pub(crate) fn open(place: &Place, span: &Span, parts: &mut Parts) -> Result<()> {
    let is_payload =
        matches!(place.origin.steps().last(), Some(Step::Bundle { .. } | Step::Embedded { .. }));
    if is_payload && span.bytes.starts_with(MAGIC) {
        return plain(place, span, parts).map(drop);
    }
    Sequence::default().read(place, span, parts)
}

/// Whether a magic is followed by a header, and not by more text or other constants.
pub(crate) fn is_plausible(head: &[u8]) -> bool {
    match head.strip_prefix(MAGIC) {
        Some(rest) => {
            rest.first_chunk().is_some_and(|&count| matches!(u64::from_le_bytes(count), 1..=0xffff))
        }
        None => matches!(head.get(4..8), Some([1..=3, 0, 0 | 1, 0])),
    }
}

/// Adds the bundle that starts at a magic in a host file's data, and gives its length, if it is
/// whole.
pub(crate) fn read_embedded(place: Place, span: &Span, parts: &mut Parts) -> Result<Option<u64>> {
    if span.bytes.starts_with(MAGIC) {
        let len = plain(&Place::default(), span, &mut Parts::new(0)).ok().flatten();
        let Some(len) = len else { return Ok(None) };
        return parts.plain(place, span.slice(0, len, "the bundle")).map(|()| Some(len));
    }
    let has_stream = |packed: &Packed| match packed.codec {
        Codec::Zstd => packed::stream_len(&packed.stream, Codec::Zstd, 0).is_ok(),
        // The method that zlib's header names is always deflate.
        _ => packed.stream.bytes.first().is_some_and(|method| method & 15 == 8),
    };
    let packed = compressed(span, &mut parts.allowance).ok().filter(has_stream);
    let Some(packed) = packed else { return Ok(None) };
    let len = packed.stream.offset - span.offset + packed.stream.len();
    parts.packed(place, Ok(packed)).map(|()| Some(len))
}

/// The bundles of one file, which may lie in several sections.
#[derive(Default)]
pub(crate) struct Sequence {
    /// The file offset of each, damaged ones included.
    pub(crate) offsets: Vec<u64>,
    damaged: usize,
}

impl Sequence {
    /// Reads bundles separated by zeros. Only headers and padding are touched.
    pub(crate) fn read(&mut self, place: &Place, span: &Span, parts: &mut Parts) -> Result<()> {
        let mut next = span.skip_zeros(0);
        while let Some(at) = next {
            next = match self.read_one(place, &span.tail(at), parts)? {
                Some(len) => span.skip_zeros(at + len),
                None => next_aligned(span, at + 1),
            };
        }
        Ok(())
    }

    /// Looks for bundles in a program that has no section table to say where they are, and gives
    /// the range from the first to the last.
    pub(crate) fn search(
        &mut self,
        place: &Place,
        span: &Span,
        parts: &mut Parts,
    ) -> Result<Range<u64>> {
        let (mut first, mut from) = (None, 0);
        while let Some(at) = next_aligned(span, from) {
            from = at + self.read_one(place, &span.tail(at), parts)?.unwrap_or(1);
            first = first.or(Some(at));
        }
        Ok(first.unwrap_or(0)..from)
    }

    /// Reads the bundle that `span` starts with, and gives its length unless it is damaged.
    fn read_one(&mut self, place: &Place, span: &Span, parts: &mut Parts) -> Result<Option<u64>> {
        if self.damaged == MAX_DAMAGED_BUNDLES {
            return Err(
                span.damage(0, format!("gave up after {MAX_DAMAGED_BUNDLES} damaged bundles"))
            );
        }
        self.offsets.push(span.offset);
        span.count(0, self.offsets.len() as u64, 0, "bundles")?;
        let place = place.join(Step::Bundle { number: self.offsets.len() }).into_bundle();
        let len = if span.bytes.starts_with(COMPRESSED_MAGIC) {
            compressed(span, &mut parts.allowance).and_then(|packed| {
                let len = packed.stream.offset - span.offset + packed.stream.len();
                parts.packed(place.clone(), Ok(packed)).map(|()| Some(len))
            })
        } else if has_magic(&span.bytes, MAGIC) {
            plain(&place, span, parts)
        } else {
            Err(span.damage(0, "an offload bundle should start here, but its magic is missing"))
        };
        let len = len.or_else(|damage| parts.plain(place, Err(damage)).map(|()| None))?;
        self.damaged += usize::from(len.is_none());
        Ok(len)
    }
}

fn next_aligned(span: &Span, from: u64) -> Option<u64> {
    let mut boundaries = (from.next_multiple_of(ALIGNMENT)..span.len()).step_by(ALIGNMENT as usize);
    boundaries.find(|&at| starts(&span.bytes[at as usize..]))
}

/// Adds the entries of a plain bundle. Its length is known only if they all lie inside `span`.
fn plain(place: &Place, span: &Span, parts: &mut Parts) -> Result<Option<u64>> {
    const HEADER: &str = "the bundle's header";
    let count = span.count(24, span.u64(24, HEADER)?, 24, "bundle entries")?;
    let mut at = 32;
    let mut end = Some(at);
    for index in 0..count {
        let (offset, size) = (span.u64(at, HEADER)?, span.u64(at + 8, HEADER)?);
        let id_len = span.u64(at + 16, HEADER)?;
        let id = span.name(at + 24, span.get(at + 24, id_len, "an entry's id")?)?;
        if id.is_empty() {
            return Err(span.damage(at, "a bundle entry has no id"));
        }
        at += 24 + id_len;
        let image = span.slice(offset, size, "the entry");
        end = end.filter(|_| image.is_ok()).map(|end| end.max(at).max(offset + size));
        if size != 0 || !id.starts_with("host-") {
            parts.plain(place.entry(index, &id), image)?;
        }
    }
    Ok(end)
}

/// Mirrors `CompressedOffloadBundle::decompress` of LLVM 18 (version 1) to 22 (version 3).
///
/// The hash is checked, though that takes longer than decompressing: LLVM's zstd frames carry no
/// checksum, so a flipped bit would otherwise pass as a different kernel.
fn compressed(span: &Span, allowance: &mut u64) -> Result<Packed> {
    const HEADER: &str = "the compressed bundle's header";
    let word = |at| span.u32(at, HEADER).map(u64::from);
    let (header_len, total, size) = match span.u16(4, HEADER)? {
        1 => (20, None, word(8)?),
        2 => (24, Some(word(8)?), word(12)?),
        3 => (32, Some(span.u64(8, HEADER)?), span.u64(16, HEADER)?),
        version => {
            let cause = format!("compressed bundle version {version} is unknown; 1 to 3 are known");
            return Err(span.damage(4, cause));
        }
    };
    let codec = match span.u16(6, HEADER)? {
        0 => Codec::Zlib,
        1 => Codec::Zstd,
        method => return Err(span.damage(6, format!("compression method {method} is unknown"))),
    };
    let checksum = Checksum::Md5Prefix(span.array(header_len - 8, HEADER)?);
    let len = match total {
        Some(total) => total
            .checked_sub(header_len)
            .ok_or_else(|| span.damage(8, "the compressed bundle is smaller than its header"))?,
        None => {
            let left = allowance.checked_sub(size);
            *allowance = left.ok_or_else(|| packed::past_allowance(span, size, *allowance))?;
            packed::stream_len(&span.tail(header_len), codec, size)?
        }
    };
    let stream = span.slice(header_len, len, "the compressed bundle")?;
    Ok(Packed { stream, codec, size, checksum })
}
