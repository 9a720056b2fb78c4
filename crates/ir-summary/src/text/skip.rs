//! Passes over bracketed text without making tokens. Most of a file with debug info goes this way.

use memchr::{memchr2, memchr3};

use super::lexer::{comment_end, string_end};

/// Just past the `}` that matches the `{` at `open`.
pub(super) fn body_end(source: &[u8], open: usize) -> Option<usize> {
    let (mut at, mut depth) = (open, 0usize);
    loop {
        let brace = at + memchr2(b'{', b'}', &source[at..])?;
        while at <= brace {
            let Some(found) = memchr3(b'"', b';', b'/', &source[at..brace]) else {
                depth = if source[brace] == b'{' { depth + 1 } else { depth - 1 };
                at = brace + 1;
                break;
            };
            at = past_string_or_comment(source, at + found)?;
        }
        if depth == 0 {
            return Some(at);
        }
    }
}

/// Just past the bracket that matches the `(` or `{` at `open`. Quicker than [`body_end`] where
/// brackets are only a few bytes apart.
pub(super) fn group_end(source: &[u8], open: usize) -> Option<usize> {
    let (mut block, mut depth) = (open + 1, 1isize);
    while block < source.len() {
        let mut stops = stops_in(&source[block..]);
        let mut next_block = block + BLOCK;
        while stops != 0 {
            let at = block + stops.trailing_zeros() as usize;
            stops &= stops - 1;
            let step = DEPTH_STEPS[usize::from(source[at])];
            if step == 0 {
                next_block = past_string_or_comment(source, at)?;
                break;
            }
            depth += isize::from(step);
            if depth == 0 {
                return Some(at + 1);
            }
        }
        block = next_block;
    }
    None
}

const BLOCK: usize = 64;

static DEPTH_STEPS: [i8; 256] = {
    let mut steps = [0; 256];
    (steps[b'(' as usize], steps[b'{' as usize]) = (1, 1);
    (steps[b')' as usize], steps[b'}' as usize]) = (-1, -1);
    steps
};

/// A bit for each bracket, quote and comment mark in the first block, in a form that vectorises.
#[inline]
fn stops_in(text: &[u8]) -> u64 {
    let block = text.first_chunk::<BLOCK>().copied().unwrap_or_else(|| {
        let mut padded = [0; BLOCK];
        padded[..text.len()].copy_from_slice(text);
        padded
    });
    let mut flags = [0; BLOCK];
    for (flag, byte) in flags.iter_mut().zip(block) {
        *flag = u8::from(b"(){}\";/".iter().fold(false, |found, &stop| found | (byte == stop)));
    }
    // The product gathers the low bit of each of eight bytes into the top byte.
    let gather =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |stops, eight| stops << 8 | gather(eight))
}

fn past_string_or_comment(source: &[u8], at: usize) -> Option<usize> {
    if source[at] == b'"' { string_end(source, at) } else { comment_end(source, at) }
}
