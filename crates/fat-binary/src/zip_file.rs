//! Zip files, and so wheels. Only the directory is read here: members inflate later, in parallel.

use std::io::Cursor;

use zip::{CompressionMethod, ZipArchive};

use crate::node::{Parts, Place};
use crate::packed::{Checksum, Codec, Packed};
use crate::reader::{Result, Span};
use crate::{Step, iree};

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(crate) fn open(place: &Place, span: &Span, parts: &mut Parts) -> Result<()> {
    let damage = |error| span.damage(span.len(), format!("the zip is cut or damaged: {error}"));
    let mut archive = ZipArchive::new(Cursor::new(&*span.bytes)).map_err(damage)?;
    let count =
        span.count(archive.central_directory_start(), archive.len() as u64, 0, "members")?;
    for index in 0..count {
        let entry = archive.by_index_data(index).map_err(damage)?;
        if entry.is_dir() {
            continue;
        }
        let header_at = entry.header_start();
        let name = span.name(header_at, entry.name_raw())?;
        let member = member(&mut archive, index, span, header_at);
        if let (0, "module.fb", Ok(module)) = (index, &*name, &member)
            && module.codec == Codec::Stored
            && iree::starts_module(&module.stream.bytes)
        {
            // The other members are the module's own data, which it addresses by offset.
            return iree::open_module(place, &span.tail(module.stream.offset - span.offset), parts);
        }
        parts.packed(place.join(Step::ZipMember { index, name }), member)?;
    }
    Ok(())
}

fn member(archive: &mut Archive, index: usize, span: &Span, header_at: u64) -> Result<Packed> {
    let refuse = |why: String| span.damage(header_at, why);
    let file = archive
        .by_index_raw(index)
        .map_err(|error| refuse(format!("the member's header is damaged: {error}")))?;
    let codec = match file.compression() {
        _ if file.encrypted() => return Err(refuse("the member is encrypted".into())),
        CompressionMethod::STORE => Codec::Stored,
        CompressionMethod::DEFLATE => Codec::Deflate,
        method => return Err(refuse(format!("compression method {method} is not supported"))),
    };
    let start = file.data_start().unwrap_or(u64::MAX);
    let stream = span.slice(start, file.compressed_size(), "the zip member")?;
    Ok(Packed { stream, codec, size: file.size(), checksum: Checksum::Crc32(file.crc32()) })
}
