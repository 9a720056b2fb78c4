//! Has miette draw one line of source with its underlines and labels.
//!
//! miette only ever sees a short, escaped excerpt: it rescans a source for each label, panics on
//! very long lines, and prints control characters as they are.

use std::ops::Range;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, SourceCode,
    ThemeCharacters, ThemeStyles,
};

use super::excerpt::Excerpt;
use crate::prose::{fill, words};
use crate::terminal::columns;
use crate::{Severity, Terminal};

/// The characters of miette's own gutter, for a source of one line.
const GUTTER: usize = " 1 | ".len();
/// The columns from the middle of an underline to the text of its label.
pub(super) const POINTER: usize = "`-- ".len();

/// One underline, and the labels of the places that start there.
pub(super) struct Mark<'a> {
    /// Where it is in the source line.
    pub(super) span: Range<usize>,
    /// How early the first of those places was given.
    pub(super) rank: usize,
    /// The severity to colour it by, for the primary place.
    pub(super) severity: Option<Severity>,
    pub(super) labels: Vec<&'a str>,
}

/// The excerpt, then the rows to go under it, all without a gutter and within `room` if they can.
pub(super) fn draw(
    terminal: Terminal,
    excerpt: Excerpt,
    marks: &[Mark],
    room: usize,
) -> Vec<String> {
    let label = |(span, mark): (&Range<usize>, &Mark)| {
        let middle = excerpt.text.floor_char_boundary(span.start.midpoint(span.end));
        let room = room.saturating_sub(columns(&excerpt.text[..middle]) + POINTER);
        let wrap = |label: &&str| fill(&words(&terminal.printable(label), &[]), room, room);
        let lines: Vec<String> = mark.labels.iter().flat_map(wrap).collect();
        LabeledSpan::new_with_span((!lines.is_empty()).then(|| lines.join("\n")), span.clone())
    };
    let labels = MietteDiagnostic::new("").with_labels(excerpt.spans.iter().zip(marks).map(label));
    let handler = GraphicalReportHandler::new_themed(theme(terminal, marks))
        .with_wrap_lines(false)
        .without_syntax_highlighting();
    let snippet = Snippet { text: excerpt.text, labels };
    let mut drawn = String::new();
    if handler.render_report(&mut drawn, &snippet).is_err() {
        return vec![snippet.text];
    }
    // Its frame is dropped, so that lines from several files can share one.
    let rows = drawn.lines().skip_while(|row| !row.starts_with(" 1 "));
    let mut rows: Vec<String> = rows.map(|row| row.chars().skip(GUTTER).collect()).collect();
    rows.pop();
    rows
}

fn theme(terminal: Terminal, marks: &[Mark]) -> GraphicalTheme {
    let mut styles = ThemeStyles::none();
    if terminal.color {
        let colors = ThemeStyles::ansi();
        let color = |mark: &Mark| match mark.severity {
            Some(Severity::Error) => colors.error,
            Some(Severity::Warning) => colors.warning,
            Some(Severity::Note) | None => colors.advice,
        };
        styles.highlights = marks.iter().map(color).collect();
    }
    let characters = terminal.glyph(ThemeCharacters::unicode(), ThemeCharacters::ascii());
    GraphicalTheme { characters, styles }
}

#[derive(Debug)]
struct Snippet {
    text: String,
    labels: MietteDiagnostic,
}

impl std::fmt::Display for Snippet {
    fn fmt(&self, _: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Snippet {}

impl miette::Diagnostic for Snippet {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.text)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        self.labels.labels()
    }
}
