//! One view of relocatable, linked and section-stripped objects: sections and symbols
//! in a single address space.

use object::elf::{self, FileHeader64, SectionHeader64, SectionType, Sym64};
use object::{LittleEndian as LE, Pod, pod};

use super::segments;
use crate::ReadError;
use crate::limits::MAX_NAME_BYTES_PER_INPUT_BYTE;

/// Where a relocatable object's first section is placed, so that zero is no address.
const FIRST_ADDRESS: u64 = 0x1000;

pub(super) struct Elf<'a> {
    pub(super) data: &'a [u8],
    pub(super) is_relocatable: bool,
    pub(super) sections: Vec<Section<'a>>,
    /// Indices of the loaded sections that have contents, by ascending address.
    by_address: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Section<'a> {
    pub(super) name: &'a [u8],
    pub(super) kind: SectionType,
    pub(super) flags: u64,
    pub(super) address: u64,
    pub(super) data: &'a [u8],
    pub(super) link: usize,
    pub(super) info: usize,
}

impl Section<'_> {
    pub(super) fn is_loaded(&self) -> bool {
        self.flags & elf::SHF_ALLOC.0 != 0
    }

    pub(super) fn end(&self) -> u64 {
        self.address.saturating_add(self.data.len() as u64)
    }

    pub(super) fn is_code(&self) -> bool {
        self.flags & elf::SHF_EXECINSTR.0 != 0
    }
}

impl<'a> Elf<'a> {
    /// Checks that every section and segment lies inside `data`, without touching their contents.
    pub(super) fn parse(data: &'a [u8]) -> Result<Self, ReadError> {
        let header = file_header(data)?;
        let is_relocatable = header.e_type.get(LE) == elf::ET_REL;
        let segments = segments::headers(data, header)?;
        let mut sections = sections(data, header, is_relocatable)?;
        if sections.is_empty() {
            sections = segments::as_sections(data, segments)?;
        }
        if sections.is_empty() {
            return Err(ReadError::at(0x20, "the ELF header lists no sections and no segments"));
        }
        let mut by_address: Vec<usize> = (0..sections.len())
            .filter(|&index| sections[index].is_loaded() && !sections[index].data.is_empty())
            .collect();
        by_address.sort_by_key(|&index| sections[index].address);
        Ok(Self { data, is_relocatable, sections, by_address })
    }

    pub(super) fn name_budget(&self) -> NameBudget {
        NameBudget::for_input(self.data.len())
    }

    pub(super) fn named(&self, name: &[u8]) -> Option<&Section<'a>> {
        self.sections.iter().find(|section| section.name == name)
    }

    pub(super) fn of_kind(&self, kind: SectionType) -> impl Iterator<Item = &Section<'a>> {
        self.sections.iter().filter(move |section| section.kind == kind)
    }

    /// The loaded section whose contents include `address`.
    pub(super) fn section_at(&self, address: u64) -> Option<&Section<'a>> {
        let after = self.by_address.partition_point(|&at| self.sections[at].address <= address);
        Some(&self.sections[*self.by_address[..after].last()?]).filter(|s| address < s.end())
    }

    /// The contents from `address` to the end of its section.
    pub(super) fn bytes_at(&self, address: u64) -> Option<&'a [u8]> {
        let section = self.section_at(address)?;
        section.data.get((address - section.address) as usize..)
    }

    /// The position in the file of something borrowed from it.
    pub(super) fn offset_of<T: ?Sized>(&self, part: &T) -> usize {
        std::ptr::from_ref(part).addr().saturating_sub(self.data.as_ptr().addr())
    }

    /// The first of these kinds of symbol table that the object has, else an empty table.
    pub(super) fn symbols(&self, kinds: &[SectionType]) -> Result<SymbolTable<'a, '_>, ReadError> {
        let found =
            kinds.iter().find_map(|&kind| self.sections.iter().position(|s| s.kind == kind));
        let mut table = SymbolTable { elf: self, entries: &[], strings: &[], extended: &[] };
        let Some(index) = found else { return Ok(table) };
        let section = &self.sections[index];
        let strings = self.sections.get(section.link).filter(|s| s.kind == elf::SHT_STRTAB);
        let damaged = || ReadError::at(self.offset_of(section.data), "symbol table has no names");
        table.strings = strings.ok_or_else(damaged)?.data;
        table.entries = self.entries(section, "symbol table")?;
        if let Some(extended) = self.of_kind(elf::SHT_SYMTAB_SHNDX).find(|s| s.link == index) {
            table.extended = extended.data;
        }
        Ok(table)
    }

    pub(super) fn entries<T: Pod>(
        &self,
        section: &Section<'a>,
        what: &str,
    ) -> Result<&'a [T], ReadError> {
        pod::slice_from_all_bytes(section.data).map_err(|()| {
            ReadError::at(self.offset_of(section.data), format!("{what} ends inside an entry"))
        })
    }
}

pub(super) struct SymbolTable<'a, 'elf> {
    elf: &'elf Elf<'a>,
    pub(super) entries: &'a [Sym64<LE>],
    strings: &'a [u8],
    /// Section indices that do not fit in a symbol.
    extended: &'a [u8],
}

impl<'a> SymbolTable<'a, '_> {
    pub(super) fn name(
        &self,
        entry: &Sym64<LE>,
        budget: &mut NameBudget,
    ) -> Result<&'a [u8], ReadError> {
        budget
            .string(self.strings, entry.st_name.get(LE))
            .map_err(|cause| ReadError::at(self.elf.offset_of(entry), cause))
    }

    /// The string table from a symbol's name on.
    pub(super) fn name_onwards(&self, index: usize) -> Option<&'a [u8]> {
        self.strings.get(self.entries.get(index)?.st_name.get(LE) as usize..)
    }

    /// `None` for a symbol that lies in no section: undefined, absolute, common or LDS.
    pub(super) fn address(&self, index: usize) -> Option<u64> {
        let entry = self.entries.get(index)?;
        let section = match entry.st_shndx.get(LE) {
            elf::SHN_XINDEX => u32::from_le_bytes(array_at(self.extended, index * 4)?) as usize,
            other => other.index()?.into(),
        };
        let base =
            if self.elf.is_relocatable { self.elf.sections.get(section)?.address } else { 0 };
        Some(base.wrapping_add(entry.st_value.get(LE)))
    }
}

pub(super) fn array_at<const N: usize>(data: &[u8], at: usize) -> Option<[u8; N]> {
    data.get(at..)?.first_chunk().copied()
}

/// The `size` bytes at `offset`, which must all be there.
pub(super) fn range<'a>(
    data: &'a [u8],
    offset: u64,
    size: u64,
    what: &str,
) -> Result<&'a [u8], ReadError> {
    let inside = || data.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(size).ok()?);
    inside().ok_or_else(|| {
        let cause = format!("{what} ({size} bytes from {offset:#x}) runs past the object's end");
        ReadError::at(data.len(), cause)
    })
}

/// The `count` entries at `offset`.
pub(super) fn table<'a, T: Pod>(
    data: &'a [u8],
    offset: u64,
    count: u64,
    what: &str,
) -> Result<&'a [T], ReadError> {
    let bytes = range(data, offset, count.saturating_mul(size_of::<T>() as u64), what)?;
    Ok(pod::slice_from_all_bytes(bytes).unwrap_or_default())
}

/// How many more bytes of names may be read. Entries can share one long string, so without it a
/// small file could cost quadratic time and memory.
pub(super) struct NameBudget(usize);

impl NameBudget {
    pub(super) fn for_input(length: usize) -> Self {
        Self(length.saturating_mul(MAX_NAME_BYTES_PER_INPUT_BYTE))
    }

    fn string<'a>(&mut self, strings: &'a [u8], at: u32) -> Result<&'a [u8], &'static str> {
        let rest = strings.get(at as usize..).unwrap_or_default();
        let length = memchr::memchr(0, rest).ok_or("a name is not in its string table")?;
        self.0 = self.0.checked_sub(length).ok_or("names are far longer than the object itself")?;
        Ok(&rest[..length])
    }
}

fn file_header(data: &[u8]) -> Result<&FileHeader64<LE>, ReadError> {
    if !data.starts_with(&elf::ELFMAG) {
        return Err(ReadError::at(0, "not an ELF file"));
    }
    let (header, _) = pod::from_bytes::<FileHeader64<LE>>(data)
        .map_err(|()| ReadError::at(data.len(), "the ELF header is cut short"))?;
    if header.e_ident.class != elf::ELFCLASS64 || header.e_ident.data != elf::ELFDATA2LSB {
        return Err(ReadError::at(4, "not a 64-bit little-endian ELF file"));
    }
    if header.e_machine.get(LE) != elf::EM_AMDGPU {
        return Err(ReadError::at(0x12, "not an AMDGPU object"));
    }
    if ![elf::ET_REL, elf::ET_EXEC, elf::ET_DYN].contains(&header.e_type.get(LE)) {
        return Err(ReadError::at(0x10, "neither a relocatable nor a linked object"));
    }
    Ok(header)
}

fn sections<'a>(
    data: &'a [u8],
    header: &FileHeader64<LE>,
    is_relocatable: bool,
) -> Result<Vec<Section<'a>>, ReadError> {
    let start = header.e_shoff.get(LE);
    if start == 0 {
        return Ok(Vec::new());
    }
    if usize::from(header.e_shentsize.get(LE)) != size_of::<SectionHeader64<LE>>() {
        return Err(ReadError::at(0x3a, "section headers have the wrong size"));
    }
    let headers = |count| table::<SectionHeader64<LE>>(data, start, count, "the section table");
    let contents = |section: &SectionHeader64<LE>| match section.sh_type.get(LE) {
        elf::SHT_NULL | elf::SHT_NOBITS => Ok(&data[..0]),
        _ => range(data, section.sh_offset.get(LE), section.sh_size.get(LE), "a section"),
    };
    // Numbers that do not fit in the file header are kept in section zero.
    let zero = &headers(1)?[0];
    let headers = headers(match header.e_shnum.get(LE) {
        0 => zero.sh_size.get(LE),
        count => count.into(),
    })?;
    let names = match header.e_shstrndx.get(LE) {
        elf::SHN_XINDEX => zero.sh_link.get(LE) as usize,
        index => index.0.into(),
    };
    let names = headers.get(names).filter(|names| names.sh_type.get(LE) == elf::SHT_STRTAB);
    let names = contents(names.ok_or_else(|| ReadError::at(0x3e, "section names are missing"))?)?;

    let mut next_address = FIRST_ADDRESS;
    let mut total = 0;
    let mut budget = NameBudget::for_input(data.len());
    let mut sections = Vec::with_capacity(headers.len());
    for (index, raw) in headers.iter().enumerate() {
        let damaged = |cause| ReadError::at(start as usize + index * size_of_val(raw), cause);
        let mut section = Section {
            name: budget.string(names, raw.sh_name.get(LE)).map_err(damaged)?,
            kind: raw.sh_type.get(LE),
            flags: raw.sh_flags.get(LE).0,
            address: raw.sh_addr.get(LE),
            data: contents(raw)?,
            link: raw.sh_link.get(LE) as usize,
            info: raw.sh_info.get(LE) as usize,
        };
        // Sections that share bytes could make a small file cost quadratic time.
        total += section.data.len();
        if total > data.len() {
            return Err(damaged("sections overlap"));
        }
        if is_relocatable {
            section.address = if section.is_loaded() { next_address } else { 0 };
            // The gap keeps the end of one section apart from the start of the next.
            next_address = (next_address.checked_add(raw.sh_size.get(LE)))
                .and_then(|end| (end | 0xff).checked_add(1))
                .ok_or_else(|| damaged("section is larger than the address space"))?;
        }
        sections.push(section);
    }
    Ok(sections)
}
