//! The format for people.

use std::io::{self, Write};

use crate::{Diagnostic, Terminal, Tone};

/// Writes diagnostics for people, with snippets of their sources.
pub struct Human<'a> {
    terminal: Terminal,
    _lookup: Box<dyn FnMut(&str) -> Option<Vec<u8>> + 'a>,
}

impl<'a> Human<'a> {
    /// A writer that gets sources from `lookup`, which it asks once for each file.
    pub fn new(terminal: Terminal, lookup: impl FnMut(&str) -> Option<Vec<u8>> + 'a) -> Self {
        Self { terminal, _lookup: Box::new(lookup) }
    }

    /// Writes one diagnostic and the blank line after it.
    pub fn write(&mut self, out: &mut impl Write, diagnostic: &Diagnostic) -> io::Result<()> {
        let Diagnostic { severity, code, message, .. } = diagnostic;
        self.terminal.write_line(out, Tone::Plain, &format!("{severity}[{code}]: {message}"))?;
        diagnostic.tables.iter().try_for_each(|table| table.write(out, self.terminal))?;
        writeln!(out)
    }
}
