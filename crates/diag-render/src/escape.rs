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
    text.char_indices().filter(|&(at, c)| match c {
        '[' => text[..at].ends_with("##"),
        ':' => ends_like_a_finding(&text[..at]),
        '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}' => true,
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        _ => c.is_control(),
    })
}

/// Whether `text` ends with a line or column number and then a severity, as in `k.c:7: error`.
fn ends_like_a_finding(text: &str) -> bool {
    let severities = ["fatal error", "error", "warning", "note"];
    severities.iter().find_map(|severity| text.strip_suffix(severity)).is_some_and(|before| {
        let place = before.trim_end().trim_end_matches(':');
        let file = place.trim_end_matches(|c: char| c.is_ascii_digit());
        before.ends_with(char::is_whitespace) && file.len() < place.len() && file.ends_with(':')
    })
}
