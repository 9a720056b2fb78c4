//! One side of a diff: a build, or a report that was saved of one.

use std::collections::BTreeSet;
use std::path::Path;

use diag_render::{Diagnostic, Severity};
use ldscope_facts::collections::group_by;
use ldscope_facts::files::read_file;
use ldscope_facts::{Facts, Object, Origin};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::figures::Figures;
use crate::check::Checker;
use crate::commands::report;
use crate::commands::report::{ObjectRecord, SavedReport};
use crate::options::ALL_WARNINGS;
use crate::rules;

/// The kernels of one build. Either kind of input is held as the records of a report.
pub(crate) struct Side {
    pub(super) name: String,
    objects: Vec<ObjectRecord>,
    /// It is a report of only some of the build's kernels.
    pub(super) is_filtered: bool,
    /// What could not be read. With an error here, the side must not be compared.
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Side {
    /// Reads two files or folders; `-` is standard input.
    pub(crate) fn read_both(old: &Path, new: &Path, checker: &Checker) -> [Self; 2] {
        let (old, new) = rayon::join(|| Self::read(old, checker), || Self::read(new, checker));
        // Inferring a binary's variables is slow, and tells nothing where only copies are compared.
        let changed =
            old.1.as_ref().zip(new.1.as_ref()).map(|(old, new)| in_changed_code(old, new));
        let needs_variables =
            |symbol: &[u8]| changed.as_ref().is_none_or(|own| own.contains(symbol));
        let objects = [&old.1, &new.1]
            .map(|facts| facts.as_ref().map(|facts| report::records(facts, needs_variables)));
        let mut sides = [old.0, new.0];
        for (side, objects) in sides.iter_mut().zip(objects) {
            side.objects.extend(objects.into_iter().flatten());
        }
        sides
    }

    /// A saved report, or a side that has yet to get the records of its facts.
    fn read(path: &Path, checker: &Checker) -> (Self, Option<Facts>) {
        let name = Origin::of_file(path).path_text();
        let mut side =
            Self { name, objects: Vec::new(), is_filtered: false, diagnostics: Vec::new() };
        let contents = read_file(path).ok();
        let saved = contents.as_deref().filter(|bytes| report::is_saved(bytes));
        let why_not_saved = match saved.map(report::read_saved) {
            Some(Ok(saved)) => return (side.with_saved(saved), None),
            other => other.and_then(Result::err),
        };
        let facts = match contents.filter(|_| !path.is_file()) {
            Some(piped) => Facts::of_bytes(path, piped, &checker.settings()),
            None => Facts::of_files(&[path.to_owned()], &checker.settings()),
        };
        // JSON that is no report may still be Triton's.
        if let Some(cause) = why_not_saved.filter(|_| facts.objects.is_empty()) {
            side.refuse(&cause.to_string());
            return (side, None);
        }
        // An unread input must stop the diff even where the project lets `check` pass over it.
        let mut checker = checker.clone().reading_only();
        checker
            .options
            .levels
            .retain(|(code, _)| code != rules::UNREADABLE_INPUT && code != ALL_WARNINGS);
        let may_be_empty = checker.options.allow_no_gpu_code;
        let outcome = checker.run_rules(facts);
        side.diagnostics = outcome.diagnostics;
        if outcome.facts.objects.is_empty() && side.diagnostics.is_empty() && !may_be_empty {
            side.refuse("it holds no GPU code");
        }
        (side, Some(outcome.facts))
    }

    fn with_saved(mut self, saved: SavedReport) -> Self {
        (self.objects, self.is_filtered) = (saved.objects, saved.filtered);
        for found in saved.diagnostics {
            let message = format!("{} is incomplete: {}", self.name, found.message);
            let is_fatal = found.code == rules::UNREADABLE_INPUT;
            let severity = if is_fatal { Severity::Error } else { Severity::Warning };
            let diagnostic = Diagnostic::new(found.code, severity, message);
            self.diagnostics.push(diagnostic.inputs([&self.name]));
        }
        self
    }

    fn refuse(&mut self, cause: &str) {
        let message = format!("cannot compare {}: {cause}", self.name);
        let error = Diagnostic::new(rules::UNREADABLE_INPUT, Severity::Error, message);
        self.diagnostics.push(error.inputs([&self.name]));
    }

    /// Each kernel's symbol, its target, which is empty for IR that names none, and its figures.
    pub(super) fn kernels(&self) -> impl Iterator<Item = (&str, &str, Figures<'_>)> {
        self.objects.iter().flat_map(|object| {
            let (target, vendor) = (target(object), object.vendor());
            object.kernels.iter().map(move |own| (&*own.symbol, target, Figures::of(own, vendor)))
        })
    }

    /// The targets that have kernels, sorted.
    pub(super) fn targets(&self) -> Vec<&str> {
        let with_kernels = self.objects.iter().filter(|object| !object.kernels.is_empty());
        with_kernels.map(target).collect::<BTreeSet<_>>().into_iter().collect()
    }
}

/// The kernels of the code objects that the other side has no copy of.
fn in_changed_code<'a>(old: &'a Facts, new: &'a Facts) -> FxHashSet<&'a [u8]> {
    let all =
        old.objects.iter().map(|own| (false, own)).chain(new.objects.iter().map(|own| (true, own)));
    let alike = group_by(all, |(_, object)| {
        (object.target_name(), object.kernels.len(), object.kernels.first().map(|own| &own.symbol))
    });
    let are_copies = |group: &[(bool, &Object)]| {
        let (old, new) = group.split_at(group.partition_point(|(is_new, _)| !is_new));
        let is_copy = |(old, new): (&(_, &Object), &(_, &Object))| {
            old.1.amdgpu().zip(new.1.amdgpu()).is_some_and(|(old, new)| old.is_copy_of(new))
        };
        old.len() == new.len() && old.iter().zip(new).all(is_copy)
    };
    let changed = alike.into_par_iter().filter(|group| !are_copies(group)).flatten_iter();
    changed.flat_map_iter(|(_, object)| object.kernels.iter().map(|own| &own.symbol[..])).collect()
}

fn target(object: &ObjectRecord) -> &str {
    object.target.as_deref().unwrap_or_default()
}
