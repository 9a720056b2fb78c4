//! `ldscope check` and `ldscope link`.

use std::ffi::OsString;
use std::path::PathBuf;

use super::Failure;
use super::console::{Console, Stream};
use crate::{Checker, Options};

#[derive(clap::Args)]
pub(super) struct CheckArguments {
    /// Files or folders; `-` is standard input. Content decides the format, never the extension
    #[arg(value_name = "PATH", required = true)]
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
    options: Options,
    console: &Console,
) -> Result<u8, Failure> {
    Ok(console.conclude(Stream::Output, Checker::new(options).check(arguments.paths))?)
}

pub(super) fn link(
    arguments: LinkArguments,
    options: Options,
    console: &Console,
) -> Result<u8, Failure> {
    Ok(console.conclude(Stream::Output, Checker::new(options).link(arguments.arguments))?)
}
