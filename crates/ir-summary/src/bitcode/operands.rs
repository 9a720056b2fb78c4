//! The ways to take a record's operands: all, none, or as many as a decoder asks for.

use super::abbreviation::Field;
use super::cursor::{Cursor, Vbr6Run};
use super::{Decoded, Failure};
use crate::limits::MAX_RECORD_OPERANDS;

/// Takes the operands it needs straight from the stream; the rest are skipped.
pub(super) trait Decoder {
    fn decode(&mut self, code: u64, operands: &mut impl Operands) -> Decoded<()>;
}

pub(super) trait Operands {
    fn next(&mut self) -> Option<u64>;

    #[inline(always)]
    fn take(&mut self) -> Decoded<u64> {
        self.next().ok_or(Failure::Invalid)
    }

    #[inline(always)]
    fn pass(&mut self, count: u64) -> Decoded<()> {
        for _ in 0..count {
            self.take()?;
        }
        Ok(())
    }
}

/// What is left of a record without an abbreviation.
pub(super) struct Unabbreviated<'a> {
    pub(super) run: Vbr6Run<'a>,
    pub(super) left: u64,
}

impl Operands for Unabbreviated<'_> {
    #[inline(always)]
    fn next(&mut self) -> Option<u64> {
        self.left = self.left.checked_sub(1)?;
        Some(self.run.next())
    }
}

/// What is left of a record whose abbreviation has no array.
pub(super) struct Abbreviated<'a> {
    pub(super) cursor: Cursor<'a>,
    pub(super) left: &'a [Field],
}

impl Operands for Abbreviated<'_> {
    #[inline(always)]
    fn next(&mut self) -> Option<u64> {
        Some(self.left.split_off_first()?.read(&mut self.cursor))
    }
}

impl Operands for &[u64] {
    #[inline(always)]
    fn next(&mut self) -> Option<u64> {
        self.split_off_first().copied()
    }
}

/// Where all of a record's operands go.
pub(super) trait Sink {
    const MAX_ARRAY: u64 = u64::MAX;

    fn fields(&mut self, fields: &[Field], cursor: &mut Cursor<'_>);
    fn array(&mut self, element: &Field, count: u64, cursor: &mut Cursor<'_>);
}

/// A number, or a byte of text.
trait Element {
    const MAX_ARRAY: u64;

    fn truncated(value: u64) -> Self;
}

impl Element for u64 {
    const MAX_ARRAY: u64 = MAX_RECORD_OPERANDS;

    fn truncated(value: u64) -> Self {
        value
    }
}

impl Element for u8 {
    const MAX_ARRAY: u64 = u64::MAX;

    fn truncated(value: u64) -> Self {
        value as u8
    }
}

impl<T: Element> Sink for Vec<T> {
    const MAX_ARRAY: u64 = T::MAX_ARRAY;

    #[inline(always)]
    fn fields(&mut self, fields: &[Field], cursor: &mut Cursor<'_>) {
        for field in fields {
            self.push(T::truncated(field.read(cursor)));
        }
    }

    #[inline(always)]
    fn array(&mut self, element: &Field, count: u64, cursor: &mut Cursor<'_>) {
        self.reserve(count as usize);
        if element.is_vbr6() {
            let mut run = Vbr6Run::new(*cursor);
            for _ in 0..count {
                self.push(T::truncated(run.next()));
            }
            *cursor = run.cursor;
        } else {
            for _ in 0..count {
                self.push(T::truncated(element.read(cursor)));
            }
        }
    }
}

pub(super) struct Discard;

impl Sink for Discard {
    #[inline(always)]
    fn fields(&mut self, fields: &[Field], cursor: &mut Cursor<'_>) {
        Field::skip_row(fields, cursor);
    }

    #[inline(always)]
    fn array(&mut self, element: &Field, count: u64, cursor: &mut Cursor<'_>) {
        element.skip_array(count, cursor);
    }
}
