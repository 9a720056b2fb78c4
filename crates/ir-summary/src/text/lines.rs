//! Turns offsets into lines and columns.

use std::sync::OnceLock;

use super::start_of_text;
use crate::Position;

/// Where each line starts, found when first needed.
#[derive(Default)]
pub(super) struct Lines(OnceLock<Vec<usize>>);

impl Lines {
    pub(super) fn locate(&self, source: &[u8], offset: usize) -> (u32, u32) {
        let starts = self.0.get_or_init(|| {
            let later = memchr::memchr_iter(b'\n', source).map(|newline| newline + 1);
            std::iter::once(start_of_text(source)).chain(later).collect()
        });
        let line = starts.partition_point(|&start| start <= offset).max(1);
        let column = offset.saturating_sub(starts[line - 1]) + 1;
        (line.try_into().unwrap_or(u32::MAX), column.try_into().unwrap_or(u32::MAX))
    }

    pub(super) fn position(&self, source: &[u8], offset: usize) -> Position {
        let (line, column) = self.locate(source, offset);
        Position::Text { line, column }
    }
}
