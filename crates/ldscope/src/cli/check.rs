//! `ldscope check` and `ldscope link`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::console::{Console, Stream};
use super::{Failure, progress};
use crate::{Checker, Options, config};

#[derive(clap::Args)]
pub(super) struct CheckArguments {
    /// Files or folders; `-` is standard input. Content decides the format, never the extension
    /// [default: the `inputs` of ldscope.toml, else the AMDGPU outputs under target/]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Check what one step of a build wrote: only a certain error fails, and a file may hold no GPU
    /// code
    #[arg(long)]
    pub(super) build_step: bool,
}

#[derive(clap::Args)]
pub(super) struct LinkArguments {
    /// The inputs in link order, or lld's whole command line, `@response` files included
    #[arg(value_name = "ARG", required = true)]
    arguments: Vec<OsString>,
}

pub(super) fn check(
    arguments: CheckArguments,
    mut options: Options,
    console: &Console,
    has_lost_settings: bool,
) -> Result<u8, Failure> {
    if arguments.build_step {
        options = Options { allow_no_gpu_code: true, ..options.for_one_step() };
    }
    let mut outcome = progress::during(|| {
        if arguments.paths.is_empty() {
            Checker::new(options).check_inputs(Path::new(""))
        } else {
            options.is_whole_project = config::covers(&arguments.paths, &options.inputs);
            Checker::new(options).check(arguments.paths)
        }
    });
    if arguments.build_step {
        outcome.fail_only_if_certain();
    }
    if has_lost_settings {
        super::config::excuse(&mut outcome);
    }
    Ok(console.conclude(Stream::Output, outcome)?)
}

pub(super) fn link(
    arguments: LinkArguments,
    mut options: Options,
    console: &Console,
) -> Result<u8, Failure> {
    let paths: Vec<_> = arguments.arguments.iter().map(PathBuf::from).collect();
    options.is_whole_project = config::covers(&paths, &options.inputs);
    let outcome = progress::during(|| Checker::new(options).link(arguments.arguments));
    Ok(console.conclude(Stream::Output, outcome)?)
}
