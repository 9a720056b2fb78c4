//! A budget or a launch size for kernels that do not exist.

use std::hash::Hash;

use diag_render::{Diagnostic, Severity, names};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{KernelNames, PLAIN_ADVICE, sees_everything, symbols};
use crate::options::{Measure, Pattern, PatternSet, Spellings};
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
    drop_matched(&mut unmatched, &symbols(facts));
    if unmatched.is_empty() {
        return Vec::new();
    }
    unmatched.sort_by_key(|(_, pattern)| pattern.location());
    let kernels = KernelNames::of(context);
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
            kernels.advice(pattern)
        } else {
            PLAIN_ADVICE.to_owned()
        })
    };
    unmatched.iter().enumerate().map(describe).collect()
}

/// Demangling is the cost. A symbol needs none, and a name with its parameters only one spelling.
fn drop_matched(patterns: &mut Vec<(&str, &Pattern)>, symbols: &[&[u8]]) {
    let known: FxHashSet<_> = symbols.iter().copied().collect();
    patterns.retain(|(_, pattern)| !known.contains(pattern.text().as_bytes()));

    let plain = |mut text: String| {
        text.retain(|c| c != ' ');
        text
    };
    let text = |pattern: &Pattern| plain(pattern.text().to_owned());
    let mut whole: FxHashSet<_> = patterns.iter().map(|(_, pattern)| text(pattern)).collect();
    whole.retain(|text| text.ends_with(')'));
    cross_off(&mut whole, symbols, |symbol, _| [plain(names::demangle(symbol))]);
    patterns.retain(|(_, own)| !text(own).ends_with(')') || whole.contains(&text(own)));

    let set = PatternSet::new(patterns.iter().map(|(_, pattern)| Some(*pattern)));
    let mut open: FxHashSet<_> = (0..patterns.len()).collect();
    cross_off(&mut open, symbols, |symbol, open| {
        set.among(&Spellings::of(symbol), |at| open.contains(&at))
    });
    let mut positions = 0..;
    patterns.retain(|_| positions.next().is_some_and(|at| open.contains(&at)));
}

/// Removes what each symbol `finds` from `open`, and stops once that is empty.
fn cross_off<T: Eq + Hash + Send + Sync, I: IntoIterator<Item = T>>(
    open: &mut FxHashSet<T>,
    symbols: &[&[u8]],
    finds: impl Fn(&[u8], &FxHashSet<T>) -> I + Sync,
) {
    for batch in symbols.chunks(256) {
        if open.is_empty() {
            return;
        }
        let found = batch.par_iter().flat_map_iter(|symbol| finds(symbol, open));
        for item in found.filter(|item| open.contains(item)).collect::<Vec<_>>() {
            open.remove(&item);
        }
    }
}
