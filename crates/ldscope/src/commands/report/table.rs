//! One row for each kernel.

use std::io::{self, Write};

use diag_render::names::demangle;
use diag_render::{Cell, Column, Row, Table, Terminal, Tone, words};
use gpu_targets::MAX_WORKGROUP_SIZE;
use ldscope_facts::{Accuracy, KernelRef, Vendor};
use rayon::prelude::*;

use super::selection::Copies;
use super::{Selection, SortKey};
use crate::options::Options;
use crate::wording::{self, Names, with_launch};

/// A longer start that all the inputs' paths share is given once.
const LONGEST_REPEATED_PATH: usize = 8;

/// Prints the table and nothing else, with the columns and rows that programs read.
pub(crate) fn write_rows(
    out: &mut impl Write,
    terminal: Terminal,
    selection: &Selection,
    top: Option<usize>,
    options: &Options,
) -> io::Result<()> {
    let kernels = selection.sorted(top);
    let inputs = inputs(&kernels).1;
    table(&kernels, inputs, None, Names::new(options)).write(out, terminal)
}

/// The table for people, under the start that its inputs' paths share.
pub(super) fn write_table(
    out: &mut impl Write,
    terminal: Terminal,
    rows: &[Copies],
    sort: SortKey,
    names: Names,
) -> io::Result<()> {
    let kernels: Vec<_> = rows.iter().map(|copies| copies.first).collect();
    let (shared, mut inputs) = inputs(&kernels);
    let is_long = shared.len() > LONGEST_REPEATED_PATH;
    for (input, copies) in inputs.iter_mut().zip(rows).filter(|(input, _)| !input.is_empty()) {
        if is_long {
            *input = without_start(input, &shared);
        }
        if copies.other_files > 0 {
            *input += &format!(" +{}", copies.other_files);
        }
    }
    if is_long {
        let close = if open_archives(&shared) > 0 { ")" } else { "" };
        terminal.write_line(out, Tone::Dim, &format!("in {shared}…{close}"))?;
    }
    table(&kernels, inputs, Some(sort), names).write(out, terminal)
}

/// The folders and archives that all the kernels' files are in, and each file's name. With one
/// file there is neither.
fn inputs(kernels: &[KernelRef]) -> (String, Vec<String>) {
    let differ =
        |pair: &[KernelRef]| pair[0].object().origin.file() != pair[1].object().origin.file();
    if !kernels.windows(2).any(differ) {
        return (String::new(), vec![String::new(); kernels.len()]);
    }
    let inputs: Vec<_> = kernels.iter().map(|kernel| kernel.origin().file_name()).collect();
    let starts = inputs[0].rmatch_indices(['/', '(']).map(|(at, _)| &inputs[0][..=at]);
    let mut shared = starts.filter(|start| inputs.iter().all(|input| input.starts_with(start)));
    (shared.next().unwrap_or_default().to_owned(), inputs)
}

/// How many archives the start of an input's name leads into.
fn open_archives(start: &str) -> usize {
    start.matches('(').count().saturating_sub(start.matches(')').count())
}

/// `b.so` for `a.whl(lib/b.so)` without `a.whl(lib/`.
fn without_start(input: &str, start: &str) -> String {
    let rest = &input[start.len()..];
    (0..open_archives(start))
        .fold(rest, |rest, _| rest.strip_suffix(')').unwrap_or(rest))
        .to_owned()
}

/// Columns that no kernel has a value for are left out. A table for people has the key that it is
/// sorted by, whose column stays when others make room for the names.
fn table(kernels: &[KernelRef], inputs: Vec<String>, sort: Option<SortKey>, names: Names) -> Table {
    let (memory, registers) = headings(kernels);
    let columns = [
        (Column::left("target"), None, None),
        (Column::right(memory), None, None),
        (Column::right("dynamic"), None, None),
        (Column::right("headroom"), Some(0), Some(SortKey::Headroom)),
        (Column::left("accuracy"), Some(5), None),
        (Column::right("scratch"), Some(6), Some(SortKey::Scratch)),
        (Column::right(registers), Some(7), Some(SortKey::Vgprs)),
        (Column::right("AGPRs"), Some(2), None),
        (Column::right("SGPRs"), Some(1), Some(SortKey::Sgprs)),
        (Column::right("spills"), Some(4), Some(SortKey::Spills)),
        (Column::right("block"), Some(8), None),
        (Column::left("occupancy"), Some(9), Some(SortKey::Occupancy)),
        (Column::left("input").names(), Some(3), None),
    ];
    let columns = columns.into_iter().map(|(column, rank, key)| {
        let column = if sort.is_some() { column.shared() } else { column };
        let rank = rank.filter(|_| sort.is_some() && key != sort);
        rank.into_iter().fold(column, Column::optional_at)
    });
    let mut table = Table::new(columns.chain([names.column("kernel")]));
    let is_all_measured = kernels.iter().all(|kernel| kernel.accuracy == Accuracy::Measured);
    let rows = kernels.par_iter().zip(inputs).map(|(kernel, input)| {
        figures(*kernel, is_all_measured, sort.is_some())
            .cell(input)
            .cell(with_launch(demangle(kernel.symbol()), kernel))
    });
    rows.collect::<Vec<_>>().into_iter().for_each(|row| table.push(row));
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

fn figures(kernel: KernelRef, is_all_measured: bool, is_for_people: bool) -> Row {
    let object = kernel.object();
    let number = |value: Option<u64>| value.map_or(Cell::from(""), Cell::from);
    let resources = kernel.resources;
    let scratch = resources
        .map(|r| words::thousands(r.scratch_bytes) + if r.has_dynamic_stack { "+" } else { "" });
    let spills = resources.map(|resources| resources.spills());
    Row::new([object.target_name().unwrap_or_default()])
        .cell(kernel.lds_bytes)
        .cell(match kernel.dynamic_bytes {
            0 if is_for_people && kernel.takes_dynamic_lds && kernel.launch().is_none() => {
                Cell::from("at launch")
            }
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
        .cell(block(kernel).filter(|_| is_for_people).unwrap_or_default())
        .cell(occupancy(kernel).unwrap_or_default())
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
