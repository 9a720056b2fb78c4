//! From an error that a user met to what it means, and to the kernels that can have caused it.

mod causes;
mod clues;
mod human;
mod inputs;
mod json;
mod log;
mod machine;
mod matches;
mod named;
mod sieve;

use std::path::PathBuf;

use gpu_targets::TargetId;
use lds_lowering_analysis::Strategy;
use ldscope_facts::Vendor;
use runtime_codes::{Code, Fault, Runtime};

pub(crate) use self::human::write_human;
use self::inputs::{Diagnosis, Inputs};
pub(crate) use self::json::write_json;
pub(crate) use self::log::Log;
use self::log::Occurrence;
use self::machine::Machine;
use super::toolchain_text::{Fields, Message};
use crate::check::{Checker, Outcome};
use crate::options::Options;
use crate::rule::{Family, Rule, Search};
use crate::rules::{AMBIGUOUS_KERNEL, SANITIZER_OVERFLOW};

/// What the user asks about.
pub(crate) enum Question {
    Rules(Vec<Rule>),
    /// All the codes that a name or number can mean.
    Codes(Vec<Code>),
    Log(Box<Log>),
}

/// One error.
#[derive(PartialEq)]
enum KnownError {
    Code(Code),
    Message(Message, Box<Fields>),
    /// The code of one of our own rules.
    Rule(&'static str),
}

/// The answer to a [`Question`].
pub(crate) struct Answer {
    entries: Vec<Entry>,
    /// For a log, its lines and those with errors past the most that are kept.
    log_lines: Option<(u64, u64)>,
    /// What a log says of where it ran.
    machine: Option<Machine>,
    /// The target that a log's compile failed for.
    failed_target: Option<TargetId>,
    /// What to do about missing code, as far as the log alone shows.
    advice: Vec<String>,
    /// What could not be read of the files, so that "no kernel" never claims too much.
    pub(crate) unread: Outcome,
}

struct Entry {
    error: KnownError,
    occurrence: Option<Occurrence>,
    /// `None` if no files were given.
    diagnosis: Option<Diagnosis>,
}

impl Question {
    pub(crate) fn answer(self, paths: &[PathBuf], checker: &Checker) -> Answer {
        let (mut log_lines, mut machine, mut checker) = (None, None, checker.clone());
        let mut failed_target = None;
        let errors: Vec<(_, Option<Occurrence>)> = match self {
            Self::Rules(rules) => {
                rules.iter().map(|r| (KnownError::Rule(r.code()), None)).collect()
            }
            Self::Codes(codes) => codes.into_iter().map(|c| (KnownError::Code(c), None)).collect(),
            Self::Log(log) => {
                (log_lines, failed_target) = (Some((log.lines, log.left_out)), log.failed_target);
                let says_cuda = |(error, seen): &(KnownError, Occurrence)| {
                    matches!(error, KnownError::Code(code) if code.runtime() == Runtime::Hip)
                        && seen.text.contains("CUDA")
                };
                let assumes_rocm = !log.clues.shows_rocm && log.errors.iter().any(says_cuda);
                let can_fail = |vendor| log.errors.iter().any(|(error, _)| error.is_met_on(vendor));
                let told = log.clues.apply(&mut checker.options, can_fail);
                machine = Some(Machine { assumes_rocm, ..told });
                log.errors.into_iter().map(|(error, seen)| (error, Some(seen))).collect()
            }
        };
        checker.options.with_libraries = true;
        errors.iter().for_each(|(error, _)| error.imply(&mut checker.options));
        // A list of the targets shipped says more than files that may not be the ones at fault.
        let lists_targets = machine.as_ref().is_some_and(|machine| !machine.shipped.is_empty());
        let lacks_code = (paths.is_empty() || lists_targets)
            && errors.iter().any(|(error, _)| error.is_of_missing_code());
        let advice = machine.as_ref().filter(|_| lacks_code);
        let advice = advice.map_or(Vec::new(), |machine| machine.advice(&checker.options));
        let inputs = (!paths.is_empty()).then(|| Inputs::new(paths, checker));
        let entries = errors.into_iter().map(|(mut error, occurrence)| {
            if let (KnownError::Message(message, fields), Some(inputs)) = (&mut error, &inputs) {
                inputs.complete(message, fields);
            }
            let last_kernel = occurrence.as_ref().and_then(|seen| seen.last_kernel.as_deref());
            let diagnosis = inputs.as_ref().map(|inputs| inputs.diagnosis(&error, last_kernel));
            Entry { error, occurrence, diagnosis }
        });
        let entries = entries.collect();
        let unread = inputs.map_or(Outcome::of_mistakes(Vec::new()), Inputs::into_unread);
        Answer { entries, log_lines, machine, failed_target, advice, unread }
    }
}

impl KnownError {
    /// Sets the options without which the error could not have happened.
    fn imply(&self, options: &mut Options) {
        match self {
            Self::Rule(SANITIZER_OVERFLOW) => options.device_asan = true,
            Self::Rule(AMBIGUOUS_KERNEL)
            | Self::Message(Message { rule: Some(AMBIGUOUS_KERNEL), .. }, _) => {
                options.strategy.get_or_insert(Strategy::Kernel);
            }
            Self::Message(message, fields) if message.kind.search == Search::CodeObjectVersion => {
                let newest = fields.version.map(|version| version.saturating_sub(1));
                options.max_code_object_version = options.max_code_object_version.or(newest);
            }
            Self::Message(message, fields) if message.kind.search == Search::NewerBitcode => {
                options.llvm = options.llvm.or(fields.other_version);
            }
            _ => {}
        }
    }

    /// Whether a run on a GPU of this vendor can end in it. A build's errors need no GPU.
    fn is_met_on(&self, vendor: Vendor) -> bool {
        let Self::Message(Message { kind, .. }, _) = self else {
            return matches!(self, Self::Code(code) if causes::runs_on(code.runtime(), vendor));
        };
        match kind.search {
            _ if kind.stops_build => false,
            Search::Findings | Search::Nowhere => false,
            Search::NewerBitcode | Search::VersionFlag | Search::Unlinked => false,
            Search::Overflow(family)
            | Search::MissingCode(family)
            | Search::NearestName(family)
            | Search::BlockSize(family) => (family == Family::Intel) == (vendor == Vendor::Intel),
            Search::Sanitizer => vendor == Vendor::Intel,
            Search::CodeObjectVersion | Search::Stack | Search::AnyOverflow => {
                vendor == Vendor::Amd
            }
        }
    }

    /// Whether its likeliest cause is that an AMD GPU has no code.
    fn is_of_missing_code(&self) -> bool {
        match self {
            Self::Code(code) => {
                code.runtime() == Runtime::Hip
                    && code.causes().first().and_then(|c| c.fault()) == Some(Fault::NoCodeForDevice)
            }
            Self::Message(message, _) => message.kind.search == Search::MissingCode(Family::Amd),
            Self::Rule(_) => false,
        }
    }
}
