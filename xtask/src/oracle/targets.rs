//! The processor table and the occupancy of generated kernels against `llc`, and product names
//! against libdrm's list.

#[path = "../../../crates/gpu-targets/tests/targets/answer.rs"]
mod answer;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use gpu_targets::{DEFAULT_LDS_LIMIT, Processor};
use rayon::prelude::*;

use super::llc::{self, Kernel, NEWEST, llc, number_after, processor_names};
use super::products;
use super::verdicts::{self, Verdict};
use crate::tools;

/// Asked only about the processors that later releases dropped.
const OLDER: [u32; 2] = [16, 19];
const KERNELS_PER_RUN: usize = 40;

pub(super) fn run() -> Result<String> {
    let mut newest_to_know = BTreeMap::new();
    for release in OLDER.into_iter().chain([NEWEST]) {
        newest_to_know.extend(processor_names(release)?.into_iter().map(|name| (name, release)));
    }
    let facts = newest_to_know.par_iter().map(|(name, release)| ask_processor(name, *release));
    let facts = facts.collect::<Result<Vec<_>>>()?;

    let runs = llc::configurations()?.into_par_iter().enumerate();
    let kernels = runs.map(|(seed, run)| ask_occupancy(run, fastrand::Rng::with_seed(seed as u64)));
    let kernels = kernels.collect::<Result<Vec<_>>>()?.concat();

    let products = products::ask()?;

    verdicts::record(facts.iter().chain(kernels.iter().step_by(4)).chain(&products))?;
    verdicts::compare(&products, answer::ours)?;
    verdicts::compare(&facts, answer::ours)?;
    verdicts::compare(&kernels, answer::ours)?;
    for name in ["", "generic", "generic-hsa"] {
        let limit = lds_limit(name, NEWEST)?;
        ensure!(limit == DEFAULT_LDS_LIMIT, "-mcpu={name} allows {limit} bytes of LDS");
    }
    Ok(format!(
        "{} processor names; {} product names; the occupancy of {} kernels",
        facts.len(),
        products.len(),
        kernels.len()
    ))
}

/// Generic processors exist only from code object version 6 on.
fn empty_module(release: u32) -> String {
    let flag =
        "!llvm.module.flags = !{!0}\n!0 = !{i32 1, !\"amdhsa_code_object_version\", i32 600}";
    format!(
        "define amdgpu_kernel void @k() {{ ret void }}\n{}",
        if release < 19 { "" } else { flag }
    )
}

fn ask_processor(name: &str, release: u32) -> Result<Verdict> {
    let (mut llc, _folder) = llc(name, release, &empty_module(release))?;
    let wave_size =
        number_after(&tools::stdout(&mut llc)?, ".wavefront_size:").context("no wave size")?;
    let object = tools::output(llc.arg("-filetype=obj"))?.stdout;
    let flags = object.get(48..50).with_context(|| format!("no object for {name}"))?;
    let features = [0x3, 0xc].map(|mask| flags[1] & mask != 0);
    let answer = answer::describe(flags[0], features, lds_limit(name, release)?, wave_size);
    Ok((format!("processor {name}"), answer))
}

fn lds_limit(name: &str, release: u32) -> Result<u64> {
    let module = "@big = addrspace(3) global [1000000 x i8] undef\n\
                  define amdgpu_kernel void @big_user() {\n\
                    store volatile i8 0, ptr addrspace(3) @big\n\
                    ret void\n\
                  }\n";
    let (mut llc, _folder) = llc(name, release, &format!("{module}{}", empty_module(release)))?;
    let errors = String::from_utf8(tools::output(&mut llc)?.stderr)?;
    let limit = number_after(&errors, "exceeds limit (");
    Ok(limit.with_context(|| format!("llc {release} gives no limit for {name}:\n{errors}"))?.into())
}

/// Takes each kernel's resources from the metadata note, as a reader of the binary would.
fn ask_occupancy(run: (Processor, &str), mut rng: fastrand::Rng) -> Result<Vec<Verdict>> {
    let processor = run.0;
    let kernels = [(); KERNELS_PER_RUN].map(|()| Kernel::random(processor, &mut rng));
    let (mut llc, _folder) = llc::compile(run, &kernels)?;
    let assembly = tools::stdout(&mut llc)?;
    let (code, note) = assembly.split_once("amdhsa.kernels:").context("no metadata note")?;
    let kernels = note.split("\n  - .").skip(1).zip(llc::occupancies(code));
    let verdicts: Vec<_> = kernels
        .map(|(entry, waves)| {
            let field = |key| number_after(entry, key);
            let fields = [
                field("wavefront_size:"),
                Some((field("workgroup_processor_mode:") == Some(0)).into()),
                field("group_segment_fixed_size:"),
                field("vgpr_count:"),
                field("agpr_count:"),
                field("sgpr_count:"),
                field("reqd_workgroup_size:"),
                field("max_flat_workgroup_size:"),
            ];
            let fields = fields.map(|field| field.unwrap_or(0).to_string()).join(" ");
            (format!("occupancy {processor} {fields}"), waves.to_string())
        })
        .collect();
    ensure!(verdicts.len() == KERNELS_PER_RUN, "{processor}: found {} kernels", verdicts.len());
    Ok(verdicts)
}
