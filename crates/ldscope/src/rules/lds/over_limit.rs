//! Kernels that need more LDS than the GPU has.

use std::cmp::Reverse;

use diag_render::{Column, Diagnostic, Location, Row, Severity, Table, names, words};
use rayon::prelude::*;

use super::{launched, make_it_fit};
use crate::facts::{Detail, Kernel, Layout, LayoutSource, Limit, Object};
use crate::pattern::without_template_arguments;
use crate::rules::{Context, Rule};
use crate::wording::{self, Subject, bytes, group_by, unique};

pub(crate) const RULE: Rule =
    Rule::new("lds-over-limit", Severity::Error, include_str!("over_limit.md"), check);

const OTHER_KERNELS_SHOWN: usize = 8;

/// One kernel of one object that does not fit.
pub(in crate::rules) struct Overflow<'a> {
    pub(in crate::rules) object: &'a Object,
    pub(in crate::rules) index: usize,
    pub(in crate::rules) kernel: &'a Kernel,
    pub(in crate::rules) limit: Limit,
    pub(in crate::rules) excess: u64,
    /// Its static variables where the input names them, largest first.
    variables: Vec<Vec<u8>>,
    cause: Cause,
}

impl Overflow<'_> {
    /// IR that names no processor may yet be compiled for one with more LDS.
    fn is_certain(&self) -> bool {
        self.kernel.has_final_size() && self.limit.device.is_some()
    }
}

/// Kernels of one file with equal causes are one fault, with one fix.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Cause {
    /// The largest variable, by a name that all instantiations of its template share.
    Variable(String),
    /// The kernel itself, named likewise.
    Kernel(String),
    /// It would fit but for this much dynamic LDS.
    Launch(u64),
}

fn check(context: &Context) -> Vec<Diagnostic> {
    let is_ours = |overflow: &Overflow| overflow.object.intel().is_none();
    faults(context, is_ours, |mut diagnostic, worst, layout| {
        if let Some(launch) = worst.kernel.launch() {
            return launched::advise(diagnostic, worst, launch);
        }
        diagnostic.helps = make_it_fit::advice(worst, layout, context.names);
        if worst.object.ir().is_some() && worst.kernel.lds_bytes > worst.limit.bytes {
            let (size, limit, symbol) = (
                worst.kernel.lds_bytes,
                worst.limit.bytes,
                names::symbol_text(&worst.kernel.symbol),
            );
            diagnostic = diagnostic.toolchain_message(format!(
                "local memory ({size}) exceeds limit ({limit}) in function '{symbol}'"
            ));
        }
        diagnostic
    })
}

/// Describes the overflows that `is_wanted` picks, and lets `advise` complete each finding from
/// its worst kernel.
pub(in crate::rules) fn faults(
    context: &Context,
    is_wanted: impl Fn(&Overflow) -> bool + Sync,
    advise: impl Fn(Diagnostic, &Overflow, Option<&Layout>) -> Diagnostic + Sync,
) -> Vec<Diagnostic> {
    let overflows: Vec<_> = context
        .facts
        .objects
        .par_iter()
        .flat_map_iter(overflows)
        .filter(|overflow| is_wanted(overflow) && !context.allows(&overflow.kernel.symbol))
        .collect();
    let faults = group_by(overflows, |overflow| {
        (overflow.object.origin.unpacked_file(), overflow.cause.clone(), overflow.is_certain())
    });
    faults.into_par_iter().map(|fault| describe(context, fault, &advise)).collect()
}

fn overflows(object: &Object) -> impl Iterator<Item = Overflow<'_>> {
    object.kernels.iter().enumerate().filter_map(move |(index, kernel)| {
        let (limit, excess) = object.excess(kernel)?;
        let ir = object.kernel_ir(index);
        let variables = ir.map(|(ir, index)| ir.variables_by_size(index)).unwrap_or_default();
        let cause = match variables.first() {
            _ if kernel.lds_bytes <= limit.bytes => Cause::Launch(kernel.dynamic_bytes),
            Some(largest) => {
                Cause::Variable(without_template_arguments(&names::qualified_variable(largest)))
            }
            None => Cause::Kernel(without_template_arguments(&names::function(&kernel.symbol))),
        };
        Some(Overflow { object, index, kernel, limit, excess, variables, cause })
    })
}

fn describe(
    context: &Context,
    mut fault: Vec<Overflow>,
    advise: impl Fn(Diagnostic, &Overflow, Option<&Layout>) -> Diagnostic,
) -> Diagnostic {
    let kernels = unique(fault.iter().map(|overflow| overflow.kernel).map(|kernel| &kernel.symbol));
    fault.sort_by_key(|overflow| {
        let is_for_named_device = !overflow.object.devices.is_empty();
        Reverse((is_for_named_device, overflow.limit.device.is_some(), overflow.excess))
    });
    let worst = &fault[0];
    let object = worst.object;
    let layout = object.layout(worst.index, Detail::Sources);

    let mut diagnostic = context
        .diagnostic(headline(context, worst, kernels.len() - 1))
        .certain_if(worst.is_certain())
        .at(object.kernel_location(worst.index), label(worst, layout.as_ref()));
    if let Some(layout) = &layout {
        diagnostic = show_layout(context, diagnostic, worst, layout);
    }
    if kernels.len() > 1 {
        diagnostic = show_other_kernels(context, diagnostic, &fault);
    }
    let targets = unique(fault.iter().filter_map(|overflow| overflow.object.target_name()));
    if targets.len() > 1 {
        diagnostic =
            diagnostic.note(format!("over the limit in the code for {}", words::list(&targets, 8)));
    }
    diagnostic.notes.extend(wording::accuracy_note(object, worst.index));
    diagnostic = advise(diagnostic, worst, layout.as_ref());
    let variables = layout.iter().flat_map(|layout| &layout.variables);
    let origins = fault.iter().map(|overflow| overflow.object.kernel_origin(overflow.index));
    diagnostic
        .found_in(origins.chain(variables.clone().map(|variable| &variable.origin)))
        .targets(targets)
        .kernel_symbols(kernels)
        .variable_symbols(unique(
            variables
                .map(|variable| &variable.symbol)
                .chain(fault.iter().flat_map(|overflow| &overflow.variables)),
        ))
}

fn headline(context: &Context, worst: &Overflow, other_kernels: usize) -> String {
    let Overflow { object, index, kernel, limit, excess, .. } = worst;
    let others = match other_kernels {
        0 => String::new(),
        count => format!(
            "; {} {} over too",
            words::count(count, "other kernel"),
            wording::agree(count, "is", "are")
        ),
    };
    format!(
        "kernel {} needs {}; {} ({} too many){others}",
        wording::with_launch(format!("`{}`", context.name(&kernel.symbol)), kernel),
        wording::memory_need(object, *index),
        wording::limit_text(object, limit),
        words::thousands(*excess),
    )
}

fn label(worst: &Overflow, layout: Option<&Layout>) -> String {
    match layout.map_or(0, |layout| layout.variables.len()) {
        0 => format!("needs {}", bytes(worst.kernel.total_bytes())),
        count if layout.is_some_and(|layout| layout.source == LayoutSource::Inferred) => {
            format!("reaches {} (inferred)", words::count(count, "LDS variable"))
        }
        count => format!(
            "reaches {}",
            words::count(count, &format!("{} variable", worst.object.memory()))
        ),
    }
}

fn show_layout(
    context: &Context,
    mut diagnostic: Diagnostic,
    worst: &Overflow,
    layout: &Layout,
) -> Diagnostic {
    let names = context.names;
    diagnostic = wording::point_at_variables(diagnostic, layout, names);
    diagnostic.notes.extend(wording::layout_notes(worst.object, worst.index, layout, names));
    diagnostic.table(wording::layout_table(
        layout,
        worst.kernel,
        Some(worst.limit.bytes),
        names,
        context.options.full_names,
    ))
}

fn show_other_kernels(
    context: &Context,
    mut diagnostic: Diagnostic,
    fault: &[Overflow],
) -> Diagnostic {
    let mut table = Table::new([
        Column::right("needs"),
        Column::right("over by"),
        Column::left("other kernels").flexible(),
        Column::left("declared"),
    ]);
    let by_kernel = group_by(fault, |overflow| &overflow.kernel.symbol);
    let shown = if context.options.full_names { usize::MAX } else { OTHER_KERNELS_SHOWN };
    for overflow in by_kernel[1..].iter().take(shown).map(|group| group[0]) {
        let location = overflow.object.kernel_location(overflow.index);
        let name = wording::with_launch(context.name(&overflow.kernel.symbol), overflow.kernel);
        let size = overflow.kernel.total_bytes();
        let row = Row::new([size, overflow.excess]).cell(&*name);
        table.push(row.cell(location.as_ref().map(wording::file_and_line).unwrap_or_default()));
        let location =
            location.unwrap_or_else(|| Location::new(overflow.object.origin.path_text(), 0, 0));
        diagnostic = diagnostic
            .related(location, format!("kernel `{name}` is over too, with {}", bytes(size)));
    }
    if let Some(hidden @ 1..) = (by_kernel.len() - 1).checked_sub(shown) {
        table.push(
            Row::new(["", "", &format!("and {} more", words::thousands(hidden as u64))])
                .tone(diag_render::Tone::Dim),
        );
    }
    diagnostic.table(table)
}
