//! The format for people.

mod excerpt;
mod frame;
mod source;
mod underline;

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::prose::Paragraph;
use crate::{Diagnostic, Flow, Severity, Step, Terminal, Tone, limits, words};
use source::Sources;

/// How far everything under the headline is indented.
const INDENT: usize = 3;
/// The style of places and of notes' keys.
const ACCENT: Style = AnsiColor::Cyan.on_default();
/// How many steps are shown at each end of a long flow.
const FLOW_ENDS: usize = 6;

/// Writes diagnostics for people: the headline, source snippets, tables, flows, notes, help, and
/// last the toolchain's own words.
pub struct Human<'a> {
    terminal: Terminal,
    sources: Sources<'a>,
}

impl<'a> Human<'a> {
    /// A writer that gets sources from `lookup`, which it asks once for each file that it quotes.
    ///
    /// Where `lookup` has no source, or the line is gone from it, the place is still named.
    pub fn new(terminal: Terminal, lookup: impl FnMut(&str) -> Option<Vec<u8>> + 'a) -> Self {
        Self { terminal, sources: Sources::new(Box::new(lookup)) }
    }

    /// Writes one diagnostic and the blank line after it.
    pub fn write(&mut self, out: &mut impl Write, diagnostic: &Diagnostic) -> io::Result<()> {
        let terminal = self.terminal;
        let names = names_with_spaces(terminal, diagnostic);
        write_headline(out, terminal, diagnostic, &names)?;
        let mut set_apart = frame::write(out, terminal, &mut self.sources, diagnostic)?;
        for table in diagnostic.tables.iter().filter(|table| !table.is_empty()) {
            if !set_apart {
                writeln!(out)?;
            }
            table.write_indented(out, terminal, INDENT)?;
            set_apart = false;
        }
        let mut remarks = Vec::new();
        write_remarks(&mut remarks, terminal, diagnostic, &names)?;
        if !remarks.is_empty() && diagnostic.tables.iter().any(|table| !table.is_empty()) {
            writeln!(out)?;
        }
        out.write_all(&remarks)?;
        writeln!(out)
    }
}

/// The file names that wrapping could split, since prose may give them without backticks.
fn names_with_spaces(terminal: Terminal, diagnostic: &Diagnostic) -> Vec<String> {
    let related = diagnostic.related.iter().map(|related| &related.location);
    let files = diagnostic.location.iter().chain(related).map(|location| &location.file);
    let names = diagnostic.inputs.iter().chain(files).filter(|name| name.contains(' '));
    names.take(limits::UNBROKEN_NAMES).map(|name| terminal.printable(name).into_owned()).collect()
}

fn write_headline(
    out: &mut impl Write,
    terminal: Terminal,
    diagnostic: &Diagnostic,
    names: &[String],
) -> io::Result<()> {
    let Diagnostic { severity, code, message, .. } = diagnostic;
    let color = match severity {
        Severity::Error => Tone::Alert.style(),
        Severity::Warning => Tone::Warning.style(),
        Severity::Note => ACCENT,
    };
    let headline = Paragraph::new(terminal).key(&format!("{severity}[{code}]:"), color.bold());
    headline.hang(INDENT).style(Tone::Strong.style()).write(out, message, names)
}

fn write_remarks(
    out: &mut impl Write,
    terminal: Terminal,
    diagnostic: &Diagnostic,
    names: &[String],
) -> io::Result<()> {
    let remark = |key, style| Paragraph::new(terminal).indent(INDENT).key(key, style);
    for flow in diagnostic.flows.iter().filter(|flow| !flow.quiet && !flow.steps.is_empty()) {
        remark("path:", ACCENT.bold()).write_words(out, &flow_words(terminal, flow))?;
    }
    for note in &diagnostic.notes {
        remark("note:", ACCENT.bold()).write(out, note, names)?;
    }
    for help in &diagnostic.helps {
        remark("help:", Tone::Good.style().bold()).write(out, help, names)?;
    }
    let dim = Tone::Dim.style();
    let toolchain = remark("toolchain:", dim).hang("note: ".len()).style(dim);
    diagnostic.toolchain_message.iter().try_for_each(|line| toolchain.write(out, line, names))
}

/// The title and the steps as printable pieces, each of which stays on one line.
fn flow_words(terminal: Terminal, flow: &Flow) -> Vec<String> {
    let text = |step: &Step| step.text.clone();
    let steps: Vec<String> = match flow.steps.len().saturating_sub(2 * FLOW_ENDS) {
        0 | 1 => flow.steps.iter().map(text).collect(),
        hidden => {
            let gap = format!("({} more)", words::thousands(hidden as u64));
            let (first, last) = (&flow.steps[..FLOW_ENDS], &flow.steps[FLOW_ENDS + hidden..]);
            first.iter().map(text).chain([gap]).chain(last.iter().map(text)).collect()
        }
    };
    let title = (!flow.title.is_empty()).then(|| format!("{}:", flow.title));
    let arrow = |(index, step)| if index == 0 { step } else { format!("→ {step}") };
    let pieces = title.into_iter().chain(steps.into_iter().enumerate().map(arrow));
    pieces.map(|piece| terminal.printable(&piece).into_owned()).collect()
}
