//! Passes over bracketed text without making tokens. Most of a file with debug info goes this way.

use memchr::{memchr2, memchr3};

use super::lexer::{byte_set, comment_end, digits_end, string_end};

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

/// Just past the bracket that matches the `(` or `{` at `open`. Where `FIND_IDS`, the span of each
/// `!0` on the way goes to `found_id`.
#[inline]
pub(super) fn group_end<const FIND_IDS: bool>(
    source: &[u8],
    open: usize,
    mut found_id: impl FnMut(usize, usize),
) -> Option<usize> {
    let stops = const { &if FIND_IDS { byte_set(b"(){}\";/!") } else { byte_set(b"(){}\";/") } };
    let (mut at, mut depth) = (open + 1, 1usize);
    while depth > 0 {
        at += source[at..].iter().position(|&byte| stops[usize::from(byte)])?;
        at = match source[at] {
            b'(' | b'{' => {
                depth += 1;
                at + 1
            }
            b')' | b'}' => {
                depth -= 1;
                at + 1
            }
            b'!' => {
                let end = digits_end(source, at + 1);
                found_id(at, end);
                end
            }
            _ => past_string_or_comment(source, at)?,
        };
    }
    Some(at)
}

fn past_string_or_comment(source: &[u8], at: usize) -> Option<usize> {
    if source[at] == b'"' { string_end(source, at) } else { comment_end(source, at) }
}
