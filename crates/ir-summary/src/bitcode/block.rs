//! The bitstream container: nested blocks of records.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::abbreviation::{Abbreviation, Field, Tail};
use super::codes::{BLOCKINFO_CODE_SETBID, stream};
use super::cursor::{Cursor, Vbr6Run};
use super::operands::{Abbreviated, Decoder, Discard, Operands, Sink, Unabbreviated};
use super::{Decoded, Result, damage};
use crate::ReadError;

/// Where a block is. Its header gives its length, so it can be passed over or read later.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) id: u64,
    pub(super) start: u64,
    pub(super) end: u64,
    id_width: u32,
}

impl Extent {
    /// Reads the header after an `ENTER_SUBBLOCK`.
    pub(super) fn read(mut cursor: Cursor<'_>, limit: u64) -> Result<Self> {
        let header = cursor.bit;
        let id = cursor.vbr(8);
        let id_width = cursor.vbr(4);
        cursor.align_to_word();
        let length = cursor.fixed(32) * 32;
        let start = cursor.bit;
        cursor.bit += length;
        if cursor.bit > limit {
            let container = if limit == cursor.len_in_bits() { "the file" } else { "its parent" };
            let missing = (cursor.bit - limit) / 8;
            let cause = format!("{container} ends {missing} bytes short of the end of the block");
            return Err(damage(header, cause));
        }
        if !(2..=32).contains(&id_width) {
            return Err(damage(header, "invalid block header"));
        }
        Ok(Self { id, start, end: cursor.bit, id_width: id_width as u32 })
    }

    pub(super) fn len_in_bits(self) -> u64 {
        self.end - self.start
    }
}

/// The bytes of a stream, with the abbreviations its `BLOCKINFO` gives to each kind of block.
pub(super) struct Stream {
    pub(super) bytes: bytes::Bytes,
    shared: FxHashMap<u64, Vec<Abbreviation>>,
}

impl Stream {
    pub(super) fn new(bytes: bytes::Bytes) -> Self {
        Self { bytes, shared: FxHashMap::default() }
    }

    pub(super) fn enter(&self, extent: Extent) -> Block<'_> {
        let inherited = self.shared.get(&extent.id).map_or(&[][..], Vec::as_slice);
        Block::new(&self.bytes, extent, inherited)
    }

    pub(super) fn read_block_info(&mut self, extent: Extent) -> Result<()> {
        let mut block = Block::new(&self.bytes, extent, &[]);
        let mut operands = Vec::new();
        let mut subject = None;
        loop {
            let record = block.next_record()?;
            if let Some(id) = subject {
                self.shared.entry(id).or_default().append(&mut block.defined);
            }
            let Some(record) = record else { return Ok(()) };
            block.read(record, &mut operands)?;
            if record.code == BLOCKINFO_CODE_SETBID {
                subject = operands.first().copied();
            }
        }
    }
}

/// What comes next in a block.
pub(super) enum Entry {
    /// The caller must read or skip its operands before going on.
    Record(Record),
    /// Already passed over.
    Block(Extent),
    End,
}

/// The head of a record.
#[derive(Clone, Copy)]
pub(super) struct Record {
    pub(super) code: u64,
    pub(super) bit: u64,
    abbreviation_id: u64,
}

/// A reader of one block's entries.
pub(super) struct Block<'a> {
    cursor: Cursor<'a>,
    extent: Extent,
    inherited: &'a [Abbreviation],
    defined: Vec<Abbreviation>,
}

/// All that is needed to read single records of a block again.
pub(super) struct Bookmark {
    extent: Extent,
    abbreviations: Vec<Abbreviation>,
}

impl Bookmark {
    /// The record whose [`Record::bit`] is `bit`, and a reader for at most `max_bits` of it.
    pub(super) fn record_at<'a>(
        &'a self,
        stream: &'a Stream,
        bit: u64,
        max_bits: u64,
    ) -> Result<(Block<'a>, Record)> {
        let mut block = Block::new(&stream.bytes, self.extent, &self.abbreviations);
        block.seek(bit)?;
        block.extent.end = block.extent.end.min(bit.saturating_add(max_bits));
        let record = block.next_record()?.ok_or_else(|| damage(bit, "missing record"))?;
        Ok((block, record))
    }
}

impl<'a> Block<'a> {
    pub(super) fn new(bytes: &'a [u8], extent: Extent, inherited: &'a [Abbreviation]) -> Self {
        Self { cursor: Cursor::new(bytes, extent.start), extent, inherited, defined: Vec::new() }
    }

    pub(super) fn bit(&self) -> u64 {
        self.cursor.bit
    }

    pub(super) fn seek(&mut self, bit: u64) -> Result<()> {
        if !(self.extent.start..self.extent.end).contains(&bit) {
            return Err(damage(self.cursor.bit, "an offset points outside its block"));
        }
        self.cursor.bit = bit;
        Ok(())
    }

    pub(super) fn bookmark(self) -> Bookmark {
        Bookmark { extent: self.extent, abbreviations: [self.inherited, &self.defined].concat() }
    }

    #[inline(always)]
    pub(super) fn next_entry(&mut self) -> Result<Entry> {
        loop {
            let bit = self.cursor.bit;
            if bit >= self.extent.end {
                return Err(damage(self.extent.end, "a block has no end marker"));
            }
            let abbreviation_id = self.cursor.fixed(self.extent.id_width);
            let code = match abbreviation_id {
                stream::END_BLOCK => return self.end(bit),
                stream::ENTER_SUBBLOCK => {
                    let extent = Extent::read(self.cursor, self.extent.end)?;
                    self.cursor.bit = extent.end;
                    return Ok(Entry::Block(extent));
                }
                stream::DEFINE_ABBREV => {
                    let mut cursor = self.cursor;
                    self.defined.push(Abbreviation::read(&mut cursor)?);
                    self.cursor.bit = cursor.bit;
                    continue;
                }
                stream::UNABBREV_RECORD => self.cursor.vbr6(),
                _ => {
                    let code = self.abbreviation(abbreviation_id, bit)?.code;
                    if code.width == 0 { code.literal } else { code.read(&mut self.cursor) }
                }
            };
            return Ok(Entry::Record(Record { code, bit, abbreviation_id }));
        }
    }

    /// The next record, passing over nested blocks.
    #[inline]
    pub(super) fn next_record(&mut self) -> Result<Option<Record>> {
        loop {
            match self.next_entry()? {
                Entry::Record(record) => return Ok(Some(record)),
                Entry::Block(_) => {}
                Entry::End => return Ok(None),
            }
        }
    }

    #[inline(always)]
    fn end(&self, bit: u64) -> Result<Entry> {
        if self.cursor.bit.next_multiple_of(32) == self.extent.end {
            Ok(Entry::End)
        } else {
            Err(damage(bit, "a block ends before its stated length"))
        }
    }

    #[inline(always)]
    fn abbreviation(&self, id: u64, bit: u64) -> Result<&Abbreviation> {
        let index = (id - stream::FIRST_APPLICATION_ABBREV) as usize;
        (self.inherited.get(index))
            .or_else(|| self.defined.get(index - self.inherited.len()))
            .ok_or_else(|| damage(bit, "a record uses an undefined abbreviation"))
    }

    /// Replaces `operands` with the record's.
    #[inline(always)]
    pub(super) fn read(&mut self, record: Record, operands: &mut Vec<u64>) -> Result<()> {
        operands.clear();
        self.visit(record, operands).map(drop)
    }

    /// As [`Self::read`], and gives the bytes of the record's blob, if it has one.
    pub(super) fn read_with_blob(
        &mut self,
        record: Record,
        operands: &mut Vec<u64>,
    ) -> Result<Range<usize>> {
        operands.clear();
        self.visit(record, operands)
    }

    /// The operands of a record that holds a byte in each.
    pub(super) fn read_text(&mut self, record: Record) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        self.visit(record, &mut text)?;
        Ok(text)
    }

    /// As [`Self::read_text`], for a skipped record whose operands start at `bit`.
    pub(super) fn read_earlier_text(&mut self, bit: u64, record: Record) -> Result<Vec<u8>> {
        let here = std::mem::replace(&mut self.cursor.bit, bit);
        let text = self.read_text(record);
        self.cursor.bit = here;
        text
    }

    #[inline(always)]
    pub(super) fn skip(&mut self, record: Record) -> Result<()> {
        self.visit(record, &mut Discard).map(drop)
    }

    /// Lets `decoder` take operands one by one. Only an array is first copied, to `buffer`.
    #[inline(always)]
    pub(super) fn decode(
        &mut self,
        record: Record,
        buffer: &mut Vec<u64>,
        decoder: &mut impl Decoder,
    ) -> Result<Decoded<()>> {
        let mut cursor = self.cursor;
        let decoded;
        if record.abbreviation_id == stream::UNABBREV_RECORD {
            let mut run = Vbr6Run::new(cursor);
            let left = run.next();
            self.check_count(record, left, Field::VBR6.width, run.cursor.bit)?;
            let mut operands = Unabbreviated { run, left };
            decoded = decoder.decode(record.code, &mut operands);
            while operands.next().is_some() {}
            cursor = operands.run.cursor;
        } else if let Abbreviation { fields, tail: Tail::None, .. } =
            self.abbreviation(record.abbreviation_id, record.bit)?
        {
            let mut operands = Abbreviated { cursor, left: fields };
            decoded = decoder.decode(record.code, &mut operands);
            cursor = operands.cursor;
            Field::skip_row(operands.left, &mut cursor);
        } else {
            self.read(record, buffer)?;
            return Ok(decoder.decode(record.code, &mut &buffer[..]));
        }
        self.end_record(record, cursor.bit).map(|()| decoded)
    }

    #[inline(always)]
    fn visit<S: Sink>(&mut self, record: Record, sink: &mut S) -> Result<Range<usize>> {
        let mut cursor = self.cursor;
        let mut blob = 0..0;
        if record.abbreviation_id == stream::UNABBREV_RECORD {
            let count = self.count(record, &mut cursor, Field::VBR6.width)?;
            sink.array(&Field::VBR6, count, &mut cursor);
        } else {
            let abbreviation = self.abbreviation(record.abbreviation_id, record.bit)?;
            sink.fields(&abbreviation.fields, &mut cursor);
            match &abbreviation.tail {
                Tail::None => {}
                Tail::Array(element) => {
                    let count = self.count(record, &mut cursor, element.width)?;
                    if count > S::MAX_ARRAY {
                        return Err(damage(record.bit, "a record has too many operands"));
                    }
                    sink.array(element, count, &mut cursor);
                }
                Tail::Blob => {
                    let length = self.count(record, &mut cursor, u8::BITS)?;
                    cursor.align_to_word();
                    blob = (cursor.bit / 8) as usize..(cursor.bit / 8 + length) as usize;
                    cursor.bit += length * 8;
                    cursor.align_to_word();
                }
            }
        }
        self.end_record(record, cursor.bit).map(|()| blob)
    }

    #[inline(always)]
    fn count(&self, record: Record, cursor: &mut Cursor<'_>, bits_each: u32) -> Result<u64> {
        let count = cursor.vbr6();
        self.check_count(record, count, bits_each, cursor.bit).map(|()| count)
    }

    /// A count from the file is a claim, so it is checked against what is left.
    #[inline(always)]
    fn check_count(&self, record: Record, count: u64, bits_each: u32, bit: u64) -> Result<()> {
        if count > u32::MAX.into() || bit + count * u64::from(bits_each) > self.extent.end {
            return Err(overrun(record.bit));
        }
        Ok(())
    }

    #[inline(always)]
    fn end_record(&mut self, record: Record, end: u64) -> Result<()> {
        if end > self.extent.end {
            return Err(overrun(record.bit));
        }
        self.cursor.bit = end;
        Ok(())
    }
}

#[cold]
fn overrun(bit: u64) -> Box<ReadError> {
    damage(bit, "a record runs past the end of its block")
}
