//! Just enough of FlatBuffers to follow a few known fields, with every read checked.

use crate::reader::{Result, Span};

const WHAT: &str = "a FlatBuffers field";

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    buffer: &'a Span,
    at: u64,
}

impl<'a> Table<'a> {
    pub(super) fn root(buffer: &'a Span) -> Result<Self> {
        Ok(Self { buffer, at: follow(buffer, 0)? })
    }

    /// Where a field is, unless it is left at its default.
    fn field(self, slot: u64) -> Result<Option<u64>> {
        let distance = self.buffer.u32(self.at, WHAT)?.cast_signed();
        let layout = self.at.checked_add_signed(-i64::from(distance));
        let layout = layout.ok_or_else(|| self.buffer.damage(self.at, "a table is damaged"))?;
        let entry = 4 + 2 * slot;
        if entry >= self.buffer.u16(layout, WHAT)?.into() {
            return Ok(None);
        }
        let offset = self.buffer.u16(layout + entry, WHAT)?;
        Ok((offset != 0).then(|| self.at + u64::from(offset)))
    }

    /// The bytes of a scalar or struct field.
    pub(super) fn inline<const N: usize>(self, slot: u64) -> Result<Option<[u8; N]>> {
        self.field(slot)?.map(|at| self.buffer.array(at, WHAT)).transpose()
    }

    pub(super) fn u32(self, slot: u64) -> Result<u32> {
        Ok(self.inline(slot)?.map_or(0, u32::from_le_bytes))
    }

    pub(super) fn u64(self, slot: u64) -> Result<u64> {
        Ok(self.inline(slot)?.map_or(0, u64::from_le_bytes))
    }

    /// The elements of a string or vector field, each `size` bytes. An absent one is empty.
    pub(super) fn vector(self, slot: u64, size: u64) -> Result<Span> {
        match self.field(slot)? {
            Some(at) => vector(self.buffer, follow(self.buffer, at)?, size),
            None => self.buffer.slice(self.at, 0, WHAT),
        }
    }

    pub(super) fn tables(self, slot: u64) -> Result<Vec<Self>> {
        self.references(slot, |at| Ok(Self { at, ..self }))
    }

    pub(super) fn strings(self, slot: u64) -> Result<Vec<Span>> {
        self.references(slot, |at| vector(self.buffer, at, 1))
    }

    fn references<T>(self, slot: u64, read: impl Fn(u64) -> Result<T>) -> Result<Vec<T>> {
        let references = self.vector(slot, 4)?;
        let count = references.count(0, references.len() / 4, 4, "elements")? as u64;
        let start = references.offset - self.buffer.offset;
        (0..count).map(|index| read(follow(self.buffer, start + 4 * index)?)).collect()
    }
}

fn follow(buffer: &Span, at: u64) -> Result<u64> {
    Ok(at + u64::from(buffer.u32(at, WHAT)?))
}

fn vector(buffer: &Span, at: u64, size: u64) -> Result<Span> {
    buffer.slice(at + 4, u64::from(buffer.u32(at, WHAT)?) * size, "a FlatBuffers vector")
}
