//! Looks through the user's files for what can have caused an error.

use std::cell::OnceCell;
use std::path::PathBuf;

use diag_render::{Diagnostic, words};
use runtime_codes::{Code, Fault, Runtime};

use super::Symptom;
use super::messages::{Family, Search};
use super::suspects::{self, Candidate, Suspect};
use super::template::Clues;
use crate::wording::unique;
use crate::{Checker, Object, Options, Outcome, rules};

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
    /// What could not be ruled out, and how to test it.
    pub(super) notes: Vec<String>,
}

impl<'a> Inquiry<'a> {
    pub(super) fn new(paths: &'a [PathBuf], options: Options) -> Self {
        let checker = Checker::new(options);
        Self { paths, apart: checker.check(paths), checker, linked: OnceCell::new() }
    }

    pub(super) fn trouble(self) -> Vec<Diagnostic> {
        let is_about_reading =
            |found: &Diagnostic| rules::READING.iter().any(|r| r.code() == found.code);
        self.apart.diagnostics.into_iter().filter(is_about_reading).collect()
    }

    pub(super) fn verdict(&self, symptom: &Symptom) -> Verdict {
        let mut verdict = Verdict::default();
        match symptom {
            Symptom::Code(code) => {
                code.faults().for_each(|fault| self.test(*code, fault, &mut verdict))
            }
            Symptom::Rule(code) => verdict.diagnostics = self.findings(code, None),
            Symptom::Message(message, clues) => match message.search {
                Search::Findings => {
                    verdict.diagnostics = self.findings(message.rule, clues.name.as_deref());
                }
                Search::Overflow(family) => verdict.suspects = self.by_clues(family, clues),
                Search::Sanitizer => {
                    verdict.suspects = suspects::gather(&self.apart.facts, |each| {
                        each.object.intel().and_then(|_| each.overflows(true))
                    });
                }
            },
        }
        verdict.suspects.sort_by_key(|suspect| suspect.conditional);
        verdict
    }

    /// A link takes no folders, so the files that were found in them stand in their place.
    fn linked(&self) -> &Outcome {
        self.linked.get_or_init(|| {
            let found = self.apart.facts.objects.iter().map(|object| object.origin.path());
            let named = self.paths.iter().map(PathBuf::as_path).filter(|path| !path.is_dir());
            self.checker.link(unique(named.chain(found)))
        })
    }

    fn by_clues(&self, family: Family, clues: &Clues) -> Vec<Suspect> {
        let facts = &self.apart.facts;
        let suspects = suspects::by_clues(facts, family, clues);
        let is_found = |suspects: &[Suspect]| suspects.iter().any(|suspect| !suspect.conditional);
        if family == Family::Amd && facts.ir().count() > 1 && !is_found(&suspects) {
            // The kernel may reach variables in the other files.
            let linked = suspects::by_clues(&self.linked().facts, family, clues);
            if is_found(&linked) {
                return linked;
            }
        }
        suspects
    }

    /// A rule's findings. If some of them mention `name`, only those.
    fn findings(&self, code: &str, name: Option<&str>) -> Vec<Diagnostic> {
        let mut found = with_code(&self.apart, code);
        if found.is_empty() && !rules::READING.iter().any(|rule| rule.code() == code) {
            found = with_code(self.linked(), code);
        }
        let mentions = |found: &Diagnostic| {
            let mut texts =
                found.toolchain_message.iter().chain(&found.inputs).chain(&found.variables);
            name.is_some_and(|name| texts.any(|text| text.contains(name)))
        };
        if found.iter().any(mentions) {
            found.retain(mentions);
        }
        found
    }

    fn test(&self, code: Code, fault: Fault, verdict: &mut Verdict) {
        let can_meet = |object: &Object| match code.runtime() {
            Runtime::LevelZero => object.intel().is_some(),
            Runtime::Hip | Runtime::Hsa => object.intel().is_none(),
            _ => true,
        };
        let (facts, options) = (&self.apart.facts, self.checker.options());
        let mut objects = facts.objects.iter().filter(|object| can_meet(object)).peekable();
        if objects.peek().is_none() {
            let note = format!("the files hold no code that {} runs", code.runtime());
            verdict.notes = vec![note];
            return;
        }
        let gather = |test: fn(Candidate) -> Option<_>| {
            suspects::gather(facts, |each| test(each).filter(|_| can_meet(each.object)))
        };
        match fault {
            Fault::SharedMemory => {
                verdict.suspects.extend(gather(|each| each.overflows(false)));
                let hides_launches = |object: &Object| {
                    object.intel().is_none() && object.kernels.iter().any(|k| k.launch().is_none())
                };
                if options.dynamic_lds.is_empty() && objects.any(hides_launches) {
                    let note = "dynamic LDS is in no binary: give it with `--dynamic-lds`";
                    verdict.notes.push(note.to_owned());
                }
            }
            Fault::ScratchOrRegisters => {
                verdict.suspects.extend(gather(|each| each.uses_scratch()))
            }
            Fault::NoCodeForDevice if options.devices.is_empty() => {
                verdict.diagnostics.extend(with_code(&self.apart, "uneven-targets"));
                let targets = words::list(unique(objects.filter_map(Object::target_name)), 20);
                verdict.notes.push(format!(
                    "the files hold code for {targets}: name your GPU with `--device` to see which \
                     kernels it cannot load"
                ));
            }
            Fault::NoCodeForDevice => {
                verdict.diagnostics.extend(with_code(&self.apart, "missing-device-code"));
            }
            Fault::BadCodeObject => {
                verdict.diagnostics.extend(with_code(&self.apart, "code-object-too-new"));
            }
            Fault::UndefinedSymbol => {
                verdict.diagnostics.extend(with_code(&self.apart, "undefined-device-symbol"));
            }
            _ => {}
        }
    }
}

fn with_code(outcome: &Outcome, code: &str) -> Vec<Diagnostic> {
    outcome.diagnostics.iter().filter(|found| found.code == code).cloned().collect()
}
