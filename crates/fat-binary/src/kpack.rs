//! ROCm's kpack archives, and the reference to them that is left in a host file.

use std::collections::BTreeMap;
use std::io::Cursor;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::limits::MAX_DEPTH;
use crate::node::{Parts, Place};
use crate::packed::Packed;
use crate::reader::{Result, Span};
use crate::{Reference, Step};

/// With the version's high bytes, which keep out text that starts with these letters.
pub(crate) fn starts(head: &[u8]) -> bool {
    head.starts_with(b"KPAK") && head.iter().take(8).skip(5).all(|&byte| byte == 0)
}

#[derive(Deserialize)]
struct Index {
    /// By `<binary>#<bundle>`, then by processor.
    toc: BTreeMap<String, BTreeMap<String, Entry>>,
    compression_scheme: Option<String>,
    zstd_offset: Option<u64>,
    #[serde(default)]
    blobs: Vec<Blob>,
}

#[derive(Deserialize)]
struct Entry {
    ordinal: usize,
    original_size: Option<u64>,
}

#[derive(Deserialize)]
struct Blob {
    offset: u64,
    size: u64,
}

#[derive(Deserialize)]
struct Marker {
    kernel_name: String,
    kpack_search_paths: Vec<String>,
}

pub(crate) fn reference(section: &Span) -> Result<Reference> {
    let marker: Marker = decode(section, "the kpack reference")?;
    Ok(Reference::Kpack { binary: marker.kernel_name, search_paths: marker.kpack_search_paths })
}

pub(crate) fn open(place: &Place, span: &Span, parts: &mut Parts) -> Result<()> {
    const HEADER: &str = "the kpack header";
    let version = span.u32(4, HEADER)?;
    if version != 1 {
        return Err(span.damage(4, format!("kpack version {version} is unknown; 1 is known")));
    }
    let index_at = span.u64(8, HEADER)?;
    span.get(index_at, 1, "the kpack index")?;
    let index: Index = decode(&span.tail(index_at), "the kpack index")?;
    let (blobs, is_compressed) = match (index.compression_scheme.as_deref(), index.zstd_offset) {
        (None | Some("none"), _) => (index.blobs, false),
        (Some("zstd-per-kernel"), Some(offset)) => (frames(span, offset)?, true),
        _ => return Err(span.damage(index_at, "the kpack compression scheme is unknown")),
    };

    let mut bundles: Vec<_> = index.toc.iter().map(|(key, set)| (split_key(key), set)).collect();
    bundles.sort_by_key(|&(key, _)| key);
    for ((binary, number), entries) in bundles {
        let binary =
            place.join(Step::PackedBinary { name: span.name(index_at, binary.as_bytes())? });
        let bundle = binary.join(Step::Bundle { number }).into_bundle().into_final();
        for (position, (processor, entry)) in entries.iter().enumerate() {
            let place = bundle.entry(position, &span.name(index_at, processor.as_bytes())?);
            let blob = blobs.get(entry.ordinal).ok_or_else(|| {
                span.damage(index_at, format!("the archive has no image {}", entry.ordinal))
            });
            let data = blob.and_then(|blob| span.slice(blob.offset, blob.size, "the image"));
            if is_compressed {
                let frame = data.and_then(|data| Packed::zstd_frame(&data, entry.original_size));
                parts.packed(place, frame)?;
            } else {
                parts.plain(place, data)?;
            }
        }
    }
    Ok(())
}

/// The binary and its bundle's number. The key counts from 0, and early archives leave that out.
fn split_key(key: &str) -> (&str, usize) {
    let split =
        key.rsplit_once('#').and_then(|(binary, index)| Some((binary, index.parse().ok()?)));
    split.map_or((key, 1), |(binary, index): (_, usize)| (binary, index.saturating_add(1)))
}

fn frames(span: &Span, start: u64) -> Result<Vec<Blob>> {
    const WHAT: &str = "the kpack frame table";
    let count = span.count(start, span.u32(start, WHAT)?.into(), 4, "frames")?;
    let mut at = start + 4;
    let mut frame = || {
        let blob = Blob { offset: at + 4, size: span.u32(at, WHAT)?.into() };
        at = blob.offset + blob.size;
        Ok(blob)
    };
    (0..count).map(|_| frame()).collect()
}

fn decode<T: DeserializeOwned>(span: &Span, what: &str) -> Result<T> {
    let mut decoder = rmp_serde::Deserializer::new(Cursor::new(&*span.bytes));
    decoder.set_max_depth(MAX_DEPTH);
    T::deserialize(&mut decoder).map_err(|error| {
        span.damage(decoder.position(), format!("{what} is cut or damaged: {error}"))
    })
}
