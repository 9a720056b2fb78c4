//! Turns a diagnostic's places into short, escaped source lines with labels that fit.

use std::collections::{BTreeMap, HashMap};
use std::iter;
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
    pub(super) marks: Vec<Mark>,
    /// The lowest rank of the places in the row's frame.
    rank: usize,
}

/// One underline, and the labels of the places that start there.
#[derive(Debug)]
pub(super) struct Mark {
    pub(super) span: Range<usize>,
    pub(super) labels: Vec<String>,
    /// The first place's column in the file, from 1, and its rank.
    pub(super) column: usize,
    pub(super) rank: usize,
}

impl Row {
    /// Whether `next` is the following line of the same file, and so shares this row's frame.
    pub(super) fn adjoins(&self, next: &Self) -> bool {
        self.file == next.file && self.line.checked_add(1) == Some(next.line)
    }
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
        let rank = frame.iter().flat_map(|row| &row.marks).map(|mark| mark.rank).min().unwrap_or(0);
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
    let span_room = source_room - columns(terminal.ellipsis());
    let mut rest = marks(terminal, line, places, span_room).into_values().peekable();
    let Location { file, line: number, .. } = places[0].location;
    let mut rows = Vec::new();
    while let Some(first) = rest.next() {
        let reach = first.span.start + source_room * 2 / 3;
        let near = iter::from_fn(|| rest.next_if(|mark| mark.span.end <= reach));
        let mut marks: Vec<Mark> = iter::once(first).chain(near).collect();
        let labels = marks.iter().flat_map(|mark| &mark.labels);
        let widest = labels.map(|label| columns(label).min(LABEL_ROOM) + POINTER).max();
        let label_room = widest.unwrap_or(0).saturating_sub(room.saturating_sub(source_room));
        let spans: Vec<_> = marks.iter().map(|mark| mark.span.clone()).collect();
        let (text, spans) = line.excerpt(&spans, source_room, label_room, terminal.ellipsis());
        for (mark, span) in marks.iter_mut().zip(spans) {
            let middle = text.floor_char_boundary(span.start.midpoint(span.end));
            let room = room.saturating_sub(columns(&text[..middle]) + POINTER);
            let wrapped = mark.labels.iter().flat_map(|label| fill(&words(label, &[]), room, room));
            (mark.span, mark.labels) = (span, wrapped.collect());
        }
        rows.push(Row { file: file.clone(), line: number.unwrap_or(1), text, marks, rank: 0 });
    }
    rows
}

/// The underlines for `places` by where they start in `line`, each at most `room` long.
fn marks(terminal: Terminal, line: &Line, places: &[Place], room: usize) -> BTreeMap<usize, Mark> {
    let mut marks = BTreeMap::new();
    for &Place { location, label, rank } in places {
        let span = line.span(location, room);
        let column = location.column.map_or(span.start + 1, |column| column as usize);
        let mark = marks.entry(span.start).or_insert(Mark { span, labels: vec![], column, rank });
        let label = terminal.printable(label).into_owned();
        if !label.is_empty() && mark.labels.last() != Some(&label) {
            mark.labels.push(label);
        }
    }
    marks
}
