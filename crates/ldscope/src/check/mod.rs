//! Loads inputs and runs the rules over them.

mod json;
mod merge;
mod outcome;

use std::cmp::Reverse;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use diag_render::{Diagnostic, Severity};
use ldscope_facts::{Facts, Settings};
use rayon::prelude::*;

pub(crate) use self::json::JSON_SCHEMA;
pub(crate) use self::outcome::read_source;
pub use self::outcome::{Format, Outcome};
use crate::config;
use crate::config::Input;
use crate::options::{ALL_WARNINGS, Level, Options, PatternSet, PatternSets, SpellingCache};
use crate::rule::{Context, Observed, Rule, Run, Scope};

/// A set of rules and the options to run them with.
#[derive(Debug, Clone)]
pub struct Checker {
    pub(crate) options: Options,
    pub(crate) rules: Vec<Rule>,
    pub(crate) scope: Scope,
    /// What `ldscope.toml` lists.
    inputs: Vec<Input>,
    /// The codes of the added rules that were refused, because another rule has them.
    repeated_codes: Vec<&'static str>,
    spellings: Arc<SpellingCache>,
}

impl Checker {
    /// A checker with the built-in rules.
    pub fn new(options: Options) -> Self {
        Self {
            options,
            rules: Rule::built_in().to_vec(),
            scope: Scope::SomeFiles,
            inputs: Vec::new(),
            repeated_codes: Vec::new(),
            spellings: Arc::default(),
        }
    }

    /// Adds a rule of the caller's own.
    ///
    /// A rule whose code is taken is refused: every check then ends with an error that names it.
    #[must_use]
    pub fn with_rule(mut self, rule: Rule) -> Self {
        match self.rule(rule.code()).is_some() || rule.code() == ALL_WARNINGS {
            true => self.repeated_codes.push(rule.code()),
            false => self.rules.push(rule),
        }
        self
    }

    /// Checks each file on its own. Folders are walked, and `-` is standard input.
    pub fn check(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Outcome {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().into()).collect();
        self.run_rules(Facts::of_files(&paths, &self.settings()))
    }

    /// Checks one device link, given as its input files in order or as lld's command line.
    pub fn link(&self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Outcome {
        let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
        self.run_rules(Facts::of_link(&arguments, &self.settings()))
    }

    /// Checks the project around `folder`, as `ldscope check` does there when given no path.
    ///
    /// The nearest `ldscope.toml` fills in what this checker's options leave open, and may name its
    /// added rules. The files checked are those that it lists, else the AMDGPU outputs under
    /// `target/`. A mistake in the file, or having nothing to check, is an `unreadable-input`
    /// error.
    pub fn check_project(mut self, folder: impl AsRef<Path>) -> Outcome {
        let folder = folder.as_ref();
        match self.configure(config::find(folder).as_deref()) {
            Ok(()) => self.check_inputs(folder),
            Err(mistakes) => Outcome::of_mistakes(mistakes),
        }
    }

    /// Adds the settings of a configuration file to the options, whose own settings win, and then
    /// this machine's GPUs if either asks for them.
    pub(crate) fn configure(&mut self, path: Option<&Path>) -> Result<(), Vec<Diagnostic>> {
        let file = path.map(|path| config::read(path, &self.rules)).transpose();
        let from_file = file.map(|file| {
            if let Some((options, inputs)) = file {
                self.options.fall_back_on(options);
                self.inputs = inputs;
            }
        });
        let found = self.options.find_local_gpus().map_err(|cause| {
            let mistake = config::mistake(format!("`native` finds no AMD GPU to check: {cause}"));
            vec![mistake.anchor(".").help(cause.advice())]
        });
        from_file.and(found)
    }

    /// [`Self::check_project`] for a checker that is already configured.
    pub(crate) fn check_inputs(mut self, folder: &Path) -> Outcome {
        let paths = config::project_paths(&self.inputs, folder);
        if paths.mistakes.is_empty() && self.scope == Scope::SomeFiles {
            self.scope = Scope::WholeProject;
        }
        let mut facts = Facts::of_files(&paths.all, &self.settings());
        // As in a folder, a file that a glob found need not hold GPU code.
        facts.unreadable.retain(|input| {
            !input.has_no_gpu_code || paths.named.iter().any(|path| path == input.origin.path())
        });
        let is_empty = facts.objects.is_empty() && facts.unlinked.is_empty() && facts.is_complete();
        if is_empty && paths.mistakes.is_empty() && !self.options.allow_no_gpu_code {
            return Outcome::of_mistakes(vec![paths.without_gpu_code()]);
        }
        let mut outcome = self.run_rules(facts);
        outcome.diagnostics.splice(..0, paths.mistakes);
        outcome
    }

    /// The checker for these paths, which sees the whole project if they cover its inputs.
    pub(crate) fn for_paths(mut self, paths: &[PathBuf]) -> Self {
        if self.scope == Scope::SomeFiles && config::covers(paths, &self.inputs) {
            self.scope = Scope::WholeProject;
        }
        self
    }

    /// The checker for one step of a build, which sees too little of a project for some rules.
    pub(crate) fn for_build_step(mut self) -> Self {
        let skipped = self.rules.iter().filter(|rule| rule.needs_whole_project);
        self.options.levels.extend(skipped.map(|rule| (rule.code().to_owned(), Level::Allow)));
        Self { scope: Scope::BuildStep, ..self }
    }

    /// A checker that finds only what could not be read, for commands that list facts.
    pub(crate) fn reading_only(mut self) -> Self {
        self.rules.retain(|rule| rule.is_about_reading);
        self
    }

    pub(crate) fn rule(&self, code: &str) -> Option<&Rule> {
        self.rules.iter().find(|rule| rule.code() == code)
    }

    /// An error for each added rule whose code was taken.
    pub(crate) fn refused_rules(&self) -> Vec<Diagnostic> {
        let refuse = |code| {
            config::mistake(format!("cannot add the rule `{code}`: another rule has that code"))
                .anchor(".")
                .help("give it a code in a namespace of your own, such as `acme/no-recursion`")
        };
        self.repeated_codes.iter().map(refuse).collect()
    }

    /// What the options say of how the inputs are compiled and launched.
    pub(crate) fn settings(&self) -> Settings {
        let (options, mut settings) = (&self.options, Settings::default());
        (settings.devices, settings.ir) = (options.devices.clone(), options.ir.clone());
        (settings.mcpu, settings.strategy) = (options.mcpu, options.strategy);
        (settings.llvm, settings.device_asan) = (options.llvm, options.device_asan);
        settings.with_libraries = options.with_libraries;
        settings.is_build_step = self.scope == Scope::BuildStep;
        if !options.dynamic_lds.is_empty() {
            let (launches, spellings) = (options.dynamic_lds.clone(), self.spellings.clone());
            let set = PatternSet::new(launches.iter().map(|launch| launch.kernels.as_ref()));
            settings.dynamic_lds =
                Some(Arc::new(move |symbol| Some(launches[set.pick(symbol, &spellings)?].bytes)));
        }
        if !options.block_size.is_empty() {
            let (launches, spellings) = (options.block_size.clone(), self.spellings.clone());
            let set = PatternSet::new(launches.iter().map(|launch| launch.kernels.as_ref()));
            settings.block_size = Some(Arc::new(move |symbol| {
                Some(launches[set.pick(symbol, &spellings)?].work_items)
            }));
        }
        settings
    }

    pub(crate) fn run_rules(&self, facts: Facts) -> Outcome {
        self.run_rules_after(&Observed::default(), facts)
    }

    /// [`Self::run_rules`] on code that a toolchain has just been seen at work on.
    pub(crate) fn run_rules_after(&self, observed: &Observed, facts: Facts) -> Outcome {
        let (last, first): (Vec<_>, Vec<_>) = self.rules.iter().partition(|rule| rule.runs_last);
        let (mut diagnostics, mut unused_allowances) = (self.refused_rules(), Vec::new());
        let patterns = PatternSets::new(&self.options);
        for stage in [first, last] {
            let run = self.run(observed, &patterns, &unused_allowances);
            let apply = |rule: &Rule| self.apply(rule, &facts, run, |context| rule.run(context));
            let (found, unused): (Vec<_>, Vec<_>) = stage.into_par_iter().map(apply).unzip();
            diagnostics.extend(found.into_iter().flatten());
            unused_allowances = unused.concat();
            unused_allowances.sort_unstable();
        }
        diagnostics.sort_by_key(|diagnostic| Reverse(diagnostic.severity));
        let is_for_this_machine = self.options.wants_local_gpus;
        Outcome { diagnostics, facts, rules: self.rules.clone(), is_for_this_machine }
    }

    /// The findings of one rule, given what a log says of the code.
    pub(crate) fn run_rule(
        &self,
        code: &str,
        observed: &Observed,
        facts: &Facts,
    ) -> Vec<Diagnostic> {
        let patterns = PatternSets::new(&self.options);
        let run = |rule: &Rule| {
            self.apply(rule, facts, self.run(observed, &patterns, &[]), |c| rule.run(c)).0
        };
        self.rule(code).map(run).unwrap_or_default()
    }

    /// Puts findings that no rule made through the levels and allowances of their codes.
    pub(crate) fn apply_settings(&self, diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let (facts, observed) = Default::default();
        let patterns = PatternSets::new(&self.options);
        let of_rule = |rule: &Rule| {
            let own = diagnostics.iter().filter(|found| found.code == rule.code());
            self.apply(rule, &facts, self.run(&observed, &patterns, &[]), |_| {
                own.cloned().collect()
            })
            .0
        };
        self.rules.iter().flat_map(of_rule).collect()
    }

    fn run<'a>(
        &'a self,
        observed: &'a Observed,
        patterns: &'a PatternSets,
        unused_allowances: &'a [usize],
    ) -> Run<'a> {
        let Self { rules, scope, spellings, .. } = self;
        Run { rules, scope: *scope, observed, spellings, patterns, unused_allowances }
    }

    /// A rule's findings, and the positions of its allowances that matched nothing.
    fn apply(
        &self,
        rule: &Rule,
        facts: &Facts,
        run: Run,
        find: impl FnOnce(&Context) -> Vec<Diagnostic>,
    ) -> (Vec<Diagnostic>, Vec<usize>) {
        let own_level = self.options.level(rule.code());
        if own_level == Some(Level::Allow) {
            return Default::default();
        }
        let context = Context::new(facts, &self.options, run, rule);
        let mut diagnostics = find(&context);
        diagnostics.retain(|diagnostic| context.unless_allowed(&diagnostic.kernels).is_some());
        let mut diagnostics = merge::merge_repeats(diagnostics, facts);
        diagnostics.retain_mut(|diagnostic| {
            let is_warning = diagnostic.severity == Severity::Warning;
            match own_level.or(self.options.level(ALL_WARNINGS).filter(|_| is_warning)) {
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
