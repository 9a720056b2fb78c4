//! One row for each kernel.

use std::io::{self, Write};

use diag_render::{Cell, Column, Row, Table, Terminal, Tone, words};
use gpu_targets::MAX_WORKGROUP_SIZE;
use ldscope_facts::{Accuracy, KernelRef, Vendor};
use rayon::prelude::*;

use super::Selection;
use crate::options::Options;
use crate::wording::{self, Names, with_launch};

/// Prints the table and nothing else.
pub(crate) fn write_rows(
    out: &mut impl Write,
    terminal: Terminal,
    selection: &Selection,
    top: Option<usize>,
    options: &Options,
) -> io::Result<()> {
    table(&selection.sorted(top), Names::new(options)).write(out, terminal)
}

/// Columns that no kernel has a value for are left out.
pub(super) fn table(entries: &[KernelRef], names: Names) -> Table {
    let (memory, registers) = headings(entries);
    let mut table = Table::new([
        Column::left("target"),
        Column::right(memory),
        Column::right("dynamic"),
        Column::right("headroom"),
        Column::left("accuracy"),
        Column::right("scratch"),
        Column::right(registers),
        Column::right("AGPRs"),
        Column::right("SGPRs"),
        Column::right("spills"),
        Column::right("block"),
        Column::left("occupancy"),
        Column::left("input").flexible(),
        Column::left("kernel").flexible(),
    ]);
    let has_several_inputs = entries.windows(2).any(|pair| {
        let [a, b] = [pair[0], pair[1]].map(|entry| &entry.object().origin);
        a.file() != b.file()
    });
    let is_all_measured = entries.iter().all(|entry| entry.accuracy == Accuracy::Measured);
    let rows: Vec<_> = entries
        .par_iter()
        .map(|entry| row(*entry, names, has_several_inputs, is_all_measured))
        .collect();
    rows.into_iter().for_each(|row| table.push(row));
    table
}

/// What the vendors of these kernels call shared memory and vector registers.
pub(super) fn headings(kernels: &[KernelRef]) -> (String, String) {
    let has = |vendor: &Vendor| kernels.iter().any(|kernel| kernel.object().vendor() == *vendor);
    let mut vendors: Vec<_> = [Vendor::Amd, Vendor::Intel].into_iter().filter(has).collect();
    vendors.extend(vendors.is_empty().then_some(Vendor::Amd));
    let joined = |word: fn(Vendor) -> &'static str| {
        vendors.iter().copied().map(word).collect::<Vec<_>>().join("/")
    };
    (joined(Vendor::memory), joined(Vendor::registers))
}

fn row(kernel: KernelRef, names: Names, shows_input: bool, is_all_measured: bool) -> Row {
    let object = kernel.object();
    let number = |value: Option<u64>| value.map_or(Cell::from(""), Cell::from);
    let resources = kernel.resources;
    let scratch = resources
        .map(|r| words::thousands(r.scratch_bytes) + if r.has_dynamic_stack { "+" } else { "" });
    let spills = resources.map(|resources| resources.spills());
    Row::new([object.target_name().unwrap_or_default()])
        .cell(kernel.lds_bytes)
        .cell(match kernel.dynamic_bytes {
            0 if kernel.takes_dynamic_lds && kernel.launch().is_none() => Cell::from("at launch"),
            bytes => number(Some(bytes).filter(|&bytes| bytes > 0)),
        })
        .cell(headroom(kernel))
        .cell(if is_all_measured { String::new() } else { kernel.accuracy.to_string() })
        .cell(scratch.unwrap_or_default())
        .cell(number(resources.map(|r| r.usage.vgprs.into())))
        .cell(number(resources.map(|r| r.usage.agprs.into()).filter(|&agprs| agprs > 0)))
        .cell(number(
            resources.map(|r| r.usage.sgprs.into()).filter(|_| object.vendor() == Vendor::Amd),
        ))
        .cell(number(spills).tone(if spills > Some(0) { Tone::Warning } else { Tone::Plain }))
        .cell(block(kernel).unwrap_or_default())
        .cell(occupancy(kernel).unwrap_or_default())
        .cell(if shows_input { kernel.origin().file_name() } else { String::new() })
        .cell(with_launch(names.full(&kernel.symbol), &kernel))
}

fn headroom(kernel: KernelRef) -> Cell {
    let Some(headroom) = super::selection::headroom(kernel) else { return Cell::from("") };
    let size = words::thousands(u64::try_from(headroom.unsigned_abs()).unwrap_or(u64::MAX));
    match headroom {
        ..0 => Cell::from(format!("-{size}")).tone(Tone::Alert),
        0 => Cell::from(size).tone(Tone::Warning),
        _ => Cell::from(size),
    }
}

/// `256`, `1,024?` where that is assumed, or `128 of 256` with the kernel's bound.
fn block(kernel: KernelRef) -> Option<String> {
    let size = wording::block_size(kernel)?;
    let mark = if kernel.block_size.is_none() { "?" } else { "" };
    let bound = kernel.max_block_size.filter(|&bound| bound != size && bound < MAX_WORKGROUP_SIZE);
    let bound = bound.map(|bound| format!(" of {bound}")).unwrap_or_default();
    Some(format!("{}{mark}{bound}", words::thousands(size.into())))
}

/// `2/8 LDS`: waves for each SIMD, of how many, and what keeps them down.
fn occupancy(kernel: KernelRef) -> Option<String> {
    let occupancy = kernel.occupancy()?;
    let limiters: Vec<_> = occupancy.limiters().map(|limiter| limiter.to_string()).collect();
    Some(
        format!("{}/{} {}", occupancy.waves, occupancy.max_waves, limiters.join(", "))
            .trim_end()
            .to_owned(),
    )
}
