//! Measures a table and writes its lines.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};

use super::bar::Bar;
use super::widths::{self, GAP};
use super::{Cell, Content, Kind, Row, Shortening, Table};
use crate::names::{fit, fit_all};
use crate::prose::Paragraph;
use crate::terminal::columns;
use crate::{Terminal, Tone, words};

/// The width past which a table is too wide for a reader, where the terminal's is not known.
const WIDE: usize = 120;

/// A column that is shown.
struct Slot {
    index: usize,
    width: usize,
    right_aligned: bool,
    bar: Option<Bar>,
    /// The short form of each name that does not fit.
    short: HashMap<String, String>,
}

pub(super) fn write(
    out: &mut impl Write,
    table: &Table,
    terminal: Terminal,
    indent: usize,
) -> io::Result<()> {
    let mut natural = natural_widths(table, terminal);
    let is_too_wide = indent + widths::total(&natural) > terminal.width.unwrap_or(WIDE);
    let shared = if is_too_wide { take_shared(table, &mut natural) } else { Vec::new() };
    let widths = widths::share(&table.columns, &natural, terminal.room(indent));
    if !shared.is_empty() {
        // A line is never broken between a header and its value.
        let rows = (table.rows.len() > 1).then(|| "all rows:".to_owned());
        let ends = (1..=shared.len()).map(|count| if count < shared.len() { ";" } else { "" });
        let facts = shared.iter().zip(ends).map(|(fact, end)| terminal.printable(fact) + end);
        let words: Vec<_> = rows.map(Cow::from).into_iter().chain(facts).collect();
        Paragraph::new(terminal)
            .indent(indent)
            .style(Tone::Dim.style())
            .write_words(out, &words)?;
    }
    let slots = slots(table, terminal, &widths);
    let header = header(table, &slots);
    let mut line = String::new();
    for row in header.iter().chain(&table.rows) {
        line.clear();
        line.push_str(&" ".repeat(indent));
        for slot in &slots {
            slot.push_cell(&mut line, row, terminal);
            line.push_str(&" ".repeat(GAP));
        }
        line.truncate(line.trim_end_matches(' ').len());
        line.push('\n');
        out.write_all(line.as_bytes())?;
    }
    // A column that could have been given above the table is one that the reader would miss.
    let columns = table.columns.iter().zip(natural.iter().zip(&widths));
    let hidden = columns.filter(|(column, (had, has))| column.is_shared && **had > 0 && **has == 0);
    let hidden = words::list(hidden.map(|(column, _)| &column.header), usize::MAX);
    if hidden.is_empty() {
        return Ok(());
    }
    let margin = " ".repeat(indent);
    terminal.write_line(out, Tone::Dim, &format!("{margin}a wider terminal also shows {hidden}"))
}

fn text_at(row: &Row, index: usize) -> Option<&str> {
    match &row.cells.get(index)?.content {
        Content::Text(text) => Some(text),
        Content::Span { .. } => None,
    }
}

/// Hides the shared columns that have one value, and returns each as `header value`.
///
/// A single row keeps the figures that are not 0, which are what it is there to show.
fn take_shared(table: &Table, natural: &mut [usize]) -> Vec<String> {
    let take = |(index, column): (usize, &super::Column)| {
        let text = text_at(&table.rows[0], index).filter(|_| column.is_shared)?;
        let is_figure = table.rows.len() == 1 && text.starts_with(|c| matches!(c, '1'..='9' | '-'));
        let is_constant = table.rows.iter().all(|row| text_at(row, index) == Some(text));
        (is_constant && !is_figure && natural[index] > 0).then(|| {
            natural[index] = 0;
            format!("{} {text}", column.header)
        })
    };
    table.columns.iter().enumerate().filter_map(take).collect()
}

fn natural_widths(table: &Table, terminal: Terminal) -> Vec<usize> {
    let measure = |text| columns(&terminal.printable(text));
    let mut natural = vec![0; table.columns.len()];
    for row in &table.rows {
        for (widest, cell) in natural.iter_mut().zip(&row.cells) {
            *widest = match &cell.content {
                Content::Text(text) => measure(text).max(*widest),
                Content::Span { .. } => 1.max(*widest),
            };
        }
    }
    for (widest, column) in natural.iter_mut().zip(&table.columns).filter(|(w, _)| **w > 0) {
        *widest = measure(&column.header).max(column.widest.min(*widest));
    }
    natural
}

fn slots(table: &Table, terminal: Terminal, widths: &[usize]) -> Vec<Slot> {
    let slot = |(index, width): (usize, usize)| {
        let kind = table.columns[index].kind;
        let bar = match kind {
            Kind::Bar { total, limit } => Some(Bar::new(terminal, width, total, limit)),
            Kind::Left | Kind::Right => None,
        };
        let mut short = HashMap::new();
        if table.columns[index].shortening == Shortening::Distinct {
            let names = table.rows.iter().filter_map(|row| text_at(row, index));
            let names: Vec<_> = names.map(|name| terminal.printable(name)).collect();
            if names.iter().any(|name| columns(name) > width) {
                let names: BTreeSet<&str> = names.iter().map(AsRef::as_ref).collect();
                let fitted = fit_all(&names, width, terminal.ellipsis());
                short.extend(fitted.into_iter().map(|(name, text)| (name.to_owned(), text)));
            }
        }
        Slot { index, width, right_aligned: kind == Kind::Right, bar, short }
    };
    widths.iter().copied().enumerate().filter(|&(_, width)| width > 0).map(slot).collect()
}

fn header(table: &Table, slots: &[Slot]) -> Option<Row> {
    let mut titles = vec![String::new(); table.columns.len()];
    for slot in slots {
        let title = &table.columns[slot.index].header;
        // A bar's title ends above the limit's mark.
        let end = slot.bar.as_ref().and_then(Bar::mark_column).map_or(0, |mark| mark + 1);
        let padding = if title.is_empty() { 0 } else { end.saturating_sub(columns(title)) };
        titles[slot.index] = " ".repeat(padding) + title;
    }
    titles.iter().any(|title| !title.is_empty()).then(|| Row::new(titles).tone(Tone::Dim))
}

impl Slot {
    fn push_cell(&self, line: &mut String, row: &Row, terminal: Terminal) {
        let cell = row.cells.get(self.index);
        let tone = cell.and_then(|cell| cell.tone).unwrap_or(row.tone);
        match (cell, &self.bar) {
            (Some(Cell { content: Content::Text(text), .. }), _) if !text.is_empty() => {
                let text = terminal.printable(text);
                let text = self.short.get(&*text).map_or(&*text, String::as_str);
                let text = fit(text, self.width, terminal.ellipsis());
                let padding = self.width.saturating_sub(columns(&text));
                let before = if self.right_aligned { padding } else { 0 };
                line.push_str(&" ".repeat(before));
                line.push_str(&terminal.paint(tone.style(), &text));
                line.push_str(&" ".repeat(padding - before));
            }
            (Some(&Cell { content: Content::Span { start, length }, .. }), Some(bar)) => {
                line.push_str(&bar.draw(&(start..start.saturating_add(length)), tone));
            }
            // The limit's mark runs on through rows without a span.
            (_, Some(bar)) => line.push_str(&bar.draw(&(0..0), tone)),
            _ => line.push_str(&" ".repeat(self.width)),
        }
    }
}
