//! The format for editors and problem matchers.

use std::io::{self, Write};

use crate::escape::{INERT_COLON, escape};
use crate::{Diagnostic, Location, Severity};

/// Writes `file:line:column: severity: message [code]`, then one `file:line:column: note: label`
/// for each related place.
///
/// An unknown line or column is 1. Without a location the file is the anchor, else the first
/// input, else `<unknown>`. Every line matches this pattern:
///
/// ```text
/// ^(.+?):(\d+):(\d+): (error|warning|note): (.*?)(?: \[([a-z0-9-]+)\])?$
/// ```
///
/// No path or name can change the file, line, column or severity that it extracts. That also
/// holds with a greedy first group, with fewer severities, and for Vim's default `errorformat`,
/// because a colon that could mislead them is written as `\x3a`.
pub fn write_short(out: &mut impl Write, diagnostic: &Diagnostic) -> io::Result<()> {
    let Diagnostic { severity, code, message, related, .. } = diagnostic;
    let place = diagnostic.place().unwrap_or_else(|| Location::new("", 0, 0));
    write_line(out, &place, *severity, &format!("{message} [{code}]"))?;
    related.iter().try_for_each(|r| write_line(out, &r.location, Severity::Note, &r.label))
}

fn write_line(
    out: &mut impl Write,
    place: &Location,
    severity: Severity,
    text: &str,
) -> io::Result<()> {
    let file = if place.file.is_empty() { "<unknown>".into() } else { inert_path(&place.file) };
    let (line, column) = (place.line.unwrap_or(1), place.column.unwrap_or(1));
    let text = inert_message(&escape(text));
    writeln!(out, "{}: {severity}: {text}", escape(&format!("{file}:{line}:{column}")))
}

/// In a path, a colon before a digit would pass for the line's, and Vim looks for quoted names.
fn inert_path(path: &str) -> String {
    replace_colons(path, |_, after| starts_with_digit(after)).replace('"', r"\x22")
}

/// In a message, `:1:1: error:` would pass for the line's start, and so, for Vim, would `"x" 1:`.
fn inert_message(text: &str) -> String {
    let first_quote = text.find('"').unwrap_or(text.len());
    let mut follows_position = false;
    replace_colons(text, |before, after| {
        let ends_severity = follows_position
            && ["error", "warning", "note"].iter().any(|word| before.ends_with(word));
        follows_position |= starts_with_digit(after);
        let ends_number = before.ends_with(|c: char| c.is_ascii_digit()) && after.starts_with(' ');
        ends_severity || (ends_number && before.len() > first_quote)
    })
}

/// Disarms each colon for which `misleads(before, after)`.
fn replace_colons(text: &str, mut misleads: impl FnMut(&str, &str) -> bool) -> String {
    let mut inert = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        if c == ':' && misleads(&text[..at], &text[at + 1..]) {
            inert.push_str(INERT_COLON);
        } else {
            inert.push(c);
        }
    }
    inert
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}
