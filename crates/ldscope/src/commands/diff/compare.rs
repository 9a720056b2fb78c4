//! Compares two sides, kernel by kernel.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use diag_render::words;
use ldscope_facts::collections::unique;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::figures::{Concern, Figures, Measure};
use super::matching::{Matching, match_copies, match_targets};
use super::{Change, Diff, KernelChange, Side, Step, Subject};
use crate::wording::agree;

/// The copies of one kernel on one side, by target.
type Copies<'a> = BTreeMap<&'a str, Vec<Figures<'a>>>;

/// What one kernel's comparison found: each step with a target on which it was taken.
#[derive(Default)]
struct Findings<'a> {
    is_compared: bool,
    changed: Vec<(Step<'a>, &'a str)>,
    appeared: Vec<(Step<'a>, &'a str)>,
    went: Vec<(Step<'a>, &'a str)>,
    /// The figures that only one side has, with their names.
    one_sided: BTreeSet<(Measure, &'static str)>,
}

/// The differences, of which growth in one of `concerns` is a failure.
pub(crate) fn compare<'a>(old: &'a Side, new: &'a Side, concerns: &[Concern]) -> Diff<'a> {
    let mut targets = match_targets(old.targets(), new.targets());
    let mut by_symbol: FxHashMap<&str, [Copies; 2]> = FxHashMap::default();
    for (index, side) in [old, new].into_iter().enumerate() {
        for (symbol, target, figures) in side.kernels() {
            let copies = &mut by_symbol.entry(symbol).or_default()[index];
            copies.entry(target).or_default().push(figures);
        }
    }
    let compared: Vec<_> = by_symbol
        .into_par_iter()
        .map(|(symbol, [before, after])| (symbol, compare_kernel(&before, &after, &targets)))
        .collect();

    let (mut kernels, mut unchanged, mut one_sided) = (Vec::new(), 0, BTreeSet::new());
    for (symbol, mut found) in compared {
        // What a filter left out of a report is not missing from the build.
        found.appeared.retain(|_| !old.is_filtered);
        found.went.retain(|_| !new.is_filtered);
        let count_before = kernels.len();
        let lists = [found.changed, found.appeared, found.went];
        kernels.extend(lists.into_iter().filter_map(|steps| gather(symbol, steps, concerns)));
        unchanged += usize::from(found.is_compared && kernels.len() == count_before);
        one_sided.extend(found.one_sided);
    }
    kernels.sort_by_cached_key(|kernel| {
        (!kernel.fails, kernel.change, Reverse(extent(kernel)), kernel.symbol)
    });
    targets.appeared.retain(|_| !old.is_filtered);
    targets.went.retain(|_| !new.is_filtered);
    let notes = notes([old, new], &kernels, &targets, &one_sided);
    let (targets_appeared, targets_went) = (targets.appeared, targets.went);
    Diff { old, new, kernels, unchanged, targets_appeared, targets_went, notes }
}

fn compare_kernel<'a>(
    old: &Copies<'a>,
    new: &Copies<'a>,
    all_targets: &Matching<&str>,
) -> Findings<'a> {
    let targets = match_targets(old.keys().copied().collect(), new.keys().copied().collect());
    let mut found = Findings { is_compared: !targets.pairs.is_empty(), ..Findings::default() };
    for (old_target, new_target) in targets.pairs {
        let target = if new_target.is_empty() { old_target } else { new_target };
        let copies = match_copies(&sorted(&old[old_target]), &sorted(&new[new_target]));
        for (before, after) in copies.pairs {
            found.changed.extend(before.steps_to(after).into_iter().map(|step| (step, target)));
            found
                .one_sided
                .extend(before.one_sided(after).map(|lone| (lone, lone.name(after.vendor))));
        }
        found.went.extend(copies.went.iter().map(|copy| (copy.lone_step(false), target)));
        found.appeared.extend(copies.appeared.iter().map(|copy| (copy.lone_step(true), target)));
    }
    // A whole target that came or went is told once, not for each kernel that both sides have.
    let is_on_both_sides = !old.is_empty() && !new.is_empty();
    for (is_new, copies, own, whole, steps) in [
        (false, old, targets.went, &all_targets.went, &mut found.went),
        (true, new, targets.appeared, &all_targets.appeared, &mut found.appeared),
    ] {
        for target in own {
            if !is_on_both_sides || whole.binary_search(&target).is_err() {
                steps.extend(copies[target].iter().map(|copy| (copy.lone_step(is_new), target)));
            }
        }
    }
    found
}

fn sorted<'a, 'r>(copies: &'a [Figures<'r>]) -> Vec<&'a Figures<'r>> {
    let mut copies: Vec<_> = copies.iter().collect();
    copies.sort_unstable();
    copies
}

/// Tells each step once, with all the targets on which it was taken.
fn gather<'a>(
    symbol: &'a str,
    mut steps: Vec<(Step<'a>, &'a str)>,
    concerns: &[Concern],
) -> Option<KernelChange<'a>> {
    if steps.is_empty() {
        return None;
    }
    // Variables come straight after the LDS that they explain.
    steps.sort_unstable_by_key(|&(step, target)| {
        (step.measure().unwrap_or(Measure::Lds), step, target)
    });
    let named = |steps: &[(Step, &'a str)]| {
        let targets: BTreeSet<_> = steps.iter().map(|(_, target)| *target).collect();
        targets.into_iter().filter(|target| !target.is_empty()).collect()
    };
    let figures = || steps.iter().filter_map(|(step, _)| Some((step.measure()?, step.change())));
    let known = figures().map(|(_, change)| change).filter(|change| *change != Change::Changed);
    Some(KernelChange {
        symbol,
        is_mixed: [Change::Grew, Change::Shrank].iter().all(|way| known.clone().any(|c| c == *way)),
        change: known.min().unwrap_or(Change::Changed),
        fails: figures().any(|(measure, change)| {
            change == Change::Grew && concerns.contains(&measure.concern())
        }),
        targets: named(&steps),
        steps: steps.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, named(same))).collect(),
    })
}

/// How far each figure moved in the kernel's own direction, LDS first.
fn extent(kernel: &KernelChange) -> [u128; Measure::ALL.len()] {
    let steps = kernel.steps.iter().map(|(step, _)| step);
    Measure::ALL.map(|measure| {
        let own = steps.clone().filter(|step| {
            step.subject == Subject::Figure(measure) && step.change() == kernel.change
        });
        own.map(|step| step.delta().unsigned_abs()).max().unwrap_or(0)
    })
}

fn notes(
    sides: [&Side; 2],
    kernels: &[KernelChange],
    targets: &Matching<&str>,
    one_sided: &BTreeSet<(Measure, &str)>,
) -> Vec<String> {
    let mut notes = Vec::new();
    if !one_sided.is_empty() {
        let names = words::list(one_sided.iter().map(|(_, name)| name), usize::MAX);
        let verb = agree(one_sided.len(), "was", "were");
        notes.push(format!("{names} {verb} not compared where only one side has the figure"));
    }
    if kernels.iter().flat_map(|kernel| &kernel.steps).any(|(step, _)| !step.is_certain) {
        notes.push(
            "an uncertain change lies between a size predicted from IR and a measured one, which \
             the compiler alone can explain; it never counts as growth"
                .to_owned(),
        );
    }
    let inexact = targets.pairs.iter().filter(|(old, new)| old != new);
    let inexact =
        inexact.map(|(old, new)| format!("{} with {}", target_name(old), target_name(new)));
    if let compared @ [_, ..] = &inexact.collect::<Vec<_>>()[..] {
        notes.push(format!("compared {}", words::list(compared, 8)));
    }
    let filtered = sides.iter().filter(|side| side.is_filtered).map(|side| {
        format!(
            "{} was saved with a filter, so the kernels that it lacks are not listed",
            side.name
        )
    });
    notes.extend(unique(filtered));
    notes
}

pub(super) fn target_name(target: &str) -> &str {
    if target.is_empty() { "IR without a target" } else { target }
}
