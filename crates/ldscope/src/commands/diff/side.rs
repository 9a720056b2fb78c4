//! One side of a diff: a build, or a report that was saved of one.

use std::collections::BTreeSet;
use std::path::Path;

use diag_render::{Diagnostic, Severity};
use ldscope_facts::files::read_file;
use ldscope_facts::{Facts, Origin};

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
    /// Reads a file or a folder; `-` is standard input.
    pub(crate) fn read(path: &Path, checker: &Checker) -> Self {
        let name = Origin::of_file(path).path_text();
        let mut side =
            Self { name, objects: Vec::new(), is_filtered: false, diagnostics: Vec::new() };
        let contents = read_file(path).ok();
        let saved = contents.as_deref().filter(|bytes| report::is_saved(bytes));
        let why_not_saved = match saved.map(report::read_saved) {
            Some(Ok(saved)) => return side.with_saved(saved),
            other => other.and_then(Result::err),
        };
        let facts = match contents.filter(|_| !path.is_file()) {
            Some(piped) => Facts::of_bytes(path, piped, &checker.settings()),
            None => Facts::of_files(&[path.to_owned()], &checker.settings()),
        };
        // JSON that is no report may still be Triton's.
        if let Some(cause) = why_not_saved.filter(|_| facts.objects.is_empty()) {
            side.refuse(&cause.to_string());
            return side;
        }
        // An unread input must stop the diff even where the project lets `check` pass over it.
        let mut checker = checker.clone().reading_only();
        checker
            .options
            .levels
            .retain(|(code, _)| code != rules::UNREADABLE_INPUT && code != ALL_WARNINGS);
        let may_be_empty = checker.options.allow_no_gpu_code;
        let outcome = checker.run_rules(facts);
        side.objects = report::records(&outcome.facts);
        side.diagnostics = outcome.diagnostics;
        if side.objects.is_empty() && side.diagnostics.is_empty() && !may_be_empty {
            side.refuse("it holds no GPU code");
        }
        side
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

fn target(object: &ObjectRecord) -> &str {
    object.target.as_deref().unwrap_or_default()
}
