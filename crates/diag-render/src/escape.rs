//! Keeps untrusted text from acting on the terminal, editor or CI log that shows it.

use std::borrow::Cow;
use std::fmt::Write;

/// A colon that no parser takes for one.
pub(crate) const INERT_COLON: &str = r"\x3a";

/// Makes `text` safe to print, alone on a line or as part of one.
///
/// Control characters, line and paragraph separators, and characters that are invisible or reorder
/// text are spelled out. So is one character of whatever would start a GitHub workflow command:
/// `::` at the start, and `##[` anywhere. So is the last colon of `:1:1: error:`, which a problem
/// matcher would take for a finding. Escaping twice changes nothing more.
///
/// ```
/// assert_eq!(diag_render::escape("a\n\u{1b}[2J\u{202e}"), r"a\n\x1b[2J\u{202e}");
/// assert_eq!(diag_render::escape("  ::error::x"), r"  \x3a:error::x");
/// ```
pub fn escape(text: &str) -> Cow<'_, str> {
    guard_line_start(escape_inline(text))
}

/// As [`escape`], for text that never starts a line. A prefix of `text` gives a prefix of the
/// result, so offsets can be carried over.
pub(crate) fn escape_inline(text: &str) -> Cow<'_, str> {
    let mut escaped = String::new();
    let mut copied = 0;
    for (at, c) in hazards(text) {
        escaped.push_str(&text[copied..at]);
        copied = at + c.len_utf8();
        // Writing to a string cannot fail.
        let _ = match c {
            '\n' | '\r' | '\t' => write!(escaped, "{}", c.escape_default()),
            '\0'..='\x7f' => write!(escaped, r"\x{:02x}", u32::from(c)),
            _ => write!(escaped, "{}", c.escape_unicode()),
        };
    }
    if copied == 0 { text.into() } else { (escaped + &text[copied..]).into() }
}

/// Keeps a line from starting with `::`, which GitHub looks for after any white space.
pub(crate) fn guard_line_start(line: Cow<'_, str>) -> Cow<'_, str> {
    if line.trim_start().starts_with("::") {
        line.replacen(':', INERT_COLON, 1).into()
    } else {
        line
    }
}

/// The characters of `text` that must not be printed as they are, with their offsets.
pub(crate) fn hazards(text: &str) -> impl Iterator<Item = (usize, char)> {
    // Nearly all text has none, and the compiler vectorises this test of every byte.
    let bytes = text.as_bytes();
    let is_odd = |byte: u8| !(b' '..=b'~').contains(&byte) | (byte == b'#');
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    let is_suspect = pairs.fold(bytes.first().copied().is_some_and(is_odd), |any, (&a, &b)| {
        any | is_odd(b) | (a == b':') & b.is_ascii_digit()
    });
    let searched = if is_suspect { text } else { "" };
    searched.char_indices().filter(|&(at, c)| match c {
        '[' => text[..at].ends_with("##"),
        ':' => severity_at_end(&text[..at]).is_some(),
        '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}' => true,
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        _ => c.is_control(),
    })
}

/// Where each severity starts that follows a place, as `error` does in `k.c:7: error:`.
pub(crate) fn severities_after_places(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices(':').filter_map(|(at, _)| severity_at_end(&text[..at]))
}

/// Where the severity starts, if `text` ends with a line or column number and then one.
fn severity_at_end(text: &str) -> Option<usize> {
    let severities = ["fatal error", "error", "warning", "note"];
    let before = severities.iter().find_map(|severity| text.strip_suffix(severity))?;
    let place = before.trim_end().trim_end_matches(':');
    let file = place.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_place = file.len() < place.len() && file.ends_with(':');
    (is_place && before.ends_with(char::is_whitespace)).then_some(before.len())
}
