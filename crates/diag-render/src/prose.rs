//! Sentences wrapped to the terminal, with names kept whole.

use std::io::{self, Write};

use anstyle::Style;

use crate::Terminal;
use crate::escape::guard_line_start;
use crate::terminal::columns;

/// Text is never wrapped narrower than this; overflowing the terminal reads better.
const LEAST_ROOM: usize = 20;

/// How one paragraph is laid out: an indent, an optional key such as `note:`, then the text.
pub(crate) struct Paragraph {
    terminal: Terminal,
    indent: usize,
    /// The painted key and the space after it.
    key: String,
    key_columns: usize,
    /// How far later lines are indented past `indent`.
    hang: usize,
    style: Style,
}

impl Paragraph {
    pub(crate) fn new(terminal: Terminal) -> Self {
        Self {
            terminal,
            indent: 0,
            key: String::new(),
            key_columns: 0,
            hang: 0,
            style: Style::new(),
        }
    }

    pub(crate) fn indent(self, indent: usize) -> Self {
        Self { indent, ..self }
    }

    /// Opens the paragraph with `key`, and lines the text up after it.
    pub(crate) fn key(self, key: &str, style: Style) -> Self {
        let key = self.terminal.printable(key);
        let key_columns = columns(&key) + 1;
        let key = format!("{} ", self.terminal.paint(style, &key));
        Self { key, key_columns, hang: key_columns, ..self }
    }

    pub(crate) fn hang(self, hang: usize) -> Self {
        Self { hang, ..self }
    }

    pub(crate) fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Writes `text`, never breaking inside backticks or inside one of the printable `names`.
    pub(crate) fn write(
        &self,
        out: &mut impl Write,
        text: &str,
        names: &[String],
    ) -> io::Result<()> {
        self.write_words(out, &words(&self.terminal.printable(text), names))
    }

    /// Writes printable `words`, breaking only between them.
    pub(crate) fn write_words(
        &self,
        out: &mut impl Write,
        words: &[impl AsRef<str>],
    ) -> io::Result<()> {
        let room = |past_indent| self.terminal.room(self.indent + past_indent);
        let mut margin = " ".repeat(self.indent) + &self.key;
        let mut is_in_name = false;
        for line in fill(words, room(self.key_columns), room(self.hang)) {
            let line = margin + &self.emphasise(&guard_line_start(line.into()), &mut is_in_name);
            writeln!(out, "{}", line.trim_end_matches(' '))?;
            margin = " ".repeat(self.indent + self.hang);
        }
        Ok(())
    }

    /// A name that is wider than the terminal goes on in the next line, so `is_in_name` does too.
    fn emphasise(&self, line: &str, is_in_name: &mut bool) -> String {
        let name_style = if self.style.is_plain() { self.style.bold() } else { self.style };
        let paint = |style, text| self.terminal.paint(style, text);
        let (mut painted, mut done) = (String::new(), 0);
        for tick in memchr::memchr_iter(b'`', line.as_bytes()) {
            let (style, end) =
                if *is_in_name { (name_style, tick) } else { (self.style, tick + 1) };
            painted += &paint(style, &line[done..end]);
            (done, *is_in_name) = (end, !*is_in_name);
        }
        painted + &paint(if *is_in_name { name_style } else { self.style }, &line[done..])
    }
}

fn backtick_pairs(text: &str) -> impl Iterator<Item = (usize, usize)> {
    let mut ticks = memchr::memchr_iter(b'`', text.as_bytes());
    std::iter::from_fn(move || ticks.next().zip(ticks.next()))
}

/// Splits `text` at the spaces that are neither between backticks nor within one of `names`.
pub(crate) fn words<'a>(text: &'a str, names: &[String]) -> Vec<&'a str> {
    let mut unbroken = vec![false; text.len()];
    for (open, close) in backtick_pairs(text) {
        unbroken[open..close].fill(true);
    }
    for (at, name) in names.iter().flat_map(|name| text.match_indices(name.as_str())) {
        unbroken[at..at + name.len()].fill(true);
    }
    let breaks = memchr::memchr_iter(b' ', text.as_bytes()).filter(|&at| !unbroken[at]);
    let mut start = 0;
    let word_until = |end| &text[std::mem::replace(&mut start, end + 1)..end];
    breaks.chain([text.len()]).map(word_until).collect()
}

/// Joins `words` into lines of `first_room` columns, then `later_room`. Only a word that no line
/// holds is broken.
pub(crate) fn fill(words: &[impl AsRef<str>], first_room: usize, later_room: usize) -> Vec<String> {
    let later_room = later_room.max(LEAST_ROOM);
    let (mut lines, mut line, mut left) = (Vec::new(), String::new(), first_room);
    for (index, mut word) in words.iter().map(AsRef::as_ref).enumerate() {
        let mut space = if index == 0 { "" } else { " " };
        while space.len() + columns(word) > left && !word.is_empty() {
            let is_broken = columns(word) > later_room && (left >= LEAST_ROOM || line.is_empty());
            let end = if is_broken { break_in(word, left.saturating_sub(space.len())) } else { 0 };
            if end > 0 {
                line.extend([space, word[..end].trim_end()]);
            }
            lines.push(std::mem::take(&mut line));
            (word, space, left) = (&word[end..], "", later_room);
        }
        if space.len() <= left {
            line.extend([space, word]);
            left -= space.len() + columns(word);
        }
    }
    lines.extend((!words.is_empty()).then_some(line));
    lines
}

/// Where to break `word` within `room` columns: after a space or separator in the second half of
/// that room if there is one.
fn break_in(word: &str, room: usize) -> usize {
    let mut end = crate::names::fitting_bytes(word.chars(), room);
    // A line that starts with `::` would have to be escaped.
    while end > 1 && word[end..].starts_with(':') {
        end = word.floor_char_boundary(end - 1);
    }
    let after = |separator: &&str| {
        let at = word[..end].rfind(*separator)? + separator.len();
        (at > end / 2).then_some(at)
    };
    [" ", "/", "::", "<", "(", "_", "-"].iter().find_map(after).unwrap_or(end)
}
