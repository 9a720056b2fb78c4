//! Zip files, and so wheels. Only the directory is read here: members inflate later, in parallel.

use std::io::Cursor;

use zip::{CompressionMethod, ZipArchive};

use crate::foreign::Foreign;
use crate::node::{Part, Parts, Place};
use crate::packed::{Checksum, Codec, Packed};
use crate::reader::{Result, Span};
use crate::{Step, Unopened, iree};

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

const ENCRYPTED: Foreign = Foreign::unopened(Unopened::Packed, "an encrypted zip member");
const NOT_DEFLATE: Foreign =
    Foreign::unopened(Unopened::Packed, "a zip member that is not compressed with deflate");
const SHADOWED: Foreign =
    Foreign::unopened(Unopened::Packed, "a zip member whose name a later one has too");

pub(crate) fn open(place: &Place, span: &Span, parts: &mut Parts) -> Result<()> {
    let damage = |error| span.damage(span.len(), format!("the zip is cut or damaged: {error}"));
    let mut archive = ZipArchive::new(Cursor::new(&*span.bytes)).map_err(damage)?;
    let mut directory_end = archive.central_directory_start();
    let count = span.count(directory_end, archive.len() as u64, 0, "members")?;
    let mut has_unopened = false;
    for index in 0..count {
        let entry = archive.by_index_data(index).map_err(damage)?;
        directory_end = directory_end.max(record_end(span, entry.central_header_start())?);
        if entry.is_dir() && entry.size() == 0 {
            continue;
        }
        let header_at = entry.header_start();
        let name = span.name(header_at, entry.name_raw())?;
        let is_module = index == 0 && &*name == "module.fb";
        let member_place = place.join(Step::ZipMember { index, name });
        let codec = match entry.compression() {
            _ if entry.encrypted() => Err(ENCRYPTED),
            CompressionMethod::STORE => Ok(Codec::Stored),
            CompressionMethod::DEFLATE => Ok(Codec::Deflate),
            _ => Err(NOT_DEFLATE),
        };
        match codec.map(|codec| member(&mut archive, index, codec, span, header_at)) {
            Ok(Ok(Packed { codec: Codec::Stored, stream, .. }))
                if is_module && iree::starts_module(&stream.bytes) =>
            {
                // The other members are the module's own data, which it addresses by offset.
                return iree::open_module(place, &span.tail(stream.offset - span.offset), parts);
            }
            Ok(member) => parts.packed(member_place, member)?,
            Err(unopened) => {
                has_unopened = true;
                parts.push(span.offset + header_at, Part::Item(member_place.foreign(unopened)))?;
            }
        }
    }
    if span.tail(directory_end).bytes.starts_with(b"PK\x01\x02") {
        let cause = "the zip is damaged: its directory has more members than it states";
        return Err(span.damage(directory_end, cause));
    }
    if archive.has_duplicate_names() {
        parts.foreign(place, SHADOWED);
    } else if has_unopened {
        // One flipped bit in the directory also makes a member look encrypted, or packed otherwise.
        archive.validate_header_consistency().map_err(damage)?;
    }
    Ok(())
}

/// Where the directory record at `start` ends: after its name, extra field and comment.
fn record_end(span: &Span, start: u64) -> Result<u64> {
    let length = |at| span.u16(start + at, "the zip's directory").map(u64::from);
    Ok(start + 46 + length(28)? + length(30)? + length(32)?)
}

fn member(
    archive: &mut Archive,
    index: usize,
    codec: Codec,
    span: &Span,
    header_at: u64,
) -> Result<Packed> {
    let file = archive.by_index_raw(index).map_err(|error| {
        span.damage(header_at, format!("the member's header is damaged: {error}"))
    })?;
    let start = file.data_start().unwrap_or(u64::MAX);
    let stream = span.slice(start, file.compressed_size(), "the zip member")?;
    Ok(Packed { stream, codec, size: file.size(), checksum: Checksum::Crc32(file.crc32()) })
}
