//! From an error that a user met to what it means, and to the kernels that can have caused it.

mod causes;
mod human;
mod inputs;
mod json;
mod log;
mod matches;

use std::path::PathBuf;

use diag_render::words::thousands;
use lds_lowering_analysis::Strategy;
use runtime_codes::Code;

pub(crate) use self::human::write_human;
use self::inputs::{Diagnosis, Inputs};
pub(crate) use self::json::write_json;
pub(crate) use self::log::Log;
use self::log::Occurrence;
use super::toolchain_text::{Fields, Message};
use crate::check::{Checker, Outcome};
use crate::options::Options;
use crate::rule::{Rule, Search};
use crate::rules::{AMBIGUOUS_KERNEL, SANITIZER_OVERFLOW};
use crate::wording::bytes;

/// What the user asks about.
pub(crate) enum Question {
    Rules(Vec<Rule>),
    /// All the codes that a name or number can mean.
    Codes(Vec<Code>),
    Log(Log),
}

/// One error.
#[derive(PartialEq)]
enum KnownError {
    Code(Code),
    Message(Message, Fields),
    /// The code of one of our own rules.
    Rule(&'static str),
}

/// The answer to a [`Question`].
pub(crate) struct Answer {
    entries: Vec<Entry>,
    /// For a log, its lines and those with errors past the most that are kept.
    log_lines: Option<(u64, u64)>,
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
        let mut log_lines = None;
        let errors: Vec<_> = match self {
            Self::Rules(rules) => {
                rules.iter().map(|r| (KnownError::Rule(r.code()), None)).collect()
            }
            Self::Codes(codes) => codes.into_iter().map(|c| (KnownError::Code(c), None)).collect(),
            Self::Log(log) => {
                log_lines = Some((log.lines, log.left_out));
                log.errors.into_iter().map(|(error, seen)| (error, Some(seen))).collect()
            }
        };
        let mut checker = checker.clone();
        errors.iter().for_each(|(error, _)| error.imply(&mut checker.options));
        let inputs = (!paths.is_empty()).then(|| Inputs::new(paths, checker));
        let entries = errors.into_iter().map(|(error, occurrence)| {
            let diagnosis = inputs.as_ref().map(|inputs| inputs.diagnosis(&error));
            Entry { error, occurrence, diagnosis }
        });
        let entries = entries.collect();
        let unread = inputs.map_or(Outcome::of_mistakes(Vec::new()), Inputs::into_unread);
        Answer { entries, log_lines, unread }
    }
}

impl KnownError {
    /// Sets the options without which the error could not have happened.
    fn imply(&self, options: &mut Options) {
        match self {
            Self::Rule(SANITIZER_OVERFLOW) => options.device_asan = true,
            Self::Rule(AMBIGUOUS_KERNEL)
            | Self::Message(Message { rule: AMBIGUOUS_KERNEL, .. }, _) => {
                options.strategy.get_or_insert(Strategy::Kernel);
            }
            _ => {}
        }
    }
}

/// What a message means, as a clause.
fn meaning(message: &Message, fields: &Fields) -> String {
    match message.kind.search {
        Search::Overflow(_) => {
            let subject = match (&fields.name, fields.ordinal) {
                (Some(name), _) => format!("`{}`", diag_render::names::demangle(name.as_bytes())),
                (None, Some(ordinal)) => format!("export {ordinal}"),
                (None, None) => "a kernel".to_owned(),
            };
            let size = bytes(fields.bytes.unwrap_or(0));
            let limit = fields.limit.map_or("less".to_owned(), thousands);
            format!("{subject} needs {size} of shared memory, and the GPU has {limit}")
        }
        Search::Sanitizer => {
            "a launch ran out of SLM, probably because the sanitizer needs some too".to_owned()
        }
        Search::Findings => message.summary.clone(),
    }
}
