//! A diff for people, and in one line for each kernel.

use std::io::{self, Write};

use diag_render::names::qualified_variable;
use diag_render::{Cell, Column, Diagnostic, Row, Severity, Table, Terminal, Tone, words};

use super::compare::target_name;
use super::{Change, Diff, KernelChange, MIXED, Step, Subject};
use crate::options::Options;
use crate::wording::{Names, agree, bytes, targets_cell};

/// Stands where a finding has its rule's code.
const CODE: &str = "diff";
const TARGETS_LISTED: usize = 8;

/// Prints the first `top` kernels, each with a table of what changed, and a summary.
pub(crate) fn write_human(
    out: &mut impl Write,
    terminal: Terminal,
    diff: &Diff,
    top: usize,
    options: &Options,
) -> io::Result<()> {
    let names = Names::new(options);
    for kernel in diff.kernels.iter().take(top) {
        let tone = if kernel.fails { Tone::Alert } else { tone(kernel.change) };
        terminal.write_line(out, tone, &headline(kernel, names))?;
        if kernel.is_on_both_sides() {
            table(kernel, names).write(out, terminal)?;
        }
        writeln!(out)?;
    }
    if let Some(hidden @ 1..) = diff.kernels.len().checked_sub(top) {
        let rest = format!("and {}; `--all` shows them", words::count(hidden, "more kernel"));
        terminal.write_line(out, Tone::Dim, &rest)?;
    }
    for line in target_lines(diff) {
        terminal.write_line(out, Tone::Plain, &line)?;
    }
    for note in &diff.notes {
        terminal.write_line(out, Tone::Dim, &format!("note: {note}"))?;
    }
    let (tone, line) = summary(diff);
    terminal.write_line(out, tone, &line)
}

/// Prints `NEW: severity: message [diff]` for each of the first `top` kernels.
pub(crate) fn write_short(
    out: &mut impl Write,
    diff: &Diff,
    top: usize,
    options: &Options,
) -> io::Result<()> {
    let names = Names::new(options);
    let kernels = diff.kernels.iter().take(top).map(|kernel| {
        let steps = kernel.steps.iter().map(|(step, targets)| {
            let size = |size: Option<u64>| size.map_or("none".to_owned(), words::thousands);
            let only = if *targets == kernel.targets { String::new() } else { on(targets) };
            let doubt = if step.is_certain { "" } else { " (uncertain)" };
            format!(
                "{} {} -> {}{doubt}{only}",
                subject(step, names),
                size(step.old),
                size(step.new)
            )
        });
        let severity = match kernel.change {
            _ if kernel.fails => Severity::Error,
            Change::Grew => Severity::Warning,
            _ => Severity::Note,
        };
        let mut message = headline(kernel, names);
        if kernel.is_on_both_sides() {
            message += &format!(": {}", steps.collect::<Vec<_>>().join("; "));
        }
        (severity, message)
    });
    let notes = target_lines(diff).chain(diff.notes.iter().cloned());
    kernels.chain(notes.map(|note| (Severity::Note, note))).try_for_each(|(severity, message)| {
        let line = Diagnostic::new(CODE, severity, message).anchor(&diff.new.name);
        diag_render::write_short(out, &line)
    })
}

fn headline(kernel: &KernelChange, names: Names) -> String {
    let name = names.full(kernel.symbol.as_bytes());
    let line = format!("kernel `{name}` {}{}", kernel.verb(), on(&kernel.targets));
    let sizes = kernel.steps.iter().filter_map(|(step, _)| step.old.or(step.new));
    match sizes.max().filter(|_| !kernel.is_on_both_sides()) {
        None | Some(0) => line,
        Some(most) => {
            let hedge = if kernel.steps.len() > 1 { "up to " } else { "" };
            let memory = kernel.steps[0].0.vendor.memory();
            format!("{line}, with {hedge}{} of {memory}", bytes(most))
        }
    }
}

fn on(targets: &[&str]) -> String {
    match targets {
        [] => String::new(),
        _ => format!(" on {}", words::list(targets, TARGETS_LISTED)),
    }
}

fn subject(step: &Step, names: Names) -> String {
    match step.subject {
        Subject::Figure(measure) => measure.name(step.vendor).to_owned(),
        // Instantiations of a template have variables of one name.
        Subject::Variable { symbol, .. } if symbol.starts_with("_Z") => {
            format!("`{}`", names.text(&qualified_variable(symbol.as_bytes())))
        }
        Subject::Variable { name, .. } => format!("`{}`", names.text(name)),
    }
}

fn table(kernel: &KernelChange, names: Names) -> Table {
    let (left, right) = (|| Column::left(""), || Column::right(""));
    let mut table =
        Table::new([left().flexible(), right(), left(), right(), right(), left(), left()]);
    for (step, targets) in &kernel.steps {
        let size = |size: Option<u64>| size.map_or(Cell::from("none"), Cell::from);
        let (sign, distance) =
            (if step.delta() < 0 { "-" } else { "+" }, step.delta().unsigned_abs());
        let delta = format!("{sign}{}", words::thousands(distance.try_into().unwrap_or(u64::MAX)));
        let only = if *targets == kernel.targets { String::new() } else { targets_cell(targets) };
        let indent = if step.measure().is_some() { "  " } else { "    " };
        table.push(
            Row::new([format!("{indent}{}", subject(step, names))])
                .cell(size(step.old))
                .cell("→")
                .cell(size(step.new))
                .cell(Cell::from(delta).tone(tone(step.change())))
                .cell(if step.is_certain { "" } else { "uncertain" })
                .cell(Cell::from(only).tone(Tone::Dim)),
        );
    }
    table
}

fn tone(change: Change) -> Tone {
    match change {
        Change::Grew => Tone::Warning,
        Change::Shrank => Tone::Good,
        _ => Tone::Plain,
    }
}

fn target_lines(diff: &Diff) -> impl Iterator<Item = String> {
    let lists = [(&diff.targets_appeared, "appeared"), (&diff.targets_went, "went")];
    lists.into_iter().filter(|(targets, _)| !targets.is_empty()).map(|(targets, verb)| {
        let names = words::list(targets.iter().map(|target| target_name(target)), usize::MAX);
        format!("{} {names} {verb}", agree(targets.len(), "target", "targets"))
    })
}

fn summary(diff: &Diff) -> (Tone, String) {
    let mut verbs = Change::ALL.map(Change::verb).to_vec();
    verbs.insert(1, MIXED);
    let count = |verb| (diff.kernels.iter().filter(|kernel| kernel.verb() == verb).count(), verb);
    let counts = verbs.into_iter().map(count);
    let counts =
        counts.chain([(diff.unchanged, agree(diff.unchanged, "is the same", "are the same"))]);
    let parts =
        counts.filter(|(count, _)| *count > 0).enumerate().map(
            |(index, (count, verb))| match index {
                0 => format!("{} {verb}", words::count(count, "kernel")),
                _ => format!("{} {verb}", words::thousands(count as u64)),
            },
        );
    let line = words::list(parts, usize::MAX);
    let failing = diff.kernels.iter().filter(|kernel| kernel.fails).count();
    match (failing, &diff.kernels[..]) {
        _ if line.is_empty() => (Tone::Warning, "no kernel could be compared".to_owned()),
        (1.., _) => {
            let verb = agree(failing, "fails", "fail");
            (
                Tone::Alert,
                format!("{line}; {} {verb} `--fail-on-growth`", words::thousands(failing as u64)),
            )
        }
        (0, []) if target_lines(diff).next().is_none() => {
            (Tone::Good, format!("no changes: {line}"))
        }
        _ => (Tone::Strong, line),
    }
}
