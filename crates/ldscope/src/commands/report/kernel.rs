//! All that `report --kernel` shows of one kernel: its LDS, its stack and its occupancy.

use std::io::{self, Write};

use diag_render::{Column, Row, Table, Terminal, Tone, words};
use ldscope_facts::KernelRef;
use ldscope_facts::collections::unique;

use crate::wording::{self, Names, USUAL_BLOCK_SIZES, bytes};

/// One kernel, in the code for each target that gives it the same figures.
pub(super) struct Details<'a, W> {
    pub(super) out: &'a mut W,
    pub(super) terminal: Terminal,
    pub(super) names: Names,
    pub(super) builds: &'a [&'a KernelRef<'a>],
}

impl<W: Write> Details<'_, W> {
    /// Returns how to learn more than it shows.
    pub(super) fn write_layout(&mut self) -> io::Result<Option<&'static str>> {
        let (kernel, names) = (*self.builds[0], self.names);
        let layout = kernel.layout();
        let advice = wording::how_to_see_more(kernel, layout.as_ref());
        let Some(layout) = layout.filter(|layout| {
            kernel.total_bytes() > 0
                || !layout.variables.is_empty()
                || kernel.object().ir().is_some()
        }) else {
            return Ok(advice);
        };
        let (size, memory) = (bytes(kernel.total_bytes()), kernel.object().vendor().memory());
        self.heading(&format!("{size} of {memory}"), &format!(", {}", kernel.accuracy))?;
        let limit = kernel.limit().map(|limit| limit.bytes);
        wording::layout_table(&layout, &kernel, limit, names, usize::MAX)
            .write(self.out, self.terminal)?;
        let notes = wording::layout_notes(kernel, &layout, names).into_iter();
        self.remarks("note", notes.chain(wording::accuracy_note(kernel))).map(|()| advice)
    }

    pub(super) fn write_stack(&mut self) -> io::Result<()> {
        let kernel = *self.builds[0];
        let is_used = |stack: &ldscope_facts::Stack| stack.bytes > 0 || !stack.cycle.is_empty();
        let Some(stack) = kernel.stack().filter(is_used) else { return Ok(()) };
        let what = format!("{} of scratch for each work-item", bytes(stack.bytes));
        self.heading(&what, &format!(", {}", stack.accuracy))?;
        if !stack.arrays.is_empty() {
            wording::stack_table(&stack, None, self.names).write(self.out, self.terminal)?;
        }
        self.remarks("note", wording::stack_notes(kernel, &stack, self.names))
    }

    pub(super) fn write_occupancy(&mut self) -> io::Result<()> {
        let kernel = *self.builds[0];
        let Some((used, processor)) = wording::usage(kernel) else { return Ok(()) };
        let now = used.occupancy(processor);
        let limiters = words::list(now.limiters().map(|limiter| limiter.to_string()), 4);
        let held =
            if limiters.is_empty() { limiters } else { format!(", held down by {limiters}") };
        let blocks = wording::block_size_text(kernel).unwrap_or_default();
        self.heading(
            &format!("{} of {} waves", now.waves, now.max_waves),
            &format!(" {blocks}{held}"),
        )?;

        let allowed = USUAL_BLOCK_SIZES
            .into_iter()
            .filter(|&size| size <= kernel.max_block_size.unwrap_or(size));
        let mut sizes = unique(allowed.chain(wording::block_size(kernel)));
        sizes.sort_unstable();
        let headers = sizes.iter().map(|&size| Column::right(words::thousands(size.into())));
        let mut table = Table::new(std::iter::once(Column::left("block size")).chain(headers));
        let waves = sizes.iter().map(|&size| used.with_block_size(size).occupancy(processor).waves);
        table.push(waves.map(u64::from).fold(Row::new(["waves"]), Row::cell));
        table.write(self.out, self.terminal)?;

        let is_open =
            kernel.takes_dynamic_lds && kernel.dynamic_bytes == 0 && kernel.launch().is_none();
        let open = "it takes dynamic LDS, which counts only if `--dynamic-lds` gives its size";
        self.remarks("note", is_open.then(|| open.to_owned()))?;
        let helps = [wording::how_to_stop_spills(kernel), wording::how_to_gain_a_wave(kernel)];
        self.remarks("help", helps.into_iter().flatten())
    }

    /// "`name` (place): WHAT on TARGETS" and then `rest`.
    fn heading(&mut self, what: &str, rest: &str) -> io::Result<()> {
        let kernel = *self.builds[0];
        let targets = unique(self.builds.iter().filter_map(|build| build.object().target_name()));
        let on = if targets.is_empty() {
            String::new()
        } else {
            format!(" on {}", words::list(targets, 8))
        };
        let place =
            kernel.location().map_or(kernel.origin().to_string(), |place| place.to_string());
        writeln!(self.out)?;
        let heading = format!("`{}` ({place}): {what}{on}{rest}", self.names.full(kernel.symbol()));
        self.terminal.write_line(self.out, Tone::Strong, &heading)
    }

    fn remarks(&mut self, label: &str, texts: impl IntoIterator<Item = String>) -> io::Result<()> {
        let mut lines = texts.into_iter().map(|text| format!("{label}: {text}"));
        lines.try_for_each(|line| self.terminal.write_line(self.out, Tone::Plain, &line))
    }
}
