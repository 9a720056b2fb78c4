//! Finds and describes the kernels that do not fit their shared memory, for the LDS and SLM rules.

use std::cmp::Reverse;

use diag_render::{Column, Diagnostic, Row, Table, Tone, names, words};
use lds_lowering_analysis::SymbolId;
use ldscope_facts::collections::{group_by, unique};
use ldscope_facts::{KernelRef, Layout, LayoutSource, Limit, Variable, Vendor};
use rayon::prelude::*;

use crate::rule::Context;
use crate::wording;
use crate::wording::{Fill, Names, bytes};

const OTHER_KERNELS_SHOWN: usize = 8;

/// A kernel that does not fit.
pub(super) struct Overflow<'a> {
    pub(super) kernel: KernelRef<'a>,
    pub(super) limit: Limit,
    pub(super) excess: u64,
    /// Its static variables where IR names them, largest first.
    variables: Vec<Vec<u8>>,
    cause: Cause,
    /// The variables that it has for an indirect call whose type cannot lead to them.
    pub(super) out_of_reach: Vec<SymbolId>,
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

/// Describes a vendor's overflows that `is_wanted` picks, and lets `advise` complete each finding from
/// its worst kernel.
pub(super) fn findings(
    context: &Context,
    vendor: Vendor,
    is_wanted: impl Fn(&Overflow) -> bool + Sync,
    advise: impl Fn(Diagnostic, &Overflow, Option<&Layout>) -> Diagnostic + Sync,
) -> Vec<Diagnostic> {
    let objects = context.facts.objects.par_iter().filter(|object| object.vendor() == vendor);
    let overflows: Vec<_> = (objects.flat_map_iter(|object| object.kernel_refs()))
        .filter_map(|kernel| Overflow::of(context, kernel))
        .filter(|overflow| is_wanted(overflow) && !context.allows(overflow.kernel.symbol()))
        .collect();
    let faults = group_by(overflows, |overflow| {
        let file = overflow.kernel.object().origin.unpacked_file();
        (file, overflow.cause.clone(), overflow.is_certain(), overflow.out_of_reach.is_empty())
    });
    faults.into_par_iter().map(|fault| describe(context, fault, &advise)).collect()
}

impl<'a> Overflow<'a> {
    fn of(context: &Context, kernel: KernelRef<'a>) -> Option<Self> {
        let (limit, excess) = context.excess(kernel)?;
        let variables = kernel.ir().map(|(ir, lowered)| {
            let mut slots = ir.lowering.frame(lowered.symbol).slots;
            slots.sort_by_key(|slot| Reverse(slot.size));
            slots.iter().filter(|slot| slot.size > 0).map(|slot| ir.name(slot.variable)).collect()
        });
        let variables: Vec<Vec<u8>> = variables.unwrap_or_default();
        let template = |name: String| names::without_template_arguments(&name);
        let cause = match variables.first() {
            _ if kernel.lds_bytes <= limit.bytes => Cause::Launch(kernel.dynamic_bytes),
            Some(largest) => Cause::Variable(template(names::qualified_variable(largest))),
            None => Cause::Kernel(template(names::function(kernel.symbol()))),
        };
        let out_of_reach =
            kernel.ir().map(|(ir, own)| ir.out_of_reach(own.symbol)).unwrap_or_default();
        Some(Self { kernel, limit, excess, variables, cause, out_of_reach })
    }

    /// IR that names no processor may yet be compiled for one with more LDS.
    fn is_certain(&self) -> bool {
        self.kernel.has_final_size() && self.limit.device.is_some()
    }

    /// How much to free, and from which variable.
    pub(super) fn how_to_shrink(&self, layout: Option<&Layout>, names: Names) -> String {
        let free = format!("free {}", bytes(self.excess));
        let is_enough = |variable: &&Variable| variable.size > self.excess;
        let Some(largest) = layout.and_then(|layout| layout.by_size().into_iter().find(is_enough))
        else {
            return free;
        };
        let (mut name, mut from) = (names.variable(largest), largest.size);
        if let Some((path, size)) = largest.members.first().filter(|(_, size)| *size > self.excess)
        {
            (name, from) = (format!("{name}.{}", names.text(path)), *size);
        }
        // A cut that is no multiple of the alignment would come back as padding.
        let to = (from - self.excess) / largest.align.max(1) * largest.align.max(1);
        let [from, to] = [from, to].map(words::thousands);
        format!("{free}, for example by cutting `{name}` from {from} to {to}")
    }
}

fn describe(
    context: &Context,
    mut fault: Vec<Overflow>,
    advise: impl Fn(Diagnostic, &Overflow, Option<&Layout>) -> Diagnostic,
) -> Diagnostic {
    let kernels = unique(fault.iter().map(|overflow| overflow.kernel.symbol()));
    fault.sort_by_key(|overflow| {
        let is_for_named_device = !overflow.kernel.object().devices.is_empty();
        Reverse((is_for_named_device, overflow.limit.device.is_some(), overflow.excess))
    });
    let worst @ &Overflow { kernel, ref limit, .. } = &fault[0];
    let layout = kernel.layout();

    let mut diagnostic = context
        .diagnostic(headline(context, worst))
        .certain_if(worst.is_certain())
        .at(kernel.location(), label(kernel, layout.as_ref()));
    diagnostic = context.at_instantiation(diagnostic, kernel);
    if let Some(layout) = &layout {
        diagnostic = wording::show_layout(diagnostic, kernel, layout, limit.bytes, context.names);
    }
    if kernels.len() > 1 {
        diagnostic = show_other_kernels(context, diagnostic, &fault);
    }
    let targets = unique(fault.iter().filter_map(|each| each.kernel.object().target_name()));
    if targets.len() > 1 {
        diagnostic =
            diagnostic.note(format!("over the limit in the code for {}", words::list(&targets, 8)));
    }
    diagnostic.notes.extend(wording::accuracy_note(kernel));
    diagnostic = advise(diagnostic, worst, layout.as_ref());
    if let others @ 1.. = kernels.len() - 1 {
        let are = wording::agree(others, "is", "are");
        diagnostic.message += &format!("; {} {are} over too", words::count(others, "other kernel"));
    }
    let variables = layout.iter().flat_map(|layout| &layout.variables);
    let origins = fault.iter().map(|overflow| overflow.kernel.origin());
    diagnostic
        .found_in(origins.chain(variables.map(|variable| &variable.origin)))
        .targets(targets)
        .kernel_symbols(kernels)
        .variable_symbols(unique(fault.iter().flat_map(|overflow| &overflow.variables)))
}

fn headline(context: &Context, worst: &Overflow) -> String {
    let Overflow { kernel, limit, excess, .. } = worst;
    format!(
        "kernel {} needs {}; {} ({} too many)",
        wording::with_launch(format!("`{}`", context.name(kernel.symbol())), kernel),
        wording::memory_need(*kernel),
        wording::limit_text(kernel.object().vendor(), limit),
        words::thousands(*excess),
    )
}

fn label(kernel: KernelRef, layout: Option<&Layout>) -> String {
    let Some(layout) = layout.filter(|layout| !layout.variables.is_empty()) else {
        return format!("needs {}", bytes(kernel.total_bytes()));
    };
    let noun = format!("{} variable", kernel.object().vendor().memory());
    let source = if layout.source == LayoutSource::Inferred { " (inferred)" } else { "" };
    format!("reaches {}{source}", words::count(layout.variables.len(), &noun))
}

fn show_other_kernels(
    context: &Context,
    mut diagnostic: Diagnostic,
    fault: &[Overflow],
) -> Diagnostic {
    let mut table = Table::new([
        Column::right("needs"),
        Column::right("over by"),
        context.names.column("other kernels"),
        Column::left("declared").optional(),
    ]);
    let by_kernel = group_by(fault, |overflow| overflow.kernel.symbol());
    let shown = context.names.shown(OTHER_KERNELS_SHOWN);
    for &Overflow { kernel, excess, .. } in by_kernel[1..].iter().take(shown).map(|group| group[0])
    {
        let name = wording::with_launch(context.name(kernel.symbol()), &kernel);
        let whole = wording::with_launch(names::demangle(kernel.symbol()), &kernel);
        let (size, (declared, place)) = (kernel.total_bytes(), wording::declaration(kernel));
        table.push(Row::new([size, excess]).cell(whole).cell(declared));
        diagnostic =
            diagnostic.related(place, format!("kernel `{name}` is over too, with {}", bytes(size)));
    }
    if let Some(rest) = wording::and_more(by_kernel.len() - 1, shown) {
        table.push(Row::new(["", "", &rest]).tone(Tone::Dim));
    }
    diagnostic.table(table)
}
