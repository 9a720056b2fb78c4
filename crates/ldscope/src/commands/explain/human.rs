//! An answer for people.

use std::io::{self, Write};

use diag_render::{Diagnostic, Human, Terminal, Tone, words};
use gpu_targets::TargetId;
use runtime_codes::Code;

use super::inputs::Diagnosis;
use super::log::Occurrence;
use super::machine::Machine;
use super::matches::KernelMatch;
use super::{Answer, Entry, KnownError};
use crate::check::{Outcome, read_source};
use crate::options::Options;
use crate::rule::{Family, Search, ToolchainMessage};
use crate::wording::{Names, wgp_note};

/// The kernels of each kind that are named, unless the user asks for all.
const KERNELS_SHOWN: usize = 10;

struct Page<'a, W> {
    out: &'a mut W,
    terminal: Terminal,
    names: Names,
    /// Some of the files could not be read.
    is_partial: bool,
    failed_target: Option<TargetId>,
    shown: Vec<Diagnostic>,
}

/// A rule's own text is the caller's to print first.
pub(crate) fn write_human(
    out: &mut impl Write,
    terminal: Terminal,
    answer: &Answer,
    options: &Options,
) -> io::Result<()> {
    let Outcome { diagnostics, facts, .. } = &answer.unread;
    let has_unread = facts.not_checked().iter().any(|file| !file.reason.is_for_other_gpus());
    let is_partial = !diagnostics.is_empty() || has_unread;
    let mut page = Page {
        out,
        terminal,
        names: Names::new(options),
        is_partial,
        failed_target: answer.failed_target,
        shown: Vec::new(),
    };
    if let Some(machine) = answer.machine.as_ref().filter(|_| !answer.entries.is_empty()) {
        page.machine(machine)?;
    }
    for (index, entry) in answer.entries.iter().enumerate() {
        if index > 0 {
            writeln!(page.out)?;
        }
        page.entry(entry)?;
    }
    if !answer.advice.is_empty() {
        writeln!(page.out)?;
    }
    for advice in &answer.advice {
        page.line(Tone::Plain, &format!("help: {advice}"))?;
    }
    match answer.log_lines {
        Some((0, _)) => page.line(Tone::Warning, "the log is empty"),
        Some((lines, _)) if answer.entries.is_empty() => {
            let lines = words::count(lines, "line");
            page.line(Tone::Warning, &format!("no known error was recognised in the log ({lines})"))
        }
        Some((_, left_out @ 1..)) => {
            let lines = words::count(left_out, "more line");
            page.paragraph(Tone::Warning, &format!("{lines} with other errors: not explained"))
        }
        Some(_) if answer.entries[0].diagnosis.is_none() => match how_to_learn_more(answer) {
            Some(help) if answer.advice.is_empty() => page.paragraph(Tone::Plain, help),
            Some(help) => page.line(Tone::Plain, help),
            None => Ok(()),
        },
        _ => Ok(()),
    }
}

/// What to give ldscope next, for a log that came alone. A failed build has written no binary.
fn how_to_learn_more(answer: &Answer) -> Option<&'static str> {
    let kinds = || {
        answer.entries.iter().map(|entry| match &entry.error {
            KnownError::Message(message, _) => Some(message.kind),
            KnownError::Code(_) | KnownError::Rule(_) => None,
        })
    };
    let is_answered = |kind: ToolchainMessage| {
        matches!(kind.search, Search::Nowhere | Search::NewerBitcode)
            || kind.search == Search::VersionFlag && answer.entries.len() == 1
    };
    let mut open = kinds().filter(|kind| !kind.is_some_and(is_answered)).peekable();
    if answer.machine.as_ref().is_some_and(|machine| !machine.shipped.is_empty()) {
        return None;
    }
    open.peek()?;
    match open.all(|kind| kind.is_some_and(|kind| kind.stops_build)) {
        // hipRTC's own advice says how to get at a command.
        true if kinds().flatten().any(|kind| kind.source == "hipRTC") => None,
        true => {
            Some("help: run the command again as `ldscope run -- COMMAND` to see what is behind it")
        }
        false => {
            Some("help: `ldscope explain - BINARY...` names the kernels that can be the cause")
        }
    }
}

impl<W: Write> Page<'_, W> {
    fn line(&mut self, tone: Tone, text: &str) -> io::Result<()> {
        self.terminal.write_line(self.out, tone, text)
    }

    fn paragraph(&mut self, tone: Tone, text: &str) -> io::Result<()> {
        writeln!(self.out)?;
        self.line(tone, text)
    }

    fn machine(&mut self, machine: &Machine) -> io::Result<()> {
        let facts = machine.facts();
        if facts.is_empty() {
            return Ok(());
        }
        self.line(Tone::Strong, "From the log:")?;
        facts.iter().try_for_each(|fact| self.line(Tone::Plain, &format!("  - {fact}")))?;
        writeln!(self.out)
    }

    fn entry(&mut self, entry: &Entry) -> io::Result<()> {
        match &entry.error {
            KnownError::Code(code) => {
                self.line(Tone::Strong, &format!("{}: {code}", code.runtime()))?;
                self.occurrence(entry.occurrence.as_ref())?;
                if let Some(name) = entry.occurrence.as_ref().and_then(|o| o.last_kernel.as_ref()) {
                    let name = self.names.full(name.as_bytes());
                    self.line(Tone::Plain, &format!("  last kernel launched: `{name}`"))?;
                }
                self.causes(*code)?;
            }
            KnownError::Message(message, fields) => {
                self.line(
                    Tone::Strong,
                    &format!("{}: {}", message.kind.source, message.meaning(fields)),
                )?;
                self.occurrence(entry.occurrence.as_ref())?;
                let is_found = entry.diagnosis.as_ref().is_some_and(|d| !d.diagnostics.is_empty());
                let needs =
                    fields.bytes.filter(|_| message.kind.search == Search::Overflow(Family::Amd));
                let on = self.failed_target.zip(needs).filter(|_| !is_found);
                if let Some(note) =
                    on.and_then(|(target, needs)| wgp_note(target.processor(), needs))
                {
                    self.line(Tone::Plain, &format!("  note: {note}"))?;
                }
                // A finding in the files comes with advice of its own.
                if let Some(fix) = message.fix(fields).filter(|_| !is_found) {
                    self.line(Tone::Plain, &format!("  help: {fix}"))?;
                }
                if let Some(rule) = message.rule {
                    self.line(
                        Tone::Plain,
                        &format!("  see `ldscope explain {rule}` for causes and fixes"),
                    )?;
                }
            }
            KnownError::Rule(_) => {}
        }
        entry.diagnosis.as_ref().map_or(Ok(()), |diagnosis| self.diagnosis(diagnosis))
    }

    fn occurrence(&mut self, occurrence: Option<&Occurrence>) -> io::Result<()> {
        let Some(Occurrence { line, text, count, .. }) = occurrence else { return Ok(()) };
        let repeats = match count {
            1 => String::new(),
            _ => format!(" and {} more", words::thousands(count - 1)),
        };
        let quotation = format!("  line {line}{repeats}: {text}");
        self.terminal.write_quotation(self.out, Tone::Dim, &quotation)
    }

    fn causes(&mut self, code: Code) -> io::Result<()> {
        if !code.causes().is_empty() {
            self.line(Tone::Plain, "  likely causes:")?;
        }
        for cause in code.causes() {
            self.line(Tone::Plain, &format!("  - {}", cause.text()))?;
            if let Some(command) = cause.command() {
                self.line(Tone::Plain, &format!("    test: `{command}`"))?;
            }
        }
        Ok(())
    }

    fn diagnosis(&mut self, diagnosis: &Diagnosis) -> io::Result<()> {
        let Diagnosis { matches, diagnostics, ruled_out, not_tested, notes, is_told } = diagnosis;
        if *is_told {
            return Ok(());
        }
        let (certain, conditional) = matches.split_at(matches.partition_point(|s| !s.conditional));
        if !certain.is_empty() {
            let count = words::count(certain.len(), "kernel");
            self.paragraph(Tone::Alert, &format!("  {count} can have caused it:"))?;
            self.matches(certain)?;
        }
        // Several errors of one log may be one fault.
        let new: Vec<_> = diagnostics.iter().filter(|found| !self.shown.contains(found)).collect();
        if !new.is_empty() {
            writeln!(self.out)?;
            let mut human = Human::new(self.terminal, read_source);
            new.iter().try_for_each(|diagnostic| human.write(self.out, diagnostic))?;
            self.shown.extend(new.into_iter().cloned());
        } else if certain.is_empty() {
            writeln!(self.out)?;
            if !diagnostics.is_empty() {
                self.line(Tone::Plain, "  its cause is shown above")?;
            }
        }
        if !conditional.is_empty() {
            let noun = if certain.is_empty() { "kernel" } else { "more kernel" };
            let count = words::count(conditional.len(), noun);
            self.line(Tone::Warning, &format!("  {count} cannot be ruled out:"))?;
            self.matches(conditional)?;
        }
        let files = if self.is_partial { "what could be read" } else { "these files" };
        if matches.is_empty() && diagnostics.is_empty() && not_tested.is_empty() {
            let text = match ruled_out.is_empty() {
                true => format!("  no cause of it is known that {files} could show"),
                false => format!("  no kernel in {files} can have caused it"),
            };
            let is_sure = !self.is_partial && !ruled_out.is_empty();
            self.line(if is_sure { Tone::Good } else { Tone::Warning }, &text)?;
        } else if !diagnosis.has_cause() {
            self.list(Tone::Plain, &format!("ruled out for {files}"), ruled_out)?;
            let open: Vec<_> =
                not_tested.iter().map(|each| format!("{} ({})", each.cause, each.why)).collect();
            self.list(Tone::Warning, "not tested", &open)?;
        }
        notes.iter().try_for_each(|note| self.line(Tone::Plain, &format!("  note: {note}")))
    }

    fn list(&mut self, tone: Tone, heading: &str, items: &[String]) -> io::Result<()> {
        if !items.is_empty() {
            self.line(tone, &format!("  {heading}:"))?;
        }
        items.iter().try_for_each(|item| self.line(Tone::Plain, &format!("  - {item}")))
    }

    fn matches(&mut self, matches: &[KernelMatch]) -> io::Result<()> {
        let shown = self.names.shown(KERNELS_SHOWN);
        for found in matches.iter().take(shown) {
            let name = self.names.full(found.symbol.as_bytes());
            let launch = found.launch_text.as_ref().map(|text| format!(" ({text})"));
            let (launch, reason) = (launch.unwrap_or_default(), &found.reason);
            self.line(Tone::Plain, &format!("  - `{name}`{launch} {reason}"))?;
            let mut place = format!("    in {}", found.input);
            if !found.targets.is_empty() {
                place += &format!(", for {}", words::list(&found.targets, 8));
            }
            if let Some(location) = &found.location {
                place += &format!("; declared at {location}");
            }
            self.line(Tone::Dim, &place)?;
        }
        match matches.len().saturating_sub(shown) {
            0 => Ok(()),
            hidden => {
                let hidden = words::thousands(hidden as u64);
                self.line(Tone::Dim, &format!("  and {hidden} more; `--full-names` lists them"))
            }
        }
    }
}
