//! Comparisons with the live toolchains, one suite a module.

mod advice;
mod cmake;
mod codes;
mod editors;
mod flags;
mod install;
pub(crate) mod ir;
mod launcher;
mod lds;
mod libraries;
mod link;
mod llc;
mod occupancy;
mod packages;
mod products;
mod runtimes;
mod stack;
mod sycl;
mod targets;
mod verdicts;
mod vscode;

use std::time::Instant;

use anyhow::{Result, ensure};

use crate::tools;

/// A suite fails on the first kind of disagreement, or says what it compared.
type Suite = (&'static str, fn() -> Result<String>);

const SUITES: &[Suite] = &[
    ("advice", advice::run),
    ("cmake", cmake::run),
    ("codes", codes::run),
    ("editors", editors::run),
    ("flags", flags::run),
    ("install", install::run),
    ("ir", ir::run),
    ("launcher", launcher::run),
    ("lds-opt", lds::opt),
    ("lds-llc", lds::llc),
    ("lds-link", lds::link),
    ("lds-recorded", lds::recorded::run),
    ("libraries", libraries::run),
    ("link", link::run),
    ("occupancy", occupancy::run),
    ("packages", packages::run),
    ("runtimes", runtimes::run),
    ("stack", stack::run),
    ("sycl", sycl::run),
    ("targets", targets::run),
    ("vscode", vscode::run),
    ("workloads", lds::workloads::run),
];

pub(crate) fn run(wanted: &[String]) -> Result<()> {
    let mut failed = Vec::new();
    for (name, suite) in tools::choose(SUITES, |(name, _)| name, wanted)? {
        let start = Instant::now();
        match suite() {
            Ok(compared) => println!("ok   {name}: {compared} ({:.0?})", start.elapsed()),
            Err(error) => {
                println!("FAIL {name}: {error:#}");
                failed.push(*name);
            }
        }
    }
    ensure!(failed.is_empty(), "disagreements in: {}", failed.join(", "));
    Ok(())
}
