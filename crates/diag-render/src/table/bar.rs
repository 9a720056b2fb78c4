//! Draws stretches of a total, to an eighth of a character.

use std::ops::Range;

use anstyle::{AnsiColor, Style};

use crate::{Terminal, Tone};

/// Blocks that fill a character from its left, by eighths.
const FROM_LEFT: [char; 9] = [' ', '▏', '▎', '▍', '▌', '▋', '▊', '▉', '█'];
/// The nearest blocks that fill a character from its right; Unicode has only three.
const FROM_RIGHT: [char; 9] = [' ', '▕', '▕', '▐', '▐', '▐', '█', '█', '█'];

/// One bar column: what is within the limit, then the limit's mark, then what is past it.
pub(super) struct Bar {
    terminal: Terminal,
    within: Scale,
    past: Option<Scale>,
}

/// A range of values drawn across some characters.
struct Scale {
    values: Range<u64>,
    cells: usize,
}

impl Bar {
    /// A bar of `width` characters, which must be at least three.
    pub(super) fn new(terminal: Terminal, width: usize, total: u64, limit: Option<u64>) -> Self {
        let Some(limit) = limit else {
            return Self { terminal, within: Scale { values: 0..total, cells: width }, past: None };
        };
        let cells = width - 1;
        let past_cells = match total.saturating_sub(limit) {
            0 => 0,
            excess => scale(excess, total, cells).clamp(1, cells - 1),
        };
        let within = Scale { values: 0..limit, cells: cells - past_cells };
        Self { terminal, within, past: Some(Scale { values: limit..total, cells: past_cells }) }
    }

    /// The columns before the limit's mark, if there is one.
    pub(super) fn mark_column(&self) -> Option<usize> {
        self.past.as_ref().map(|_| self.within.cells)
    }

    /// The painted picture of `span`, at the bar's full width.
    pub(super) fn draw(&self, span: &Range<u64>, tone: Tone) -> String {
        let terminal = self.terminal;
        let style = if tone == Tone::Dim { tone.style() } else { AnsiColor::Cyan.on_default() };
        let Some(past) = &self.past else {
            let style = if tone == Tone::Plain { style } else { tone.style() };
            return self.within.draw(terminal, span, style, '#');
        };
        self.within.draw(terminal, span, style, '#')
            + &terminal.paint(Tone::Dim.style(), terminal.glyph("┊", "|"))
            + &past.draw(terminal, span, Tone::Alert.style(), '!')
    }
}

impl Scale {
    fn draw(&self, terminal: Terminal, span: &Range<u64>, style: Style, ascii: char) -> String {
        let Range { start: least, end: most } = self.values;
        let (start, end) = (span.start.max(least), span.end.min(most));
        if start >= end {
            return " ".repeat(self.cells);
        }
        let eighths = |value| scale(value - least, most - least, self.cells * 8);
        // However small, a span stays visible.
        let start = eighths(start).min(self.cells * 8 - 1);
        let end = eighths(end).max(start + 1);
        let cells = start / 8..end.div_ceil(8);
        let block = |cell: usize| {
            let (from, to) = (start.saturating_sub(cell * 8), (end - cell * 8).min(8));
            let blocks = if from > 8 - to { FROM_RIGHT } else { FROM_LEFT };
            terminal.glyph(blocks[to - from], ascii)
        };
        let blocks: String = cells.clone().map(block).collect();
        " ".repeat(cells.start)
            + &terminal.paint(style, &blocks)
            + &" ".repeat(self.cells - cells.end)
    }
}

/// `part` of `whole` as the nearest share of `steps`. `whole` is at least `part`, and not 0.
fn scale(part: u64, whole: u64, steps: usize) -> usize {
    let whole = u128::from(whole);
    ((u128::from(part) * steps as u128 + whole / 2) / whole) as usize
}
