//! The section table and relocations of a host ELF file.

use object::elf::{self, FileHeader32, FileHeader64};
use object::read::elf::{FileHeader, Rela, SectionHeader, Sym};
use object::{Endianness, SectionIndex};

use super::embedded::{self, Data};
use super::{File, Role, Section, add_section, describe, stored_pointers};
use crate::bundle;
use crate::node::{Parts, Place};
use crate::reader::{Result, Span};

pub(crate) fn open(place: &Place, span: &Span, parts: &mut Parts) -> Result<()> {
    if span.bytes.get(4) == Some(&1) {
        open_class::<FileHeader32<Endianness>>(place, span, parts)
    } else {
        open_class::<FileHeader64<Endianness>>(place, span, parts)
    }
}

fn open_class<Elf>(place: &Place, span: &Span, parts: &mut Parts) -> Result<()>
where
    Elf: FileHeader<Endian = Endianness>,
{
    let data = &*span.bytes;
    let bad_header = |_| span.damage(0, "the ELF header is cut short or damaged");
    let header = Elf::parse(data).map_err(bad_header)?;
    let endian = header.endian().map_err(bad_header)?;
    let table_at = header.e_shoff(endian).into();
    let headers = header
        .section_headers(endian, data)
        .map_err(|_| span.damage(table_at, "the ELF section table is cut off or damaged"))?;
    span.count(table_at, headers.len() as u64, 0, "sections")?;

    let file_type = header.e_type(endian);
    let table = Table::<Elf> { span, endian, headers, is_object: file_type == elf::ET_REL };
    let (mut sections, mut searched) = (Vec::new(), Vec::new());
    let name_table;
    if !headers.is_empty() {
        let names =
            header.section_strings_index(endian, data).ok().and_then(|at| headers.get(at.0));
        let names = names.filter(|names| names.sh_type(endian) == elf::SHT_STRTAB);
        let names = names.ok_or_else(|| span.damage(table_at, "the section names are missing"))?;
        name_table = table.data(names)?;
        sections = table.sections(&name_table)?;
        if file_type != elf::ET_CORE {
            searched
                .extend(headers.iter().filter_map(|header| table.searched(header, &name_table)));
        }
    } else if table_at != 0 || table.is_object {
        return Err(span.damage(table_at, "the ELF section table is empty"));
    } else if file_type != elf::ET_CORE {
        let bundles =
            bundle::Sequence::default().search(&place.clone().into_final(), span, parts)?;
        let around = [span.slice(0, bundles.start, "the program")?, span.tail(bundles.end)];
        searched.extend(around.map(|bytes| Data { section: None, bytes }));
    }

    let file = File {
        description: description(header.e_machine(endian), file_type),
        is_object: table.is_object,
        sections,
        data: searched,
        pointers: &|section, record, field| table.pointers(section, record, field),
    };
    super::open(&file, place, span, parts);
    Ok(())
}

fn description(machine: elf::Machine, file_type: elf::FileType) -> String {
    let processor = match machine {
        elf::EM_X86_64 => Some("an x86-64"),
        elf::EM_386 => Some("an x86"),
        elf::EM_AARCH64 => Some("an AArch64"),
        elf::EM_ARM => Some("an Arm"),
        elf::EM_PPC64 => Some("a PowerPC"),
        elf::EM_RISCV => Some("a RISC-V"),
        _ => None,
    };
    let format = match file_type {
        elf::ET_REL => "ELF object",
        elf::ET_EXEC => "ELF program",
        elf::ET_DYN => "ELF library or program",
        elf::ET_CORE => "ELF core dump",
        _ => "ELF file",
    };
    describe(processor, machine.0, format)
}

struct Table<'a, Elf: FileHeader> {
    span: &'a Span,
    endian: Endianness,
    headers: &'a [Elf::SectionHeader],
    is_object: bool,
}

impl<Elf: FileHeader<Endian = Endianness>> Table<'_, Elf> {
    fn data(&self, header: &Elf::SectionHeader) -> Result<Span> {
        let (offset, size) = (header.sh_offset(self.endian), header.sh_size(self.endian));
        self.span.slice(offset.into(), size.into(), "a section")
    }

    /// An object's sections have no addresses yet, so their file offsets stand in.
    fn address(&self, header: &Elf::SectionHeader) -> u64 {
        if self.is_object { header.sh_offset(self.endian) } else { header.sh_addr(self.endian) }
            .into()
    }

    fn sections(&self, names: &Span) -> Result<Vec<Section>> {
        let mut sections = Vec::new();
        for (index, header) in self.headers.iter().enumerate() {
            let name_at = header.sh_name(self.endian).into();
            let name = names.c_string(name_at, "a section's name")?;
            let Some(role) = Role::of(name) else { continue };
            let is_stored = header.sh_type(self.endian) != elf::SHT_NOBITS;
            let section = Section {
                role,
                name: names.name(name_at, name)?,
                index,
                address: self.address(header),
                is_loaded: header.sh_flags(self.endian).contains(elf::SHF_ALLOC),
                data: is_stored.then(|| self.data(header)).transpose()?,
            };
            add_section(&mut sections, section, self.span)?;
        }
        Ok(sections)
    }

    /// The section, if it holds data and has no role.
    fn searched<'n>(&self, header: &Elf::SectionHeader, names: &'n Span) -> Option<Data<'n>> {
        let name = names.c_string(header.sh_name(self.endian).into(), "").ok()?;
        let is_searched = header.sh_type(self.endian) == elf::SHT_PROGBITS
            && !header.sh_flags(self.endian).contains(elf::SHF_EXECINSTR)
            && Role::of(name).is_none()
            && embedded::is_searched(name);
        Some(Data { section: Some(name), bytes: is_searched.then(|| self.data(header).ok())?? })
    }

    fn pointers(&self, section: &Section, record: u64, field: u64) -> Vec<Option<u64>> {
        let data = &*self.span.bytes;
        let mut pointers = stored_pointers(section, record, field);
        let base = if self.is_object { 0 } else { section.address };
        let applies = |header: &&Elf::SectionHeader| {
            header.sh_type(self.endian) == elf::SHT_RELA
                && if self.is_object {
                    header.sh_info(self.endian) as usize == section.index
                } else {
                    header.sh_flags(self.endian).contains(elf::SHF_ALLOC)
                }
        };
        // Linkers put the relocations of data in one table, ahead of those of the PLT.
        let table = self.headers.iter().find(applies);
        let Some(Ok(Some((relocations, symbols)))) =
            table.map(|table| table.rela(self.endian, data))
        else {
            return pointers;
        };
        for relocation in relocations {
            let at = relocation.r_offset(self.endian).into().wrapping_sub(base);
            let pointer = usize::try_from(at / record).ok().and_then(|at| pointers.get_mut(at));
            if let Some(pointer) = pointer.filter(|_| at % record == field) {
                let symbol = self.symbol_address(symbols, relocation.r_sym(self.endian, false));
                let addend = relocation.r_addend(self.endian).into();
                *pointer = symbol.map(|symbol| symbol.wrapping_add_signed(addend));
            }
        }
        pointers
    }

    fn symbol_address(&self, symbols: SectionIndex, index: u32) -> Option<u64> {
        if index == 0 {
            return Some(0);
        }
        let symbols = self.headers.get(symbols.0)?;
        let symbols: &[Elf::Sym] = symbols.data_as_array(self.endian, &*self.span.bytes).ok()?;
        let symbol = symbols.get(index as usize).filter(|it| !it.is_undefined(self.endian))?;
        let section = self.headers.get(usize::from(symbol.st_shndx(self.endian).0))?;
        let base = if self.is_object { self.address(section) } else { 0 };
        Some(base.wrapping_add(symbol.st_value(self.endian).into()))
    }
}
