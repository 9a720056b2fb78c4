//! Source lines from any number of files, as one [`SourceCode`] for miette to draw.
//!
//! miette only ever sees short, escaped excerpts: it rescans a source for each label, panics on
//! very long lines, and prints control characters as they are.

mod excerpt;
mod rows;
mod source;

use std::fmt;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use crate::Terminal;
use crate::names::fitting_bytes;
use crate::terminal::columns;
use rows::Mark;
pub(crate) use rows::{Place, Row, quote};
pub(crate) use source::Sources;

/// The columns of a frame's first line that are not the file's name, with long numbers.
const AROUND_NAME: usize = "       ,-[:12345:123]".len();

/// Rows and their labels. As a miette diagnostic it has no message, so only frames are drawn.
#[derive(Debug)]
pub(crate) struct Snippets {
    terminal: Terminal,
    rows: Vec<Row>,
    /// The text of every row, one to a line.
    text: String,
    /// Where each row starts in `text`.
    starts: Vec<usize>,
}

impl Snippets {
    pub(crate) fn new(terminal: Terminal, rows: Vec<Row>) -> Self {
        let (mut text, mut starts) = (String::new(), Vec::new());
        for row in &rows {
            starts.push(text.len());
            text.extend([&row.text, "\n"]);
        }
        Self { terminal, rows, text, starts }
    }
}

impl SourceCode for Snippets {
    /// The whole rows that `span` touches. Failing across rows that do not adjoin is what makes
    /// miette start a new frame.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let end = span.offset().saturating_add(span.len());
        if end >= self.text.len() {
            return Err(MietteError::OutOfBounds);
        }
        let row_at = |offset| self.starts.partition_point(|&start| start <= offset) - 1;
        let (first, last) = (row_at(span.offset()), row_at(end));
        let rows = &self.rows[first..=last];
        if !rows.is_sorted_by(Row::adjoins) {
            return Err(MietteError::OutOfBounds);
        }
        let range = self.starts[first]..self.starts[last] + self.rows[last].text.len();
        let Row { file, line, marks, .. } = &rows[0];
        let mark = marks.iter().find(|mark| range.start + mark.span.start == span.offset());
        // miette puts a colon after the name, which must not complete a forged `:1: error:`.
        let name = self.terminal.printable(&format!("{file}:")).into_owned();
        let name = name.strip_suffix(':').unwrap_or(&name);
        Ok(Box::new(MietteSpanContents::new_named(
            end_of_path(name, self.terminal.room(AROUND_NAME), self.terminal.ellipsis()),
            self.text[range.clone()].as_bytes(),
            range.into(),
            *line as usize - 1,
            mark.map_or(0, |mark| mark.column.saturating_sub(1)),
            rows.len(),
        )))
    }
}

/// As much of the end of `path` as fits in `room` columns, from the start of a folder if it can.
fn end_of_path(path: &str, room: usize, ellipsis: &str) -> String {
    if columns(path) <= room {
        return path.to_owned();
    }
    let kept = fitting_bytes(path.chars().rev(), room.saturating_sub(columns(ellipsis)));
    let end = &path[path.len() - kept..];
    format!("{ellipsis}{}", &end[end.find('/').unwrap_or(0)..])
}

impl fmt::Display for Snippets {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Snippets {}

impl miette::Diagnostic for Snippets {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.rows.iter().zip(&self.starts).flat_map(|(row, &start)| {
            row.marks.iter().map(move |Mark { span, labels, rank, .. }| {
                let text = (!labels.is_empty()).then(|| labels.join("\n"));
                let span = start + span.start..start + span.end;
                match rank {
                    0 => LabeledSpan::new_primary_with_span(text, span),
                    _ => LabeledSpan::new_with_span(text, span),
                }
            })
        })))
    }
}
