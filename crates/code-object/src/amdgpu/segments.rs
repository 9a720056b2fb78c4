//! Program headers, and the sections they imply when the section table has been stripped.

use object::LittleEndian as LE;
use object::elf::{self, Dyn64, FileHeader64, ProgramHeader64, SectionType, Sym64};
use object::read::elf::{GnuHashTable, HashTable};

use super::elf::{Section, range, table};
use crate::ReadError;

type Segment = ProgramHeader64<LE>;

/// The program headers, each checked to lie inside `data`.
pub(super) fn headers<'a>(
    data: &'a [u8],
    header: &FileHeader64<LE>,
) -> Result<&'a [Segment], ReadError> {
    let count = header.e_phnum.get(LE).into();
    let segments = table(data, header.e_phoff.get(LE), count, "the segment table")?;
    segments.iter().try_for_each(|segment| contents(data, segment).map(drop))?;
    Ok(segments)
}

fn contents<'a>(data: &'a [u8], segment: &Segment) -> Result<&'a [u8], ReadError> {
    range(data, segment.p_offset.get(LE), segment.p_filesz.get(LE), "a segment")
}

/// Stand-ins for the sections that the loader can still find.
pub(super) fn as_sections<'a>(
    data: &'a [u8],
    segments: &[Segment],
) -> Result<Vec<Section<'a>>, ReadError> {
    let mut sections = Vec::new();
    let mut total = 0;
    for segment in segments {
        let bytes = contents(data, segment)?;
        match segment.p_type.get(LE) {
            elf::PT_NOTE => sections.push(unnamed(elf::SHT_NOTE, bytes)),
            elf::PT_LOAD => {
                let is_code = segment.p_flags.get(LE).0 & elf::PF_X.0 != 0;
                let flags = elf::SHF_ALLOC.0 | if is_code { elf::SHF_EXECINSTR.0 } else { 0 };
                let address = segment.p_vaddr.get(LE);
                sections.push(Section { flags, address, ..unnamed(elf::SHT_PROGBITS, bytes) });
            }
            _ => continue,
        }
        // Notes lie inside a loaded segment, so a byte can count twice but no more.
        total += bytes.len();
        if total / 2 > data.len() {
            return Err(ReadError::at(segment.p_offset.get(LE) as usize, "segments overlap"));
        }
    }
    if let Some(dynamic) = segments.iter().find(|s| s.p_type.get(LE) == elf::PT_DYNAMIC) {
        let tables = dynamic_tables(contents(data, dynamic)?, &sections).ok_or_else(|| {
            ReadError::at(dynamic.p_offset.get(LE) as usize, "the dynamic segment is damaged")
        })?;
        sections.extend(tables);
    }
    Ok(sections)
}

/// The names, symbols and relocations that the dynamic segment points at, to follow `loaded`.
fn dynamic_tables<'a>(dynamic: &[u8], loaded: &[Section<'a>]) -> Option<[Section<'a>; 3]> {
    let entries: &[Dyn64<LE>] = object::pod::slice_from_all_bytes(dynamic).ok()?;
    let value = |tag| Some(entries.iter().find(|entry| entry.d_tag.get(LE) == tag)?.d_val.get(LE));
    let bytes = |tag| {
        let address = value(tag)?;
        loaded.iter().filter(|section| section.is_loaded()).find_map(|section| {
            let start = usize::try_from(address.checked_sub(section.address)?).ok()?;
            section.data.get(start..).filter(|rest| !rest.is_empty())
        })
    };
    let sized = |tag, size: u64| bytes(tag)?.get(..usize::try_from(size).ok()?);

    // Only a hash table tells how many symbols there are.
    let count = match bytes(elf::DT_HASH) {
        Some(hash) => HashTable::<FileHeader64<LE>>::parse(LE, hash).ok()?.symbol_table_length(),
        None => {
            let hash =
                GnuHashTable::<FileHeader64<LE>>::parse(LE, bytes(elf::DT_GNU_HASH)?).ok()?;
            hash.symbol_table_length(LE).unwrap_or(hash.symbol_base())
        }
    };
    let symbols = sized(elf::DT_SYMTAB, u64::from(count) * size_of::<Sym64<LE>>() as u64)?;
    let relocations = match value(elf::DT_RELASZ) {
        Some(size) => sized(elf::DT_RELA, size)?,
        None => &symbols[..0],
    };
    Some([
        unnamed(elf::SHT_STRTAB, sized(elf::DT_STRTAB, value(elf::DT_STRSZ)?)?),
        Section { link: loaded.len(), ..unnamed(elf::SHT_DYNSYM, symbols) },
        Section { link: loaded.len() + 1, ..unnamed(elf::SHT_RELA, relocations) },
    ])
}

fn unnamed(kind: SectionType, data: &[u8]) -> Section<'_> {
    Section { name: b"", kind, flags: 0, address: 0, data, link: 0, info: 0 }
}
