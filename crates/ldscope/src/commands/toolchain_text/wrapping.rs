//! Joins the lines of a message that was wrapped.

use std::borrow::Cow;

use crate::limits;

/// The first line, with the rest of a message that was broken up to fit a terminal.
///
/// clang breaks between words and indents by six. Spack breaks anywhere and indents by more.
pub(crate) fn unwrapped<'a>(lines: &[&'a [u8]]) -> Cow<'a, [u8]> {
    const INDENT: &[u8] = b"      ";
    let rest =
        lines[1..].iter().take(limits::WRAPPED_LINES).map_while(|line| line.strip_prefix(INDENT));
    let mut rest = rest.peekable();
    let has = |mark: &str| memchr::memmem::find(lines[0], mark.as_bytes()).is_some();
    if rest.peek().is_none() || !has("error: ") && !has("warning: ") {
        return lines[0].into();
    }
    let is_from_spack = lines[0].trim_ascii_start().starts_with(b">> ");
    let mut whole = lines[0].strip_suffix(b"\r").unwrap_or(lines[0]).to_vec();
    for line in rest {
        let is_inside_name = memchr::memchr_iter(b'\'', &whole).count() % 2 == 1;
        match line {
            [b' ', ..] if is_from_spack || is_inside_name => {}
            [b' ' | b'|', ..] => break,
            _ => whole.push(b' '),
        }
        let line = line.trim_ascii_start();
        whole.extend(line.strip_suffix(b"\r").unwrap_or(line));
    }
    whole.into()
}
