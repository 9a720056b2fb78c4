//! Relocations, in any of the three encodings that LLVM writes.

use object::LittleEndian as LE;
use object::elf::{Rel64, Rela64, SHT_CREL, SHT_REL, SHT_RELA, Sym64};
use object::read::elf::{Crel, CrelIterator};

use super::elf::{Elf, Section, SymbolTable, array_at};
use crate::ReadError;

pub(super) const R_AMDGPU_ABS64: u32 = 3;
pub(super) const R_AMDGPU_ABS32: u32 = 6;
pub(super) const R_AMDGPU_REL32_HI: u32 = 11;
pub(super) const R_AMDGPU_RELATIVE64: u32 = 13;

pub(super) struct Relocation<'a> {
    /// An offset in the patched section of a relocatable object; an address in a linked one.
    pub(super) place: u64,
    pub(super) kind: u32,
    pub(super) symbol_index: usize,
    pub(super) symbol: &'a Sym64<LE>,
    pub(super) addend: i64,
}

/// The relocation sections.
pub(super) fn tables<'a, 'elf>(elf: &'elf Elf<'a>) -> impl Iterator<Item = &'elf Section<'a>> {
    elf.sections.iter().filter(|section| [SHT_RELA, SHT_REL, SHT_CREL].contains(&section.kind))
}

pub(super) fn read<'a>(
    elf: &Elf<'a>,
    table: &Section<'a>,
    symbols: &SymbolTable<'a, '_>,
) -> Result<Vec<Relocation<'a>>, ReadError> {
    let damaged = |cause| ReadError::at(elf.offset_of(table.data), cause);
    let resolve = |entry: Crel| {
        let symbol_index = entry.r_sym as usize;
        let symbol = symbols.entries.get(symbol_index);
        Ok(Relocation {
            place: entry.r_offset,
            kind: entry.r_type.0,
            symbol_index,
            symbol: symbol.ok_or_else(|| damaged("a relocation's symbol does not exist"))?,
            addend: entry.r_addend,
        })
    };
    match table.kind {
        SHT_RELA => {
            let entries: &[Rela64<LE>] = elf.entries(table, "relocation table")?;
            entries.iter().map(|entry| resolve(Crel::from_rela(entry, LE, false))).collect()
        }
        SHT_REL => {
            let entries: &[Rel64<LE>] = elf.entries(table, "relocation table")?;
            let with_addend = |entry| {
                let entry = Crel::from_rel(entry, LE);
                Crel { r_addend: stored_addend(elf, table, entry.r_offset).unwrap_or(0), ..entry }
            };
            entries.iter().map(with_addend).map(resolve).collect()
        }
        _ => {
            let malformed = |_| damaged("compact relocations are malformed");
            // Not collected, which would reserve room for a count that the file merely claims.
            let mut relocations = Vec::new();
            for entry in CrelIterator::new(table.data).map_err(malformed)? {
                relocations.push(resolve(entry.map_err(malformed)?)?);
            }
            Ok(relocations)
        }
    }
}

/// The low half is enough: no addend in a code object needs more.
fn stored_addend(elf: &Elf<'_>, table: &Section<'_>, place: u64) -> Option<i64> {
    let bytes = if elf.is_relocatable {
        array_at(elf.sections.get(table.info)?.data, usize::try_from(place).ok()?)
    } else {
        array_at(elf.bytes_at(place)?, 0)
    };
    Some(i32::from_le_bytes(bytes?).into())
}
