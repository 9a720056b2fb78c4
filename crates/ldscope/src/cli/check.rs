//! `ldscope check` and `ldscope link`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::console::{Console, Stream};
use super::{Failure, progress};
use crate::check::Checker;

#[derive(clap::Args)]
pub(super) struct CheckArguments {
    /// Files or folders; `-` is standard input. Content decides the format
    /// [default: the `inputs` of ldscope.toml, else the AMDGPU outputs under target/]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Check what one step of a build wrote: only a certain error fails, and a file may hold no GPU
    /// code
    #[arg(long)]
    pub(super) build_step: bool,
    /// Exit with status 0 whatever is found, for an editor that takes any other for a failed start
    #[arg(long)]
    exit_zero: bool,
}

#[derive(clap::Args)]
pub(super) struct LinkArguments {
    /// The inputs in link order, or lld's whole command line, `@response` files included
    #[arg(value_name = "ARG", required = true)]
    arguments: Vec<OsString>,
}

pub(super) fn check(
    arguments: CheckArguments,
    mut checker: Checker,
    console: &Console,
    has_lost_settings: bool,
) -> Result<u8, Failure> {
    if arguments.build_step {
        checker = checker.for_build_step();
        checker.options.allow_no_gpu_code = true;
    }
    let mut outcome = progress::during(|| {
        if arguments.paths.is_empty() {
            checker.check_inputs(Path::new(""))
        } else {
            checker.for_paths(&arguments.paths).check(arguments.paths)
        }
    });
    if arguments.build_step {
        outcome.fail_only_if_certain();
    }
    if has_lost_settings {
        super::config::demote_errors(&mut outcome);
    }
    let status = console.conclude(Stream::Output, outcome)?;
    Ok(if arguments.exit_zero { 0 } else { status })
}

pub(super) fn link(
    arguments: LinkArguments,
    checker: Checker,
    console: &Console,
) -> Result<u8, Failure> {
    let paths: Vec<_> = arguments.arguments.iter().map(PathBuf::from).collect();
    let outcome = progress::during(|| checker.for_paths(&paths).link(arguments.arguments));
    Ok(console.conclude(Stream::Output, outcome)?)
}
