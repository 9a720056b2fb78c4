//! A budget or a launch size for kernels that do not exist.

use diag_render::{Diagnostic, Severity};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{KernelNames, PLAIN_ADVICE, sees_everything, symbols};
use crate::options::{Measure, Pattern, PatternSet};
use crate::rule::{Context, Rule};

pub(crate) const RULE: Rule =
    Rule::new("unmatched-pattern", Severity::Warning, include_str!("unmatched_pattern.md"), check)
        .needing_whole_project();

/// The patterns for which a near name is looked for, which takes a pass over all the kernels.
const ADVISED: usize = 10;

fn check(context: &Context) -> Vec<Diagnostic> {
    let Context { facts, options, .. } = *context;
    let launches = options.dynamic_lds.iter().map(|launch| ("dynamic-lds", &launch.kernels));
    let launches =
        launches.chain(options.block_size.iter().map(|each| ("block-size", &each.kernels)));
    let budgets = Measure::ALL.into_iter().flat_map(|measure| {
        measure.budgets(options).iter().map(move |budget| (measure.key(), &budget.kernels))
    });
    let mut unmatched: Vec<_> = launches
        .chain(budgets)
        .filter_map(|(key, kernels)| Some((key, kernels.as_ref()?)))
        .collect();
    if unmatched.is_empty() || !sees_everything(context) {
        return Vec::new();
    }
    let set = PatternSet::new(unmatched.iter().map(|(_, pattern)| Some(*pattern)));
    let mut matched = FxHashSet::default();
    // Demangling is the cost, and it can stop once every pattern has its kernel.
    for batch in symbols(facts).chunks(256) {
        let found = batch.par_iter().flat_map_iter(|own| set.matching(own, context.run.spellings));
        matched.par_extend(found);
        if matched.len() == unmatched.len() {
            return Vec::new();
        }
    }
    let mut positions = 0..;
    unmatched.retain(|_| positions.next().is_some_and(|at| !matched.contains(&at)));
    unmatched.sort_by_key(|(_, pattern)| pattern.location());
    let names = KernelNames::of(context);
    let describe = |(rank, &(key, pattern)): (usize, &(&str, &Pattern))| {
        let diagnostic = match pattern.location() {
            Some(location) => context
                .diagnostic(format!("the pattern `{pattern}` matches no kernel"))
                .at(location.clone(), "its settings apply to nothing"),
            None => context
                .diagnostic(format!("the pattern `{pattern}` of `--{key}` matches no kernel"))
                .anchor(
                    facts.objects.first().map_or(".".to_owned(), |first| first.origin.path_text()),
                ),
        };
        diagnostic.certain().help(if rank < ADVISED {
            names.advice(pattern)
        } else {
            PLAIN_ADVICE.to_owned()
        })
    };
    unmatched.iter().enumerate().map(describe).collect()
}
