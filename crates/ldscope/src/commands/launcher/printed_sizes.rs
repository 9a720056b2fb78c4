//! Makes the facts agree with the sizes that the toolchain printed.

use std::cmp::Reverse;

use diag_render::names;
use gpu_targets::TargetId;
use ldscope_facts::{Accuracy, Facts, KernelRef};

use super::messages::{Overflow, Transcript};
use crate::commands::toolchain_text::is_printed_as;
use crate::rule::{Observed, ToolchainResult};

/// clang and lld stop after about this many errors, so a longer list may be incomplete.
const ERROR_LIMIT: usize = 19;

/// How well recovered facts account for the printed sizes.
#[derive(Default)]
pub(super) struct Agreement<'a> {
    pub(super) observed: Observed,
    /// The messages whose kernel was not found.
    pub(super) unmatched: Vec<&'a Overflow>,
    /// The kernels that were found with another size.
    pub(super) corrected: usize,
}

/// Gives each kernel that the toolchain refused the size that it printed.
pub(super) fn apply<'a>(
    messages: &'a Transcript,
    facts: &mut Facts,
    observed: Observed,
) -> Agreement<'a> {
    let (mut agreement, mut refused) = (Agreement { observed, ..Agreement::default() }, Vec::new());
    for overflow in &messages.overflows {
        let lds = |kernel: KernelRef| {
            let is_its_limit = kernel.limit().is_some_and(|limit| limit.bytes == overflow.limit);
            agreement.observed.lds.get(kernel).is_none().then_some((is_its_limit, kernel.lds_bytes))
        };
        let Some((at, kernel)) = find_kernel(overflow, messages, facts, lds) else {
            agreement.unmatched.push(overflow);
            continue;
        };
        agreement.corrected += usize::from(kernel.lds_bytes != overflow.bytes);
        agreement.observed.lds.record(kernel, ToolchainResult::Refused { limit: overflow.limit });
        let index = kernel.index();
        let kernel = &mut facts.objects[at].kernels[index];
        (kernel.lds_bytes, kernel.accuracy) = (overflow.bytes, Accuracy::Measured);
        refused.push(at);
    }
    // The toolchain named every kernel of those objects that does not fit.
    if agreement.unmatched.is_empty() && messages.overflows.len() < ERROR_LIMIT {
        for kernel in refused.into_iter().flat_map(|at| facts.objects[at].kernel_refs()) {
            agreement.observed.lds.record(kernel, ToolchainResult::Accepted);
        }
    }
    for overflow in &messages.stacks {
        let stack = |kernel: KernelRef| {
            let is_its_limit = kernel.stack_limit() == Some(overflow.limit);
            let size = || kernel.stack().map_or(0, |stack| stack.bytes);
            agreement.observed.stacks.get(kernel).is_none().then(|| (is_its_limit, size()))
        };
        match find_kernel(overflow, messages, facts, stack) {
            Some((_, kernel)) => {
                agreement.observed.stacks.record(kernel, (overflow.bytes, overflow.limit))
            }
            None => agreement.unmatched.push(overflow),
        }
    }
    agreement
}

/// The likeliest kernel, with its object's position. `measure` tells whether a kernel has the
/// message's limit, and its size; `None` if another message has claimed it.
fn find_kernel<'a>(
    overflow: &Overflow,
    messages: &Transcript,
    facts: &'a Facts,
    measure: impl Fn(KernelRef) -> Option<(bool, u64)>,
) -> Option<(usize, KernelRef<'a>)> {
    let identifier = names::identifier(&overflow.kernel);
    let processor = messages.failed_target().map(TargetId::processor);
    let rank = |kernel: KernelRef| {
        let symbol = names::symbol_text(kernel.symbol());
        // Every spelling of a name holds its identifier, so most kernels need no demangling.
        if !symbol.contains(identifier) {
            return None;
        }
        // clang may spell a template's arguments differently, so the identifier alone can match.
        let is_named = is_printed_as(kernel.symbol(), &overflow.kernel);
        let is_alike = names::identifier(&names::demangle(kernel.symbol())) == identifier;
        let own_processor = kernel.object().amd_target().map(TargetId::processor);
        let (is_its_limit, size) = (is_named || is_alike).then(|| measure(kernel))??;
        let is_its_target = processor.is_some() && own_processor == processor;
        Some((is_named, is_its_target, is_its_limit, Reverse(size.abs_diff(overflow.bytes))))
    };
    let objects = facts.objects.iter().enumerate().filter(|(_, object)| object.ir().is_some());
    let kernels = objects.flat_map(|(at, object)| object.kernel_refs().map(move |each| (at, each)));
    let ranked = kernels.filter_map(|(at, kernel)| Some((Reverse(rank(kernel)?), (at, kernel))));
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, found)| found)
}
