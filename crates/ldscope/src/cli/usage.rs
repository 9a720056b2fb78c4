//! Parses the command line, and prints clap's help and complaints.

use std::ffi::OsString;
use std::io::ErrorKind;

use clap::{CommandFactory, FromArgMatches};

use super::{Cli, TROUBLE, arguments, console};
use crate::rule::Rule;

/// `rules` are those that `-A`, `-W` and `-D` may name.
pub(super) fn parse(arguments: &[OsString], rules: &[Rule]) -> Result<Cli, clap::Error> {
    let command = arguments::accept_codes(Cli::command(), rules);
    let matches =
        command.try_get_matches_from(std::iter::once(&"ldscope".into()).chain(arguments))?;
    Cli::from_arg_matches(&matches)
}

/// Prints what [`parse`] had to say of `arguments`, and returns the exit status.
pub(super) fn print(error: &clap::Error, arguments: &[OsString], rules: &[Rule]) -> u8 {
    if !error.use_stderr() {
        return match error.print() {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                console::complain(&format!("cannot write the output: {error}"));
                TROUBLE
            }
            _ => 0,
        };
    }
    // clap quotes arguments as they are, and a glob can make any file's name an argument.
    let escape = |word: &OsString| (*diag_render::escape(&word.to_string_lossy())).into();
    match parse(&arguments.iter().map(escape).collect::<Vec<_>>(), rules) {
        // There is nowhere left to report a failure to print.
        Err(escaped) if escaped.kind() == error.kind() => _ = escaped.print(),
        _ => console::complain(&error.kind().to_string()),
    }
    TROUBLE
}
