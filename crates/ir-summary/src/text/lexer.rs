//! Splits text IR into tokens.

use std::borrow::Cow;

use memchr::{memchr, memchr2, memmem};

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

/// With `+` for exponents and `\` for escapes in metadata names. Free of branches, to vectorise.
#[inline(always)]
fn is_name_byte(byte: u8) -> bool {
    let is_mark = b"-$._+\\".iter().fold(false, |found, &mark| found | (byte == mark));
    ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) | is_mark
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
            b' ' | b'\n' | b'\t' | b'\r' => {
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
            b'$' => or_label(source, after_sigil(source, next, Kind::Comdat)),
            b'^' => after_sigil(source, next, Kind::SummaryId),
            b'#' if source.get(next).is_some_and(u8::is_ascii_digit) => {
                (Kind::AttributeGroup, digits_end(source, next))
            }
            b'#' => after_sigil(source, next, Kind::DebugRecord),
            b'!' => match source.get(next) {
                Some(b'0'..=b'9') => (Kind::MetadataId, digits_end(source, next)),
                Some(&byte) if is_name_byte(byte) => (Kind::MetadataName, name_end(source, next)),
                _ => (Kind::Bang, next),
            },
            b'"' => match string_end(source, start) {
                Some(end) => or_label(source, (Kind::String, end)),
                None => (Kind::Invalid, next),
            },
            b'0'..=b'9' | b'-' | b'+' => or_label(source, (Kind::Number, name_end(source, next))),
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'.' => {
                or_label(source, (Kind::Word, name_end(source, next)))
            }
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
    match name_end(source, at) {
        end if end > at => (kind, end),
        _ if source.get(at) != Some(&b'"') => (Kind::Invalid, at),
        _ => string_end(source, at).map_or((Kind::Invalid, at + 1), |end| (kind, end)),
    }
}

#[inline]
fn or_label(source: &[u8], (kind, end): (Kind, usize)) -> (Kind, usize) {
    if source.get(end) == Some(&b':') { (Kind::Label, end + 1) } else { (kind, end) }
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

/// The bytes that a name or string stands for, given without its sigil.
pub(super) fn unquote(text: &[u8]) -> Cow<'_, [u8]> {
    let [b'"', quoted @ .., b'"'] = text else { return text.into() };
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
