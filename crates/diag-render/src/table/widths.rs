//! Shares the terminal's width among a table's columns.

use super::{Column, Kind};

/// The spaces between two columns.
pub(super) const GAP: usize = 2;

const WIDEST_BAR: usize = 32;
const NARROWEST_BAR: usize = 12;
/// Text is not cut below this for the sake of a bar.
const COMFORTABLE_TEXT: usize = 28;
const NARROWEST_TEXT: usize = 12;

/// The width of each column, given that of its widest text. A width of 0 hides the column.
///
/// Bars shrink first, then flexible text; then optional columns are hidden from the left. Bars
/// are hidden before text gets hard to read.
pub(super) fn share(columns: &[Column], natural: &[usize], room: usize) -> Vec<usize> {
    let is_bar = |column: &Column| matches!(column.kind, Kind::Bar { .. });
    let capped = |bar: usize, text: usize| -> Vec<usize> {
        let width = |(column, &natural): (&Column, &usize)| match natural {
            1.. if is_bar(column) => bar,
            _ if column.flexible => natural.min(text),
            _ => natural,
        };
        columns.iter().zip(natural).map(width).collect()
    };
    let fits = |widths: &Vec<usize>| {
        let shown = widths.iter().filter(|&&width| width > 0);
        shown.map(|width| width + GAP).sum::<usize>().saturating_sub(GAP) <= room
    };
    let widest_text = natural.iter().copied().max().unwrap_or(0).min(room);
    let narrower_text = |bar, least| (least..=widest_text).rev().map(move |text| capped(bar, text));
    let optional: Vec<usize> =
        (0..columns.len()).filter(|&index| columns[index].optional).collect();
    let with_bars = |hidden: usize| {
        let narrower_bars = (NARROWEST_BAR..=WIDEST_BAR).rev().map(|bar| capped(bar, usize::MAX));
        let hidden = &optional[..hidden];
        narrower_bars.chain(narrower_text(NARROWEST_BAR, COMFORTABLE_TEXT)).map(
            move |mut widths| {
                hidden.iter().for_each(|&index| widths[index] = 0);
                widths
            },
        )
    };
    (0..=optional.len())
        .flat_map(with_bars)
        .chain(narrower_text(0, NARROWEST_TEXT))
        .find(fits)
        .unwrap_or_else(|| capped(0, NARROWEST_TEXT))
}
