//! Budgets on figures that an input does not tell.

use diag_render::{Diagnostic, Severity, words};
use ldscope_facts::KernelRef;
use ldscope_facts::collections::{group_by, unique};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::budget_of;
use crate::options::Measure;
use crate::rule::{Context, Rule};
use crate::wording::{self, Fill, agree};

pub(crate) const RULE: Rule =
    Rule::new("unchecked-budget", Severity::Warning, include_str!("unchecked_budget.md"), check)
        .needing_whole_project();

/// Why a figure is not known.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Obstacle {
    NotCompiled,
    DynamicStack,
    DynamicLds,
    BlockSize,
    NotRecorded,
}

struct Unchecked<'a> {
    kernel: KernelRef<'a>,
    measure: Measure,
    obstacle: Obstacle,
}

fn check(context: &Context) -> Vec<Diagnostic> {
    let is_set = |measure: &Measure| !measure.budgets(context.options).is_empty();
    let all = Measure::ALL
        .into_iter()
        .filter(is_set)
        .flat_map(|measure| unchecked_kernels(context, measure));
    group_by(all, |each| each.obstacle).iter().map(|group| describe(context, group)).collect()
}

fn unchecked_kernels<'a>(context: &'a Context, measure: Measure) -> Vec<Unchecked<'a>> {
    let objects = &context.facts.objects;
    // A build folder often holds a kernel's IR beside its machine code, which settles the matter.
    let compiled = std::sync::LazyLock::new(|| {
        let kernels = objects.iter().flat_map(|object| &object.kernels);
        let compiled = kernels.filter(|kernel| kernel.resources.is_some());
        compiled.map(|kernel| &kernel.symbol).collect::<FxHashSet<_>>()
    });
    let counts_lds = matches!(measure, Measure::Lds | Measure::Occupancy);
    let unchecked = |kernel: KernelRef<'a>| {
        let figure = measure.of(kernel);
        let has_dynamic_stack = kernel.resources.is_some_and(|used| used.has_dynamic_stack);
        let obstacle = match figure {
            Some(_) if measure == Measure::Scratch && has_dynamic_stack => Obstacle::DynamicStack,
            Some(_) if counts_lds && context.lacks_dynamic_size(kernel) => Obstacle::DynamicLds,
            Some(_) if measure == Measure::Occupancy && rests_on_large_blocks(context, kernel) => {
                Obstacle::BlockSize
            }
            Some(_) => return None,
            None if kernel.resources.is_none() && compiled.contains(&kernel.symbol) => return None,
            None if kernel.resources.is_none() => Obstacle::NotCompiled,
            None => Obstacle::NotRecorded,
        };
        let budget = budget_of(context, measure, kernel)?;
        let is_missed_anyway = figure.is_some_and(|least| measure.miss(least, budget) > 0);
        (!is_missed_anyway && !context.allows(&kernel.symbol)).then_some(Unchecked {
            kernel,
            measure,
            obstacle,
        })
    };
    objects.par_iter().flat_map_iter(|object| object.kernel_refs().filter_map(unchecked)).collect()
}

/// The commonest block size.
const USUAL_BLOCK_SIZE: u32 = 256;

/// Whether the kernel meets its budget only in blocks that are larger than most launches have.
fn rests_on_large_blocks(context: &Context, kernel: KernelRef) -> bool {
    let usage = wording::usage(kernel).filter(|_| kernel.block_size.is_none());
    usage.is_some_and(|(used, processor)| {
        let waves = used.with_block_size(USUAL_BLOCK_SIZE).occupancy(processor).waves;
        waves < used.occupancy(processor).waves
            && used.assumed_block_size(processor) > USUAL_BLOCK_SIZE
            && budget_of(context, Measure::Occupancy, kernel)
                .is_some_and(|b| b.bound > waves.into())
    })
}

fn describe(context: &Context, group: &[Unchecked]) -> Diagnostic {
    let keys = unique(group.iter().map(|each| each.measure.key()));
    let kernels = unique(group.iter().map(|each| each.kernel.symbol()));
    let Unchecked { kernel, obstacle, .. } = group[0];
    let (cause, help) = match obstacle {
        Obstacle::NotCompiled => {
            ("only machine code tells that", "check the compiled code object or library too")
        }
        Obstacle::DynamicStack => (
            "recursion or an indirect call leaves the size of the stack unknown",
            "make the calls direct and the recursion a loop, or allow `unchecked-budget` for the \
             kernel",
        ),
        Obstacle::DynamicLds => (
            "a launch adds dynamic LDS, whose size is in no binary",
            "give the size with `--dynamic-lds [PATTERN=]BYTES`",
        ),
        Obstacle::BlockSize => (
            "the block size is not known, and blocks of 256 would miss the budget",
            "give the size with `--block-size [PATTERN=]N`",
        ),
        Obstacle::NotRecorded => (
            "ldscope cannot tell that for this GPU",
            "give the budget a pattern that leaves these kernels out, or allow `unchecked-budget`",
        ),
    };
    let message = format!(
        "{} {} not checked for {}: {cause}",
        words::list(keys.iter().map(|key| format!("`{key}`")), Measure::ALL.len()),
        agree(keys.len(), "was", "were"),
        context.names.kernels(&kernels),
    );
    let location = (obstacle == Obstacle::DynamicStack).then(|| kernel.location());
    let stack = (obstacle == Obstacle::DynamicStack).then(|| kernel.stack()).flatten();
    let assumed = wording::block_size_text(kernel).filter(|_| obstacle == Obstacle::BlockSize);
    let name = context.names.brief(kernel.symbol());
    let mut diagnostic = context.diagnostic(message);
    diagnostic.notes.extend(stack.and_then(|stack| wording::cycle_text(&stack, context.names)));
    diagnostic.notes.extend(assumed.map(|text| format!("`{name}` meets it {text}")));
    diagnostic
        .certain_if(obstacle != Obstacle::NotCompiled)
        .at(location.flatten(), "has a stack of unknown size")
        .help(help)
        .found_in(group.iter().map(|each| each.kernel.origin()))
        .targets(unique(group.iter().filter_map(|each| each.kernel.object().target_name())))
        .kernel_symbols(kernels)
}
