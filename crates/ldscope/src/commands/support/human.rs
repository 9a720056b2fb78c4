//! The table of `support`, with its notes and advice.

use std::io::{self, Write};

use diag_render::{Cell, Column, Table, Terminal, Tone, words};
use ldscope_facts::collections::unique;

use super::verdict::Verdict;
use super::{Row, Support};
use crate::options::Options;
use crate::wording::Names;

const PRODUCTS_SHOWN: usize = 3;

/// `is_table_only` leaves out the notes and advice.
pub(crate) fn write_human(
    out: &mut impl Write,
    terminal: Terminal,
    support: &Support,
    options: &Options,
    is_table_only: bool,
) -> io::Result<()> {
    let mut table = Table::new([
        Column::left("input").flexible(),
        Column::left(if support.is_for_devices { "GPU" } else { "target" }),
        Column::left("code"),
        Column::right("kernels"),
        Column::left("products").flexible(),
    ]);
    let shows_input = support.is_for_devices || support.inputs.len() > 1;
    for input in &support.inputs {
        for row in &input.rows {
            let (gpu, products) = match support.is_for_devices {
                true => (device_name(row, options), String::new()),
                false => (target_name(row), products(row, Names::new(options))),
            };
            let name = if shows_input { &*input.name } else { "" };
            table.push(
                diag_render::Row::new([name, &gpu])
                    .cell(verdict(row))
                    .cell(kernels(row))
                    .cell(products),
            );
        }
    }
    table.write(out, terminal)?;
    let notes = support.inputs.iter().flat_map(|input| &input.notes).map(|note| ("note", note));
    let helps = support.inputs.iter().flat_map(|input| &input.helps).map(|help| ("help", help));
    let lines = unique(notes.chain(helps).filter(|_| !is_table_only));
    if !lines.is_empty() && !table.is_empty() {
        writeln!(out)?;
    }
    lines.iter().try_for_each(|(kind, text)| {
        terminal.write_line(out, Tone::Plain, &format!("{kind}: {text}"))
    })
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

fn verdict(row: &Row) -> Cell {
    let (text, tone) = match row.coverage.verdict() {
        Verdict::Native => ("native", Tone::Good),
        Verdict::Generic => ("generic", Tone::Good),
        Verdict::Jit => ("compiled at load", Tone::Good),
        Verdict::Partly => ("partly", Tone::Warning),
        Verdict::None => ("none", Tone::Alert),
    };
    Cell::from(text).tone(tone)
}

/// `2,256`, or `12 of 2,256`.
fn kernels(row: &Row) -> String {
    let (all, missing) = (row.coverage.kernels as u64, row.coverage.missing as u64);
    match missing {
        0 => words::thousands(all),
        _ => format!("{} of {}", words::thousands(all - missing), words::thousands(all)),
    }
}

fn products(row: &Row, names: Names) -> String {
    let shown = names.shown(PRODUCTS_SHOWN);
    match (row.device, row.products.len().saturating_sub(shown)) {
        (None, _) => "any whose driver compiles it".to_owned(),
        (_, 0) => row.products.join(", "),
        (_, more) => format!("{}, +{more}", row.products[..shown].join(", ")),
    }
}
