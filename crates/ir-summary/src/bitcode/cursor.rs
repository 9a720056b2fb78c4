//! Bit fields and variable-width integers.

/// How many bits [`Cursor::peek`] always delivers.
pub(super) const WINDOW: u32 = 56;

/// The continuation bit of each 6-bit chunk in the window.
const VBR6_CONTINUES: u64 = 0x0020_8208_2082_0820;

/// A bit position in a stream.
///
/// Reads never fail: past the end they give zeros, and an overlong integer moves the position past
/// every end. Callers check the position once per record, which keeps errors out of the hot loops.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    bytes: &'a [u8],
    pub(super) bit: u64,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(bytes: &'a [u8], bit: u64) -> Self {
        Self { bytes, bit }
    }

    pub(super) fn len_in_bits(&self) -> u64 {
        self.bytes.len() as u64 * 8
    }

    #[inline(always)]
    pub(super) fn peek(&self) -> u64 {
        let start = (self.bit / 8) as usize;
        let word = match self.bytes.get(start..start.saturating_add(8)).and_then(<[u8]>::as_array) {
            Some(word) => u64::from_le_bytes(*word),
            None => last_word(self.bytes, start),
        };
        word >> (self.bit % 8)
    }

    /// A field of at most 32 bits.
    #[inline(always)]
    pub(super) fn fixed(&mut self, width: u32) -> u64 {
        let value = self.peek() & low_bits(width);
        self.bit += u64::from(width);
        value
    }

    /// An integer in chunks of 2 to 32 bits, the top bit of each saying that another follows.
    #[inline(always)]
    pub(super) fn vbr(&mut self, width: u32) -> u64 {
        let (word, payload) = (self.peek(), width - 1);
        let (low, high) = (word & low_bits(payload), word >> width);
        if word >> payload & 1 == 0 {
            self.bit += u64::from(width);
            return low;
        }
        if 2 * width <= WINDOW && high >> payload & 1 == 0 {
            self.bit += u64::from(2 * width);
            return low | (high & low_bits(payload)) << payload;
        }
        // Passing values, not `self`, lets the caller keep the cursor in registers.
        let value;
        (value, self.bit) = long_vbr(self.bytes, self.bit, width);
        value
    }

    #[inline(always)]
    pub(super) fn vbr6(&mut self) -> u64 {
        self.vbr(6)
    }

    /// Passes over `count` 6-bit variable-width integers, a window at a time.
    #[inline(always)]
    pub(super) fn skip_vbr6(&mut self, mut count: u64) {
        while count > 0 {
            let mut ends = !self.peek() & VBR6_CONTINUES;
            // Multiplying sums the nine flags into the top chunk, without needing `popcnt`.
            let found = (ends >> 5).wrapping_mul(VBR6_CONTINUES >> 5) >> 48 & 0x3f;
            if found < count {
                count -= found;
                self.bit += u64::from(WINDOW / 6 * 6);
                continue;
            }
            for _ in 1..count {
                ends &= ends - 1;
            }
            self.bit += u64::from(ends.trailing_zeros() + 1);
            return;
        }
    }

    pub(super) fn align_to_word(&mut self) {
        self.bit = self.bit.next_multiple_of(32);
    }
}

/// Reads a run of 6-bit variable-width integers, several from each load.
pub(super) struct Vbr6Run<'a> {
    pub(super) cursor: Cursor<'a>,
    /// The next bits, then ones: a chunk beyond the loaded bits seems to continue for ever.
    window: i64,
}

impl<'a> Vbr6Run<'a> {
    #[inline(always)]
    pub(super) fn new(cursor: Cursor<'a>) -> Self {
        Self { cursor, window: (cursor.peek() | !low_bits(WINDOW / 6 * 6)) as i64 }
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> u64 {
        let word = self.window as u64;
        let (one, two, three) = (word & 0x1f, word >> 1 & 0x3e0, word >> 2 & 0x7c00);
        if word & 1 << 5 == 0 {
            self.advance(6, one)
        } else if word & 1 << 11 == 0 {
            self.advance(12, one | two)
        } else if word & 1 << 17 == 0 {
            self.advance(18, one | two | three)
        } else {
            let value = self.cursor.vbr6();
            *self = Self::new(self.cursor);
            value
        }
    }

    #[inline(always)]
    fn advance(&mut self, bits: u32, value: u64) -> u64 {
        self.window >>= bits;
        self.cursor.bit += u64::from(bits);
        value
    }
}

#[inline(always)]
pub(super) const fn low_bits(width: u32) -> u64 {
    (1 << width) - 1
}

/// The value, and the position after it.
#[inline(never)]
fn long_vbr(bytes: &[u8], bit: u64, width: u32) -> (u64, u64) {
    let mut cursor = Cursor::new(bytes, bit);
    let payload = width - 1;
    let (mut value, mut shift) = (0, 0);
    while shift < u64::BITS {
        let chunk = cursor.fixed(width);
        value |= (chunk & low_bits(payload)) << shift;
        if chunk >> payload == 0 {
            return (value, cursor.bit);
        }
        shift += payload;
    }
    (0, cursor.bit + cursor.len_in_bits())
}

#[cold]
fn last_word(bytes: &[u8], start: usize) -> u64 {
    let tail = bytes.get(start..).unwrap_or_default();
    tail.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

/// Undoes the encoding that keeps the sign in the lowest bit.
pub(super) fn signed(value: u64) -> i64 {
    let magnitude = (value >> 1) as i64;
    match value {
        1 => i64::MIN,
        _ if value & 1 == 1 => -magnitude,
        _ => magnitude,
    }
}

#[cfg(test)]
mod tests {
    use super::{Cursor, Vbr6Run, long_vbr};

    #[test]
    fn the_fast_paths_agree_with_the_plain_loop() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let bytes: Vec<u8> = (0..random.usize(..40)).map(|_| random.u8(..)).collect();
            let mut plain = Cursor::new(&bytes, random.u64(..8));
            let (mut fast, mut skipping) = (plain, plain);
            let mut run = Vbr6Run::new(plain);
            let count = random.u64(..30);
            for _ in 0..count {
                let value;
                (value, plain.bit) = long_vbr(&bytes, plain.bit, 6);
                assert_eq!((fast.vbr6(), fast.bit), (value, plain.bit));
                assert_eq!((run.next(), run.cursor.bit), (value, plain.bit));
            }
            skipping.skip_vbr6(count);
            assert!(skipping.bit == plain.bit || plain.bit > plain.len_in_bits());
        }
    }

    #[test]
    fn an_overlong_integer_moves_past_the_end() {
        let mut cursor = Cursor::new(&[0xff; 64], 0);
        cursor.vbr6();
        assert!(cursor.bit > cursor.len_in_bits());
    }
}
