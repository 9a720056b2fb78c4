//! `ldscope run`, and ldscope named as the linker.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::panic::{self, AssertUnwindSafe};
use std::process;

use clap::CommandFactory;
use diag_render::{Terminal, Tone};
use ldscope_facts::files::{FileError, split_response_file};

use super::console::{self, Console, Stream};
use super::{Cli, Command, Failure, usage};
use crate::check::{Checker, Format};
use crate::commands::launcher;
use crate::commands::launcher::{Finished, stand_in};

/// Our flags, for when the command line belongs to the linker.
const FLAGS_VARIABLE: &str = "LDSCOPE_FLAGS";

/// The statuses that a shell gives a command which it cannot run, or cannot find.
const CANNOT_RUN: u8 = 126;
const NOT_FOUND: u8 = 127;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The compiler or linker, with its arguments
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    #[arg(value_hint = clap::ValueHint::CommandWithArguments)]
    command: Vec<OsString>,
}

impl Arguments {
    pub(super) fn command(&self) -> process::Command {
        let mut command = process::Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        command
    }
}

/// Whether we stand where lld should, with its arguments.
pub(super) fn is_for_linker(arguments: &[OsString]) -> bool {
    let opens_our_own = |first: &str| {
        let (cli, name) = (Cli::command(), first.split('=').next().unwrap_or_default());
        let is_named = |flag: &clap::Arg| {
            flag.get_long().is_some_and(|long| name.strip_prefix("--") == Some(long))
                || flag.get_short().is_some_and(|short| name.starts_with(&format!("-{short}")))
        };
        cli.get_arguments().any(is_named)
    };
    let first = arguments.first().map(|first| first.to_string_lossy()).unwrap_or_default();
    stand_in::is_named_as_linker()
        || !<Command as clap::Subcommand>::has_subcommand(&first)
            && stand_in::is_linker_command(arguments)
            && !opens_our_own(&first)
}

/// Runs the real lld with these arguments, as `ldscope run` would.
pub(super) fn link(arguments: &[OsString], checker: Checker) -> u8 {
    let review = |finished: &Finished| {
        let flags = std::env::var_os(FLAGS_VARIABLE).unwrap_or_default();
        let parse = |flags: Vec<OsString>| {
            usage::parse(&[flags, vec!["run".into(), "lld".into()]].concat(), &checker.rules)
        };
        let given = parse(split_response_file(flags.as_encoded_bytes()));
        let has_lost_settings = given.is_err();
        let cli = given.or_else(|error| {
            let error = error.to_string();
            let cause = error.lines().next().unwrap_or_default().trim_start_matches("error: ");
            warn(&format!("{FLAGS_VARIABLE} is ignored: {cause}"));
            parse(Vec::new())
        });
        // A command among the flags must not take the place of the review.
        let command = Command::Run(Arguments { command: Vec::new() });
        cli.map_or(Ok(0), |cli| {
            Cli { command, ..cli }.execute(checker, Some(finished), has_lost_settings)
        })
    };
    match stand_in::real_linker(arguments) {
        Ok(linker) => launch(linker, review),
        Err(cause) => {
            console::complain(&cause.to_string());
            NOT_FOUND
        }
    }
}

/// Runs a command, then reviews it. Nothing that goes wrong in the review changes its status.
pub(super) fn launch(
    command: process::Command,
    review: impl FnOnce(&Finished) -> Result<u8, Failure>,
) -> u8 {
    let program = command.get_program().to_owned();
    let finished = match launcher::execute(command) {
        Ok(finished) => finished,
        Err(error) => return cannot_start(&program.to_string_lossy(), error),
    };
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|panic| {
        warn(&format!("a bug in ldscope stopped its check: {panic}"))
    }));
    let reviewed = panic::catch_unwind(AssertUnwindSafe(|| review(&finished)));
    panic::set_hook(usual_hook);
    match reviewed {
        Ok(Ok(status @ 1..)) => return status,
        Ok(Err(cause @ (Failure::Usage(_) | Failure::Threads(_)))) => {
            warn(&format!("nothing was checked: {cause}"))
        }
        _ => {}
    }
    launcher::exit_like(finished.status())
}

/// Prints what we have to add. The status is 1 if that fails a command which succeeded.
pub(super) fn review(
    finished: Option<&Finished>,
    checker: &Checker,
    console: &Console,
    has_lost_settings: bool,
) -> u8 {
    let Some(mut review) = finished.and_then(|finished| finished.review(checker)) else {
        return 0;
    };
    if has_lost_settings && review.fails {
        super::config::demote_errors(&mut review.outcome);
        (review.fails, review.rejected) = (false, Vec::new());
    }
    if console.format == Format::Human {
        // The toolchain has just spoken for itself.
        review.outcome.diagnostics.iter_mut().for_each(|found| found.toolchain_message = None);
    }
    // The findings may still read the outputs, and an error stands even if it cannot be printed.
    let _ = console.conclude(Stream::Error, review.outcome);
    for output in &review.rejected {
        let name = output.display();
        // A symbolic link was there before the command, which wrote the file that it leads to.
        match output.canonicalize().and_then(std::fs::remove_file) {
            Ok(()) if console.format == Format::Human => {
                say(&format!(
                    "ldscope removed {name}, so that the next build does not take it as up to date"
                ));
            }
            Ok(()) => {}
            Err(error) => warn(&format!(
                "cannot remove {name}, which the next build may take as up to date: {error}"
            )),
        }
    }
    review.fails.into()
}

fn cannot_start(program: &str, error: io::Error) -> u8 {
    let (cause, status) = match error.kind() {
        ErrorKind::NotFound => ("no such program".to_owned(), NOT_FOUND),
        _ => (FileError::opening(program.as_ref(), error).to_string(), CANNOT_RUN),
    };
    console::complain(&format!("cannot run `{program}`: {cause}"));
    status
}

fn warn(message: &str) {
    say(&format!("ldscope: warning: {}", message.replace('\n', " ")));
}

fn say(line: &str) {
    // There is nowhere left to report a failure to print.
    let _ = Terminal::default().write_line(&mut io::stderr(), Tone::Plain, line);
}
