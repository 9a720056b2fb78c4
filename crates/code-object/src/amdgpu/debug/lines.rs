//! Where functions are declared.

use std::collections::BTreeMap;

use gimli::DW_TAG_subprogram;
use object::LittleEndian as LE;
use object::elf::{SHT_DYNSYM, SHT_SYMTAB};
use rustc_hash::FxHashMap;

use super::dwarf::{self, Damage, Dwarf, Place};
use super::sections;
use super::skim::Wanted;
use crate::ReadError;
use crate::amdgpu::SymbolKind;
use crate::amdgpu::elf::Elf;
use crate::amdgpu::symbols::kind_of;

/// A line of a source file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SourceLocation {
    /// The file as the compiler named it: absolute, or relative to `directory`.
    pub file: String,
    /// The directory that the compiler ran in. May be empty.
    pub directory: String,
    /// Counted from 1.
    pub line: u32,
}

/// The source line of each function of a relocatable or linked object.
#[derive(Clone, Debug, Default)]
pub struct SourceLines {
    functions: FxHashMap<Vec<u8>, SourceLocation>,
}

/// The functions that have no place yet: the end and names of each, by its start.
type Unplaced<'a> = BTreeMap<u64, (u64, Vec<&'a [u8]>)>;

impl SourceLines {
    /// Reads all of the debug info once. An object without any gives no lines and no error.
    pub fn parse(data: &[u8]) -> Result<Self, ReadError> {
        let elf = Elf::parse(data)?;
        let sections = sections::load(&elf)?;
        let mut lines = Self::default();
        if sections.total_bytes != 0 {
            let functions = functions(&elf)?;
            Dwarf::parse(&sections)
                .and_then(|dwarf| lines.read(&dwarf, functions))
                .map_err(Damage::into_error)?;
        }
        Ok(lines)
    }

    /// Where the function or kernel with this symbol is declared. With line tables alone it is
    /// where the body opens, which may be a line or two later.
    pub fn function(&self, symbol: &[u8]) -> Option<&SourceLocation> {
        self.functions.get(symbol)
    }

    fn read(&mut self, dwarf: &Dwarf<'_>, mut unplaced: Unplaced<'_>) -> dwarf::Result<()> {
        let wanted = |kind: &gimli::Abbreviation| match kind.tag() {
            gimli::DW_TAG_subprogram => Wanted::All,
            _ => Wanted::Nothing,
        };
        dwarf.walk(wanted, |entry| {
            if entry.tag() == DW_TAG_subprogram
                && let Some(start) = dwarf.start(entry)?
                && let Some(place) = dwarf.declaration(entry)?.place()
            {
                self.place(dwarf, &mut unplaced, start, place)?;
            }
            Ok(())
        })?;
        for (unit, program) in dwarf.units.iter().map(|unit| &unit.line_program).enumerate() {
            let Some(program) = program.as_ref().filter(|_| !unplaced.is_empty()) else { continue };
            dwarf.spend(program.header().unit_length())?;
            let mut rows = program.clone().rows();
            let mut sequence_start = None;
            while let Some((_, row)) = rows.next_row()? {
                // The rows of a function that the linker discarded count up from zero.
                let is_live = *sequence_start.get_or_insert(row.address()) != 0;
                let line = row.line().and_then(|line| u32::try_from(line.get()).ok());
                if row.end_sequence() {
                    sequence_start = None;
                } else if let Some(line) = line.filter(|_| is_live) {
                    let place = Place { unit, file: row.file_index(), line };
                    self.place(dwarf, &mut unplaced, row.address(), place)?;
                }
            }
        }
        Ok(())
    }

    /// Gives `place` to the function around `address`, unless it has one.
    fn place(
        &mut self,
        dwarf: &Dwarf<'_>,
        unplaced: &mut Unplaced<'_>,
        address: u64,
        place: Place,
    ) -> dwarf::Result<()> {
        let before = unplaced.range(..=address).next_back();
        let Some((&start, (_, names))) = before.filter(|(_, (end, _))| address < *end) else {
            return Ok(());
        };
        for name in names {
            self.functions.extend(dwarf.location(place)?.map(|found| (name.to_vec(), found)));
        }
        unplaced.remove(&start);
        Ok(())
    }
}

fn functions<'a>(elf: &Elf<'a>) -> Result<Unplaced<'a>, ReadError> {
    let table = elf.symbols(&[SHT_SYMTAB, SHT_DYNSYM])?;
    let mut budget = elf.name_budget();
    let mut functions = Unplaced::new();
    for (index, entry) in table.entries.iter().enumerate() {
        if matches!(kind_of(entry), SymbolKind::Function | SymbolKind::Kernel)
            && let Some(start) = table.address(index)
        {
            let (end, names) = functions.entry(start).or_default();
            *end = start.saturating_add(entry.st_size.get(LE).max(1)).max(*end);
            names.push(table.name(entry, &mut budget)?);
        }
    }
    Ok(functions)
}
