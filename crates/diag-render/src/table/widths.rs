//! Shares the terminal's width among a table's columns.

use super::{Column, Kind, Shortening};

/// The spaces between two columns.
pub(super) const GAP: usize = 2;

const WIDEST_BAR: usize = 32;
const NARROWEST_BAR: usize = 12;
/// Columns are hidden before text is cut below this.
const COMFORTABLE_TEXT: usize = 28;
/// Text is not cut below this for the sake of a bar.
const READABLE_TEXT: usize = 20;
const NARROWEST_TEXT: usize = 12;

/// The columns that a line with cells of these widths takes.
pub(super) fn total(widths: &[usize]) -> usize {
    let shown = widths.iter().filter(|&&width| width > 0);
    shown.map(|width| width + GAP).sum::<usize>().saturating_sub(GAP)
}

/// The width of each column, given that of its widest text. A width of 0 hides the column.
///
/// Bars shrink first, then flexible text; then optional columns are hidden. Bars are hidden before
/// text gets hard to read. The result always fits.
pub(super) fn share(columns: &[Column], natural: &[usize], room: usize) -> Vec<usize> {
    let is_bar = |column: &Column| matches!(column.kind, Kind::Bar { .. });
    let mut optional = Vec::from_iter((0..columns.len()).filter(|&at| columns[at].rank.is_some()));
    optional.sort_by_key(|&at| columns[at].rank);
    let capped = |bar: usize, text: usize, hidden: usize| -> Vec<usize> {
        let width = |(at, (column, &natural)): (usize, (&Column, &usize))| match natural {
            _ if optional[..hidden].contains(&at) => 0,
            1.. if is_bar(column) => bar,
            _ if column.shortening != Shortening::Never => natural.min(text),
            _ => natural,
        };
        columns.iter().zip(natural).enumerate().map(width).collect()
    };
    let widest = natural.iter().copied().max().unwrap_or(0).min(room);
    let narrower_text = |bar, least: usize, hidden| {
        (least.min(widest)..=widest).rev().map(move |text| capped(bar, text, hidden))
    };
    let has_bar = columns.iter().zip(natural).any(|(column, &width)| is_bar(column) && width > 0);
    let with_bars = (0..=optional.len()).flat_map(|hidden| {
        let bars = (NARROWEST_BAR..=WIDEST_BAR).rev();
        let narrower_bars = bars.map(move |bar| capped(bar, usize::MAX, hidden));
        narrower_bars.chain(narrower_text(NARROWEST_BAR, COMFORTABLE_TEXT, hidden))
    });
    let with_bars = with_bars.chain(narrower_text(NARROWEST_BAR, READABLE_TEXT, optional.len()));
    // A table of names is there to tell them apart, so they get a share of a wide terminal.
    let has_names = columns.iter().any(|column| column.shortening == Shortening::Distinct);
    let comfortable = if has_names { COMFORTABLE_TEXT.max(room / 5 * 2) } else { COMFORTABLE_TEXT };
    let without_bars =
        (0..=optional.len()).flat_map(|hidden| narrower_text(0, comfortable, hidden));
    (with_bars.take_while(|_| has_bar))
        .chain(without_bars)
        .chain(narrower_text(0, NARROWEST_TEXT, optional.len()))
        .find(|widths| total(widths) <= room)
        .unwrap_or_else(|| squeezed(columns, capped(0, NARROWEST_TEXT, optional.len()), room))
}

/// Cuts all text, then hides columns from the right, those that name the row last. A number is
/// never cut.
fn squeezed(columns: &[Column], mut widths: Vec<usize>, room: usize) -> Vec<usize> {
    while total(&widths) > room {
        let shown = (0..widths.len()).filter(|&at| widths[at] > 0);
        let text = shown.clone().filter(|&at| columns[at].kind == Kind::Left);
        let widest = text.max_by_key(|&at| widths[at]).filter(|&at| widths[at] > NARROWEST_TEXT);
        let is_fixed = |&at: &usize| columns[at].shortening == Shortening::Never;
        match (widest, shown.max_by_key(is_fixed)) {
            (Some(at), _) => widths[at] = (widths[at] - 1).min(room.max(NARROWEST_TEXT)),
            (None, Some(at)) => widths[at] = 0,
            (None, None) => break,
        }
    }
    widths
}
