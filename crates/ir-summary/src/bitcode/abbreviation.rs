//! Abbreviations: the record layouts that a stream defines for itself.

use super::cursor::Cursor;
use super::{Result, damage};
use crate::limits::MAX_ABBREVIATION_FIELDS;

const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// How one operand is stored.
#[derive(Clone, Copy)]
pub(super) enum Field {
    Literal(u64),
    Fixed(u32),
    Vbr6,
    Vbr(u32),
    Char6,
}

/// What follows the single operands.
#[derive(Clone, Copy)]
pub(super) enum Tail {
    None,
    Array(Field),
    Blob,
}

#[derive(Clone)]
pub(super) struct Abbreviation {
    pub(super) code: Field,
    pub(super) fields: Box<[Field]>,
    pub(super) tail: Tail,
}

impl Field {
    #[inline(always)]
    pub(super) fn read(self, cursor: &mut Cursor<'_>) -> u64 {
        match self {
            Self::Literal(value) => value,
            Self::Fixed(width) => cursor.fixed(width),
            Self::Vbr6 => cursor.vbr6(),
            Self::Vbr(width) => cursor.vbr(width),
            Self::Char6 => CHAR6[cursor.fixed(6) as usize].into(),
        }
    }

    pub(super) fn least_bits(self) -> u64 {
        match self {
            Self::Literal(_) => 0,
            Self::Fixed(width) | Self::Vbr(width) => width.into(),
            Self::Vbr6 | Self::Char6 => 6,
        }
    }

    #[inline]
    pub(super) fn skip(self, count: u64, cursor: &mut Cursor<'_>) {
        match self {
            Self::Vbr6 => cursor.skip_vbr6(count),
            Self::Vbr(width) => (0..count).for_each(|_| _ = cursor.vbr(width)),
            _ => cursor.bit += count * self.least_bits(),
        }
    }
}

impl Abbreviation {
    /// Reads the body of a `DEFINE_ABBREV`.
    pub(super) fn read(cursor: &mut Cursor<'_>) -> Result<Self> {
        let start = cursor.bit;
        let invalid = || damage(start, "invalid abbreviation");
        let count = cursor.vbr(5);
        if count > MAX_ABBREVIATION_FIELDS {
            return Err(invalid());
        }
        let parts = (0..count).map(|_| Part::read(cursor)).collect::<Option<Vec<_>>>();
        let parts = parts.ok_or_else(invalid)?;
        let (singles, tail) = match &parts[..] {
            [singles @ .., Part::Blob] => (singles, Tail::Blob),
            [singles @ .., Part::Array, Part::Field(element)] if element.least_bits() > 0 => {
                (singles, Tail::Array(*element))
            }
            singles => (singles, Tail::None),
        };
        let mut fields = singles.iter().map(|part| match part {
            Part::Field(field) => Ok(*field),
            Part::Array | Part::Blob => Err(invalid()),
        });
        let code = fields.next().ok_or_else(invalid)??;
        Ok(Self { code, fields: fields.collect::<Result<_>>()?, tail })
    }
}

enum Part {
    Field(Field),
    Array,
    Blob,
}

impl Part {
    fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        if cursor.fixed(1) == 1 {
            return Some(Self::Field(Field::Literal(cursor.vbr(8))));
        }
        Some(match cursor.fixed(3) {
            encoding @ (1 | 2) => Self::Field(match (encoding, cursor.vbr(5)) {
                (_, 0) => Field::Literal(0),
                (1, width @ 1..=32) => Field::Fixed(width as u32),
                (_, 6) => Field::Vbr6,
                (_, width @ 2..=32) => Field::Vbr(width as u32),
                _ => return None,
            }),
            3 => Self::Array,
            4 => Self::Field(Field::Char6),
            5 => Self::Blob,
            _ => return None,
        })
    }
}
