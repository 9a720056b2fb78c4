//! Turns a diagnostic's places into short, escaped source lines with labels that fit.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::excerpt::Line;
use super::source::Sources;
use crate::prose::{fill, words};
use crate::terminal::columns;
use crate::{Diagnostic, Location, Terminal};

/// The columns shown of a long source line: at least, and at most.
const SOURCE_ROOM: Range<usize> = 32..160;
/// The columns kept free for a label, which wraps if it needs more.
const LABEL_ROOM: usize = 28;
/// The columns from the middle of an underline to the text of its label.
const POINTER: usize = "`-- ".len();

/// A location to show, and its label.
pub(crate) struct Place<'a> {
    pub(crate) location: &'a Location,
    pub(crate) label: &'a str,
    /// 0 for the primary place; related places count from 1.
    pub(crate) rank: usize,
}

/// A source line, or a stretch of a long one.
#[derive(Debug)]
pub(crate) struct Row {
    pub(super) file: String,
    pub(super) line: u32,
    pub(super) text: String,
    pub(super) labels: Vec<Label>,
    /// The lowest rank of the row's places.
    rank: usize,
}

/// An underline in a row's text.
#[derive(Debug)]
pub(super) struct Label {
    pub(super) span: Range<usize>,
    pub(super) text: Option<String>,
    /// The column in the file, from 1.
    pub(super) column: usize,
    pub(super) is_primary: bool,
}

impl Row {
    /// Whether `next` is the following line of the same file, and so shares this row's frame.
    pub(super) fn adjoins(&self, next: &Self) -> bool {
        self.file == next.file && self.line.checked_add(1) == Some(next.line)
    }
}

/// One underline, and the labels of the places that start there.
struct Mark<'a> {
    span: Range<usize>,
    first: &'a Place<'a>,
    labels: Vec<&'a str>,
}

/// The rows to draw, the primary place's frame first, and the places that have no source line.
pub(crate) fn quote<'a>(
    terminal: Terminal,
    sources: &mut Sources,
    diagnostic: &'a Diagnostic,
) -> (Vec<Row>, Vec<Place<'a>>) {
    let (mut rows, mut unquoted) = (Vec::new(), Vec::new());
    let lines = places_by_line(diagnostic);
    let last_line = lines.iter().filter_map(|places| places[0].location.line).max();
    let room = terminal.room(last_line.unwrap_or(0).to_string().len() + "  | ".len());
    for places in lines {
        let Location { file, line, .. } = places[0].location;
        match line.and_then(|number| Line::new(sources.get(file)?.line(number)?)) {
            Some(line) => rows.extend(rows_of_line(terminal, &line, &places, room)),
            None => unquoted.extend(places),
        }
    }
    rows.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    for frame in rows.chunk_by_mut(Row::adjoins) {
        let rank = frame.iter().map(|row| row.rank).min().unwrap_or(0);
        frame.iter_mut().for_each(|row| row.rank = rank);
    }
    rows.sort_by_key(|row| row.rank);
    (rows, unquoted)
}

/// Groups the places that share a line, in the order given.
fn places_by_line(diagnostic: &Diagnostic) -> Vec<Vec<Place<'_>>> {
    let label = &diagnostic.label;
    let primary = diagnostic.location.iter().map(|location| Place { location, label, rank: 0 });
    let related = diagnostic.related.iter().filter(|related| related.snippet).zip(1..);
    let related = related.map(|(r, rank)| Place { location: &r.location, label: &r.label, rank });
    let mut lines: Vec<Vec<Place>> = Vec::new();
    let mut indices = HashMap::new();
    for place in primary.chain(related) {
        let key = (&place.location.file, place.location.line);
        let index = *indices.entry(key).or_insert(lines.len());
        lines.resize_with(lines.len().max(index + 1), Vec::new);
        lines[index].push(place);
    }
    lines
}

/// One row for the `places` of `line`, or more if they lie too far apart to be seen together.
fn rows_of_line(terminal: Terminal, line: &Line, places: &[Place], room: usize) -> Vec<Row> {
    let source_room = room.clamp(SOURCE_ROOM.start, SOURCE_ROOM.end);
    let marks = marks(line, places, source_room - columns(terminal.ellipsis()));
    let mut rest = marks.as_slice();
    let mut rows = Vec::new();
    while let [first, others @ ..] = rest {
        let is_near = |mark: &&Mark| mark.span.end - first.span.start <= source_room * 2 / 3;
        let run;
        (run, rest) = rest.split_at(1 + others.iter().take_while(is_near).count());
        let labels = run.iter().flat_map(|mark| &mark.labels);
        let widest = labels.map(|label| columns(label).min(LABEL_ROOM) + POINTER).max();
        let label_room = widest.unwrap_or(0).saturating_sub(room.saturating_sub(source_room));
        let spans: Vec<_> = run.iter().map(|mark| mark.span.clone()).collect();
        let (text, spans) = line.excerpt(&spans, source_room, label_room, terminal.ellipsis());
        let labels =
            run.iter().zip(spans).map(|(mark, span)| mark.label(terminal, &text, span, room));
        let (labels, Location { file, line, .. }) = (labels.collect(), first.first.location);
        let rank = run.iter().map(|mark| mark.first.rank).min().unwrap_or(0);
        rows.push(Row { file: file.clone(), line: line.unwrap_or(1), text, labels, rank });
    }
    rows
}

/// The underlines for `places`, from left to right, each at most `room` long.
fn marks<'a>(line: &Line, places: &'a [Place], room: usize) -> Vec<Mark<'a>> {
    let mut marks = BTreeMap::new();
    for place in places {
        let span = line.span(place.location, room);
        let mark = marks.entry(span.start).or_insert(Mark { span, first: place, labels: vec![] });
        if !place.label.is_empty() && mark.labels.last() != Some(&place.label) {
            mark.labels.push(place.label);
        }
    }
    marks.into_values().collect()
}

impl Mark<'_> {
    /// The label for `span` of `text`, wrapped to `room`.
    fn label(&self, terminal: Terminal, text: &str, span: Range<usize>, room: usize) -> Label {
        let middle = text.floor_char_boundary(span.start.midpoint(span.end));
        let room = room.saturating_sub(columns(&text[..middle]) + POINTER);
        let wrap = |label: &&str| fill(&words(&terminal.printable(label), &[]), room, room);
        let lines: Vec<String> = self.labels.iter().flat_map(wrap).collect();
        let text = (!lines.is_empty()).then(|| lines.join("\n"));
        let column = self.first.location.column.map_or(self.span.start + 1, |n| n as usize);
        Label { span, text, column, is_primary: self.first.rank == 0 }
    }
}
