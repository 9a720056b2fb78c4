//! The places of one diagnostic, from however many files, in one frame.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};
use std::ops::Range;

use super::excerpt::Line;
use super::source::Sources;
use super::underline::{self, Mark, POINTER};
use super::{ACCENT, INDENT};
use crate::prose::{Paragraph, fill, words};
use crate::terminal::columns;
use crate::{Diagnostic, Location, Severity, Terminal, Tone};

/// The columns shown of a long source line: at least, and at most.
const SOURCE_ROOM: Range<usize> = 32..160;
/// The columns kept free for a label, which wraps if it needs more.
const LABEL_ROOM: usize = 28;

struct Place<'a> {
    location: &'a Location,
    label: &'a str,
    /// Set for the primary place.
    severity: Option<Severity>,
}

/// A heading in the frame, and the rows under it.
struct Section<'a> {
    location: &'a Location,
    /// Whether the first row is the source line.
    quotes_source: bool,
    rows: Vec<String>,
}

/// Writes the diagnostic's places, and tells whether that took a frame.
pub(super) fn write(
    out: &mut impl Write,
    terminal: Terminal,
    sources: &mut Sources,
    diagnostic: &Diagnostic,
) -> io::Result<bool> {
    let lines = places_by_line(diagnostic);
    let last_line = lines.iter().filter_map(|places| places[0].location.line).max();
    let digits = last_line.unwrap_or(0).to_string().len();
    let room = terminal.room(digits + "  | ".len());
    let sections: Vec<Section> =
        lines.iter().flat_map(|places| sections(terminal, sources, places, room)).collect();
    let framed = sections.iter().any(|section| section.quotes_source);
    if framed {
        write_frame(out, terminal, &sections, digits)?;
    } else {
        lines.iter().flatten().try_for_each(|place| write_bare(out, terminal, place))?;
    }
    Ok(framed)
}

/// Groups the places that share a line, in the order given.
fn places_by_line(diagnostic: &Diagnostic) -> Vec<Vec<Place<'_>>> {
    let (label, severity) = (&diagnostic.label, Some(diagnostic.severity));
    let primary = diagnostic.location.iter().map(|location| Place { location, label, severity });
    let related = diagnostic.related.iter().filter(|related| related.snippet);
    let related = related.map(|r| Place { location: &r.location, label: &r.label, severity: None });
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

/// The sections for `places` of one line: one, unless they lie too far apart to be seen together.
fn sections<'a>(
    terminal: Terminal,
    sources: &mut Sources,
    places: &[Place<'a>],
    room: usize,
) -> Vec<Section<'a>> {
    let Location { file, line, .. } = places[0].location;
    let source = line.and_then(|_| sources.get(file));
    let Some(line) = source.as_ref().and_then(|source| Line::new(source.line((*line)?)?)) else {
        return places.iter().map(|place| unquoted(terminal, place, room)).collect();
    };
    let source_room = room.clamp(SOURCE_ROOM.start, SOURCE_ROOM.end);
    let marks = marks(&line, places, source_room - columns(terminal.ellipsis()));
    let section = |(rank, marks): (usize, &[Mark])| {
        let labels = marks.iter().flat_map(|mark| &mark.labels);
        let widest = labels.map(|label| columns(label).min(LABEL_ROOM) + POINTER).max();
        let label_room = widest.unwrap_or(0).saturating_sub(room.saturating_sub(source_room));
        let spans: Vec<_> = marks.iter().map(|mark| mark.span.clone()).collect();
        let excerpt = line.excerpt(&spans, source_room, label_room, terminal.ellipsis());
        let rows = underline::draw(terminal, excerpt, marks, room);
        Section { location: places[rank].location, quotes_source: true, rows }
    };
    neighbours(&marks, source_room * 2 / 3).into_iter().map(section).collect()
}

/// The underlines for `places`, from left to right, each at most `room` long.
fn marks<'a>(line: &Line, places: &[Place<'a>], room: usize) -> Vec<Mark<'a>> {
    let mut marks = BTreeMap::new();
    for (rank, &Place { location, label, severity }) in places.iter().enumerate() {
        let span = line.span(location, room);
        let mark =
            marks.entry(span.start).or_insert(Mark { span, rank, severity, labels: Vec::new() });
        if !label.is_empty() && mark.labels.last() != Some(&label) {
            mark.labels.push(label);
        }
    }
    marks.into_values().collect()
}

/// Splits `marks` into runs of at most `reach` bytes, keyed by the best rank in each.
fn neighbours<'m, 'a>(mut marks: &'m [Mark<'a>], reach: usize) -> BTreeMap<usize, &'m [Mark<'a>]> {
    let mut runs = BTreeMap::new();
    while let [first, others @ ..] = marks {
        let near = others.iter().take_while(|mark| mark.span.end - first.span.start <= reach);
        let (run, rest) = marks.split_at(1 + near.count());
        runs.insert(run.iter().fold(first.rank, |best, mark| best.min(mark.rank)), run);
        marks = rest;
    }
    runs
}

fn unquoted<'a>(terminal: Terminal, place: &Place<'a>, room: usize) -> Section<'a> {
    let mut rows = fill(&words(&terminal.printable(place.label), &[]), room, room);
    rows.retain(|row| !row.is_empty());
    Section { location: place.location, quotes_source: false, rows }
}

fn write_frame(
    out: &mut impl Write,
    terminal: Terminal,
    sections: &[Section],
    digits: usize,
) -> io::Result<()> {
    let [top, branch, beside_source, beside_label, bottom] =
        terminal.glyph(["╭─[", "├─[", "│", "·", "╰────"], [",-[", "|-[", "|", ":", "`----"]);
    let dim = |text: &str| terminal.paint(Tone::Dim.style(), text).into_owned();
    let gutter = |number: &str, edge| dim(&format!(" {number:>digits$} {edge}"));
    for (index, section) in sections.iter().enumerate() {
        let corner = gutter("", if index == 0 { top } else { branch });
        let location = section.location.to_string();
        let location = terminal.printable(&location);
        writeln!(out, "{corner}{}{}", terminal.paint(ACCENT, &location), dim("]"))?;
        for (index, row) in section.rows.iter().enumerate() {
            let gutter = match section.location.line {
                Some(line) if index == 0 && section.quotes_source => {
                    gutter(&line.to_string(), beside_source)
                }
                _ => gutter("", beside_label),
            };
            writeln!(out, "{gutter} {row}")?;
        }
    }
    writeln!(out, "{}", gutter("", bottom))
}

/// A place on one line, for when no source is at hand.
fn write_bare(out: &mut impl Write, terminal: Terminal, place: &Place) -> io::Result<()> {
    let colon = if place.label.is_empty() { "" } else { ":" };
    let key = format!("at {}{colon}", place.location);
    Paragraph::new(terminal).indent(INDENT).key(&key, ACCENT).hang(INDENT).write(
        out,
        place.label,
        &[],
    )
}
