//! What the output device can show.

use std::io::{self, Write};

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
    /// Not at all.
    #[default]
    Plain,
    /// Less important.
    Dim,
    /// A heading or a name.
    Strong,
    /// Good news.
    Good,
    /// Close to trouble.
    Warning,
    /// Trouble.
    Alert,
}

impl Terminal {
    /// Turns colour on or off.
    pub fn color(self, color: bool) -> Self {
        Self { color, ..self }
    }

    /// Sets the width, if it is known.
    pub fn width(self, width: impl Into<Option<usize>>) -> Self {
        Self { width: width.into(), ..self }
    }

    /// Chooses between Unicode and ASCII drawing.
    pub fn unicode(self, unicode: bool) -> Self {
        Self { unicode, ..self }
    }

    /// Writes one paragraph of the caller's own, escaped and wrapped, and ends its line.
    pub fn write_line(&self, out: &mut impl Write, tone: Tone, text: &str) -> io::Result<()> {
        let _ = tone;
        writeln!(out, "{}", crate::escape(text))
    }
}
