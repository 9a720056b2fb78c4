//! Measures a table and writes its lines.

use std::io::{self, Write};

use super::bar::Bar;
use super::widths::{self, GAP};
use super::{Cell, Content, Kind, Row, Table};
use crate::names::fit;
use crate::terminal::columns;
use crate::{Terminal, Tone};

/// A column that is shown.
struct Slot {
    index: usize,
    width: usize,
    right_aligned: bool,
    bar: Option<Bar>,
}

pub(super) fn write(
    out: &mut impl Write,
    table: &Table,
    terminal: Terminal,
    indent: usize,
) -> io::Result<()> {
    let slots = slots(table, terminal, terminal.room(indent));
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
    Ok(())
}

fn slots(table: &Table, terminal: Terminal, room: usize) -> Vec<Slot> {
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
        *widest = measure(&column.header).max(*widest);
    }
    let widths = widths::share(&table.columns, &natural, room);
    let slot = |(index, width): (usize, usize)| {
        let kind = table.columns[index].kind;
        let bar = match kind {
            Kind::Bar { total, limit } => Some(Bar::new(terminal, width, total, limit)),
            Kind::Left | Kind::Right => None,
        };
        Slot { index, width, right_aligned: kind == Kind::Right, bar }
    };
    widths.into_iter().enumerate().filter(|&(_, width)| width > 0).map(slot).collect()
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
                let text = fit(&text, self.width, terminal.ellipsis());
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
