//! Splits text IR into tokens, which end where LLVM's do even if they touch: `16x` is `16 x`.

use std::borrow::Cow;

use memchr::{memchr, memchr2, memmem};

use crate::limits::MAX_TOUCHING_LABEL_BYTES;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A keyword, a type such as `i32`, or `...`.
    Word,
    Number,
    String,
    /// A word, number or string with its `:`.
    Label,
    /// `@name`
    Global,
    /// `%name`
    Local,
    /// `$name`
    Comdat,
    /// `!name`
    MetadataName,
    /// `!0`
    MetadataId,
    /// `#0`
    AttributeGroup,
    /// `#dbg_value`
    DebugRecord,
    /// `^0`
    SummaryId,
    /// One of `( [ { <`.
    Open,
    /// One of `) ] } >`.
    Close,
    Comma,
    Equals,
    Star,
    Bang,
    /// `|`, or a `:` that stands alone.
    Separator,
    /// A byte that starts no token, or a string or comment that never ends.
    Invalid,
    End,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) start: usize,
    pub(super) end: usize,
}

/// Free of branches, to vectorise.
#[inline(always)]
fn is_word_byte(byte: u8) -> bool {
    ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) | (byte == b'_')
}

/// With `\` for escapes in metadata names.
#[inline(always)]
fn is_name_byte(byte: u8) -> bool {
    b"-$.\\".iter().fold(is_word_byte(byte), |found, &mark| found | (byte == mark))
}

/// The first token at or after `start`.
#[inline(always)]
pub(super) fn token_at(source: &[u8], mut start: usize) -> Token {
    // Whether one space comes first is hard to predict, so it is not left to a branch.
    start += usize::from(source.get(start) == Some(&b' '));
    loop {
        let Some(&first) = source.get(start) else {
            return Token { kind: Kind::End, start: source.len(), end: source.len() };
        };
        let next = start + 1;
        let (kind, end) = match first {
            b' ' | b'\n' | b'\t' | b'\r' | 0 => {
                start = run_end(source, next, |byte| byte == b' ');
                continue;
            }
            b';' | b'/' => match comment_end(source, start) {
                Some(end) => {
                    start = end;
                    continue;
                }
                None => (Kind::Invalid, next),
            },
            b',' => (Kind::Comma, next),
            b'=' => (Kind::Equals, next),
            b'*' => (Kind::Star, next),
            b'|' | b':' => (Kind::Separator, next),
            b'(' | b'[' | b'{' | b'<' => (Kind::Open, next),
            b')' | b']' | b'}' | b'>' => (Kind::Close, next),
            b'%' => after_sigil(source, next, Kind::Local),
            b'@' => after_sigil(source, next, Kind::Global),
            b'$' => label_or(source, start, after_sigil(source, next, Kind::Comdat)),
            b'^' => after_sigil(source, next, Kind::SummaryId),
            b'#' if source.get(next).is_some_and(u8::is_ascii_digit) => {
                (Kind::AttributeGroup, digits_end(source, next))
            }
            b'#' => after_sigil(source, blanks_end(source, next), Kind::DebugRecord),
            b'!' => match source.get(next) {
                Some(b'0'..=b'9') => (Kind::MetadataId, digits_end(source, next)),
                Some(&byte) if is_name_byte(byte) => (Kind::MetadataName, name_end(source, next)),
                Some(b'{' | b'"') => (Kind::Bang, next),
                _ => spaced_metadata_id(source, next).unwrap_or((Kind::Bang, next)),
            },
            b'"' => match string_end(source, start) {
                Some(end) if source.get(end) == Some(&b':') => (Kind::Label, end + 1),
                Some(end) => (Kind::String, end),
                None => (Kind::Invalid, next),
            },
            b'0'..=b'9' | b'-' | b'+' => match digits_end(source, next) {
                end if stands_apart(source, end) => (Kind::Number, end),
                _ => label_or(source, start, (Kind::Number, number_end(source, start))),
            },
            b'i' if source.get(next).is_some_and(u8::is_ascii_digit) => {
                label_or(source, start, (Kind::Word, digits_end(source, next)))
            }
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                label_or(source, start, (Kind::Word, run_end(source, next, is_word_byte)))
            }
            b'.' => label_or(source, start, (Kind::Word, run_end(source, next, |b| b == b'.'))),
            _ => (Kind::Invalid, next),
        };
        return Token { kind, start, end };
    }
}

/// The end of the run of bytes from `at` that `belongs`. Sixteen are tested at once, since a loop
/// over a short run of unknown length mostly pays for one wrong branch.
#[inline(always)]
fn run_end(source: &[u8], mut at: usize, belongs: impl Fn(u8) -> bool) -> usize {
    while let Some(chunk) = source[at..].first_chunk::<16>() {
        let mut outside = [0; 16];
        for (flag, &byte) in outside.iter_mut().zip(chunk) {
            *flag = if belongs(byte) { 0 } else { 0xff };
        }
        match u128::from_le_bytes(outside) {
            0 => at += 16,
            flags => return at + flags.trailing_zeros() as usize / 8,
        }
    }
    at + source[at..].iter().take_while(|&&byte| belongs(byte)).count()
}

#[inline(always)]
fn name_end(source: &[u8], at: usize) -> usize {
    run_end(source, at, is_name_byte)
}

#[inline]
fn digits_end(source: &[u8], at: usize) -> usize {
    run_end(source, at, |byte| byte.is_ascii_digit())
}

#[inline(always)]
fn after_sigil(source: &[u8], at: usize, kind: Kind) -> (Kind, usize) {
    let is_numbered = source.get(at).is_some_and(u8::is_ascii_digit);
    match if is_numbered { digits_end(source, at) } else { name_end(source, at) } {
        end if end > at => (kind, end),
        _ if source.get(at) != Some(&b'"') => (Kind::Invalid, at),
        _ => string_end(source, at).map_or((Kind::Invalid, at + 1), |end| (kind, end)),
    }
}

/// Whether no label or longer number can go on at `end`.
#[inline(always)]
fn stands_apart(source: &[u8], end: usize) -> bool {
    // One test of a mask, since this runs for most tokens.
    const FOLLOWERS: u64 = 1 << b' ' | 1 << b'\n' | 1 << b',' | 1 << b'(' | 1 << b')';
    source.get(end).is_none_or(|&byte| byte < 64 && FOLLOWERS >> byte & 1 == 1)
}

/// The label at `start` if there is one, since a label may begin like any word or number.
#[inline(always)]
fn label_or(source: &[u8], start: usize, token: (Kind, usize)) -> (Kind, usize) {
    if stands_apart(source, token.1) {
        return token;
    }
    // Without a bound, each token of `1-1-1-…` would search the rest of it again.
    let follows_name = source[..start].last().is_some_and(|&byte| is_name_byte(byte));
    let reach = if follows_name { token.1 + MAX_TOUCHING_LABEL_BYTES } else { usize::MAX };
    let end = name_end(&source[..source.len().min(reach)], token.1);
    if source.get(end) == Some(&b':') { (Kind::Label, end + 1) } else { token }
}

/// The end of an integer or a float, which release 23 may also spell `+inf` or `0x1.8p+3`.
fn number_end(source: &[u8], start: usize) -> usize {
    let at = start + usize::from(!source[start].is_ascii_digit());
    let hex_end = |at| run_end(source, at, |byte| byte.is_ascii_hexdigit());
    let (is_hex, end) = match source[at..] {
        [b'0', b'x', b'H' | b'K' | b'L' | b'M' | b'R', ..] => return hex_end(at + 3),
        [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit() => (true, hex_end(at + 2)),
        [b'0'..=b'9', ..] => (false, digits_end(source, at)),
        _ => return run_end(source, at, is_word_byte),
    };
    if source.get(end) != Some(&b'.') {
        return end;
    }
    let end = if is_hex { hex_end(end + 1) } else { digits_end(source, end + 1) };
    match source[end..] {
        [b'e' | b'E' | b'p' | b'P', b'0'..=b'9', ..] => digits_end(source, end + 1),
        [b'e' | b'E' | b'p' | b'P', b'-' | b'+', b'0'..=b'9', ..] => digits_end(source, end + 2),
        _ => end,
    }
}

/// `! 0`, since to LLVM the mark and the number are two tokens.
#[cold]
fn spaced_metadata_id(source: &[u8], after_mark: usize) -> Option<(Kind, usize)> {
    let digits = blanks_end(source, after_mark);
    source.get(digits)?.is_ascii_digit().then(|| (Kind::MetadataId, digits_end(source, digits)))
}

/// Just past the white space and comments at `at`.
fn blanks_end(source: &[u8], mut at: usize) -> usize {
    loop {
        at += source[at..].iter().take_while(|byte| b" \n\t\r\0".contains(byte)).count();
        let Some(end) = comment_end(source, at) else { return at };
        at = end;
    }
}

/// What follows the mark of a token such as `!0` or `#dbg_value`.
#[inline]
pub(super) fn after_mark(text: &[u8]) -> &[u8] {
    match text {
        [_, first, ..] if first.is_ascii_alphanumeric() => &text[1..],
        _ => &text[blanks_end(text, 1)..],
    }
}

/// Just past the string that opens at `quote`. A quote inside one is always written `\22`.
pub(super) fn string_end(source: &[u8], quote: usize) -> Option<usize> {
    memchr(b'"', &source[quote + 1..]).map(|length| quote + length + 2)
}

/// Just past the `;` or `/* */` comment at `start`.
pub(super) fn comment_end(source: &[u8], start: usize) -> Option<usize> {
    match &source[start..] {
        [b';', rest @ ..] => Some(start + 1 + memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())),
        [b'/', b'*', rest @ ..] => memmem::find(rest, b"*/").map(|length| start + length + 4),
        _ => None,
    }
}

#[inline]
pub(super) fn decimal(digits: &[u8]) -> Option<u64> {
    let value = digits.iter().try_fold(0u64, |value, &byte| {
        value.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?.into())
    });
    value.filter(|_| !digits.is_empty())
}

/// A count, in decimal or as `u0x10`.
#[inline]
pub(super) fn unsigned(text: &[u8]) -> Option<u64> {
    decimal(text)
        .or_else(|| u64::from_str_radix(str::from_utf8(text.strip_prefix(b"u0x")?).ok()?, 16).ok())
}

/// The bytes that a name or string stands for, given without its sigil.
pub(super) fn unquote(text: &[u8]) -> Cow<'_, [u8]> {
    if let [b'"', quoted @ .., b'"'] = text { unescape(quoted) } else { text.into() }
}

/// The bytes that a metadata name, or the inside of a string, stands for.
pub(super) fn unescape(quoted: &[u8]) -> Cow<'_, [u8]> {
    if memchr(b'\\', quoted).is_none() {
        return quoted.into();
    }
    let hex = |byte: &u8| char::from(*byte).to_digit(16);
    let mut bytes = Vec::with_capacity(quoted.len());
    let mut rest = quoted;
    loop {
        let (byte, length) = match rest {
            [] => return bytes.into(),
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..] if let Some((high, low)) = hex(high).zip(hex(low)) => {
                ((high * 16 + low) as u8, 3)
            }
            [byte, ..] => (*byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}
