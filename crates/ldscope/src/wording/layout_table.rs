//! A kernel's LDS as a table with a picture.

use std::path::Path;

use diag_render::{Cell, Column, Location, Row, Table, Tone, words};
use lds_lowering_analysis::{Class, Holder, Reach};
use ldscope_facts::{Difference, Kernel, Layout, LayoutSource, Variable};

use super::Names;

/// A member is shown if it is more than one part in this many of its variable.
const MEMBER_SHARE: u64 = 32;
const MEMBERS_SHOWN: usize = 4;

/// The layout with its padding, the launch's dynamic LDS, and a mark at `limit`. Only the
/// `shown` largest variables get rows of their own.
pub(crate) fn layout_table(
    layout: &Layout,
    kernel: &Kernel,
    limit: Option<u64>,
    names: Names,
    shown: usize,
) -> Table {
    let mut table = Table::new([
        Column::right("offset"),
        Column::right("bytes"),
        Column::left(match layout.source {
            LayoutSource::Inferred => "variable (inferred)",
            _ => "variable",
        }),
        Column::left("type").flexible().optional(),
        Column::left("declared").optional(),
        Column::left("struct"),
        Column::left("reached through").flexible(),
        Column::bar("", kernel.total_bytes().max(layout.bytes()).max(limit.unwrap_or(0)), limit),
    ]);
    let smallest_shown = layout.by_size().get(shown).map_or(0, |variable| variable.size + 1);

    let (dynamic, placed): (Vec<_>, Vec<_>) =
        layout.variables.iter().partition(|variable| variable.class == Class::Dynamic);
    let is_minor = |variable: &Variable| variable.size < smallest_shown;
    for run in placed.chunk_by(|a, b| is_minor(a) && is_minor(b)) {
        let (first, last) = (run[0], run[run.len() - 1]);
        push_gap(
            &mut table,
            first.offset.saturating_sub(first.padding),
            first.padding,
            "(padding)",
        );
        if run.len() == 1 {
            table.push(row(first, first.size, names));
            push_members(&mut table, first, names);
        } else {
            let bytes = last.offset.saturating_add(last.size).saturating_sub(first.offset);
            push_gap(
                &mut table,
                first.offset,
                bytes,
                &format!("({})", words::count(run.len(), "more variable")),
            );
        }
    }

    let (remainder, what) = layout.remainder.unwrap_or_default();
    let padding =
        layout.tail_padding + dynamic.iter().map(|variable| variable.padding).sum::<u64>();
    let remainder_start = layout.bytes().saturating_sub(remainder);
    push_gap(&mut table, remainder_start.saturating_sub(padding), padding, "(padding)");
    push_plain(&mut table, remainder_start, remainder, &format!("({what})"), Tone::Plain);
    match layout.difference(kernel) {
        Some(less @ Difference::Less(bytes)) => {
            let (bytes, label) = (words::thousands(bytes), less.label());
            table.push(Row::new([String::new(), format!("-{bytes}"), format!("({label})")]));
        }
        Some(more @ (Difference::Promoted(bytes) | Difference::More(bytes))) => {
            let label = format!("({})", more.label());
            push_plain(&mut table, layout.bytes(), bytes, &label, Tone::Plain);
        }
        None => {}
    }
    for (index, variable) in dynamic.iter().enumerate() {
        // All dynamic arrays are the same memory, so its size is counted once.
        table.push(row(variable, if index == 0 { kernel.dynamic_bytes } else { 0 }, names));
    }
    if dynamic.is_empty() {
        push_plain(
            &mut table,
            kernel.lds_bytes,
            kernel.dynamic_bytes,
            if layout.source == LayoutSource::Spirv {
                "(added at launch)"
            } else {
                "(dynamic LDS)"
            },
            Tone::Plain,
        );
    }
    table
}

fn row(variable: &Variable, size: u64, names: Names) -> Row {
    let holder = match (variable.holder, variable.class) {
        (Some(Holder::ModuleStruct), _) => "module",
        (Some(_), _) => "kernel",
        (None, Class::Dynamic) => "dynamic",
        (None, _) => "",
    };
    let path = match variable.reach {
        Reach::ModuleStruct => "(not reached)".to_owned(),
        _ if variable.path.steps.len() == 1 => "(the kernel)".to_owned(),
        _ => names.path(&variable.path),
    };
    let size_cell = if variable.class == Class::Dynamic && size == 0 {
        Cell::from("at launch")
    } else {
        Cell::from(size)
    };
    Row::new([Cell::from(variable.offset), size_cell])
        .cell(Cell::from(names.variable(variable)).tone(Tone::Strong))
        .cell(variable.type_name.as_deref().map(|name| names.text(name)).unwrap_or_default())
        .cell(variable.location.as_ref().map(file_and_line).unwrap_or_default())
        .cell(holder)
        .cell(path)
        .cell(Cell::span(variable.offset, size))
}

/// The members that make up a struct or union, below its own row.
fn push_members(table: &mut Table, variable: &Variable, names: Names) {
    let notable = variable.members.iter().filter(|(_, size)| *size > variable.size / MEMBER_SHARE);
    for (path, size) in notable.take(MEMBERS_SHOWN) {
        let name = format!("  .{}", names.text(path));
        table.push(Row::new([Cell::from(""), Cell::from(*size), Cell::from(name)]).tone(Tone::Dim));
    }
}

fn push_gap(table: &mut Table, offset: u64, size: u64, label: &str) {
    push_plain(table, offset, size, label, Tone::Dim);
}

fn push_plain(table: &mut Table, offset: u64, size: u64, label: &str, tone: Tone) {
    if size > 0 {
        let row = [label, "", "", "", ""].into_iter().fold(Row::new([offset, size]), Row::cell);
        table.push(row.cell(Cell::span(offset, size)).tone(tone));
    }
}

/// `scan.hip:2`. The whole path is in the snippets and in the other formats.
pub(crate) fn file_and_line(location: &Location) -> String {
    let name = Path::new(&location.file)
        .file_name()
        .map_or(location.file.clone(), |name| name.to_string_lossy().into_owned());
    location.line.map_or(name.clone(), |line| format!("{name}:{line}"))
}
