//! The report for people: a summary, the top of the table, and the layouts that were asked for.

use std::io::{self, Write};

use diag_render::{Column, Row, Table, Terminal, Tone, words};
use ldscope_facts::KernelRef;
use ldscope_facts::collections::{group_by, unique};

use super::kernel::Details;
use super::selection::{headroom, without_repeats};
use super::table::{headings, write_table};
use super::{Selection, SortKey};
use crate::options::Options;
use crate::wording::Names;

pub(crate) fn write_human(
    out: &mut impl Write,
    terminal: Terminal,
    selection: &Selection,
    top: Option<usize>,
    options: &Options,
) -> io::Result<()> {
    let (names, all) = (Names::new(options), selection.kernels());
    if selection.objects.is_empty() {
        return terminal.write_line(out, Tone::Warning, "no GPU code was found");
    }
    let mut rows = without_repeats(selection.sorted(None));
    let hidden = rows.len().saturating_sub(top.unwrap_or(usize::MAX));
    if !selection.is_by_name {
        write_summary(out, terminal, selection, all.len() - rows.len(), hidden > 0)?;
    }
    rows.truncate(rows.len() - hidden);
    write_table(out, terminal, &rows, selection.sort.unwrap_or(SortKey::Lds), names)?;
    let shown: Vec<_> = rows.iter().map(|copies| copies.first).collect();
    if hidden > 0 {
        let hidden = words::count(hidden, "more kernel");
        terminal.write_line(
            out,
            Tone::Dim,
            &format!("{hidden}; see `--all`, `--top`, `--sort`, `--kernel` and `--target`"),
        )?;
    }
    if shown.iter().any(|kernel| kernel.block_size.is_none() && kernel.occupancy().is_some()) {
        let note = "occupancy assumes the best block size (`?`); give yours with `--block-size`";
        terminal.write_line(out, Tone::Dim, note)?;
    }
    if !selection.is_by_name {
        return Ok(());
    }
    let mut advice = Vec::new();
    for builds in group_by(&shown, |entry| (entry.object().origin.file_name(), entry.symbol())) {
        // The code for several targets usually has one layout, which is worth showing once.
        for builds in &group_by(builds.iter().copied(), |own| (own.lds_bytes, headroom(**own))) {
            advice.extend(Details { out, terminal, names, builds }.write_layout()?);
        }
        for builds in
            &group_by(builds.iter().copied(), |own| own.resources.map(|r| r.scratch_bytes))
        {
            Details { out, terminal, names, builds }.write_stack()?;
        }
        for builds in builds.chunks(1) {
            Details { out, terminal, names, builds }.write_occupancy()?;
        }
    }
    if !advice.is_empty() {
        writeln!(out)?;
    }
    unique(advice)
        .iter()
        .try_for_each(|advice| terminal.write_line(out, Tone::Plain, &format!("help: {advice}")))
}

fn write_summary(
    out: &mut impl Write,
    terminal: Terminal,
    selection: &Selection,
    repeats: usize,
    by_target: bool,
) -> io::Result<()> {
    let all = selection.kernels();
    let (kernels, objects) =
        (words::count(all.len(), "kernel"), words::count(selection.objects.len(), "code object"));
    let repeats = match repeats {
        0 => String::new(),
        _ => format!("; {} left out", words::count(repeats, "repeat")),
    };
    terminal.write_line(out, Tone::Strong, &format!("{kernels} in {objects}{repeats}"))?;
    if by_target {
        writeln!(out)?;
        targets_table(all).write(out, terminal)?;
    }
    if all.is_empty() { Ok(()) } else { writeln!(out) }
}

fn targets_table(entries: &[KernelRef]) -> Table {
    let [using, most] = ["use", "most"].map(|word| format!("{word} {}", headings(entries).0));
    let numbers = ["kernels", &using, &most, "limit", "use scratch", "spill"].map(Column::right);
    let mut table = Table::new(std::iter::once(Column::left("target")).chain(numbers));
    let by_object = entries.chunk_by(|a, b| std::ptr::eq(a.object(), b.object()));
    for objects in group_by(by_object, |entries| entries[0].object().target_name()) {
        let (first, kernels) = (objects[0][0], objects.iter().copied().flatten());
        let resources = kernels.clone().filter_map(|kernel| kernel.resources);
        let count = |count: usize| words::thousands(count as u64);
        let if_known =
            |number: usize| resources.clone().next().map(|_| count(number)).unwrap_or_default();
        table.push(Row::new([
            first.object().target_name().unwrap_or("(none)".to_owned()),
            count(kernels.clone().count()),
            count(kernels.clone().filter(|kernel| kernel.total_bytes() > 0).count()),
            words::thousands(kernels.clone().map(|kernel| kernel.total_bytes()).max().unwrap_or(0)),
            first.limit().map(|limit| words::thousands(limit.bytes)).unwrap_or_default(),
            if_known(resources.clone().filter(|resources| resources.scratch_bytes > 0).count()),
            if_known(resources.clone().filter(|resources| resources.spills() > 0).count()),
        ]));
    }
    table
}
