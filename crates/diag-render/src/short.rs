//! The format for editors.

use std::io::{self, Write};

use crate::{Diagnostic, escape};

/// Writes `file:line:column: severity: message [code]`.
pub fn write_short(out: &mut impl Write, diagnostic: &Diagnostic) -> io::Result<()> {
    let Diagnostic { severity, code, message, .. } = diagnostic;
    let place = diagnostic.place().map(|place| place.to_string()).unwrap_or_default();
    writeln!(out, "{}", escape(&format!("{place}: {severity}: {message} [{code}]")))
}
