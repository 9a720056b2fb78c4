//! Speed and memory, always as ratios to a peer that runs in turn with us.

mod large;
mod measure;
mod peers;
mod scale;
mod synthetic;

use anyhow::Result;

use crate::tools;

type Benchmark = (&'static str, fn() -> Result<()>);

const BENCHMARKS: &[Benchmark] = &[
    ("ir", peers::ir),
    ("library", large::library),
    ("commands", large::commands),
    ("patterns", large::patterns),
    ("wheel", large::wheel),
    ("log", large::log),
    ("link", peers::link),
    ("launcher", peers::launcher),
    ("threads", scale::threads),
    ("scale", scale::growth),
];

pub(crate) fn run(wanted: &[String]) -> Result<()> {
    tools::released_ldscope()?;
    for (name, benchmark) in tools::choose(BENCHMARKS, |(name, _)| name, wanted)? {
        println!("{name}");
        benchmark()?;
    }
    Ok(())
}
