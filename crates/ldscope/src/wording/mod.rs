//! Phrases, tables and names that several rules and commands share.

mod launch;
mod layout_notes;
mod layout_source;
mod layout_table;
mod lds_use;
mod names;
mod not_checked;

use std::hash::Hash;

use diag_render::{Diagnostic, Location, names::symbol_text, words};
use rustc_hash::FxHashSet;

pub(crate) use self::launch::{launch_text, with_launch};
pub(crate) use self::layout_notes::{
    accuracy_note, how_to_see_more, layout_notes, point_at_unknown_call, unknown_call_notes,
};
pub(crate) use self::layout_table::{file_and_line, layout_table};
pub(crate) use self::lds_use::{memory_need, point_at_variables};
pub(crate) use self::names::Names;
pub(crate) use self::not_checked::{
    NotCheckedRecord, not_checked_count, not_checked_in_silence, not_checked_records,
    write_not_checked,
};
use crate::facts::{Limit, Object, Origin};

/// How many names a sentence lists before "and 198 more".
pub(crate) const LISTED: usize = 4;

/// Ways to fill a diagnostic from facts.
pub(crate) trait Subject: Sized {
    /// Names the inputs concerned, and says where in its container the first one sits.
    fn found_in<'a>(self, origins: impl IntoIterator<Item = &'a Origin>) -> Self;

    /// Names the object's target.
    fn target_of(self, object: &Object) -> Self;

    fn kernel_symbols(self, symbols: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self;

    fn variable_symbols(self, symbols: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self;
}

impl Subject for Diagnostic {
    fn found_in<'a>(self, origins: impl IntoIterator<Item = &'a Origin>) -> Self {
        let origins = unique(origins);
        let Some(first) = origins.first() else { return self };
        let diagnostic =
            self.anchor(first.path_text()).inputs(origins.iter().map(|origin| origin.file_name()));
        let is_evident =
            |location: &Location| origins.len() == 1 && location.file == first.to_string();
        if diagnostic.location.as_ref().is_some_and(is_evident) {
            return diagnostic;
        }
        let files = unique(&diagnostic.inputs);
        let note = match origins.len() {
            1 => format!("in {first}"),
            images if images == files.len() => format!("in {}", words::list(files, LISTED)),
            images => format!("in {first} (and {})", words::count(images - 1, "more image")),
        };
        // An editor sees no notes, and would know only the outermost file.
        let for_editors = (!first.is_whole_file()).then(|| Location::new(first.path_text(), 0, 0));
        diagnostic.related(for_editors, &note).note(note)
    }

    fn target_of(self, object: &Object) -> Self {
        self.targets(object.target_name())
    }

    fn kernel_symbols(self, symbols: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        self.kernels(symbols.into_iter().map(|symbol| symbol_text(symbol.as_ref())))
    }

    fn variable_symbols(self, symbols: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        self.variables(symbols.into_iter().map(|symbol| symbol_text(symbol.as_ref())))
    }
}

/// The items without repeats, in order of first appearance.
pub(crate) fn unique<T: Clone + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = FxHashSet::default();
    items.into_iter().filter(|item| seen.insert(item.clone())).collect()
}

/// The items gathered by key, with the groups in order of first appearance.
pub(crate) fn group_by<T, K: Eq + Hash>(
    items: impl IntoIterator<Item = T>,
    mut key: impl FnMut(&T) -> K,
) -> Vec<Vec<T>> {
    let mut positions = rustc_hash::FxHashMap::default();
    let mut groups: Vec<Vec<T>> = Vec::new();
    for item in items {
        let position = *positions.entry(key(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push(item);
    }
    groups
}

/// `one` for a count of 1, else `many`: the verb to go with a list.
pub(crate) fn agree<'a>(count: usize, one: &'a str, many: &'a str) -> &'a str {
    if count == 1 { one } else { many }
}

/// `1 byte`, `8,192 bytes`.
pub(crate) fn bytes(count: u64) -> String {
    words::count(count, "byte")
}

/// Whose limit it is, with its verb: `gfx90a has`.
pub(crate) fn limit_holder(limit: &Limit) -> String {
    match limit.device {
        Some(device) if device.product().is_some() => format!("{device} has"),
        Some(device) => match device.amd() {
            Some(target) => format!("{} has", target.processor()),
            None => format!("{device} has"),
        },
        None => "most AMD GPUs have".to_owned(),
    }
}

/// Targets for a table: `gfx90a, gfx942`, or `gfx90a and 6 more`.
pub(crate) fn targets_cell(targets: &[impl AsRef<str>]) -> String {
    match targets {
        [first, second] => format!("{}, {}", first.as_ref(), second.as_ref()),
        _ => words::list(targets, 1),
    }
}

/// A limit with its holder: `gfx90a has 65,536`.
pub(crate) fn limit_text(object: &Object, limit: &Limit) -> String {
    let holder = match (limit.device, object.intel()) {
        (None, Some(_)) => "many Intel GPUs have".to_owned(),
        _ => limit_holder(limit),
    };
    format!("{holder} {}", words::thousands(limit.bytes))
}

/// The known word that a typo most resembles, if any is close.
pub(crate) fn nearest<'a>(typo: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |word: &str| {
        strsim::normalized_damerau_levenshtein(typo, word)
            + if word.contains(typo) { 0.3 } else { 0.0 }
    };
    let scored =
        known.into_iter().map(|word| (likeness(word), word)).filter(|(score, _)| *score >= 0.5);
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, word)| word)
}
