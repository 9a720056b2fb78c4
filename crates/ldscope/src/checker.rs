//! Loads inputs and runs the rules over them.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use diag_render::{Diagnostic, Severity, words};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::rules::{self, Context, Rule};
use crate::wording::{LISTED, unique};
use crate::{Facts, Level, Options, Origin, Outcome, config, link, load};

/// A set of rules and the options to run them with.
pub struct Checker {
    options: Options,
    rules: Vec<Rule>,
    /// The codes of the added rules that were refused, because another rule has them.
    repeated_codes: Vec<&'static str>,
}

impl Checker {
    /// A checker with the built-in rules.
    pub fn new(options: Options) -> Self {
        Self { options, rules: rules::BUILT_IN.to_vec(), repeated_codes: Vec::new() }
    }

    /// Adds a rule of the caller's own.
    ///
    /// A rule whose code is taken is refused: every check then ends with an error that names it.
    #[must_use]
    pub fn with_rule(mut self, rule: Rule) -> Self {
        match self.rules.iter().any(|known| known.code() == rule.code()) {
            true => self.repeated_codes.push(rule.code()),
            false => self.rules.push(rule),
        }
        self
    }

    /// Checks each file on its own. Folders are walked, and `-` is standard input.
    pub fn check(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Outcome {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().into()).collect();
        self.judge(load::separately(&paths, &self.options))
    }

    /// Checks the project around `folder`, as `ldscope check` does there when given no path.
    ///
    /// The nearest `ldscope.toml` fills in what this checker's options leave open, and may name its
    /// added rules. The files checked are those that it lists, else the AMDGPU outputs under
    /// `target/`. A mistake in the file, or having nothing to check, is an `unreadable-input` error.
    pub fn check_project(mut self, folder: impl AsRef<Path>) -> Outcome {
        let folder = folder.as_ref();
        let apply = |path: PathBuf| config::apply(&path, &mut self.options, &self.rules);
        match config::find(folder).map(apply) {
            Some(Err(mistakes)) => Outcome::of_mistakes(mistakes),
            _ => self.check_inputs(folder),
        }
    }

    /// [`Self::check_project`] with options that already hold the configuration.
    pub(crate) fn check_inputs(mut self, folder: &Path) -> Outcome {
        let paths = config::project_paths(&self.options.inputs, folder);
        self.options.is_whole_project = paths.mistakes.is_empty();
        let mut facts = load::separately(&paths.all, &self.options);
        // As in a folder, a file that a glob found need not hold GPU code.
        facts.unreadable.retain(|input| {
            !input.has_no_gpu_code || paths.named.iter().any(|path| path == input.origin.path())
        });
        let is_empty = facts.objects.is_empty() && facts.unreadable.is_empty();
        if is_empty && paths.mistakes.is_empty() && !self.options.allow_no_gpu_code {
            return Outcome::of_mistakes(vec![paths.without_gpu_code()]);
        }
        let mut outcome = self.judge(facts);
        outcome.diagnostics.splice(..0, paths.mistakes);
        outcome
    }

    /// Checks one device link, given as its input files in order or as lld's command line.
    pub fn link(&self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Outcome {
        let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
        self.judge(link::together(&arguments, &self.options))
    }

    /// A checker that finds only what could not be read, for commands that list facts.
    pub(crate) fn reading_only(options: Options) -> Self {
        Self { rules: rules::READING.to_vec(), ..Self::new(options) }
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    pub(crate) fn judge(&self, facts: Facts) -> Outcome {
        let mut facts = facts.settle(&self.options);
        let (last, first): (Vec<_>, Vec<_>) =
            self.rules.iter().partition(|rule| rule.code() == rules::UNUSED_ALLOWANCE);
        let refuse = |code| {
            config::mistake(format!("cannot add the rule `{code}`: another rule has that code"))
                .anchor(".")
                .help("give it a code in a namespace of your own, such as `acme/no-recursion`")
        };
        let mut diagnostics: Vec<_> = self.repeated_codes.iter().map(refuse).collect();
        for stage in [first, last] {
            let (found, unused): (Vec<_>, Vec<_>) = stage
                .into_par_iter()
                .map(|rule| self.apply(rule, &facts, |context| rule.run(context)))
                .unzip();
            diagnostics.extend(found.into_iter().flatten());
            facts.unused_allowances = unused.concat();
            facts.unused_allowances.sort_unstable();
        }
        diagnostics.sort_by_key(|diagnostic| Reverse(diagnostic.severity));
        Outcome { diagnostics, facts, rules: self.rules.clone() }
    }

    /// Puts findings that no rule made through the levels and allowances of their codes.
    pub(crate) fn apply_settings(&self, diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let of_rule = |rule: &Rule| {
            let own = diagnostics.iter().filter(|found| found.code == rule.code());
            self.apply(rule, &Facts::default(), |_| own.cloned().collect()).0
        };
        self.rules.iter().flat_map(of_rule).collect()
    }

    /// A rule's findings, and the positions of its allowances that excused nothing.
    fn apply(
        &self,
        rule: &Rule,
        facts: &Facts,
        find: impl FnOnce(&Context) -> Vec<Diagnostic>,
    ) -> (Vec<Diagnostic>, Vec<usize>) {
        let level_of = |code: &str| {
            self.options.levels.iter().rev().find(|(name, _)| name == code).map(|(_, level)| *level)
        };
        let own_level = level_of(rule.code());
        if own_level == Some(Level::Allow) {
            return Default::default();
        }
        let context = Context::new(facts, &self.options, rule);
        let mut diagnostics = find(&context);
        diagnostics.retain(|diagnostic| context.unless_allowed(&diagnostic.kernels).is_some());
        let files = std::cell::LazyCell::new(|| facts.files_by_name());
        let file_of = |found: &Diagnostic| files.get(found.inputs.first()?).copied();
        // An input such as `libx.a(k.o)` is no file that an editor could open.
        for found in diagnostics.iter_mut().filter(|found| found.anchor.is_none()) {
            found.anchor = file_of(found).map(Origin::path_text);
        }
        let mut diagnostics =
            merge_repeats(diagnostics, |found| file_of(found).map(Origin::unpacked_file));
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
        (diagnostics, context.allowances.unused())
    }
}

/// A file built for several targets has each fault several times. It is told once.
fn merge_repeats(
    diagnostics: Vec<Diagnostic>,
    file_of: impl Fn(&Diagnostic) -> Option<Origin>,
) -> Vec<Diagnostic> {
    let mut merged: Vec<Diagnostic> = Vec::new();
    let (mut positions, mut repeated) = (FxHashMap::default(), FxHashSet::default());
    for diagnostic in diagnostics {
        let Diagnostic { message, location, anchor, severity, certainty, variables, .. } =
            &diagnostic;
        match positions.entry((
            message.clone(),
            location.clone(),
            anchor.clone(),
            file_of(&diagnostic),
            *severity,
            *certainty,
            variables.clone(),
        )) {
            Entry::Vacant(entry) => {
                entry.insert(merged.len());
                merged.push(diagnostic);
            }
            Entry::Occupied(entry) => {
                let first = &mut merged[*entry.get()];
                repeated.insert(*entry.get());
                first.inputs.extend(diagnostic.inputs);
                first.targets.extend(diagnostic.targets);
                first.kernels.extend(diagnostic.kernels);
            }
        }
    }
    for (position, diagnostic) in merged.iter_mut().enumerate() {
        let Diagnostic { inputs, targets, kernels, variables, .. } = diagnostic;
        for list in [inputs, targets, kernels, variables] {
            *list = unique(std::mem::take(list));
        }
        let places = [&diagnostic.inputs, &diagnostic.targets];
        for places in
            places.into_iter().filter(|places| places.len() > 1 && repeated.contains(&position))
        {
            diagnostic.notes.push(format!("this holds for {}", words::list(places, 2 * LISTED)));
        }
    }
    merged
}
