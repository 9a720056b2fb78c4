//! The format for people.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use miette::{GraphicalReportHandler, GraphicalTheme, ThemeCharacters, ThemeStyles};

use crate::prose::Paragraph;
use crate::snippet::{Place, Snippets, Sources, quote};
use crate::terminal::columns;
use crate::{Diagnostic, Flow, Severity, Step, Terminal, Tone, limits, words};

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
        let mut set_apart = self.write_places(out, diagnostic)?;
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

    /// Writes the primary place first, and tells whether the output ends with a frame.
    fn write_places(&mut self, out: &mut impl Write, diagnostic: &Diagnostic) -> io::Result<bool> {
        let terminal = self.terminal;
        let (rows, unquoted) = quote(terminal, &mut self.sources, diagnostic);
        let (before, after) = unquoted.split_at(unquoted.partition_point(|place| place.rank == 0));
        let ends_with_frame = !rows.is_empty() && after.is_empty();
        before.iter().try_for_each(|place| write_unquoted(out, terminal, place))?;
        let mut rows = rows.into_iter();
        while rows.len() > 0 {
            let snippets =
                Snippets::new(terminal, rows.by_ref().take(limits::DRAWN_ROWS).collect());
            write_frames(out, terminal, diagnostic.severity, &snippets)?;
        }
        after.iter().try_for_each(|place| write_unquoted(out, terminal, place))?;
        Ok(ends_with_frame)
    }
}

fn write_frames(
    out: &mut impl Write,
    terminal: Terminal,
    severity: Severity,
    snippets: &Snippets,
) -> io::Result<()> {
    let colors = if terminal.color { ThemeStyles::ansi() } else { ThemeStyles::none() };
    let primary = match severity {
        Severity::Error => colors.error,
        Severity::Warning => colors.warning,
        Severity::Note => colors.advice,
    };
    let labels = miette::Diagnostic::labels(snippets).into_iter().flatten();
    let highlights = labels.map(|l| if l.primary() { primary } else { colors.advice }).collect();
    let styles = ThemeStyles { highlights, link: colors.advice, ..colors };
    let characters = terminal.glyph(ThemeCharacters::unicode(), ThemeCharacters::ascii());
    let mut frames = String::new();
    GraphicalReportHandler::new_themed(GraphicalTheme { characters, styles })
        .with_wrap_lines(false)
        .without_syntax_highlighting()
        .render_report(&mut frames, snippets)
        .map_err(io::Error::other)?;
    // miette ends even an empty message with a newline.
    out.write_all(frames.trim_start_matches('\n').as_bytes())
}

fn write_unquoted(out: &mut impl Write, terminal: Terminal, place: &Place) -> io::Result<()> {
    let colon = if place.label.is_empty() { "" } else { ":" };
    let key = format!("at {}{colon}", place.location);
    let paragraph = Paragraph::new(terminal).indent(INDENT).hang(INDENT);
    if columns(&terminal.printable(&key)) >= terminal.room(INDENT) {
        return paragraph.write(out, &format!("{key} {}", place.label), &[]);
    }
    paragraph.key(&key, ACCENT).hang(INDENT).write(out, place.label, &[])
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
        let pieces = flow.pieces();
        let pieces: Vec<_> = pieces.iter().map(|piece| terminal.printable(piece)).collect();
        remark("path:", ACCENT.bold()).write_words(out, &pieces)?;
    }
    write_keyed(out, terminal, INDENT, [&diagnostic.notes, &diagnostic.helps], names)?;
    let dim = Tone::Dim.style();
    let toolchain = remark("toolchain:", dim).hang("note: ".len()).style(dim);
    diagnostic.toolchain_message.iter().try_for_each(|line| toolchain.write(out, line, names))
}

fn write_keyed(
    out: &mut impl Write,
    terminal: Terminal,
    indent: usize,
    [notes, helps]: [&[String]; 2],
    names: &[String],
) -> io::Result<()> {
    for (key, style, texts) in [("note:", ACCENT, notes), ("help:", Tone::Good.style(), helps)] {
        let paragraph = Paragraph::new(terminal).indent(indent).key(key, style.bold());
        texts.iter().try_for_each(|text| paragraph.write(out, text, names))?;
    }
    Ok(())
}

impl Terminal {
    /// Writes notes and advice as a diagnostic does, for output that is not one.
    pub fn write_remarks(
        &self,
        out: &mut impl Write,
        notes: &[String],
        helps: &[String],
    ) -> io::Result<()> {
        write_keyed(out, *self, 0, [notes, helps], &[])
    }
}

impl Flow {
    /// The title and the steps as pieces, each of which stays on one line.
    pub(crate) fn pieces(&self) -> Vec<String> {
        let text = |step: &Step| step.text.clone();
        let steps: Vec<String> = match self.steps.len().saturating_sub(2 * FLOW_ENDS) {
            0 | 1 => self.steps.iter().map(text).collect(),
            hidden => {
                let gap = format!("({} more)", words::thousands(hidden as u64));
                let (first, last) = (&self.steps[..FLOW_ENDS], &self.steps[FLOW_ENDS + hidden..]);
                first.iter().map(text).chain([gap]).chain(last.iter().map(text)).collect()
            }
        };
        let title = (!self.title.is_empty()).then(|| format!("{}:", self.title));
        let arrow = |(index, step)| if index == 0 { step } else { format!("→ {step}") };
        title.into_iter().chain(steps.into_iter().enumerate().map(arrow)).collect()
    }
}
