//! Looks through the user's files for what can have caused an error.

use std::cell::OnceCell;
use std::path::PathBuf;

use diag_render::Diagnostic;

use super::Symptom;
use super::causes::NOT_FINAL;
use super::messages::{Family, Search};
use super::suspects::{self, Suspect};
use super::template::Clues;
use crate::wording::unique;
use crate::{Checker, Object, Options, Outcome, Severity, rules};

/// The files, checked each on its own and, if an error calls for it, as one link.
pub(super) struct Inquiry<'a> {
    paths: &'a [PathBuf],
    checker: Checker,
    apart: Outcome,
    linked: OnceCell<Outcome>,
}

/// What in the files can have caused one error.
#[derive(Default, serde::Serialize)]
pub(super) struct Verdict {
    #[serde(rename = "kernels")]
    pub(super) suspects: Vec<Suspect>,
    /// The findings of the rules that look for its causes.
    pub(super) diagnostics: Vec<Diagnostic>,
    /// The causes that were tested, and that no kernel has.
    pub(super) ruled_out: Vec<String>,
    pub(super) not_tested: Vec<Untested>,
    pub(super) notes: Vec<String>,
}

/// A cause that the files neither show nor rule out.
#[derive(serde::Serialize)]
pub(super) struct Untested {
    pub(super) cause: String,
    pub(super) why: String,
}

impl Verdict {
    /// Whether something in the files explains the error as they stand.
    pub(super) fn has_culprit(&self) -> bool {
        self.suspects.iter().any(|suspect| !suspect.conditional)
            || self.diagnostics.iter().any(|found| found.severity == Severity::Error)
    }

    fn leave_open(&mut self, cause: &str, why: impl Into<String>) {
        self.not_tested.push(Untested { cause: cause.to_owned(), why: why.into() });
    }
}

impl<'a> Inquiry<'a> {
    pub(super) fn new(paths: &'a [PathBuf], options: Options) -> Self {
        let checker = Checker::new(options);
        Self { paths, apart: checker.check(paths), checker, linked: OnceCell::new() }
    }

    /// What could not be read of the files.
    pub(super) fn into_trouble(mut self) -> Outcome {
        let is_about_reading =
            |found: &Diagnostic| rules::READING.iter().any(|r| r.code() == found.code);
        self.apart.diagnostics.retain(is_about_reading);
        self.apart
    }

    pub(super) fn options(&self) -> &Options {
        self.checker.options()
    }

    pub(super) fn verdict(&self, symptom: &Symptom) -> Verdict {
        let mut verdict = match symptom {
            Symptom::Code(code) => self.test_causes(*code),
            Symptom::Rule(code) => self.by_rule(code, None),
            Symptom::Message(message, clues) => match message.search {
                Search::Findings => self.by_rule(message.rule, clues.name.as_deref()),
                Search::Overflow(family) => self.by_clues(family, clues, message.rule),
                Search::Sanitizer => {
                    let suspects = suspects::gather(&self.objects(), |each| {
                        each.object.intel().and_then(|_| each.overflows(true))
                    });
                    self.with_suspects(suspects, Family::Intel)
                }
            },
        };
        verdict.suspects.sort_by_key(|suspect| suspect.conditional);
        verdict
    }

    /// The code as it will run: what awaits a device link stands linked.
    pub(super) fn objects(&self) -> Vec<&Object> {
        let (awaiting, mut objects): (Vec<_>, Vec<_>) = (self.apart.facts.objects.iter())
            .partition(|object| object.ir().is_some_and(|ir| ir.lowering.options().awaits_link));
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
            let named = self.paths.iter().map(PathBuf::as_path).filter(|path| !path.is_dir());
            self.checker.link(unique(named.chain(found)))
        })
    }

    fn linked_ir(&self) -> Vec<&Object> {
        self.linked().facts.ir().map(|(object, _)| object).collect()
    }

    fn by_clues(&self, family: Family, clues: &Clues, rule: &str) -> Verdict {
        let mut suspects = suspects::by_clues(&self.objects(), family, clues);
        let best = |suspects: &[Suspect]| {
            suspects
                .iter()
                .map(|suspect| (Some(suspect.bytes) == clues.bytes, !suspect.conditional))
                .max()
        };
        let has_several_modules = self.apart.facts.ir().count() > 1;
        if family == Family::Amd && has_several_modules && best(&suspects) < Some((true, true)) {
            // The kernel may reach variables in the other files.
            let linked = suspects::by_clues(&self.linked_ir(), family, clues);
            if best(&linked) > best(&suspects) {
                suspects = linked;
            }
        }
        // The rule's finding has the variables, and a link has all of them.
        let names_variables = |found: &&Diagnostic| {
            let is_about = |suspect: &Suspect| {
                !suspect.conditional
                    && found.kernels.contains(&suspect.symbol)
                    && found.inputs.contains(&suspect.input)
            };
            found.code == rule && !found.variables.is_empty() && suspects.iter().any(is_about)
        };
        let outcomes = self.linked.get().into_iter().chain([&self.apart]);
        let mut findings = outcomes.map(|outcome| {
            outcome.diagnostics.iter().filter(names_variables).cloned().collect::<Vec<_>>()
        });
        let diagnostics = findings.find(|found| !found.is_empty()).unwrap_or_default();
        Verdict { diagnostics, ..self.with_suspects(suspects, family) }
    }

    /// The verdict of a search by size, which proves nothing of sizes that may yet change.
    fn with_suspects(&self, suspects: Vec<Suspect>, family: Family) -> Verdict {
        const CAUSE: &str = "a kernel here needs that much shared memory";
        let mut verdict = Verdict { suspects, ..Verdict::default() };
        let is_open =
            |each: suspects::Candidate| each.is_of(family) && !each.kernel.has_final_size();
        if verdict.suspects.is_empty() {
            match self.objects().into_iter().flat_map(suspects::candidates).any(is_open) {
                true => verdict.leave_open(CAUSE, NOT_FINAL),
                false => verdict.ruled_out.push(CAUSE.to_owned()),
            }
        }
        verdict
    }

    /// A rule's findings. If some of them mention `name`, only those.
    fn by_rule(&self, code: &str, name: Option<&str>) -> Verdict {
        let mut diagnostics = self.findings_apart(code);
        if diagnostics.is_empty() && !rules::READING.iter().any(|rule| rule.code() == code) {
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
        let mut verdict = Verdict { diagnostics, ..Verdict::default() };
        if verdict.diagnostics.is_empty() {
            verdict.notes.push(format!("`{code}` finds nothing in these files, with these flags"));
            verdict.leave_open(
                "the fault lies in another input of the command, or in its flags",
                "give every input, or run the command under `ldscope run`",
            );
        }
        verdict
    }

    pub(super) fn findings_apart(&self, code: &str) -> Vec<Diagnostic> {
        with_code(&self.apart, code)
    }
}

fn with_code(outcome: &Outcome, code: &str) -> Vec<Diagnostic> {
    outcome.diagnostics.iter().filter(|found| found.code == code).cloned().collect()
}
