//! Occupancy at a given block size, and the cut that gains a wave, against `llc`.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use gpu_targets::Processor;
use rayon::prelude::*;
use serde_json::Value;

use super::libraries::kernels;
use super::llc::{self, Kernel};
use crate::tools;

const KERNELS: u64 = 300;

pub(super) fn run() -> Result<String> {
    let all = llc::configurations()?;
    let cuts = (0..KERNELS).into_par_iter().map(|seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        // Processors take turns, as most of the table is RDNA in its four modes.
        let mut own = all.chunk_by(|a, b| a.0 == b.0).cycle();
        let run =
            *own.nth(seed as usize).and_then(|own| rng.choice(own)).context("no processor")?;
        let kernel = Kernel { is_size_required: false, ..Kernel::random(run.0, &mut rng) };
        let size = rng.u32(1..=kernel.block_size);
        let size = rng.choice([size, (size + 1).next_power_of_two() / 2]).unwrap_or(size);
        compare(run, kernel, size).with_context(|| format!("{run:?}, {kernel:?}, blocks of {size}"))
    });
    let cuts: usize = cuts.sum::<Result<_>>()?;
    Ok(format!("{KERNELS} kernels at a block size; {cuts} cuts, each enough and the least"))
}

/// We read the kernel as it is built for any block size. `llc` is told the size. Returns the
/// number of resources to be cut.
fn compare(run: (Processor, &str), kernel: Kernel, block_size: u32) -> Result<usize> {
    let ours = report(run, kernel, block_size)?;
    let launched = Kernel { block_size, is_size_required: true, ..kernel };
    let next = &ours["next_wave"];
    let wanted = ["lds_bytes", "vgprs", "sgprs"].map(|resource| next[resource].as_u64());
    let count = wanted.iter().flatten().count();
    let unnamed_sgprs = ours["sgprs"].as_u64().context("no sgprs")? - u64::from(kernel.last_sgpr);
    let with = |[lds_bytes, vgprs, sgprs]: [Option<u64>; 3]| {
        let kernel = vgprs.map_or(launched, |count| with_vgprs(launched, run.0, count));
        Kernel {
            lds_bytes: lds_bytes.unwrap_or(kernel.lds_bytes),
            last_sgpr: sgprs.map_or(kernel.last_sgpr, |count| (count - unnamed_sgprs) as u32),
            ..kernel
        }
    };
    let bare = Kernel { lds_bytes: 0, last_vgpr: 0, last_agpr: None, last_sgpr: 0, ..launched };
    let mut variants = vec![launched, if count == 0 { bare } else { with(wanted) }];
    for (resource, step) in [run.0.lds_granule(), 1, 1].into_iter().enumerate() {
        let mut more = wanted;
        more[resource] = more[resource].map(|amount| amount + step);
        more[0] = more[0].map(|bytes| bytes.min(kernel.lds_bytes));
        variants.extend(wanted[resource].map(|_| with(more)));
    }
    let (mut llc, _folder) = llc::compile(run, &variants)?;
    let theirs = llc::occupancies(&tools::stdout(&mut llc)?);
    let [now, after, ref too_little @ ..] = theirs[..] else { anyhow::bail!("no occupancy") };
    let is_least = too_little.iter().all(|&waves| waves == now);
    let agrees = match count {
        0 => after == now,
        _ => next["occupancy"] == after && after > now && is_least,
    };
    ensure!(ours["occupancy"] == now && agrees, "llc has {theirs:?} for {variants:?}: {ours:#}");
    Ok(count)
}

/// The kernel with `count` vector registers, as `.vgpr_count` counts them.
fn with_vgprs(kernel: Kernel, processor: Processor, count: u64) -> Kernel {
    // gfx908 has a file for each kind. Later processors put the AGPRs after the VGPRs.
    let agprs = if processor.name() == "gfx908" { count } else { count.saturating_sub(256) };
    let last_agpr = kernel.last_agpr.and(agprs.checked_sub(1));
    Kernel { last_vgpr: count.min(256) - 1, last_agpr, ..kernel }
}

fn report(run: (Processor, &str), kernel: Kernel, block_size: u32) -> Result<Value> {
    let (mut llc, folder) = llc::compile(run, &[kernel])?;
    fs::write(folder.path().join("k.o"), tools::output(llc.arg("-filetype=obj"))?.stdout)?;
    let mut ldscope = Command::new(tools::ldscope()?);
    ldscope.args(["report", "k.o", "--format=json"]).arg(format!("--block-size={block_size}"));
    let report: Value = serde_json::from_str(&tools::stdout(ldscope.current_dir(&folder))?)?;
    kernels(&report["objects"][0]).next().cloned().context("no kernel is reported")
}
