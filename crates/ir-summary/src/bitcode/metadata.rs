//! Finds where metadata is, without decoding it.

use std::ops::Range;

use super::block::{Block, Bookmark, Extent, Record, Stream};
use super::codes::metadata as code;
use super::cursor::Cursor;
use super::{Result, damage, id, index};
use crate::limits::MAX_NODE_BITS;

/// The numbers that a module gives to the kinds of attachment that matter.
#[derive(Default)]
pub(super) struct Kinds {
    debug: Option<u64>,
    absolute_symbol: Option<u64>,
    callback: Option<u64>,
    associated: Option<u64>,
}

/// The first node of each of those kinds on a global.
#[derive(Clone, Copy, Default)]
pub(super) struct Attachments {
    pub(super) debug: Option<u32>,
    pub(super) absolute_symbol: Option<u32>,
    pub(super) callback: Option<u32>,
    pub(super) associated: Option<u32>,
}

impl Kinds {
    pub(super) fn read(stream: &Stream, extent: Extent) -> Result<Self> {
        let mut kinds = Self::default();
        let mut block = stream.enter(extent);
        let mut operands = Vec::new();
        while let Some(record) = block.next_record()? {
            block.read(record, &mut operands)?;
            let (code::KIND, [kind, name @ ..]) = (record.code, &operands[..]) else { continue };
            match &name.iter().map(|&byte| byte as u8).collect::<Vec<_>>()[..] {
                b"dbg" => kinds.debug = Some(*kind),
                b"absolute_symbol" => kinds.absolute_symbol = Some(*kind),
                b"associated" => kinds.associated = Some(*kind),
                b"callback" => kinds.callback = Some(*kind),
                _ => {}
            }
        }
        Ok(kinds)
    }

    /// Picks from pairs of a kind and a node.
    pub(super) fn attachments(&self, pairs: &[u64]) -> Attachments {
        let first = |wanted| {
            let mut pairs = pairs.as_chunks().0.iter();
            pairs.find(|[kind, _]| Some(*kind) == wanted).map(|&[_, node]| id(node))
        };
        Attachments {
            debug: first(self.debug),
            absolute_symbol: first(self.absolute_symbol),
            callback: first(self.callback),
            associated: first(self.associated),
        }
    }
}

/// The ways into the module's metadata.
#[derive(Default)]
pub(super) struct Roots {
    pub(super) idents: Vec<u64>,
    pub(super) flags: Vec<u64>,
    /// By value number, for variables and declarations.
    pub(super) attachments: Vec<(u64, Attachments)>,
}

/// Where one numbered piece of metadata is.
pub(super) enum Item<'a> {
    String(Range<usize>),
    Record(Block<'a>, Record),
}

/// The place of each string and record of a metadata block. Strings are numbered first.
pub(super) struct MetadataIndex {
    /// The byte at which each string starts, then the end of the last.
    string_bounds: Vec<usize>,
    record_bits: Vec<u64>,
    bookmark: Bookmark,
}

impl MetadataIndex {
    pub(super) fn read(stream: &Stream, extent: Extent, kinds: &Kinds) -> Result<(Self, Roots)> {
        let mut block = stream.enter(extent);
        let (mut string_bounds, mut record_bits) = (Vec::new(), Vec::new());
        let mut roots = Roots::default();
        let mut operands = Vec::new();
        let mut name = Vec::new();
        while let Some(record) = block.next_record()? {
            let invalid = || damage(record.bit, "invalid metadata");
            match record.code {
                code::STRINGS if string_bounds.is_empty() && record_bits.is_empty() => {
                    let blob = block.read_with_blob(record, &mut operands)?;
                    string_bounds = bounds(&stream.bytes, blob, &operands).ok_or_else(invalid)?;
                }
                code::STRINGS | code::STRING_OLD => return Err(invalid()),
                code::INDEX_OFFSET if record_bits.is_empty() => {
                    block.read(record, &mut operands)?;
                    let &[low, high] = &operands[..] else { return Err(invalid()) };
                    record_bits = follow_index(&mut block, low | high << 32)?;
                }
                code::NAME => name = block.read_text(record)?,
                code::NAMED_NODE => match &name[..] {
                    b"llvm.ident" => block.read(record, &mut roots.idents)?,
                    b"llvm.module.flags" => block.read(record, &mut roots.flags)?,
                    _ => block.skip(record)?,
                },
                code::GLOBAL_DECL_ATTACHMENT => {
                    block.read(record, &mut operands)?;
                    let (value, pairs) = operands.split_first().ok_or_else(invalid)?;
                    roots.attachments.push((*value, kinds.attachments(pairs)));
                }
                code::KIND | code::INDEX | code::INDEX_OFFSET => block.skip(record)?,
                _ => {
                    record_bits.push(record.bit);
                    block.skip(record)?;
                }
            }
        }
        Ok((Self { string_bounds, record_bits, bookmark: block.bookmark() }, roots))
    }

    pub(super) fn len(&self) -> usize {
        self.strings() + self.record_bits.len()
    }

    fn strings(&self) -> usize {
        self.string_bounds.len().saturating_sub(1)
    }

    pub(super) fn item<'a>(&'a self, stream: &'a Stream, position: usize) -> Option<Item<'a>> {
        let Some(record) = position.checked_sub(self.strings()) else {
            return Some(Item::String(
                self.string_bounds[position]..self.string_bounds[position + 1],
            ));
        };
        let (block, record) =
            self.bookmark.record_at(stream, *self.record_bits.get(record)?, MAX_NODE_BITS).ok()?;
        Some(Item::Record(block, record))
    }
}

/// The blob holds the lengths, then from `offset` on the characters.
fn bounds(bytes: &[u8], blob: Range<usize>, operands: &[u64]) -> Option<Vec<usize>> {
    let &[count, offset] = operands else { return None };
    let mut lengths = Cursor::new(bytes[blob.clone()].get(..index(offset))?, 0);
    if count > lengths.len_in_bits() / 6 {
        return None;
    }
    let mut end = blob.start + index(offset);
    let mut bounds = Vec::with_capacity(index(count) + 1);
    bounds.push(end);
    for _ in 0..count {
        end = end.checked_add(index(lengths.vbr6()))?;
        bounds.push(end);
    }
    (end <= blob.end && lengths.bit <= lengths.len_in_bits()).then_some(bounds)
}

/// Jumps over the nodes to their index, which holds the distance from each to the next.
fn follow_index(block: &mut Block<'_>, offset: u64) -> Result<Vec<u64>> {
    let mut bit = block.bit();
    block.seek(bit.saturating_add(offset))?;
    let record = block.next_record()?.filter(|record| record.code == code::INDEX);
    let record =
        record.ok_or_else(|| damage(bit, "the metadata index is not where it should be"))?;
    let mut bits = Vec::new();
    block.read(record, &mut bits)?;
    for distance in &mut bits {
        bit = bit.saturating_add(*distance);
        *distance = bit;
    }
    Ok(bits)
}
