//! Budgets on figures that an input does not tell.

use diag_render::{Diagnostic, Severity, words};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::measure::Measure;
use crate::facts::{Kernel, Object};
use crate::rules::{Context, Rule};
use crate::wording::{Subject, agree, group_by, unique};

pub(crate) const RULE: Rule =
    Rule::new("unchecked-budget", Severity::Warning, include_str!("unchecked_budget.md"), check);

/// Why a figure is not known.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Obstacle {
    NotCompiled,
    DynamicStack,
    NotRecorded,
}

struct Gap<'a> {
    object: &'a Object,
    index: usize,
    measure: Measure,
    obstacle: Obstacle,
}

fn check(context: &Context) -> Vec<Diagnostic> {
    let is_set = |measure: &Measure| !measure.budgets(context.options).is_empty();
    let gaps = Measure::ALL.into_iter().filter(is_set).flat_map(|measure| gaps(context, measure));
    group_by(gaps, |gap| gap.obstacle).iter().map(|gaps| describe(context, gaps)).collect()
}

fn gaps<'a>(context: &'a Context, measure: Measure) -> Vec<Gap<'a>> {
    let objects = &context.facts.objects;
    // A build folder often holds a kernel's IR beside its machine code, which settles the matter.
    let compiled = std::sync::LazyLock::new(|| {
        let kernels = objects.iter().flat_map(|object| &object.kernels);
        let compiled = kernels.filter(|kernel| kernel.resources.is_some());
        compiled.map(|kernel| &kernel.symbol).collect::<FxHashSet<_>>()
    });
    let gap = |object: &'a Object, index, kernel: &Kernel| {
        let figure = measure.of(object, kernel);
        let has_dynamic_stack = kernel.resources.is_some_and(|used| used.has_dynamic_stack);
        let obstacle = match figure {
            Some(_) if measure == Measure::Scratch && has_dynamic_stack => Obstacle::DynamicStack,
            Some(_) => return None,
            None if kernel.resources.is_none() && compiled.contains(&kernel.symbol) => return None,
            None if kernel.resources.is_none() => Obstacle::NotCompiled,
            None => Obstacle::NotRecorded,
        };
        let budget = measure.budget(context, kernel)?;
        let is_missed_anyway = figure.is_some_and(|least| measure.miss(least, budget) > 0);
        (!is_missed_anyway && !context.allows(&kernel.symbol)).then_some(Gap {
            object,
            index,
            measure,
            obstacle,
        })
    };
    let gaps = objects.par_iter().flat_map_iter(|object| {
        object.kernels.iter().enumerate().filter_map(|(index, kernel)| gap(object, index, kernel))
    });
    gaps.collect()
}

fn describe(context: &Context, gaps: &[Gap]) -> Diagnostic {
    let keys = unique(gaps.iter().map(|gap| gap.measure.key()));
    let kernels = unique(gaps.iter().map(|gap| &gap.object.kernels[gap.index].symbol));
    let Gap { object, index, obstacle, .. } = gaps[0];
    let (cause, help) = match obstacle {
        Obstacle::NotCompiled => {
            ("only machine code tells that", "check the compiled code object or library too")
        }
        Obstacle::DynamicStack => (
            "recursion or an indirect call leaves the size of the stack unknown",
            "make the calls direct and the recursion a loop, or allow `unchecked-budget` for the kernel",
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
    let location = (obstacle == Obstacle::DynamicStack).then(|| object.kernel_location(index));
    context
        .diagnostic(message)
        .certain_if(obstacle != Obstacle::NotCompiled)
        .at(location.flatten(), "has a stack of unknown size")
        .help(help)
        .found_in(gaps.iter().map(|gap| gap.object.kernel_origin(gap.index)))
        .targets(unique(gaps.iter().filter_map(|gap| gap.object.target_name())))
        .kernel_symbols(kernels)
}
