//! The table of `support`, with its notes and advice.

use std::io::{self, Write};

use diag_render::{Cell, Column, Table, Terminal, Tone, words};
use ldscope_facts::collections::unique;

use super::verdict::Verdict;
use super::{Input, Row, Support};
use crate::options::Options;
use crate::wording::Names;

/// The list of products is cut to fit this.
const LINE_WIDTH: usize = 79;

/// `is_table_only` leaves out the notes and advice.
pub(crate) fn write_human(
    out: &mut impl Write,
    terminal: Terminal,
    support: &Support,
    options: &Options,
    is_table_only: bool,
) -> io::Result<()> {
    let write_remarks = |out: &mut _, inputs: &[Input]| {
        let notes = unique(inputs.iter().flat_map(|input| input.notes.iter().cloned()));
        let helps = unique(inputs.iter().flat_map(|input| input.helps.iter().cloned()));
        if is_table_only || notes.is_empty() && helps.is_empty() {
            return Ok(());
        }
        if inputs.iter().any(|input| !input.rows.is_empty()) {
            Write::write_all(out, b"\n")?;
        }
        terminal.write_remarks(out, &notes, &helps)
    };
    if support.is_for_devices {
        device_table(&support.inputs, options).write(out, terminal)?;
        return write_remarks(out, &support.inputs);
    }
    for (index, input) in support.inputs.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        terminal.write_line(out, Tone::Strong, &input.name)?;
        target_table(&input.rows, options).write(out, terminal)?;
        write_remarks(out, std::slice::from_ref(input))?;
    }
    Ok(())
}

fn device_table(inputs: &[Input], options: &Options) -> Table {
    let mut table = Table::new([
        Column::left("input").names(),
        Column::left("GPU"),
        Column::left("code"),
        Column::right("kernels"),
    ]);
    for Input { name, rows, .. } in inputs {
        for row in rows {
            let (text, tone) = verdict(row);
            let cells = diag_render::Row::new([name.clone(), device_name(row, options)]);
            table.push(cells.cell(Cell::from(text).tone(tone)).cell(kernels(row)));
        }
    }
    table
}

fn target_table(rows: &[Row], options: &Options) -> Table {
    let headings = ["target", "code", "kernels"];
    let cells = |row: &Row| [target_name(row), verdict(row).0.to_owned(), kernels(row)];
    let width = |column: usize| {
        rows.iter().map(|row| cells(row)[column].len()).fold(headings[column].len(), usize::max)
    };
    let taken: usize = (0..headings.len()).map(|column| width(column) + 2).sum();
    let room = Names::new(options).shown(LINE_WIDTH.saturating_sub(taken));
    let [target, code, count] = headings;
    let mut table = Table::new([
        Column::left(target),
        Column::left(code),
        Column::right(count),
        Column::left("products"),
    ]);
    for row in rows {
        let [target, code, count] = cells(row);
        let cells = diag_render::Row::new([target]).cell(Cell::from(code).tone(verdict(row).1));
        table.push(cells.cell(count).cell(products(row, room)));
    }
    table
}

fn device_name(row: &Row, options: &Options) -> String {
    let Some(device) = row.device else { return row.target.clone() };
    match options.local_gpu(device) {
        Some(gpu) if gpu.overridden_by.is_some() => format!("{} as {device}", gpu.real),
        Some(gpu) if gpu.real.is_integrated() => format!("{device} (integrated)"),
        _ => device.to_string(),
    }
}

fn target_name(row: &Row) -> String {
    match &row.coverage.only_as[..] {
        [mode] if row.device.is_some_and(|device| device.to_string() == row.target) => {
            mode.to_string()
        }
        _ => row.target.clone(),
    }
}

fn verdict(row: &Row) -> (&'static str, Tone) {
    match row.coverage.verdict() {
        Verdict::Native => ("native", Tone::Good),
        Verdict::Generic => ("generic", Tone::Good),
        Verdict::Jit => ("compiled at load", Tone::Good),
        Verdict::Partly => ("partly", Tone::Warning),
        Verdict::None => ("none", Tone::Alert),
    }
}

/// `2,256`, or `12 of 2,256`.
fn kernels(row: &Row) -> String {
    let (all, missing) = (row.coverage.kernels as u64, row.coverage.missing as u64);
    match missing {
        0 => words::thousands(all),
        _ => format!("{} of {}", words::thousands(all - missing), words::thousands(all)),
    }
}

/// As many whole names as there is room for.
fn products(row: &Row, room: usize) -> String {
    if row.device.is_none() {
        return "any that the driver knows".to_owned();
    }
    let first = |shown: usize| match row.products.len() - shown {
        0 => row.products.join(", "),
        more => format!("{} and {more} more", row.products[..shown].join(", ")),
    };
    let mut lists = (1..=row.products.len()).rev().map(first);
    lists
        .find(|list| list.len() <= room)
        .unwrap_or_else(|| row.products.first().copied().unwrap_or_default().to_owned())
}
