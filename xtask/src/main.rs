//! Development tasks, run as `cargo xtask`.

mod fixtures;
mod libraries;
mod oracle;
mod tools;
mod workloads;

use std::ffi::OsString;
use std::process::{Command, ExitCode};

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask")]
enum Task {
    /// Build ldscope and run its check
    Check {
        /// Paths and flags for `ldscope check`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Rebuild the fixtures in testdata/ and record the toolchain's verdicts on them
    Fixtures {
        /// The sets to rebuild [default: all]
        sets: Vec<String>,
    },
    /// Compare ldscope with the installed toolchains
    Oracle {
        /// The suites to run [default: all]
        suites: Vec<String>,
    },
}

fn main() -> Result<ExitCode> {
    match Task::parse() {
        Task::Check { arguments } => return check(&arguments),
        Task::Fixtures { sets } => fixtures::run(&sets)?,
        Task::Oracle { suites } => oracle::run(&suites)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn check(arguments: &[OsString]) -> Result<ExitCode> {
    let status = Command::new(tools::ldscope()?).arg("check").args(arguments).status()?;
    Ok(status
        .code()
        .and_then(|code| u8::try_from(code).ok())
        .map_or(ExitCode::FAILURE, ExitCode::from))
}
