//! From an error that a user met to what it means, and to the kernels that can have caused it.

mod causes;
mod human;
mod inquiry;
mod json;
mod log;
mod messages;
mod suspects;
mod template;

use std::path::PathBuf;

use diag_render::words::thousands;
use runtime_codes::Code;

pub(crate) use self::human::write_human;
use self::inquiry::{Inquiry, Verdict};
pub(crate) use self::json::write_json;
pub(crate) use self::log::Log;
use self::log::Sighting;
pub(crate) use self::messages::recognize;
use self::messages::{Message, Search};
pub(crate) use self::template::Clues;
use crate::wording::bytes;
use crate::{Options, Outcome, Rule, Strategy};

/// What the user asks about.
pub(crate) enum Question {
    Rules(&'static [Rule]),
    /// All the codes that a name or number can mean.
    Codes(Vec<Code>),
    Log(Log),
}

/// One error.
#[derive(PartialEq)]
enum Symptom {
    Code(Code),
    Message(&'static Message, Clues),
    /// The code of one of our own rules.
    Rule(&'static str),
}

/// The answer to a [`Question`].
pub(crate) struct Answer {
    entries: Vec<Entry>,
    /// For a log, its lines and those with errors past the most that are kept.
    log_lines: Option<(u64, u64)>,
    /// What could not be read of the files, so that "no kernel" never claims too much.
    pub(crate) trouble: Outcome,
}

struct Entry {
    symptom: Symptom,
    sighting: Option<Sighting>,
    /// `None` if no files were given.
    verdict: Option<Verdict>,
}

impl Question {
    pub(crate) fn answer(self, paths: &[PathBuf], options: &Options) -> Answer {
        let mut log_lines = None;
        let symptoms: Vec<_> = match self {
            Self::Rules(rules) => rules.iter().map(|r| (Symptom::Rule(r.code()), None)).collect(),
            Self::Codes(codes) => codes.into_iter().map(|c| (Symptom::Code(c), None)).collect(),
            Self::Log(log) => {
                log_lines = Some((log.lines, log.left_out));
                log.errors.into_iter().map(|(symptom, seen)| (symptom, Some(seen))).collect()
            }
        };
        let mut options = options.clone();
        symptoms.iter().for_each(|(symptom, _)| symptom.imply(&mut options));
        let inquiry = (!paths.is_empty()).then(|| Inquiry::new(paths, options));
        let entries = symptoms.into_iter().map(|(symptom, sighting)| {
            let verdict = inquiry.as_ref().map(|inquiry| inquiry.verdict(&symptom));
            Entry { symptom, sighting, verdict }
        });
        let entries = entries.collect();
        let trouble = inquiry.map_or(Outcome::of_mistakes(Vec::new()), Inquiry::into_trouble);
        Answer { entries, log_lines, trouble }
    }
}

impl Symptom {
    /// Sets the options without which the error could not have happened.
    fn imply(&self, options: &mut Options) {
        match self {
            Self::Rule("slm-sanitizer-overflow") => options.device_asan = true,
            Self::Rule("lds-ambiguous-kernel")
            | Self::Message(Message { rule: "lds-ambiguous-kernel", .. }, _) => {
                options.strategy.get_or_insert(Strategy::Kernel);
            }
            _ => {}
        }
    }
}

fn built_in(code: &str) -> Option<&'static Rule> {
    Rule::built_in().iter().find(|rule| rule.code() == code)
}

/// What a message means, as a clause.
fn meaning(message: &Message, clues: &Clues) -> String {
    match message.search {
        Search::Overflow(_) => {
            let subject = match (&clues.name, clues.ordinal) {
                (Some(name), _) => format!("`{}`", diag_render::names::demangle(name.as_bytes())),
                (None, Some(ordinal)) => format!("export {ordinal}"),
                (None, None) => "a kernel".to_owned(),
            };
            let size = bytes(clues.bytes.unwrap_or(0));
            let limit = clues.limit.map_or("less".to_owned(), thousands);
            format!("{subject} needs {size} of shared memory, and the GPU has {limit}")
        }
        Search::Sanitizer => {
            "a launch ran out of SLM, probably because the sanitizer needs some too".to_owned()
        }
        Search::Findings => {
            built_in(message.rule).map(Rule::summary_as_message).unwrap_or_default()
        }
    }
}
