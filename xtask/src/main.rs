//! Development tasks, run as `cargo xtask`.

mod bench;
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
    /// Run `ldscope check` from a quick, unoptimised build
    Check {
        /// Paths and flags for `ldscope check`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Measure speed and memory beside the LLVM tools
    Bench {
        /// The benchmarks to run [default: all]
        names: Vec<String>,
    },
    /// Write docs/rules.md from the rules' own explanations
    Docs,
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
        Task::Bench { names } => bench::run(&names)?,
        Task::Docs => docs()?,
        Task::Fixtures { sets } => fixtures::run(&sets)?,
        Task::Oracle { suites } => oracle::run(&suites)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Runs the ldscope that is linked into this program, so that a first run needs no release build.
fn check(arguments: &[OsString]) -> Result<ExitCode> {
    let arguments = [&["check".into()], arguments].concat();
    let Some(program) = tools::chosen_ldscope()? else { return Ok(ldscope::cli::run(arguments)) };
    let status = Command::new(program).args(arguments).status()?;
    Ok(status
        .code()
        .and_then(|code| u8::try_from(code).ok())
        .map_or(ExitCode::FAILURE, ExitCode::from))
}

/// The test that keeps the page current also writes it, so there is one generator.
fn docs() -> Result<()> {
    let arguments = ["test", "--package", "ldscope", "--test", "cli", "the_rule_page_is_current"];
    tools::stdout(tools::cargo().args(arguments).env("UPDATE_DOCS", "1")).map(drop)
}
