//! A type's name as C would write it, its size and its alignment.

use std::rc::Rc;

use gimli::constants as dw;
use rustc_hash::FxHashMap;

use super::dwarf::{Dwarf, Entry, EntryId, Result};
use crate::limits::{MAX_DEBUG_TYPE_DEPTH, MAX_MEMBERS};

#[derive(Clone, Default)]
pub(super) struct Type {
    /// What C writes before a variable's name, and after it.
    prefix: String,
    suffix: String,
    /// `None` if the debug info only declares the type.
    pub(super) size: Option<u64>,
    /// What LLVM gives the type, which knows nothing of `alignas`.
    pub(super) abi_alignment: u64,
    /// What the language gives it.
    pub(super) alignment: u64,
    pub(super) is_const: bool,
    pub(super) is_array: bool,
    /// See [`LdsCandidate::members`](super::LdsCandidate::members).
    pub(super) members: Vec<(String, u64)>,
}

impl Type {
    pub(super) fn name(&self) -> String {
        format!("{}{}", self.prefix, self.suffix)
    }

    /// Adds a field, or its own members in its place, and keeps the largest.
    fn add_members(&mut self, name: Option<&[u8]>, field: &Self) {
        let name = String::from_utf8_lossy(name.unwrap_or_default());
        let dot = if name.is_empty() { "" } else { "." };
        let inner = field.members.iter().map(|(path, size)| (format!("{name}{dot}{path}"), *size));
        self.members.extend(inner);
        if field.members.is_empty() && !name.is_empty() {
            self.members.extend(field.size.map(|size| (name.into_owned(), size)));
        }
        self.members.sort_by_key(|(_, size)| std::cmp::Reverse(*size));
        self.members.truncate(MAX_MEMBERS);
    }

    fn scalar(prefix: String, size: Option<u64>) -> Self {
        let alignment = size.and_then(u64::checked_next_power_of_two).unwrap_or(1);
        Self { prefix, size, abi_alignment: alignment, alignment, ..Self::default() }
    }
}

pub(super) struct Types<'a, 'dwarf> {
    dwarf: &'dwarf Dwarf<'a>,
    known: FxHashMap<(EntryId, bool), Rc<Type>>,
    /// What a pointer points at is only named, since a record may point at itself.
    is_behind_pointer: bool,
    depth: usize,
}

impl<'a, 'dwarf> Types<'a, 'dwarf> {
    pub(super) fn new(dwarf: &'dwarf Dwarf<'a>) -> Self {
        Self { dwarf, known: FxHashMap::default(), is_behind_pointer: false, depth: 0 }
    }

    /// The type that `entry` has or is built from.
    pub(super) fn of(&mut self, entry: &Entry<'a>) -> Result<Rc<Type>> {
        let id = self.dwarf.reference(entry, dw::DW_AT_type);
        let Some(id) = id.filter(|_| self.depth < MAX_DEBUG_TYPE_DEPTH) else {
            return Ok(Rc::new(Type::scalar("void".into(), None)));
        };
        let key = (id, self.is_behind_pointer);
        if !self.known.contains_key(&key) {
            self.depth += 1;
            let described = self.describe(&self.dwarf.entry(id)?);
            self.depth -= 1;
            self.known.insert(key, Rc::new(described?));
        }
        Ok(Rc::clone(&self.known[&key]))
    }

    fn describe(&mut self, entry: &Entry<'a>) -> Result<Type> {
        let name = self.name(entry)?;
        let size = entry.number(dw::DW_AT_byte_size);
        let mut described = match entry.tag() {
            dw::DW_TAG_structure_type | dw::DW_TAG_class_type | dw::DW_TAG_union_type => {
                self.record(entry, name, size)?
            }
            dw::DW_TAG_array_type => self.array(entry)?,
            dw::DW_TAG_pointer_type | dw::DW_TAG_reference_type => self.pointer(entry)?,
            dw::DW_TAG_typedef => {
                Type { prefix: name, suffix: String::new(), ..Type::clone(&*self.of(entry)?) }
            }
            dw::DW_TAG_const_type => Type { is_const: true, ..self.qualified(entry, "const")? },
            dw::DW_TAG_volatile_type => self.qualified(entry, "volatile")?,
            dw::DW_TAG_atomic_type => self.qualified(entry, "_Atomic")?,
            dw::DW_TAG_restrict_type => self.qualified(entry, "restrict")?,
            _ if is_complex(entry) => {
                Type { size, ..Type::scalar(name, size.map(|size| size / 2)) }
            }
            _ => Type::scalar(name, size),
        };
        described.alignment = explicit_alignment(entry).unwrap_or(described.alignment);
        let members: usize = described.members.iter().map(|(path, _)| path.len()).sum();
        self.dwarf.spend(described.prefix.len() + described.suffix.len() + members)?;
        Ok(described)
    }

    fn name(&self, entry: &Entry<'a>) -> Result<String> {
        let unnamed = match entry.tag() {
            dw::DW_TAG_structure_type | dw::DW_TAG_class_type => "struct",
            dw::DW_TAG_union_type => "union",
            dw::DW_TAG_enumeration_type => "enum",
            _ => "void",
        };
        let name = self.dwarf.string(entry, dw::DW_AT_name)?.unwrap_or(unnamed.as_bytes());
        Ok(String::from_utf8_lossy(name).into_owned())
    }

    fn qualified(&mut self, entry: &Entry<'a>, qualifier: &str) -> Result<Type> {
        let inner = self.of(entry)?;
        let prefix = if inner.prefix.ends_with('*') {
            format!("{} {qualifier}", inner.prefix)
        } else {
            format!("{qualifier} {}", inner.prefix)
        };
        Ok(Type { prefix, ..Type::clone(&inner) })
    }

    fn pointer(&mut self, entry: &Entry<'a>) -> Result<Type> {
        let outer = std::mem::replace(&mut self.is_behind_pointer, true);
        let pointee = self.of(entry);
        self.is_behind_pointer = outer;
        let Type { prefix, suffix, .. } = &*pointee?;
        let (prefix, suffix) = if suffix.starts_with('[') {
            (format!("{prefix}(*"), format!("){suffix}"))
        } else {
            (format!("{prefix}*"), suffix.clone())
        };
        // Pointers into LDS and scratch are 32 bits wide. Class 1 is generic in recent releases.
        let is_narrow = matches!(entry.value(dw::DW_AT_address_class),
            Some(gimli::AttributeValue::AddressClass(class)) if class.0 > 1);
        let size = entry.number(dw::DW_AT_byte_size).unwrap_or(if is_narrow { 4 } else { 8 });
        Ok(Type { suffix, ..Type::scalar(prefix, Some(size)) })
    }

    fn array(&mut self, entry: &Entry<'a>) -> Result<Type> {
        let element = self.of(entry)?;
        let (mut size, mut suffix) = (element.size, String::new());
        self.dwarf.walk_below(entry.id(), |range| {
            let count = (range.number(dw::DW_AT_count))
                .or_else(|| range.number(dw::DW_AT_upper_bound)?.checked_add(1));
            size = size.zip(count).and_then(|(size, count)| size.checked_mul(count));
            suffix += &count.map_or("[]".into(), |count| format!("[{count}]"));
            Ok(())
        })?;
        suffix += &element.suffix;
        // A vector of three is padded to four, and says so.
        let size = entry.number(dw::DW_AT_byte_size).or(size);
        Ok(if entry.has(dw::DW_AT_GNU_vector) {
            Type { suffix, ..Type::scalar(element.prefix.clone(), size) }
        } else {
            Type { suffix, size, is_array: true, members: Vec::new(), ..Type::clone(&element) }
        })
    }

    fn record(&mut self, entry: &Entry<'a>, name: String, size: Option<u64>) -> Result<Type> {
        let mut record = Type { size, ..Type::scalar(name, None) };
        if self.is_behind_pointer {
            return Ok(record);
        }
        // DWARF does not mark packing, but offsets and the size give it away.
        let mut packing = u64::MAX;
        let mut members_alignment = 1;
        let (dwarf, is_union) = (self.dwarf, entry.tag() == dw::DW_TAG_union_type);
        let mut largest = 0;
        dwarf.walk_below(entry.id(), |member| {
            let is_field = [dw::DW_TAG_member, dw::DW_TAG_inheritance].contains(&member.tag());
            if member.depth() != 1 || !is_field || member.has(dw::DW_AT_declaration) {
                return Ok(());
            }
            let field = self.of(member)?;
            let bytes = field.size.unwrap_or(0);
            if !is_union || bytes > largest {
                largest = bytes;
                record.members.retain(|_| !is_union);
                record.add_members(dwarf.string(member, dw::DW_AT_name)?, &field);
            }
            let offset = member.number(dw::DW_AT_data_member_location).unwrap_or(0);
            if !offset.is_multiple_of(field.abi_alignment) {
                packing = packing.min(1 << offset.trailing_zeros());
            }
            record.abi_alignment = record.abi_alignment.max(field.abi_alignment);
            let alignment = explicit_alignment(member).unwrap_or(field.alignment);
            members_alignment = members_alignment.max(alignment);
            Ok(())
        })?;
        if let Some(size) = size.filter(|size| !size.is_multiple_of(record.abi_alignment)) {
            packing = packing.min(1 << size.trailing_zeros());
        }
        if packing != u64::MAX {
            record.abi_alignment = 1;
        }
        record.alignment = members_alignment.min(packing);
        Ok(record)
    }
}

pub(super) fn explicit_alignment(entry: &Entry<'_>) -> Option<u64> {
    entry.number(dw::DW_AT_alignment).filter(|alignment| alignment.is_power_of_two())
}

fn is_complex(entry: &Entry<'_>) -> bool {
    entry.value(dw::DW_AT_encoding)
        == Some(gimli::AttributeValue::Encoding(dw::DW_ATE_complex_float))
}
