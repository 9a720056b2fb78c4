//! Development tasks, run as `cargo xtask`.

mod fixtures;
mod oracle;
mod tools;
mod workloads;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask")]
enum Task {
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

fn main() -> Result<()> {
    match Task::parse() {
        Task::Fixtures { sets } => fixtures::run(&sets),
        Task::Oracle { suites } => oracle::run(&suites),
    }
}
