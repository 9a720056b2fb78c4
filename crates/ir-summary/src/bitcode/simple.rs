//! A quick way through runs of loads, stores, casts and arithmetic, which are most of unoptimised
//! code. Their records are taken apart without a branch that depends on their kind or length.

use super::abbreviation::{Abbreviation, Field, Tail};
use super::codes::{function as code, stream};
use super::cursor::{Cursor, WINDOW, low_bits};
use super::instruction::Instructions;

/// The abbreviations that start with one or two values, by their ids.
pub(super) struct SimpleRecords(Vec<Option<Shape>>);

#[derive(Clone, Copy)]
struct Shape {
    /// All ones if there is a second value.
    second: u64,
    has_result: bool,
    /// The bits of the other fields if each is one chunk, and those that say otherwise.
    rest_width: u32,
    rest_continues: u64,
}

impl SimpleRecords {
    pub(super) fn new(abbreviations: &[Abbreviation]) -> Self {
        let built_in = (0..stream::FIRST_APPLICATION_ABBREV).map(|_| None);
        Self(built_in.chain(abbreviations.iter().take(1 << 5).map(Shape::of)).collect())
    }

    /// Gives `instructions` every such record from here on, and stops at anything else, or at
    /// anything unusual in one.
    #[inline(always)]
    pub(super) fn take(
        &self,
        cursor: &mut Cursor<'_>,
        id_width: u32,
        end: u64,
        instructions: &mut Instructions<'_>,
    ) {
        loop {
            let word = cursor.peek();
            let Some(Some(shape)) = self.0.get((word & low_bits(id_width)) as usize) else {
                return;
            };
            let (first, first_width, first_is_long) = two_chunks(word >> id_width);
            let (second, second_width, second_is_long) =
                two_chunks(word >> id_width >> first_width);
            let values_end = u64::from(id_width) + first_width + (second_width & shape.second);
            let width = values_end + u64::from(shape.rest_width);
            let is_long = first_is_long
                | second_is_long & shape.second
                | word >> values_end & shape.rest_continues;
            let second = second & shape.second | first & !shape.second;
            if (is_long != 0) | (width > WINDOW.into()) | (cursor.bit + width > end)
                || !instructions.simple([first, second], shape.has_result)
            {
                return;
            }
            cursor.bit += width;
        }
    }
}

impl Shape {
    fn of(abbreviation: &Abbreviation) -> Option<Self> {
        let Abbreviation { code: Field { width: 0, literal, .. }, fields, tail: Tail::None } =
            abbreviation
        else {
            return None;
        };
        let (count, has_result) = match *literal {
            code::LOAD | code::CAST => (1, true),
            code::BINOP | code::CMP2 => (2, true),
            code::STORE => (2, false),
            _ => return None,
        };
        let (values, rest) = fields.split_at_checked(count)?;
        let (rest_width, rest_continues) = rest.first().map_or((0, 0), Field::row);
        let second = if count == 2 { u64::MAX } else { 0 };
        let shape = Self { second, has_result, rest_width, rest_continues };
        values.iter().all(Field::is_vbr6).then_some(shape)
    }
}

/// An integer of one or two 6-bit chunks, its width, and 1 if it has more chunks.
#[inline(always)]
fn two_chunks(word: u64) -> (u64, u64, u64) {
    let more = word >> 5 & 1;
    ((word & 0x1f) | ((word >> 1 & 0x3e0) * more), 6 + 6 * more, word >> 11 & more)
}
