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

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::tools;

/// A suite fails on the first kind of disagreement, or says what it compared.
type Suite = (&'static str, fn() -> Result<String>);

/// The two that take longest start first.
const SUITES: &[Suite] = &[
    ("install", install::run),
    ("sycl", sycl::run),
    ("advice", advice::run),
    ("cmake", cmake::run),
    ("codes", codes::run),
    ("editors", editors::run),
    ("flags", flags::run),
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
    ("targets", targets::run),
    ("vscode", vscode::run),
    ("workloads", lds::workloads::run),
];

/// Suites that run at once. Many spend much of their time on one core, or waiting for a download.
const LANES: usize = 2;

pub(crate) fn run(wanted: &[String]) -> Result<()> {
    let suites = tools::choose(SUITES, |(name, _)| name, wanted)?;
    let next = AtomicUsize::new(0);
    let lane = || -> Vec<&str> {
        let own = std::iter::from_fn(|| suites.get(next.fetch_add(1, Ordering::Relaxed)));
        own.filter(|suite| !passes(suite)).map(|(name, _)| *name).collect()
    };
    let failed = thread::scope(|scope| {
        let lanes = [(); LANES].map(|()| scope.spawn(lane));
        lanes.map(|lane| lane.join().unwrap_or_else(|panic| resume_unwind(panic))).concat()
    });
    ensure!(failed.is_empty(), "disagreements in: {}", failed.join(", "));
    Ok(())
}

fn passes((name, suite): &Suite) -> bool {
    let start = Instant::now();
    let result = suite();
    match &result {
        Ok(compared) => println!("ok   {name}: {compared} ({:.0?})", start.elapsed()),
        Err(error) => println!("FAIL {name}: {error:#}"),
    }
    result.is_ok()
}
