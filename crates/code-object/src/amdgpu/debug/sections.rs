//! The debug sections, decompressed and relocated.

use std::borrow::Cow;
use std::io::Read;

use gimli::DwarfSections;
use gimli::SectionId::{self, *};
use object::elf::{self, CompressionHeader64};
use object::{LittleEndian as LE, pod};

use crate::ReadError;
use crate::amdgpu::elf::{Elf, Section};
use crate::amdgpu::relocations::{self, R_AMDGPU_ABS32, R_AMDGPU_ABS64};
use crate::limits::{MAX_DEBUG_COMPRESSION_RATIO, MAX_DECOMPRESSED_DEBUG_BYTES};

/// Location and range lists are large and of no use here.
const NEEDED: [SectionId; 7] =
    [DebugAbbrev, DebugAddr, DebugInfo, DebugLine, DebugLineStr, DebugStr, DebugStrOffsets];

pub(super) struct Sections<'a> {
    pub(super) dwarf: DwarfSections<Cow<'a, [u8]>>,
    pub(super) total_bytes: usize,
}

pub(super) fn load<'a>(elf: &Elf<'a>) -> Result<Sections<'a>, ReadError> {
    let mut total_bytes = 0;
    let dwarf = DwarfSections::load(|id| {
        // Type units come in groups, under the same name as the section of the compile unit.
        let is_wanted = |section: &Section<'_>| {
            section.name == id.name().as_bytes() && section.flags & elf::SHF_GROUP.0 == 0
        };
        let index = elf.sections.iter().position(is_wanted).filter(|_| NEEDED.contains(&id));
        let Some(index) = index else { return Ok(Cow::default()) };
        let mut contents = decompress(elf, &elf.sections[index])?;
        if elf.is_relocatable {
            relocate(elf, index, &mut contents)?;
        }
        total_bytes += contents.len();
        Ok(contents)
    })?;
    Ok(Sections { dwarf, total_bytes })
}

fn decompress<'a>(elf: &Elf<'a>, section: &Section<'a>) -> Result<Cow<'a, [u8]>, ReadError> {
    if section.flags & elf::SHF_COMPRESSED.0 == 0 {
        return Ok(Cow::Borrowed(section.data));
    }
    let failed = |cause: &str| {
        let name = section.name.escape_ascii();
        ReadError::at(elf.offset_of(section.data), format!("cannot decompress {name}: {cause}"))
    };
    let (header, packed) = pod::from_bytes::<CompressionHeader64<LE>>(section.data)
        .map_err(|()| failed("its header is cut short"))?;
    let size = header.ch_size.get(LE);
    if size > MAX_DECOMPRESSED_DEBUG_BYTES.min(packed.len() as u64 * MAX_DEBUG_COMPRESSION_RATIO) {
        return Err(failed("it claims to be too large"));
    }
    let mut contents = Vec::new();
    let mut unpack = |decoder: &mut dyn Read| decoder.take(size).read_to_end(&mut contents);
    let length = match header.ch_type.get(LE) {
        elf::ELFCOMPRESS_ZLIB => unpack(&mut flate2::bufread::ZlibDecoder::new(packed)),
        elf::ELFCOMPRESS_ZSTD => {
            zstd::Decoder::with_buffer(packed).and_then(|mut decoder| unpack(&mut decoder))
        }
        _ => return Err(failed("unknown method")),
    };
    if length.map_err(|error| failed(&error.to_string()))? as u64 != size {
        return Err(failed("it is shorter than it claims"));
    }
    Ok(Cow::Owned(contents))
}

fn relocate(elf: &Elf<'_>, index: usize, contents: &mut Cow<'_, [u8]>) -> Result<(), ReadError> {
    let symbols = elf.symbols(&[elf::SHT_SYMTAB])?;
    for table in relocations::tables(elf).filter(|table| table.info == index) {
        for relocation in relocations::read(elf, table, &symbols)? {
            let width = match relocation.kind {
                R_AMDGPU_ABS32 => 4,
                R_AMDGPU_ABS64 => 8,
                _ => continue,
            };
            let base = symbols.address(relocation.symbol_index).unwrap_or(0);
            let value = base.wrapping_add_signed(relocation.addend).to_le_bytes();
            let place = usize::try_from(relocation.place).ok();
            let field =
                place.and_then(|place| contents.to_mut().get_mut(place..)?.get_mut(..width));
            let outside = || {
                ReadError::at(elf.offset_of(table.data), "a relocation lies outside its section")
            };
            field.ok_or_else(outside)?.copy_from_slice(&value[..width]);
        }
    }
    Ok(())
}
