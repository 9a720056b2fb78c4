//! What the output device can show.

use std::borrow::Cow;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::escape::{escape, severities_after_places};
use crate::prose::Paragraph;

/// The abilities of the place that human output goes to.
///
/// The default suits a pipe: no colour, no known width, Unicode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terminal {
    /// Whether to write ANSI colours.
    pub color: bool,
    /// The width in columns. Without one, nothing is wrapped or shortened.
    pub width: Option<usize>,
    /// Whether to draw with Unicode rather than ASCII.
    pub unicode: bool,
}

impl Default for Terminal {
    fn default() -> Self {
        Self { color: false, width: None, unicode: true }
    }
}

/// How a piece of text stands out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// Ordinary text.
    #[default]
    Plain,
    /// Less important.
    Dim,
    /// A heading or a name.
    Strong,
    /// Good news.
    Good,
    /// A warning, or a figure near its limit.
    Warning,
    /// An error, or a figure past its limit.
    Alert,
}

impl Tone {
    pub(crate) fn style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Dim => Style::new().dimmed(),
            Self::Strong => Style::new().bold(),
            Self::Good => AnsiColor::Green.on_default(),
            Self::Warning => AnsiColor::Yellow.on_default(),
            Self::Alert => AnsiColor::Red.on_default(),
        }
    }
}

impl Terminal {
    /// Turns colour on or off.
    pub fn color(self, color: bool) -> Self {
        Self { color, ..self }
    }

    /// Sets the width, if it is known. Some terminals report 0, which counts as unknown.
    pub fn width(self, width: impl Into<Option<usize>>) -> Self {
        Self { width: width.into().filter(|&width| width > 0), ..self }
    }

    /// Chooses between Unicode and ASCII drawing. In ASCII, `→` and `…` in text are spelled out.
    pub fn unicode(self, unicode: bool) -> Self {
        Self { unicode, ..self }
    }

    /// Writes one paragraph of the caller's own, escaped and wrapped, and ends its line.
    ///
    /// Leading spaces indent all of it, and names between backticks are emphasised. The lines of
    /// an item that starts with `- `, `note: ` or `help: ` hang after that.
    pub fn write_line(&self, out: &mut impl Write, tone: Tone, text: &str) -> io::Result<()> {
        let words = text.trim_start_matches(' ');
        let indent = text.len() - words.len();
        let marker = ["- ", "note: ", "help: "].into_iter().find(|key| words.starts_with(key));
        let paragraph = Paragraph::new(*self).indent(indent).hang(marker.map_or(0, str::len));
        paragraph.style(tone.style()).write(out, words, &[])
    }

    /// As [`Self::write_line`], for a line of a compiler's output.
    ///
    /// A problem matcher must not take the quotation for a finding. So the line is broken between
    /// a place and its severity, where [`escape`] would spell out a colon.
    pub fn write_quotation(&self, out: &mut impl Write, tone: Tone, text: &str) -> io::Result<()> {
        let margin = " ".repeat(text.len() - text.trim_start_matches(' ').len());
        let mut start = margin.len();
        for end in severities_after_places(text).chain([text.len()]) {
            self.write_line(out, tone, &format!("{margin}{}", text[start..end].trim_end()))?;
            start = end;
        }
        Ok(())
    }

    /// `text` escaped, and with our own symbols as this terminal can show them.
    pub(crate) fn printable(self, text: &str) -> Cow<'_, str> {
        let text = escape(text);
        if self.unicode || text.is_ascii() {
            return text;
        }
        text.replace('→', "->").replace('…', "...").into()
    }

    /// Printable `text` in `style`, if there is colour.
    pub(crate) fn paint(self, style: Style, text: &str) -> Cow<'_, str> {
        if !self.color || style.is_plain() || text.is_empty() {
            return text.into();
        }
        format!("{style}{text}{style:#}").into()
    }

    /// The first of two ways to draw something if Unicode is allowed, else the second.
    pub(crate) fn glyph<T>(self, unicode: T, ascii: T) -> T {
        if self.unicode { unicode } else { ascii }
    }

    pub(crate) fn ellipsis(self) -> &'static str {
        self.glyph("…", "...")
    }

    /// The columns that are left after `used`.
    pub(crate) fn room(self, used: usize) -> usize {
        self.width.map_or(usize::MAX, |width| width.saturating_sub(used))
    }
}

/// The columns that printable `text` takes.
pub(crate) fn columns(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { unicode_width::UnicodeWidthStr::width(text) }
}
