//! Loads inputs and runs the rules over them.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use diag_render::{Diagnostic, Severity};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::rules::{self, Context, Rule};
use crate::wording::unique;
use crate::{Facts, Level, Options, Outcome, link, load};

/// A set of rules and the options to run them with.
pub struct Checker {
    options: Options,
    rules: Vec<Rule>,
}

impl Checker {
    /// A checker with the built-in rules.
    pub fn new(options: Options) -> Self {
        Self { options, rules: rules::BUILT_IN.to_vec() }
    }

    /// Adds a rule of the caller's own.
    #[must_use]
    pub fn with_rule(mut self, rule: Rule) -> Self {
        self.rules.push(rule);
        self
    }

    /// Checks each file on its own. Folders are walked, and `-` is standard input.
    pub fn check(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Outcome {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().into()).collect();
        self.judge(load::separately(&paths, &self.options))
    }

    /// Checks one device link, given as its input files in order or as lld's command line.
    pub fn link(&self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Outcome {
        let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
        self.judge(link::together(&arguments, &self.options))
    }

    /// A checker that finds only what could not be read, for commands that list facts.
    pub(crate) fn reading_only(options: Options) -> Self {
        Self { options, rules: rules::READING.to_vec() }
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    fn judge(&self, facts: Facts) -> Outcome {
        let facts = facts.settle(&self.options);
        let by_rule: Vec<_> = self.rules.par_iter().map(|rule| self.apply(rule, &facts)).collect();
        let mut diagnostics: Vec<_> = by_rule.into_iter().flatten().collect();
        diagnostics.sort_by_key(|diagnostic| Reverse(diagnostic.severity));
        Outcome { diagnostics, facts, rules: self.rules.clone() }
    }

    fn apply(&self, rule: &Rule, facts: &Facts) -> Vec<Diagnostic> {
        let level_of = |code: &str| {
            self.options.levels.iter().rev().find(|(name, _)| name == code).map(|(_, level)| *level)
        };
        let own_level = level_of(rule.code());
        if own_level == Some(Level::Allow) {
            return Vec::new();
        }
        let mut diagnostics = merge_repeats(rule.run(&Context::new(facts, &self.options, rule)));
        diagnostics.retain_mut(|diagnostic| {
            let as_warning =
                level_of("warnings").filter(|_| diagnostic.severity == Severity::Warning);
            match own_level.or(as_warning) {
                Some(Level::Allow) => return false,
                Some(Level::Warn) => diagnostic.severity = Severity::Warning,
                Some(Level::Deny) => diagnostic.severity = Severity::Error,
                None => {}
            }
            true
        });
        diagnostics
    }
}

/// A file built for several targets has each fault several times. It is told once.
fn merge_repeats(diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut merged: Vec<Diagnostic> = Vec::new();
    let mut positions = FxHashMap::default();
    for diagnostic in diagnostics {
        let Diagnostic { message, location, anchor, severity, variables, .. } = &diagnostic;
        match positions.entry((
            message.clone(),
            location.clone(),
            anchor.clone(),
            *severity,
            variables.clone(),
        )) {
            Entry::Vacant(entry) => {
                entry.insert(merged.len());
                merged.push(diagnostic);
            }
            Entry::Occupied(entry) => {
                let first = &mut merged[*entry.get()];
                first.inputs.extend(diagnostic.inputs);
                first.targets.extend(diagnostic.targets);
                first.kernels.extend(diagnostic.kernels);
            }
        }
    }
    for diagnostic in &mut merged {
        let Diagnostic { inputs, targets, kernels, variables, .. } = diagnostic;
        for list in [inputs, targets, kernels, variables] {
            *list = unique(std::mem::take(list));
        }
    }
    merged
}
