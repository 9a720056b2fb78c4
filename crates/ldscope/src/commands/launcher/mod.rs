//! Runs a compiler or linker, then explains its failure or checks its output.
//!
//! The command runs untouched. Before it, we only note the state of the files that it may write.

mod explanation;
#[cfg(fuzzing)]
pub mod fuzzing;
mod gate;
mod invocation;
mod iree;
mod messages;
mod outputs;
mod plan;
mod printed_sizes;
mod process;
mod proof;
mod recover;
mod refusals;
pub(crate) mod stand_in;
mod without_ir;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::{Command, ExitStatus};

use diag_render::{Diagnostic, Severity};

use self::invocation::Invocation;
use self::messages::Transcript;
use self::outputs::Seen;
use self::process::Ended;
pub(crate) use self::process::exit_like;
use crate::check::{Checker, Outcome};
use crate::rules::OUTSIDE_KERNEL;

/// A command that has run.
pub(crate) struct Finished {
    invocation: Invocation,
    /// Its likely outputs that changed while it ran.
    written: Vec<Seen>,
    ended: Ended,
}

/// What we have to add to a command's own output.
pub(crate) struct Review {
    pub(crate) outcome: Outcome,
    /// The command succeeded, but an output that is provably its own has a certain error.
    pub(crate) fails: bool,
    /// Those outputs, less any that the command also read.
    pub(crate) rejected: Vec<PathBuf>,
}

/// Runs a command to its end, with its streams passed through.
pub(crate) fn execute(command: Command) -> io::Result<Finished> {
    let words: Vec<OsString> =
        std::iter::once(command.get_program()).chain(command.get_args()).map(Into::into).collect();
    let invocation = Invocation::recognise(&words);
    let before = outputs::look(&invocation);
    let ended = process::run(command, invocation.compiles_standard_input())?;
    let mut written = outputs::look(&invocation);
    written.retain(|file| !before.contains(file));
    Ok(Finished { invocation, written, ended })
}

impl Finished {
    pub(crate) fn status(&self) -> ExitStatus {
        self.ended.status
    }

    /// `None` if there is nothing to say.
    pub(crate) fn review(&self, checker: &Checker) -> Option<Review> {
        let messages = Transcript::read(&self.ended.transcript, &checker.rules);
        if self.ended.was_interrupted || messages.is_already_explained {
            return None;
        }
        let (invocation, checker) = (&self.invocation, &checker.clone().for_build_step());
        let explain =
            || explanation::of(invocation, &messages, self.ended.input.as_deref(), checker);
        let mut review = match self.status().success() {
            true => {
                gate::check(invocation, self.written.clone(), self.ended.input.as_deref(), checker)
            }
            false => Review { outcome: explain(), fails: false, rejected: Vec::new() },
        };
        // Code that we do not check, such as CUDA, is for a check of the whole project to list.
        review.outcome.facts.passed_over.clear();
        // The one thing that a code generator warns of and still builds.
        let is_warned_of = |found: &Diagnostic| found.code == OUTSIDE_KERNEL;
        let diagnostics = &mut review.outcome.diagnostics;
        if self.status().success()
            && messages.has(OUTSIDE_KERNEL)
            && !diagnostics.iter().any(is_warned_of)
        {
            diagnostics.extend(explain().diagnostics.into_iter().filter(is_warned_of).map(
                |mut found| {
                    found.severity = found.severity.min(Severity::Warning);
                    found
                },
            ));
        }
        diagnostics.retain(|found| found.severity > Severity::Note);
        (!diagnostics.is_empty()).then_some(review)
    }
}
