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
) -> Result<u8, Failure> {
    let outcome = progress::during(|| {
        if arguments.paths.is_empty() {
            Checker::new(options).check_inputs(Path::new(""))
        } else {
            options.is_whole_project = config::covers(&arguments.paths, &options.inputs);
            Checker::new(options).check(arguments.paths)
        }
    });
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
