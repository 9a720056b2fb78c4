//! Where an image ends, by its own structure: in a host file's data, and in the SYCL programs of
//! oneAPI 2025.0, nothing lists sizes.

use object::LittleEndian as LE;
use object::elf::{FileHeader64, SHT_NOBITS, SHT_STRTAB};
use object::read::elf::{FileHeader, SectionHeader};

use crate::archive::MAGIC as ARCHIVE_MAGIC;
use crate::packed::ZSTD_MAGIC;

pub(super) const SPIRV_MAGIC: &[u8] = b"\x03\x02\x23\x07";
pub(super) const SPIRV_HEADER: usize = 20;
const MEMBER_HEADER: usize = 60;

/// The length of the image that `bytes` starts with; `None` if it is damaged or of another format.
pub(super) fn of(bytes: &[u8]) -> Option<u64> {
    let length = if bytes.starts_with(SPIRV_MAGIC) {
        spirv(bytes)?
    } else if bytes.starts_with(ARCHIVE_MAGIC) {
        archive(bytes)?
    } else {
        elf(bytes)?
    };
    (length <= bytes.len()).then_some(length as u64)
}

/// No instruction has length 0, or an opcode that spells the start of another image.
fn spirv(bytes: &[u8]) -> Option<usize> {
    let mut end = SPIRV_HEADER;
    while let Some(word @ &[_, _, low, high]) = bytes.get(end..)?.first_chunk() {
        let words = usize::from(u16::from_le_bytes([low, high]));
        let magics = [SPIRV_MAGIC, ZSTD_MAGIC, ARCHIVE_MAGIC, b"\x7fELF"];
        if words == 0 || magics.iter().any(|magic| magic.starts_with(word)) {
            break;
        }
        end += words * 4;
    }
    Some(end)
}

fn archive(bytes: &[u8]) -> Option<usize> {
    let mut end = ARCHIVE_MAGIC.len();
    while let Some(header) = bytes.get(end..)?.first_chunk::<MEMBER_HEADER>() {
        if header[0] == 0 || !header.ends_with(b"`\n") {
            break;
        }
        let size: usize = str::from_utf8(&header[48..58]).ok()?.trim_end().parse().ok()?;
        end = end.checked_add(size.checked_next_multiple_of(2)?)?.checked_add(MEMBER_HEADER)?;
    }
    Some(end)
}

fn elf(bytes: &[u8]) -> Option<usize> {
    let header = FileHeader64::<LE>::parse(bytes).ok()?;
    let sections = header.section_headers(LE, bytes).ok()?;
    // Zeros after a stray header would pass for a table.
    sections.iter().find(|section| section.sh_type(LE) == SHT_STRTAB)?;
    let table_end = header.e_shoff(LE) + size_of_val(sections) as u64;
    let stored = sections.iter().filter(|section| section.sh_type(LE) != SHT_NOBITS);
    let ends = stored.map(|section| section.sh_offset(LE).saturating_add(section.sh_size(LE)));
    ends.fold(table_end, u64::max).try_into().ok()
}
