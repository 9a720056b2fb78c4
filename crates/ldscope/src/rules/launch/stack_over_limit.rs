//! Kernels that need more stack for each work-item than their target allows.

use std::cmp::Reverse;

use diag_render::{Diagnostic, Severity, names, words};
use gpu_targets::Processor;
use ldscope_facts::collections::{group_by, unique};
use ldscope_facts::{Accuracy, KernelRef, Stack, Vendor};
use rayon::prelude::*;

use crate::rule::{Context, Rule, Search, ToolchainMessage};
use crate::wording::{self, Fill, agree, bytes};

pub(crate) const RULE: Rule =
    Rule::new("stack-over-limit", Severity::Error, include_str!("stack_over_limit.md"), check)
        .explaining(MESSAGES);

const MEANING: &str = "{name} needs {bytes} of stack for each work-item, and the limit is {limit} ({excess} too many)";
const FIX: &str = "shrink the private arrays of the kernel and of the functions that it calls, or \
    move them to a buffer in global memory";

#[rustfmt::skip]
const MESSAGES: &[ToolchainMessage] = &[
    ToolchainMessage::of_code_generator(&[
        "stack frame size ({bytes}) exceeds limit ({limit}) in function '{name}'",
        "stack frame size ({bytes}) exceeds limit ({limit}) in '{name}'",
    ]).meaning(MEANING).fixed_by(FIX).searching(Search::Stack),
    ToolchainMessage::new("HIP", &["scratch size ({bytes}) exceeds max allowed ({limit}) for kernel : {name}"])
        .meaning(MEANING).fixed_by(FIX).searching(Search::Stack),
];

struct Overflow<'a> {
    kernel: KernelRef<'a>,
    stack: Stack,
    limit: u64,
}

fn check(context: &Context) -> Vec<Diagnostic> {
    let objects = context.facts.objects.par_iter().filter(|object| object.vendor() == Vendor::Amd);
    let overflows: Vec<_> = (objects.flat_map_iter(|object| object.kernel_refs()))
        .filter_map(|kernel| overflow(context, kernel))
        .filter(|overflow| !context.allows(overflow.kernel.symbol()))
        .collect();
    let faults = group_by(overflows, |Overflow { kernel, stack, .. }| {
        let largest = stack.arrays.iter().max_by_key(|array| array.size);
        let function = largest.and_then(|array| array.path.steps.last());
        let function = names::function(function.map_or(kernel.symbol(), |step| &step.symbol));
        let file = kernel.object().origin.unpacked_file();
        (file, names::without_template_arguments(&function), stack.accuracy.name())
    });
    faults.into_iter().map(|fault| describe(context, fault)).collect()
}

fn overflow<'a>(context: &Context, kernel: KernelRef<'a>) -> Option<Overflow<'a>> {
    if let Some((bytes, limit)) = context.run.observed.stacks.get(kernel) {
        return Some(Overflow { kernel, stack: kernel.stack_of_size(bytes), limit });
    }
    if kernel.resources.is_some_and(|used| used.scratch_bytes == 0) {
        return None;
    }
    // IR that names no processor may yet be compiled for the one that allows the most.
    let of_any = || kernel.limit().and(Processor::all().map(|each| each.stack_limit(0)).max());
    let limit = kernel.stack_limit().or_else(of_any)?;
    Some(Overflow { kernel, stack: kernel.stack_over(limit)?, limit })
}

fn describe(context: &Context, mut fault: Vec<Overflow>) -> Diagnostic {
    fault.sort_by_key(|Overflow { kernel, stack, limit }| {
        Reverse((!kernel.object().devices.is_empty(), stack.bytes.saturating_sub(*limit)))
    });
    let Overflow { kernel, ref stack, limit } = fault[0];
    let (names, excess) = (context.names, stack.bytes.saturating_sub(limit));
    let (hedge, severity) = match stack.accuracy {
        Accuracy::Measured | Accuracy::Exact => ("", Severity::Error),
        Accuracy::AtLeast => ("at least ", Severity::Error),
        _ => ("an estimated ", Severity::Warning),
    };
    let holder = kernel.amd_processor().map_or("any GPU".to_owned(), |own| own.to_string());
    let mut message = format!(
        "kernel `{}` needs {hedge}{} of stack for each work-item; {holder} allows {} ({} too many)",
        context.name(kernel.symbol()),
        bytes(stack.bytes),
        words::thousands(limit),
        words::thousands(excess),
    );
    let kernels = unique(fault.iter().map(|each| each.kernel.symbol()));
    let others = &kernels[1..];
    if !others.is_empty() {
        let are = agree(others.len(), "is", "are");
        message += &format!("; {} {are} over too", words::count(others.len(), "other kernel"));
    }
    let diagnostic = context
        .with_severity(severity, message)
        .certain_if(stack.accuracy == Accuracy::Measured)
        .at(kernel.location(), format!("needs {hedge}{} of stack", bytes(stack.bytes)));
    let diagnostic = context.at_instantiation(diagnostic, kernel);
    let mut diagnostic = wording::show_stack(diagnostic, kernel, stack, limit, names);
    diagnostic
        .notes
        .extend((!others.is_empty()).then(|| format!("also over: {}", names.kernels(others))));
    if kernel.resources.is_some() {
        diagnostic = diagnostic.note("the code was written all the same, and its launch will fail");
    }
    diagnostic
        .help(wording::how_to_shrink_stack(stack, excess, names))
        .help("or move the arrays to a buffer in global memory, with a slice for each work-item")
        .found_in(fault.iter().map(|each| each.kernel.origin()))
        .targets(unique(fault.iter().filter_map(|each| each.kernel.object().target_name())))
        .kernel_symbols(kernels)
}
