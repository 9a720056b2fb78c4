//! Abbreviations: the record layouts that a stream defines for itself.

use super::cursor::{Cursor, WINDOW, low_bits};
use super::{Result, damage};
use crate::limits::MAX_ABBREVIATION_FIELDS;

const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

#[derive(Clone)]
pub(super) struct Abbreviation {
    pub(super) code: Field,
    pub(super) fields: Box<[Field]>,
    pub(super) tail: Tail,
}

/// What follows the single operands.
#[derive(Clone, Copy)]
pub(super) enum Tail {
    None,
    Array(Field),
    Blob,
}

/// How one operand is stored. Masks stand in for an enum, so that reading needs no jump table.
#[derive(Clone, Copy)]
pub(super) struct Field {
    /// The value of a field of width 0.
    pub(super) literal: u64,
    /// Of the whole field if it is fixed, and of one chunk if not.
    pub(super) width: u32,
    mask: u64,
    /// The bit that says another chunk follows; 0 for a fixed field.
    continues: u64,
    is_char6: bool,
    /// As `width` and `continues`, for this and all later fields of the abbreviation in a row.
    row_width: u32,
    row_continues: u64,
}

impl Field {
    pub(super) const VBR6: Self = Self::vbr(6);

    const fn fixed(width: u32) -> Self {
        Self {
            literal: 0,
            width,
            mask: low_bits(width),
            continues: 0,
            is_char6: false,
            row_width: 0,
            row_continues: 0,
        }
    }

    const fn vbr(width: u32) -> Self {
        Self { continues: 1 << (width - 1), ..Self::fixed(width) }
    }

    #[inline(always)]
    pub(super) fn read(&self, cursor: &mut Cursor<'_>) -> u64 {
        let chunk = cursor.peek() & self.mask;
        if chunk & self.continues != 0 {
            return cursor.vbr(self.width);
        }
        cursor.bit += u64::from(self.width);
        if self.is_char6 { CHAR6[chunk as usize % 64].into() } else { chunk | self.literal }
    }

    #[inline(always)]
    pub(super) fn is_vbr6(&self) -> bool {
        self.continues == Self::VBR6.continues
    }

    /// Passes over an array of this field.
    #[inline(always)]
    pub(super) fn skip_array(&self, count: u64, cursor: &mut Cursor<'_>) {
        if self.is_vbr6() {
            cursor.skip_vbr6(count);
        } else if self.continues == 0 {
            cursor.bit += count * u64::from(self.width);
        } else {
            for _ in 0..count {
                self.read(cursor);
            }
        }
    }

    /// Passes over the last fields of an abbreviation, in one step once the rest are single chunks.
    #[inline(always)]
    pub(super) fn skip_row(fields: &[Self], cursor: &mut Cursor<'_>) {
        for field in fields {
            if field.row_width <= WINDOW && cursor.peek() & field.row_continues == 0 {
                cursor.bit += u64::from(field.row_width);
                return;
            }
            field.read(cursor);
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
            [singles @ .., Part::Array, Part::Field(element)] if element.width > 0 => {
                (singles, Tail::Array(*element))
            }
            singles => (singles, Tail::None),
        };
        let mut fields = singles.iter().map(|part| match part {
            Part::Field(field) => Ok(*field),
            Part::Array | Part::Blob => Err(invalid()),
        });
        let code = fields.next().ok_or_else(invalid)??;
        let mut fields: Box<[Field]> = fields.collect::<Result<_>>()?;
        let (mut row_width, mut row_continues) = (0, 0);
        for field in fields.iter_mut().rev() {
            row_width += field.width;
            row_continues = row_continues << field.width | field.continues;
            (field.row_width, field.row_continues) = (row_width, row_continues);
        }
        Ok(Self { code, fields, tail })
    }
}

enum Part {
    Field(Field),
    Array,
    Blob,
}

impl Part {
    fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        const FIXED: u64 = 1;
        const VBR: u64 = 2;
        const ARRAY: u64 = 3;
        const CHARACTER: u64 = 4;
        const BLOB: u64 = 5;

        if cursor.fixed(1) == 1 {
            return Some(Self::Field(Field { literal: cursor.vbr(8), ..Field::fixed(0) }));
        }
        Some(match cursor.fixed(3) {
            encoding @ (FIXED | VBR) => Self::Field(match (encoding, cursor.vbr(5)) {
                (FIXED, width @ ..=32) | (VBR, width @ 0) => Field::fixed(width as u32),
                (VBR, width @ 2..=32) => Field::vbr(width as u32),
                _ => return None,
            }),
            ARRAY => Self::Array,
            CHARACTER => Self::Field(Field { is_char6: true, ..Field::fixed(6) }),
            BLOB => Self::Blob,
            _ => return None,
        })
    }
}
