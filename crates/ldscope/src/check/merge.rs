//! Tells once the fault that a file has in the code for each of its targets.

use std::cell::LazyCell;
use std::path::Path;

use diag_render::{Diagnostic, words};
use ldscope_facts::collections::{group_by, unique};
use ldscope_facts::{Facts, Origin};
use rustc_hash::FxHashMap;

use crate::wording::LISTED;

/// Merges equal findings about one file, and gives each a file on disk to point at, and says what
/// loads that file.
pub(super) fn merge_repeats(mut diagnostics: Vec<Diagnostic>, facts: &Facts) -> Vec<Diagnostic> {
    let files = LazyCell::new(|| files_by_name(facts));
    let file_of = |found: &Diagnostic| files.get(found.inputs.first()?).copied();
    // An input such as `libx.a(k.o)` is no file that an editor could open.
    for found in diagnostics.iter_mut().filter(|found| found.anchor.is_none()) {
        found.anchor = file_of(found).map(Origin::path_text);
    }
    let groups = group_by(diagnostics, |found| {
        let Diagnostic { message, location, anchor, severity, certainty, variables, .. } = found;
        let place = (location.clone(), anchor.clone(), file_of(found).map(Origin::unpacked_file));
        (message.clone(), place, *severity, *certainty, variables.clone())
    });
    let mut merged: Vec<_> = groups.into_iter().filter_map(merge).collect();
    for found in &mut merged {
        let origins = found.inputs.iter().filter_map(|input| files.get(input));
        let chains = unique(origins.map(|origin| facts.loaders(origin.path())));
        found.notes.splice(..0, chains.iter().filter_map(|chain| loaded_by(chain)).take(LISTED));
    }
    merged
}

/// `loaded by libblas.so, which app loads`.
fn loaded_by(chain: &[&Path]) -> Option<String> {
    let name = |file: &&Path| Origin::of_file(file).path_text();
    let (nearest, rest) = chain.split_first()?;
    let mut note = format!("loaded by {}", name(nearest));
    if let Some((input, between)) = rest.split_last() {
        note += &format!(", which {} loads", name(input));
        if !between.is_empty() {
            note += &format!(" through {}", words::list(between.iter().rev().map(name), LISTED));
        }
    }
    Some(note)
}

fn merge(repeats: Vec<Diagnostic>) -> Option<Diagnostic> {
    let is_repeated = repeats.len() > 1;
    let mut merged = repeats.into_iter().reduce(|first, repeat| {
        first.inputs(repeat.inputs).targets(repeat.targets).kernels(repeat.kernels)
    })?;
    let Diagnostic { inputs, targets, kernels, variables, notes, .. } = &mut merged;
    for list in [&mut *inputs, &mut *targets, kernels, variables] {
        *list = unique(std::mem::take(list));
    }
    for places in [inputs, targets].into_iter().filter(|places| is_repeated && places.len() > 1) {
        notes.push(format!("this holds for {}", words::list(places, 2 * LISTED)));
    }
    Some(merged)
}

/// Where each file with code sits, by the name that findings give it.
fn files_by_name(facts: &Facts) -> FxHashMap<String, &Origin> {
    let origins = facts.objects.iter().flat_map(|object| {
        object.ir().map_or(std::slice::from_ref(&object.origin), |ir| &ir.origins)
    });
    let origins = origins.chain(facts.unlinked.iter().map(|file| &file.origin));
    origins.map(|origin| (origin.file_name(), origin)).collect()
}
