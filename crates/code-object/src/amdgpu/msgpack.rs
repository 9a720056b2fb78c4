//! A MessagePack cursor that can pass over values without decoding them.

use rmp::decode;

use crate::ReadError;

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    rest: &'a [u8],
    /// The file offset at which `rest` ends.
    end: usize,
}

impl<'a> Cursor<'a> {
    /// A cursor over `data`, which starts at `offset` in the file.
    pub(super) fn new(data: &'a [u8], offset: usize) -> Self {
        Self { rest: data, end: offset + data.len() }
    }

    pub(super) fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    pub(super) fn map(&mut self) -> Result<u32, ReadError> {
        self.read("a map", |rest| decode::read_map_len(rest).ok())
    }

    pub(super) fn array(&mut self) -> Result<u32, ReadError> {
        self.read("a list", |rest| decode::read_array_len(rest).ok())
    }

    pub(super) fn string(&mut self) -> Result<&'a [u8], ReadError> {
        self.read("a string", |rest| {
            let length = decode::read_str_len(rest).ok()?;
            rest.split_off(..length as usize)
        })
    }

    pub(super) fn number<T: TryFrom<u64>>(&mut self) -> Result<T, ReadError> {
        self.read("a number", |rest| decode::read_int::<u64, _>(rest).ok()?.try_into().ok())
    }

    /// LLVM writes some flags as booleans and others as numbers.
    pub(super) fn flag(&mut self) -> Result<bool, ReadError> {
        match self.rest.first() {
            Some(0xc2 | 0xc3) => self.read("a flag", |rest| decode::read_bool(rest).ok()),
            _ => Ok(self.number::<u64>()? != 0),
        }
    }

    /// Passes over one value, however deeply nested, and returns its encoding.
    pub(super) fn skip(&mut self) -> Result<&'a [u8], ReadError> {
        self.read("a complete value", |rest| rest.split_off(..value_length(rest)?))
    }

    /// Passes over the next value if it has this encoding.
    pub(super) fn skip_if(&mut self, value: &[u8]) -> bool {
        self.rest.strip_prefix(value).map(|rest| self.rest = rest).is_some()
    }

    #[inline]
    fn read<T>(
        &mut self,
        expected: &'static str,
        read: impl FnOnce(&mut &'a [u8]) -> Option<T>,
    ) -> Result<T, ReadError> {
        let start = self.offset();
        read(&mut self.rest).ok_or_else(|| unexpected(start, expected))
    }
}

#[cold]
fn unexpected(offset: usize, expected: &str) -> ReadError {
    ReadError::at(offset, format!("damaged kernel metadata: expected {expected}"))
}

/// The encoded length of the value that starts `data`. Most of a library's metadata goes through
/// this loop, which counts the values still to come instead of recursing.
fn value_length(data: &[u8]) -> Option<usize> {
    let mut at = 0;
    let mut pending = 1u64;
    while pending != 0 {
        let marker = *data.get(at)?;
        pending -= 1;
        if marker & 0xe0 == 0xa0 {
            at += usize::from(marker) - 0x9f;
        } else if marker < 0x80 {
            at += 1;
        } else {
            let (length, children) = other_value(marker, &data[at + 1..])?;
            at = at.checked_add(length)?;
            pending = pending.checked_add(children)?;
        }
    }
    Some(at)
}

/// The length of a value without its children, and how many children follow it.
#[inline]
fn other_value(marker: u8, after: &[u8]) -> Option<(usize, u64)> {
    let count = |width: usize| {
        Some(after.get(..width)?.iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte)))
    };
    let bytes = |width: usize, tag: usize| {
        Some((usize::try_from(count(width)?).ok()?.checked_add(1 + width + tag)?, 0))
    };
    match marker {
        0x80..=0x8f => Some((1, 2 * u64::from(marker & 0xf))),
        0x90..=0x9f => Some((1, u64::from(marker & 0xf))),
        0xc0 | 0xc2 | 0xc3 | 0xe0..=0xff => Some((1, 0)),
        0xc4..=0xc6 => bytes(1 << (marker - 0xc4), 0),
        0xc7..=0xc9 => bytes(1 << (marker - 0xc7), 1),
        0xca..=0xd3 => Some((1 + (1 << (marker & 3)), 0)),
        0xd4..=0xd8 => Some((2 + (1 << (marker - 0xd4)), 0)),
        0xd9..=0xdb => bytes(1 << (marker - 0xd9), 0),
        0xdc => Some((3, count(2)?)),
        0xdd => Some((5, count(4)?)),
        0xde => Some((3, 2 * count(2)?)),
        0xdf => Some((5, 2 * count(4)?)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use rmp::encode;

    use super::value_length;

    #[test]
    fn every_encoding_that_rmp_writes_is_skipped_exactly() {
        let mut data = Vec::new();
        let lengths = [0, 1, 2, 4, 8, 15, 16, 31, 32, 256, 70_000];
        encode::write_array_len(&mut data, 6 * lengths.len() as u32 + 14).unwrap();
        for length in lengths {
            let text = "x".repeat(length as usize);
            encode::write_str(&mut data, &text).unwrap();
            encode::write_bin(&mut data, text.as_bytes()).unwrap();
            encode::write_ext_meta(&mut data, length, 1).unwrap();
            data.extend(text.bytes());
            encode::write_array_len(&mut data, length).unwrap();
            data.extend(text.bytes());
            encode::write_map_len(&mut data, length).unwrap();
            data.extend(text.repeat(2).bytes());
            encode::write_nil(&mut data).unwrap();
        }
        for number in [1, 200, 1 << 10, 1 << 20, 1 << 40, -1, -100, -1000, -1 << 20, -1 << 40] {
            encode::write_sint(&mut data, number).unwrap();
        }
        encode::write_bool(&mut data, true).unwrap();
        encode::write_bool(&mut data, false).unwrap();
        encode::write_f32(&mut data, 1.0).unwrap();
        encode::write_f64(&mut data, 1.0).unwrap();
        assert_eq!(value_length(&data), Some(data.len()));
    }

    #[test]
    fn nesting_takes_no_stack() {
        let mut data = vec![0x91; 1_000_000];
        assert_eq!(value_length(&data), None);
        data.push(0);
        assert_eq!(value_length(&data), Some(data.len()));
    }
}
