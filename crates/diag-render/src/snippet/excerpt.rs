//! Chooses what to show of a source line, and what to underline in it.

use std::ops::Range;

use crate::escape::escape_inline;
use crate::names::symbol_text;
use crate::terminal::columns;
use crate::{Location, limits};

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// A source line that is not blank. Offsets count from its true start, as columns do.
pub(super) struct Line<'a> {
    bytes: &'a [u8],
    /// Where the indentation ends.
    start: usize,
}

impl<'a> Line<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Option<Self> {
        let code = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes).trim_ascii_start();
        (!code.is_empty()).then(|| Self { bytes, start: bytes.len() - code.len() })
    }

    /// What to underline, in at most `room` bytes: the token at the location's column, else its
    /// word, else the whole line. A column past the end means that the file has changed.
    pub(super) fn span(&self, location: &Location, room: usize) -> Range<usize> {
        let token =
            location.column.and_then(|column| self.token((column as usize).checked_sub(1)?, room));
        // The word may be longer than the token that it starts with: `max-lds`, `"48K"`.
        let token = token.map(|token| match location.word.as_deref() {
            Some(word) if self.bytes[token.start..].starts_with(word.as_bytes()) => {
                token.start..token.end.max(token.start + word.len())
            }
            _ => token,
        });
        let word = || self.find(location.word.as_deref()?);
        let span = token.or_else(word).unwrap_or(self.start..self.bytes.len());
        span.start..self.boundary(span.end.min(span.start + room)).max(span.start + 1)
    }

    fn token(&self, offset: usize, room: usize) -> Option<Range<usize>> {
        let rest = self.bytes.get(self.boundary(offset).max(self.start)..)?.trim_ascii_start();
        let start = self.bytes.len() - rest.len();
        let mut length = 0;
        while length < room {
            length += match rest[length..] {
                [b':', b':', next, ..] if is_word(next) => 2,
                [next, ..] if is_word(next) => 1,
                _ => break,
            };
        }
        (!rest.is_empty()).then(|| start..start + length.max(1))
    }

    /// The first place where `word`, less any template arguments or parameters, stands alone.
    fn find(&self, word: &str) -> Option<Range<usize>> {
        let word = word.split(['<', '(']).next().filter(|word| !word.is_empty())?;
        let code = &self.bytes[self.start..];
        let searched = &code[..code.len().min(limits::WORD_SEARCH_BYTES)];
        let joins = |byte: Option<&u8>| byte.copied().is_some_and(is_word);
        let at = memchr::memmem::find_iter(searched, word)
            .find(|&at| !joins(code[..at].last()) && !joins(code.get(at + word.len())))?;
        Some(self.start + at..self.start + at + word.len())
    }

    /// About `room` printable columns around `spans`, which are sorted and close together, and
    /// where the spans lie in that text.
    ///
    /// The line's start is cut off unless `label_room` columns remain after the last span's
    /// middle, where its label hangs.
    pub(super) fn excerpt(
        &self,
        spans: &[Range<usize>],
        room: usize,
        label_room: usize,
        ellipsis: &str,
    ) -> (String, Vec<Range<usize>>) {
        let first = spans.first().map_or(self.start, |span| span.start);
        let last = spans.last().map_or(self.start, |span| span.start.midpoint(span.end));
        let spans_end = spans.iter().map(|span| span.end).max().unwrap_or(first);
        // No character takes more than four bytes, so the test of length spares a long scan.
        let fits = |range: Range<usize>, room: usize| {
            range.len() <= room * 4 && columns(&self.printable(range)) <= room
        };
        let keeps_start = fits(self.start..spans_end, room)
            && fits(self.start..last, room.saturating_sub(label_room));
        let lead = if keeps_start { first } else { room / 4 };
        let start = self.boundary(first.saturating_sub(lead)).max(self.start);
        let opening = if start > self.start { ellipsis } else { "" };
        let room = room - columns(opening);
        let end = if fits(start..self.bytes.len(), room) {
            self.bytes.len()
        } else {
            self.boundary(start + room - columns(ellipsis)).clamp(spans_end, self.bytes.len())
        };
        let closing = if end < self.bytes.len() { ellipsis } else { "" };
        let offset = |at| opening.len() + self.printable(start..at).len();
        let spans = spans.iter().map(|span| offset(span.start)..offset(span.end));
        (format!("{opening}{}{closing}", self.printable(start..end)), spans.collect())
    }

    fn printable(&self, range: Range<usize>) -> String {
        escape_inline(&symbol_text(&self.bytes[range]).replace('\t', " ")).into_owned()
    }

    /// The start of the character that holds `offset`; `offset` itself among invalid bytes.
    fn boundary(&self, offset: usize) -> usize {
        let reaches_offset = |&start: &usize| {
            let bytes = self.bytes.get(start..self.bytes.len().min(start + 4)).unwrap_or_default();
            let first = bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
            first.is_some_and(|c| start + c.len_utf8() > offset)
        };
        (offset.saturating_sub(3)..offset).find(reaches_offset).unwrap_or(offset)
    }
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'@' | 0x80..)
}
