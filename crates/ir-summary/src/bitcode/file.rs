//! The outermost layer: the wrapper header and the top-level blocks.

use std::ops::Range;

use bytes::Bytes;

use super::block::{Extent, Stream};
use super::codes::{
    IDENTIFICATION_CODE_EPOCH, IDENTIFICATION_CODE_STRING, STRTAB_BLOB, block_id, stream,
};
use super::cursor::Cursor;
use super::{Result, damage, index, note_gap};
use crate::Gap;

const MAGIC: &[u8] = b"BC\xc0\xde";
const WRAPPER_MAGIC: &[u8] = b"\xde\xc0\x17\x0b";
const WRAPPER_OFFSET_BIT: u64 = 64;
const TOP_LEVEL_ID_WIDTH: u32 = 2;

pub(crate) fn has_magic(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) || bytes.starts_with(WRAPPER_MAGIC)
}

/// Where the bitstream is: the whole file, unless it has the wrapper header of Apple's targets.
pub(super) fn stream_range(bytes: &[u8]) -> Result<Range<usize>> {
    if !bytes.starts_with(WRAPPER_MAGIC) {
        return Ok(0..bytes.len());
    }
    let mut header = Cursor::new(bytes, WRAPPER_OFFSET_BIT);
    let start = header.fixed(32);
    let range = index(start)..index(start + header.fixed(32));
    match bytes.get(range.clone()) {
        Some(stream) if stream.starts_with(MAGIC) => Ok(range),
        Some(_) => Err(damage(WRAPPER_OFFSET_BIT, "the wrapper header points at no bitcode")),
        None => Err(damage(WRAPPER_OFFSET_BIT, "the file is shorter than its wrapper header says")),
    }
}

/// The first module of a file.
pub(super) struct File {
    /// The identification string, such as `LLVM22.1.8`.
    pub(super) writer: Option<Vec<u8>>,
    pub(super) module: Extent,
    /// Holds the names of globals and comdats.
    pub(super) string_table: Option<Bytes>,
}

impl File {
    pub(super) fn read(stream: &Stream, gaps: &mut Vec<Gap>) -> Result<Self> {
        let mut cursor = Cursor::new(&stream.bytes, MAGIC.len() as u64 * 8);
        let end = cursor.len_in_bits();
        let (mut writer, mut module, mut string_table) = (None, None, None);
        let mut another_module = None;
        loop {
            let bit = cursor.bit;
            let rest = stream.bytes.get(index(bit / 8)..).unwrap_or_default();
            // Sections are padded with zeros, and archive members with line feeds.
            let padding = rest.iter().take_while(|byte| matches!(byte, 0 | b'\n')).count();
            if padding == rest.len() {
                break;
            }
            if module.is_some() && has_magic(&rest[padding..]) {
                another_module.get_or_insert(bit);
                break;
            }
            if cursor.fixed(TOP_LEVEL_ID_WIDTH) != stream::ENTER_SUBBLOCK {
                return Err(damage(bit, "expected the start of a block"));
            }
            let extent = Extent::read(cursor, end)?;
            cursor.bit = extent.end;
            match extent.id {
                block_id::IDENTIFICATION if module.is_none() => {
                    writer = identification(stream, extent)?;
                }
                block_id::MODULE if module.is_none() => module = Some(extent),
                block_id::MODULE => _ = another_module.get_or_insert(bit),
                block_id::STRTAB if module.is_some() && string_table.is_none() => {
                    string_table = Some(blob(stream, extent)?);
                }
                _ => {}
            }
        }
        let cause = "the file holds several modules, and only the first was read";
        if let Some(bit) = another_module {
            note_gap(gaps, bit, cause);
        }
        let module = module.ok_or_else(|| damage(end, "the file ends without a module"))?;
        Ok(Self { writer, module, string_table })
    }
}

fn identification(stream: &Stream, extent: Extent) -> Result<Option<Vec<u8>>> {
    let mut block = stream.enter(extent);
    let mut writer = None;
    while let Some(record) = block.next_record()? {
        match (record.code, block.read_text(record)?) {
            (IDENTIFICATION_CODE_STRING, text) => writer = Some(text),
            (IDENTIFICATION_CODE_EPOCH, epoch) if epoch != [0] => {
                return Err(damage(record.bit, "the bitcode is of an unknown, incompatible epoch"));
            }
            _ => {}
        }
    }
    Ok(writer)
}

fn blob(stream: &Stream, extent: Extent) -> Result<Bytes> {
    let mut block = stream.enter(extent);
    let mut table = 0..0;
    while let Some(record) = block.next_record()? {
        let blob = block.read_with_blob(record, &mut Vec::new())?;
        if record.code == STRTAB_BLOB {
            table = blob;
        }
    }
    Ok(stream.bytes.slice(table))
}
