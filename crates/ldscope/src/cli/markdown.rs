//! Prints our own Markdown on a terminal: headings stand out, and code is indented.

use std::io::{self, Write};

use diag_render::{Terminal, Tone};

/// The text is already wrapped, so its lines are kept.
pub(super) fn write(out: &mut impl Write, terminal: Terminal, markdown: &str) -> io::Result<()> {
    let mut is_code = false;
    for line in markdown.lines() {
        if line.starts_with("```") {
            is_code = !is_code;
        } else if is_code {
            writeln!(out, "    {line}")?;
        } else if let Some(heading) = line.strip_prefix("### ") {
            terminal.write_line(out, Tone::Strong, heading)?;
        } else {
            writeln!(out, "{line}")?;
        }
    }
    Ok(())
}
