//! Runs a compiler or linker, then explains its failure or checks its output.
//!
//! The command runs first and untouched. Everything else happens after it has ended.

mod invocation;
mod messages;
mod outputs;
mod process;
mod reconcile;
mod recover;
pub(crate) mod stand_in;
mod verdict;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::time::SystemTime;

use self::invocation::Invocation;
use self::messages::Messages;
use self::process::Ended;
pub(crate) use self::process::exit_like;
use crate::{Level, Options, Outcome, Severity};

/// One step of a build sees too little of a project to say that a setting is of no use.
const WHOLE_PROJECT_RULES: [&str; 3] =
    ["unchecked-budget", "unmatched-pattern", "unused-allowance"];

/// A command that has run.
pub(crate) struct Finished {
    words: Vec<OsString>,
    started: SystemTime,
    ended: Ended,
}

/// What we have to add to a command's own output.
pub(crate) struct Review {
    pub(crate) outcome: Outcome,
    /// The outputs of a command that succeeded, in which we are certain of an error.
    pub(crate) rejected: Vec<PathBuf>,
}

/// Runs a command to its end, with its streams passed through.
pub(crate) fn execute(command: Command) -> io::Result<Finished> {
    let words: Vec<OsString> =
        std::iter::once(command.get_program()).chain(command.get_args()).map(Into::into).collect();
    let started = SystemTime::now();
    let ended = process::run(command, invocation::compiles_standard_input(&words))?;
    Ok(Finished { words, started, ended })
}

impl Finished {
    pub(crate) fn status(&self) -> ExitStatus {
        self.ended.status
    }

    /// `None` if there is nothing to say.
    pub(crate) fn review(&self, options: &Options) -> Option<Review> {
        let messages = Messages::read(&self.ended.transcript);
        if self.ended.was_interrupted || messages.is_already_explained {
            return None;
        }
        let mut options = options.clone();
        options.levels.extend(WHOLE_PROJECT_RULES.map(|code| (code.to_owned(), Level::Allow)));
        let options = &options;
        let invocation = Invocation::recognise(&self.words);
        let input = self.ended.input.as_deref();
        let mut review = if self.status().success() {
            let warned = messages
                .blames_code_generator()
                .then(|| verdict::explain(&invocation, &messages, input, options));
            verdict::check(&invocation, outputs::of(&invocation, self.started), warned, options)
        } else {
            let outcome = verdict::explain(&invocation, &messages, input, options);
            Review { outcome, rejected: Vec::new() }
        };
        review.outcome.diagnostics.retain(|found| found.severity > Severity::Note);
        (!review.outcome.diagnostics.is_empty()).then_some(review)
    }
}

/// A door for `fuzz/`: otherwise this parser gets its text only from a process.
#[cfg(fuzzing)]
#[doc(hidden)]
pub fn read_compiler_output(text: &[u8]) {
    std::hint::black_box(Messages::read(text));
}
