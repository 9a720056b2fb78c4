//! The format for programs.

use std::io::{self, Write};

use serde::Serialize;

/// Writes `document`, which may hold [`Diagnostic`](crate::Diagnostic)s, as indented JSON.
pub fn write_json(out: &mut impl Write, document: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, document)?;
    writeln!(out)
}
