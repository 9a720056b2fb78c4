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
        for line in fill(words, room(self.key_columns), room(self.hang)) {
            let line = margin + &self.emphasise(&guard_line_start(line.into()));
            writeln!(out, "{}", line.trim_end_matches(' '))?;
            margin = " ".repeat(self.indent + self.hang);
        }
        Ok(())
    }

    fn emphasise(&self, line: &str) -> String {
        let name_style = if self.style.is_plain() { self.style.bold() } else { self.style };
        let paint = |style, text| self.terminal.paint(style, text);
        let mut painted = String::new();
        let mut done = 0;
        for (open, close) in backtick_pairs(line) {
            painted += &paint(self.style, &line[done..=open]);
            painted += &paint(name_style, &line[open + 1..close]);
            done = close;
        }
        painted + &paint(self.style, &line[done..])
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

/// Joins `words` into lines of `first_room` columns, then `later_room`. A long word overflows.
pub(crate) fn fill(words: &[impl AsRef<str>], first_room: usize, later_room: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut left = 0;
    for word in words.iter().map(AsRef::as_ref) {
        let needed = columns(word);
        match lines.last_mut() {
            Some(line) if needed < left => {
                line.push(' ');
                line.push_str(word);
                left -= needed + 1;
            }
            Some(_) if word.is_empty() => {}
            last => {
                let room = if last.is_some() { later_room } else { first_room };
                left = room.max(LEAST_ROOM).saturating_sub(needed);
                lines.push(word.to_owned());
            }
        }
    }
    lines
}
