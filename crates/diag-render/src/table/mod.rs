//! Aligned columns, inside a diagnostic or on their own.

mod bar;
mod grid;
mod widths;

use std::io::{self, Write};

use crate::{Terminal, Tone};

/// Rows of cells under headers. A column whose cells are all empty is left out.
///
/// ```
/// use diag_render::{Column, Row, Table, Terminal};
///
/// let mut table = Table::new([Column::left("name"), Column::right("bytes")]);
/// table.push(Row::new(["tile"]).cell(40_960));
/// let mut text = Vec::new();
/// table.write(&mut text, Terminal::default())?;
/// assert_eq!(text, b"name   bytes\ntile  40,960\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    columns: Vec<Column>,
    rows: Vec<Row>,
}

impl Table {
    /// A table with no rows yet. If every header is empty, there is no header line.
    pub fn new(columns: impl IntoIterator<Item = Column>) -> Self {
        Self { columns: columns.into_iter().collect(), rows: Vec::new() }
    }

    /// Adds a row. Missing cells are empty, and cells past the last column are ignored.
    pub fn push(&mut self, row: Row) {
        self.rows.push(row);
    }

    /// Writes the table, fitted to the terminal's width. A table without rows writes nothing.
    pub fn write(&self, out: &mut impl Write, terminal: Terminal) -> io::Result<()> {
        self.write_indented(out, terminal, 0)
    }

    pub(crate) fn write_indented(
        &self,
        out: &mut impl Write,
        terminal: Terminal,
        indent: usize,
    ) -> io::Result<()> {
        if self.is_empty() { Ok(()) } else { grid::write(out, self, terminal, indent) }
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }
}

/// A header, and how the cells under it are laid out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    header: String,
    kind: Kind,
    shortening: Shortening,
    /// When the column is hidden for lack of room: the lowest first, and from the left.
    rank: Option<u8>,
    is_shared: bool,
    widest: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shortening {
    Never,
    EachCell,
    Distinct,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Left,
    Right,
    Bar { total: u64, limit: Option<u64> },
}

impl Column {
    /// A column aligned to the left.
    pub fn left(header: impl Into<String>) -> Self {
        let (header, shortening) = (header.into(), Shortening::Never);
        Self {
            header,
            kind: Kind::Left,
            shortening,
            rank: None,
            is_shared: false,
            widest: usize::MAX,
        }
    }

    /// A column aligned to the right.
    pub fn right(header: impl Into<String>) -> Self {
        Self { kind: Kind::Right, ..Self::left(header) }
    }

    /// A picture of each row's [`Cell::span`] within `total`, with a mark at `limit`.
    ///
    /// What lies past the limit is set apart. The picture is dropped if there is no room for it.
    pub fn bar(header: impl Into<String>, total: u64, limit: Option<u64>) -> Self {
        Self { kind: Kind::Bar { total, limit }, ..Self::left(header) }
    }

    /// Lets the column be left out where that makes room for a bar, or for text.
    pub fn optional(self) -> Self {
        self.optional_at(0)
    }

    /// As [`Self::optional`], once every column of a lower `rank` is left out.
    pub fn optional_at(self, rank: u8) -> Self {
        Self { rank: Some(rank), ..self }
    }

    /// Lets a table that is too wide give the column's value once, above it, if all rows agree.
    pub fn shared(self) -> Self {
        Self { is_shared: true, ..self }
    }

    /// As [`Self::flexible`], for names: cells that differ still differ when they are shortened.
    pub fn names(self) -> Self {
        Self { shortening: Shortening::Distinct, ..self }
    }

    /// Shortens the cells to this many columns, even where there is room for more.
    pub fn at_most(self, widest: usize) -> Self {
        Self { widest, ..self }
    }

    /// Lets the cells be shortened with an ellipsis when the table is too wide.
    pub fn flexible(self) -> Self {
        Self { shortening: Shortening::EachCell, ..self }
    }
}

/// One line of a [`Table`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    cells: Vec<Cell>,
    tone: Tone,
}

impl Row {
    /// A row of these cells. Strings are cells, and so are numbers, which get separators.
    pub fn new(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self { cells: cells.into_iter().map(Into::into).collect(), tone: Tone::Plain }
    }

    /// Adds a cell.
    pub fn cell(mut self, cell: impl Into<Cell>) -> Self {
        self.cells.push(cell.into());
        self
    }

    /// Sets the tone of the cells that have none of their own.
    pub fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }
}

/// One entry of a [`Row`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    content: Content,
    tone: Option<Tone>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Content {
    Text(String),
    Span { start: u64, length: u64 },
}

impl Cell {
    /// A stretch of a [`Column::bar`].
    pub fn span(start: u64, length: u64) -> Self {
        Self { content: Content::Span { start, length }, tone: None }
    }

    /// Sets the cell's own tone.
    pub fn tone(self, tone: Tone) -> Self {
        Self { tone: Some(tone), ..self }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { content: Content::Text(text), tone: None }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<u64> for Cell {
    fn from(number: u64) -> Self {
        crate::words::thousands(number).into()
    }
}
