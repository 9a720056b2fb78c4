//! Looks through the user's files for what can have caused an error.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use diag_render::names::symbol_text;
use diag_render::{Diagnostic, Severity};
use gpu_targets::TargetId;
use ldscope_facts::collections::unique;
use ldscope_facts::{KernelRef, NotCheckedReason, Object};

use super::KnownError;
use super::causes::NOT_FINAL;
use super::matches::{self, KernelMatch, Reason};
use super::named;
use crate::check::{Checker, Outcome};
use crate::commands::toolchain_text::{Fields, Message};
use crate::options::Options;
use crate::rule::{Family, Observed, Search};
use crate::rules::GFX_OVERRIDE;

/// The files, checked each on its own and, if an error calls for it, as one link.
pub(super) struct Inputs<'a> {
    paths: &'a [PathBuf],
    checker: Checker,
    apart: Outcome,
    linked: OnceCell<Outcome>,
}

/// What in the files can have caused one error.
#[derive(Default, serde::Serialize)]
pub(super) struct Diagnosis {
    #[serde(rename = "kernels")]
    pub(super) matches: Vec<KernelMatch>,
    /// The findings of the rules that look for its causes.
    pub(super) diagnostics: Vec<Diagnostic>,
    /// The causes that were tested, and that no kernel has.
    pub(super) ruled_out: Vec<String>,
    pub(super) not_tested: Vec<Untested>,
    pub(super) notes: Vec<String>,
    /// The message says all that there is to say, and the files add nothing.
    #[serde(skip)]
    pub(super) is_told: bool,
}

/// A cause that the files neither show nor rule out.
#[derive(serde::Serialize)]
pub(super) struct Untested {
    pub(super) cause: String,
    pub(super) why: String,
}

impl Diagnosis {
    /// Whether something in the files explains the error as they stand.
    pub(super) fn has_cause(&self) -> bool {
        self.matches.iter().any(|found| !found.conditional)
            || self
                .diagnostics
                .iter()
                .any(|found| found.severity == Severity::Error || found.code == GFX_OVERRIDE)
    }

    pub(super) fn leave_open(&mut self, cause: &str, why: impl Into<String>) {
        self.not_tested.push(Untested { cause: cause.to_owned(), why: why.into() });
    }
}

impl<'a> Inputs<'a> {
    pub(super) fn new(paths: &'a [PathBuf], checker: Checker) -> Self {
        Self { paths, apart: checker.check(paths), checker, linked: OnceCell::new() }
    }

    /// What could not be read of the files.
    pub(super) fn into_unread(mut self) -> Outcome {
        let is_about_reading =
            |code| self.checker.rule(code).is_some_and(|rule| rule.is_about_reading);
        let diagnostics =
            self.apart.diagnostics.iter().filter(|found| is_about_reading(&found.code));
        self.apart.diagnostics = diagnostics.cloned().collect();
        self.apart
    }

    /// Why no cause can be ruled out, if a file that the inputs load was not found.
    pub(super) fn library_not_found(&self) -> Option<String> {
        let mut files = self.apart.facts.passed_over.iter();
        let file = files.find(|file| file.reason == NotCheckedReason::LibraryNotFound)?;
        Some(format!("it may lie in {}: {}", file.origin, file.description))
    }

    pub(super) fn options(&self) -> &Options {
        &self.checker.options
    }

    pub(super) fn diagnosis(&self, error: &KnownError, last_kernel: Option<&str>) -> Diagnosis {
        let mut diagnosis = match error {
            KnownError::Code(code) => {
                let mut diagnosis = self.test_causes(code.runtime(), code.causes());
                if let Some(name) = last_kernel {
                    named::add_last_kernel(&mut diagnosis, &self.objects(), name);
                }
                diagnosis
            }
            KnownError::Rule(code) => self.by_rule(code, None),
            KnownError::Message(message, fields) => self.by_message(message, fields),
        };
        diagnosis.matches.sort_by_key(|found| found.conditional);
        diagnosis
    }

    fn by_message(&self, message: &Message, fields: &Fields) -> Diagnosis {
        let (rule, name) = (message.rule.unwrap_or_default(), fields.name.as_deref());
        let picked = |test: &(dyn Fn(KernelRef) -> Option<Reason> + Sync)| {
            let matches = matches::gather(&self.objects(), test);
            let mut diagnosis = Diagnosis { matches, ..Diagnosis::default() };
            if diagnosis.matches.is_empty() {
                diagnosis
                    .leave_open("the kernel belongs to another binary", "none here fits the log");
            }
            diagnosis
        };
        match message.kind.search {
            Search::Findings | Search::CodeObjectVersion => self.by_rule(rule, name),
            Search::Overflow(family) => self.by_fields(family, fields, rule),
            Search::Sanitizer => {
                let matches = matches::gather(&self.objects(), |each| {
                    each.slm().and_then(|_| matches::by_size(each, true))
                });
                self.with_matches(matches, Family::Intel)
            }
            Search::AnyOverflow => picked(&|each| matches::by_size(each, false)),
            Search::MissingCode(family) => self.test_missing_code(family),
            Search::NearestName(family) => {
                named::by_nearest_name(&self.objects(), family, name.unwrap_or_default())
            }
            Search::BlockSize(family) => {
                let test = |each: KernelRef| named::by_block_size(each, family, fields);
                let size = fields.work_items.and_then(|size| size.try_into().ok());
                let diagnostics = self.findings_given(rule, &test, |observed, kernel| {
                    size.into_iter().for_each(|size| observed.block_sizes.record(kernel, size));
                });
                Diagnosis { diagnostics, ..picked(&test) }
            }
            Search::Stack => {
                let test = |each: KernelRef| named::by_stack(each, fields);
                let sizes = fields.bytes.zip(fields.limit);
                let diagnostics = self.findings_given(rule, &test, |observed, kernel| {
                    sizes.into_iter().for_each(|sizes| observed.stacks.record(kernel, sizes));
                });
                Diagnosis { diagnostics, ..picked(&test) }
            }
            Search::NewerBitcode => {
                let observed = Observed { refused_bitcode: true, ..Observed::default() };
                let diagnostics = self.checker.run_rule(rule, &observed, &self.apart.facts);
                Diagnosis { is_told: diagnostics.is_empty(), diagnostics, ..Diagnosis::default() }
            }
            Search::VersionFlag => match self.by_rule(rule, name) {
                none if none.diagnostics.is_empty() && fields.version.is_some() => TOLD,
                found => found,
            },
            Search::Unlinked => {
                let objects = self.apart.facts.objects.iter();
                let awaiting = objects.filter(|object| object.is_bundled() && awaits_link(object));
                let host_linked = awaiting.map(|object| object.origin.file()).collect();
                let observed = Observed { host_linked, ..Observed::default() };
                let diagnostics = self.checker.run_rule(rule, &observed, &self.apart.facts);
                Diagnosis { is_told: diagnostics.is_empty(), diagnostics, ..Diagnosis::default() }
            }
            Search::Nowhere => TOLD,
        }
    }

    /// Fills in the version that an older message leaves out, from the file that it names.
    pub(super) fn complete(&self, message: &Message, fields: &mut Fields) {
        if let (Search::VersionFlag, None, Some(name)) =
            (message.kind.search, fields.version, &fields.name)
        {
            let is_named =
                |object: &&Object| object.origin.path().file_name() == Path::new(name).file_name();
            let named = self.apart.facts.objects.iter().find(is_named);
            fields.version = named.and_then(Object::code_object_version);
        }
    }

    /// A rule's findings on the kernels that fit a log, once `record` has noted what it says of them.
    fn findings_given(
        &self,
        rule: &str,
        test: &dyn Fn(KernelRef) -> Option<Reason>,
        record: impl Fn(&mut Observed, KernelRef),
    ) -> Vec<Diagnostic> {
        let (mut observed, mut symbols) = (Observed::default(), Vec::new());
        let kernels = self.objects().into_iter().flat_map(Object::kernel_refs);
        for kernel in kernels.filter(|&kernel| matches!(test(kernel), Some(Reason::Fits(_)))) {
            record(&mut observed, kernel);
            symbols.push(symbol_text(kernel.symbol()));
        }
        let is_about = |found: &Diagnostic| found.kernels.iter().any(|own| symbols.contains(own));
        let mut findings = self.linked.get().into_iter().chain([&self.apart]).map(|outcome| {
            let found = self.checker.run_rule(rule, &observed, &outcome.facts).into_iter();
            found.filter(is_about).collect::<Vec<_>>()
        });
        findings.find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// Whether every bundle has code for a GPU that the override makes of this one.
    pub(super) fn is_served_by_override(&self) -> bool {
        let Some(target) = self.options().gfx_override.map(TargetId::new) else { return false };
        let libraries = self.apart.facts.libraries();
        let mut bundles = libraries.iter().flat_map(|library| &library.bundles).peekable();
        bundles.peek().is_some() && bundles.all(|bundle| bundle.may_load(target))
    }

    /// The code as it will run: what awaits a device link stands linked.
    pub(super) fn objects(&self) -> Vec<&Object> {
        let (awaiting, mut objects): (Vec<_>, Vec<_>) =
            (self.apart.facts.objects.iter()).partition(|object| awaits_link(object));
        if !awaiting.is_empty() {
            let linked = self.linked_ir();
            objects.extend(if linked.is_empty() { awaiting } else { linked });
        }
        objects
    }

    /// A link takes no folders, so the files that were found in them stand in their place.
    fn linked(&self) -> &Outcome {
        self.linked.get_or_init(|| {
            let found = self.apart.facts.objects.iter().map(|object| object.origin.path());
            let found = found.filter(|file| self.apart.facts.loaders(file).is_empty());
            let named = self.paths.iter().map(PathBuf::as_path).filter(|path| !path.is_dir());
            self.checker.link(unique(named.chain(found)))
        })
    }

    fn linked_ir(&self) -> Vec<&Object> {
        self.linked().facts.objects.iter().filter(|object| object.ir().is_some()).collect()
    }

    fn by_fields(&self, family: Family, fields: &Fields, rule: &str) -> Diagnosis {
        let mut matches = matches::by_fields(&self.objects(), family, fields);
        let best = |matches: &[KernelMatch]| {
            matches
                .iter()
                .map(|found| (Some(found.bytes) == fields.bytes, !found.conditional))
                .max()
        };
        let has_several_modules =
            self.apart.facts.objects.iter().filter_map(Object::ir).count() > 1;
        if family == Family::Amd && has_several_modules && best(&matches) < Some((true, true)) {
            // The kernel may reach variables in the other files.
            let linked = matches::by_fields(&self.linked_ir(), family, fields);
            if best(&linked) > best(&matches) {
                matches = linked;
            }
        }
        // The rule's finding has the variables, and a link has all of them.
        let names_variables = |found: &&Diagnostic| {
            let is_about = |kernel: &KernelMatch| {
                !kernel.conditional
                    && found.kernels.contains(&kernel.symbol)
                    && found.inputs.contains(&kernel.input)
            };
            found.code == rule && !found.variables.is_empty() && matches.iter().any(is_about)
        };
        let outcomes = self.linked.get().into_iter().chain([&self.apart]);
        let mut findings = outcomes.map(|outcome| {
            outcome.diagnostics.iter().filter(names_variables).cloned().collect::<Vec<_>>()
        });
        let diagnostics = findings.find(|found| !found.is_empty()).unwrap_or_default();
        Diagnosis { diagnostics, ..self.with_matches(matches, family) }
    }

    /// The diagnosis of a search by size, which proves nothing of sizes that may yet change.
    fn with_matches(&self, matches: Vec<KernelMatch>, family: Family) -> Diagnosis {
        const CAUSE: &str = "a kernel here needs that much shared memory";
        let mut diagnosis = Diagnosis { matches, ..Diagnosis::default() };
        let is_open = |each: KernelRef| matches::is_of(each, family) && !each.has_final_size();
        if diagnosis.matches.is_empty() {
            match self.objects().into_iter().flat_map(Object::kernel_refs).any(is_open) {
                true => diagnosis.leave_open(CAUSE, NOT_FINAL),
                false => diagnosis.ruled_out.push(CAUSE.to_owned()),
            }
        }
        diagnosis
    }

    /// A rule's findings. If some of them mention `name`, only those.
    fn by_rule(&self, code: &str, name: Option<&str>) -> Diagnosis {
        let mut diagnostics = self.findings_apart(code);
        if diagnostics.is_empty()
            && !self.checker.rule(code).is_some_and(|rule| rule.is_about_reading)
        {
            diagnostics = with_code(self.linked(), code);
        }
        let mentions = |found: &Diagnostic| {
            let mut texts =
                found.toolchain_message.iter().chain(&found.inputs).chain(&found.variables);
            name.is_some_and(|name| texts.any(|text| text.contains(name)))
        };
        if diagnostics.iter().any(mentions) {
            diagnostics.retain(mentions);
        }
        let mut diagnosis = Diagnosis { diagnostics, ..Diagnosis::default() };
        let names_intel = self.apart.facts.devices.iter().any(|device| device.intel().is_some());
        if code == crate::rules::UNSUPPORTED_FEATURE && !names_intel {
            diagnosis.leave_open(
                "which kernel needs what the GPU lacks",
                "name the GPU with `--device`",
            );
        } else if diagnosis.diagnostics.is_empty() {
            diagnosis
                .notes
                .push(format!("`{code}` finds nothing in these files, with these flags"));
            diagnosis.leave_open(
                "the fault lies in another input of the command, or in its flags",
                "give every input, or run the command under `ldscope run`",
            );
        }
        diagnosis
    }

    pub(super) fn findings_apart(&self, code: &str) -> Vec<Diagnostic> {
        with_code(&self.apart, code)
    }
}

const TOLD: Diagnosis = Diagnosis {
    matches: Vec::new(),
    diagnostics: Vec::new(),
    ruled_out: Vec::new(),
    not_tested: Vec::new(),
    notes: Vec::new(),
    is_told: true,
};

fn awaits_link(object: &Object) -> bool {
    object.ir().is_some_and(|ir| ir.lowering.options().awaits_link)
}

fn with_code(outcome: &Outcome, code: &str) -> Vec<Diagnostic> {
    outcome.diagnostics.iter().filter(|found| found.code == code).cloned().collect()
}
