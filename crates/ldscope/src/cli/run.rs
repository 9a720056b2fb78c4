//! `ldscope run`, and ldscope named as the linker.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::panic::{self, AssertUnwindSafe};
use std::process;
use std::sync::Arc;

use clap::{CommandFactory, Parser};
use diag_render::Tone;

use super::console::{self, Console, Stream};
use super::{Cli, Command, Failure};
use crate::launch::{self, Finished, stand_in};
use crate::link::split_response_file;
use crate::{Format, Options, Terminal};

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
    /// The command runs before anything of ours is set up, which could fail or take time.
    #[arg(skip)]
    finished: Option<Arc<Finished>>,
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
pub(super) fn link(arguments: &[OsString]) -> u8 {
    let settings = || {
        let flags = std::env::var_os(FLAGS_VARIABLE).unwrap_or_default();
        let parse = |flags: Vec<OsString>| {
            let [program, run, linker] = ["ldscope", "run", "lld"].map(OsString::from);
            Cli::try_parse_from([vec![program], flags, vec![run, linker]].concat())
        };
        parse(split_response_file(flags.as_encoded_bytes()))
            .or_else(|error| {
                let error = error.to_string();
                let cause = error.lines().next().unwrap_or_default().trim_start_matches("error: ");
                warn(&format!("{FLAGS_VARIABLE} is ignored: {cause}"));
                parse(Vec::new()).map(|cli| Cli { has_lost_settings: true, ..cli })
            })
            .ok()
    };
    match stand_in::real_linker(arguments) {
        Ok(linker) => launch(linker, settings),
        Err(message) => {
            console::complain(&message);
            NOT_FOUND
        }
    }
}

/// Runs a command, then reviews it. Nothing that goes wrong in the review changes its status.
pub(super) fn launch(command: process::Command, settings: impl FnOnce() -> Option<Cli>) -> u8 {
    let program = command.get_program().to_owned();
    let finished = match launch::execute(command) {
        Ok(finished) => Arc::new(finished),
        Err(error) => return cannot_start(&program.to_string_lossy(), &error),
    };
    let review = || {
        let arguments = Arguments { command: Vec::new(), finished: Some(finished.clone()) };
        settings().map_or(Ok(0), |cli| Cli { command: Command::Run(arguments), ..cli }.execute())
    };
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|panic| {
        warn(&format!("a bug in ldscope stopped its check: {panic}"))
    }));
    let reviewed = panic::catch_unwind(AssertUnwindSafe(review));
    panic::set_hook(usual_hook);
    match reviewed {
        Ok(Ok(status @ 1..)) => return status,
        Ok(Err(Failure::Usage(cause))) => warn(&format!("nothing was checked: {cause}")),
        _ => {}
    }
    launch::exit_like(finished.status())
}

/// Prints what we have to add. The status is 1 if that fails a command which succeeded.
pub(super) fn review(
    arguments: Arguments,
    options: &Options,
    console: &Console,
    has_lost_settings: bool,
) -> Result<u8, Failure> {
    let Some(mut review) = arguments.finished.and_then(|finished| finished.review(options)) else {
        return Ok(0);
    };
    if has_lost_settings && review.fails {
        super::config::excuse(&mut review.outcome);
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
    Ok(u8::from(review.fails))
}

fn cannot_start(program: &str, error: &io::Error) -> u8 {
    let (cause, status) = match error.kind() {
        ErrorKind::NotFound => ("no such program".to_owned(), NOT_FOUND),
        _ => (crate::load::describe(program.as_ref(), error), CANNOT_RUN),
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
