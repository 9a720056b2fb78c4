//! Entries of `.debug_info` and their attributes, across units, with a cap on the work done.

use std::cell::Cell;
use std::sync::Arc;

use gimli::{
    Abbreviation, AttributeValue, DW_AT_abstract_origin, DW_AT_decl_file, DW_AT_decl_line,
    DW_AT_low_pc, DW_AT_specification, DebugAbbrev, DebugAbbrevOffset, DwAt, DwTag, EndianSlice,
    LittleEndian, Reader as _, Section as _, UnitOffset,
};

use super::SourceLocation;
use super::sections::Sections;
use super::skim::{Plan, Wanted};
use crate::ReadError;
use crate::limits::{MAX_DEBUG_ORIGIN_CHAIN, MAX_DEBUG_PLANS, MAX_DEBUG_WORK_PER_BYTE};

const C_LANGUAGES: [gimli::DwLang; 5] = [
    gimli::DW_LANG_C89,
    gimli::DW_LANG_C,
    gimli::DW_LANG_C99,
    gimli::DW_LANG_C11,
    gimli::DW_LANG_OpenCL,
];

pub(super) type Reader<'a> = EndianSlice<'a, LittleEndian>;
type RawEntry<'a> = gimli::DebuggingInformationEntry<Reader<'a>>;
pub(super) type Result<T> = std::result::Result<T, Damage>;

#[derive(Debug, thiserror::Error)]
pub(super) enum Damage {
    #[error(transparent)]
    Malformed(#[from] gimli::Error),
    #[error("it expands to far more than its size")]
    TooMuchWork,
}

impl Damage {
    pub(super) fn into_error(self) -> ReadError {
        ReadError::new(format!("damaged debug info: {self}"))
    }
}

pub(super) struct Dwarf<'a> {
    sections: gimli::Dwarf<Reader<'a>>,
    pub(super) units: Vec<gimli::Unit<Reader<'a>>>,
    /// Entries can share abbreviations, strings and each other, so size alone bounds nothing.
    work_left: Cell<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct EntryId {
    pub(super) unit: usize,
    offset: UnitOffset,
}

#[derive(Clone)]
pub(super) struct Entry<'a> {
    pub(super) unit: usize,
    raw: RawEntry<'a>,
    /// Of an entry that was skimmed, and so has no attributes.
    origin: Option<UnitOffset>,
}

impl<'a> Entry<'a> {
    pub(super) fn id(&self) -> EntryId {
        EntryId { unit: self.unit, offset: self.raw.offset() }
    }

    pub(super) fn tag(&self) -> DwTag {
        self.raw.tag()
    }

    /// The depth below the entry at which the walk began.
    pub(super) fn depth(&self) -> isize {
        self.raw.depth()
    }

    pub(super) fn value(&self, name: DwAt) -> Option<AttributeValue<Reader<'a>>> {
        self.raw.attr_value(name)
    }

    pub(super) fn has(&self, name: DwAt) -> bool {
        self.raw.has_attr(name)
    }

    pub(super) fn number(&self, name: DwAt) -> Option<u64> {
        self.raw.attr(name)?.udata_value()
    }
}

impl<'a> Dwarf<'a> {
    pub(super) fn parse(loaded: &'a Sections<'_>) -> Result<Self> {
        let sections = loaded.dwarf.borrow(|bytes| EndianSlice::new(bytes, LittleEndian));
        let mut headers = Vec::new();
        let mut unread = sections.units();
        while let Some(header) = unread.next()? {
            headers.push(header);
        }

        // Each abbreviation table is parsed once, and no further than the start of the next.
        let mut starts: Vec<usize> = headers.iter().map(|h| h.debug_abbrev_offset().0).collect();
        starts.sort_unstable();
        starts.dedup();
        let mut tables = Vec::with_capacity(starts.len());
        for (index, &start) in starts.iter().enumerate() {
            let mut table = *sections.debug_abbrev.reader();
            table.truncate(starts.get(index + 1).copied().unwrap_or(table.len()))?;
            tables
                .push(Arc::new(DebugAbbrev::from(table).abbreviations(DebugAbbrevOffset(start))?));
        }

        let work_left = Cell::new(loaded.total_bytes.saturating_mul(MAX_DEBUG_WORK_PER_BYTE));
        let mut dwarf = Self { sections, units: Vec::new(), work_left };
        for header in headers {
            let table = &tables[starts.partition_point(|&s| s < header.debug_abbrev_offset().0)];
            let unit = gimli::Unit::new_with_abbreviations(&dwarf.sections, header, table.clone())?;
            let line_header = unit.line_program.as_ref().map(|program| program.header());
            let names: usize = [unit.name, unit.comp_dir].iter().flatten().map(|s| s.len()).sum();
            dwarf.spend(names + line_header.map_or(0, |header| header.header_length()))?;
            dwarf.units.push(unit);
            // Charges for the attributes that gimli has just read.
            dwarf.entry(dwarf.root(dwarf.units.len() - 1))?;
        }
        Ok(dwarf)
    }

    pub(super) fn spend(&self, work: usize) -> Result<()> {
        self.work_left.set(self.work_left.get().checked_sub(work).ok_or(Damage::TooMuchWork)?);
        Ok(())
    }

    pub(super) fn entry(&self, id: EntryId) -> Result<Entry<'a>> {
        let raw = self.units[id.unit].entry(id.offset)?;
        self.spend(1 + raw.attrs().len())?;
        Ok(Entry { unit: id.unit, raw, origin: None })
    }

    fn root(&self, unit: usize) -> EntryId {
        EntryId { unit, offset: self.units[unit].header.root_offset() }
    }

    /// Whether a unit is in a language that does not mangle names.
    pub(super) fn is_c(&self, unit: usize) -> Result<bool> {
        let language = self.entry(self.root(unit))?.value(gimli::DW_AT_language);
        Ok(C_LANGUAGES.iter().any(|&c| language == Some(AttributeValue::Language(c))))
    }

    /// Visits every entry of every unit, parents before children, with the attributes that are
    /// `wanted` of its kind.
    pub(super) fn walk(
        &self,
        wanted: impl Fn(&Abbreviation) -> Wanted,
        mut visit: impl FnMut(&Entry<'a>) -> Result<()>,
    ) -> Result<()> {
        (0..self.units.len()).try_for_each(|unit| self.skim(unit, &wanted, &mut visit))
    }

    fn skim(
        &self,
        index: usize,
        wanted: impl Fn(&Abbreviation) -> Wanted,
        mut visit: impl FnMut(&Entry<'a>) -> Result<()>,
    ) -> Result<()> {
        let unit = &self.units[index];
        let mut rest = unit.header.range_from(unit.header.root_offset()..)?;
        let end = unit.header.root_offset().0 + rest.len();
        let (mut plans, mut depth): (Vec<Option<Plan>>, isize) = Default::default();
        let mut entry = Entry { unit: index, raw: RawEntry::null(), origin: None };
        loop {
            let offset = UnitOffset(end - rest.len());
            let code = rest.read_uleb128()?;
            let slot = code.min(MAX_DEBUG_PLANS) as usize;
            if code != 0 && (code >= MAX_DEBUG_PLANS || !matches!(plans.get(slot), Some(Some(_)))) {
                let kind = unit.abbreviations.get(code);
                let kind = kind.ok_or(gimli::Error::InvalidAbbreviationCode(code))?;
                self.spend((slot + 1).saturating_sub(plans.len()))?;
                plans.resize_with(plans.len().max(slot + 1), || None);
                plans[slot] = Some(Plan::new(kind, wanted(kind), &unit.header));
            }
            if let Some(Some(plan)) = plans.get(slot) {
                self.spend(1 + plan.attributes)?;
                let raw = &mut entry.raw;
                if let Some(steps) = &plan.steps {
                    entry.origin = steps.take(&mut rest)?;
                    raw.attrs.clear();
                    (raw.tag, raw.has_children, raw.offset) = (plan.tag, plan.has_children, offset);
                } else {
                    let mut entries = unit.entries_raw(Some(offset))?;
                    entries.read_entry(raw)?;
                    (rest, entry.origin) = (unit.header.range_from(offset..)?, None);
                    rest.skip(entries.next_offset().0 - offset.0)?;
                }
                raw.depth = depth;
                if depth > 0 {
                    visit(&entry)?;
                }
                depth += isize::from(plan.has_children);
            } else {
                depth -= 1;
            }
            if depth <= 0 || rest.is_empty() {
                return Ok(());
            }
        }
    }

    /// Visits the descendants of an entry, parents before children.
    pub(super) fn walk_below(
        &self,
        top: EntryId,
        mut visit: impl FnMut(&Entry<'a>) -> Result<()>,
    ) -> Result<()> {
        let mut entries = self.units[top.unit].entries_raw(Some(top.offset))?;
        let mut entry = Entry { unit: top.unit, raw: RawEntry::null(), origin: None };
        entries.read_entry(&mut entry.raw)?;
        while entries.next_depth() > 0 && !entries.is_empty() {
            let is_entry = entries.read_entry(&mut entry.raw)?;
            self.spend(1 + entry.raw.attrs().len())?;
            if is_entry {
                visit(&entry)?;
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn reference(&self, entry: &Entry<'a>, name: DwAt) -> Option<EntryId> {
        if let Some(offset) = entry.origin.filter(|_| name == DW_AT_abstract_origin) {
            return Some(EntryId { unit: entry.unit, offset });
        }
        match entry.value(name)? {
            AttributeValue::UnitRef(offset) => Some(EntryId { unit: entry.unit, offset }),
            AttributeValue::DebugInfoRef(offset) => {
                let after = self.units.partition_point(|unit| unit.header.offset().0 <= offset.0);
                let unit = after.checked_sub(1)?;
                Some(EntryId { unit, offset: offset.to_unit_offset(&self.units[unit].header)? })
            }
            _ => None,
        }
    }

    /// The entry together with those it is an instance or the definition of.
    pub(super) fn declaration(&self, entry: &Entry<'a>) -> Result<Declaration<'a, '_>> {
        let mut chain = vec![entry.clone()];
        while chain.len() < MAX_DEBUG_ORIGIN_CHAIN {
            let link = |name| self.reference(chain.last()?, name);
            let Some(next) = link(DW_AT_abstract_origin).or_else(|| link(DW_AT_specification))
            else {
                break;
            };
            chain.push(self.entry(next)?);
        }
        Ok(Declaration { dwarf: self, chain })
    }

    pub(super) fn string(&self, entry: &Entry<'a>, name: DwAt) -> Result<Option<&'a [u8]>> {
        entry.value(name).map(|value| self.resolve_string(entry.unit, value)).transpose()
    }

    /// Where a function's code starts. The linker sets that of a discarded copy to zero.
    pub(super) fn start(&self, entry: &Entry<'a>) -> Result<Option<u64>> {
        let Some(value) = entry.value(DW_AT_low_pc) else { return Ok(None) };
        Ok(self.sections.attr_address(&self.units[entry.unit], value)?.filter(|&start| start != 0))
    }

    pub(super) fn location(&self, place: Place) -> Result<Option<SourceLocation>> {
        let unit = &self.units[place.unit];
        let Some(header) = unit.line_program.as_ref().map(|p| p.header()) else { return Ok(None) };
        let Some(file) = header.file(place.file) else { return Ok(None) };
        let text = |value| Ok(String::from_utf8_lossy(self.resolve_string(place.unit, value)?));
        let name: Result<_> = text(file.path_name());
        let mut name = name?.into_owned();
        // Directory zero is that of the compilation; the others are relative to it.
        if let Some(folder) = file.directory(header).filter(|_| file.directory_index() != 0) {
            let folder = text(folder)?;
            if !is_absolute(&name) && !folder.is_empty() {
                name = format!("{}/{name}", folder.trim_end_matches('/'));
            }
        }
        let directory = unit.comp_dir.map_or(&[][..], |directory| directory.slice());
        self.spend(directory.len())?;
        let directory = String::from_utf8_lossy(directory).into_owned();
        Ok(Some(SourceLocation { file: name, directory, line: place.line }))
    }

    fn resolve_string(&self, unit: usize, value: AttributeValue<Reader<'a>>) -> Result<&'a [u8]> {
        let text = self.sections.attr_string(&self.units[unit], value)?.slice();
        self.spend(text.len())?;
        Ok(text)
    }
}

/// By the rules of either POSIX or Windows, as the object may come from anywhere.
fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..])
}

/// A line of one of a unit's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) unit: usize,
    pub(super) file: u64,
    pub(super) line: u32,
}

/// An entry's attributes, those it inherits included.
pub(super) struct Declaration<'a, 'dwarf> {
    dwarf: &'dwarf Dwarf<'a>,
    chain: Vec<Entry<'a>>,
}

impl<'a> Declaration<'a, '_> {
    pub(super) fn holder_of(&self, name: DwAt) -> Option<&Entry<'a>> {
        self.chain.iter().find(|entry| entry.has(name))
    }

    pub(super) fn string(&self, name: DwAt) -> Result<Option<&'a [u8]>> {
        self.holder_of(name).map_or(Ok(None), |entry| self.dwarf.string(entry, name))
    }

    pub(super) fn number(&self, name: DwAt) -> Option<u64> {
        self.holder_of(name)?.number(name)
    }

    pub(super) fn place(&self) -> Option<Place> {
        let holder = self.holder_of(DW_AT_decl_file)?;
        let AttributeValue::FileIndex(file) = holder.value(DW_AT_decl_file)? else { return None };
        let line = self.number(DW_AT_decl_line)?.try_into().ok()?;
        Some(Place { unit: holder.unit, file, line })
    }
}
