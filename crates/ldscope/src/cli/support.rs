//! `ldscope support`.

use std::io::Write;
use std::path::PathBuf;

use super::console::{Console, Stream};
use super::{Failure, progress};
use crate::check::{Checker, Format};
use crate::commands::support;
use crate::commands::support::Support;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Packages, libraries, programs or folders, each answered with the libraries that it loads
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
}

pub(super) fn run(
    arguments: &Arguments,
    mut checker: Checker,
    console: &Console,
) -> Result<u8, Failure> {
    if console.format == Format::Sarif {
        let message = "SARIF holds findings, and `support` has none: use `check`, or `--format \
             json`";
        return Err(Failure::Usage(message.to_owned()));
    }
    checker.options.with_libraries = true;
    let answer = progress::during(|| Support::of(&arguments.paths, &checker));
    console.print(Stream::Output, |out, terminal| match console.format {
        Format::Json => support::write_json(out, &answer),
        _ if console.is_quiet && answer.serves_all() => Ok(()),
        format => {
            support::write_human(out, terminal, &answer, &checker.options, format == Format::Short)
        }
    })?;
    if console.format == Format::Human && !answer.outcome.diagnostics.is_empty() {
        console.print(Stream::Error, |out, _| writeln!(out))?;
    }
    Ok(console.print_to_stderr(&answer.outcome)?.max((!answer.serves_all()).into()))
}
