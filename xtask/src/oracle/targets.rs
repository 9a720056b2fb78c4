//! The processor table and the occupancy of generated kernels against `llc`, and product names
//! against libdrm's list.

#[path = "../../../crates/gpu-targets/tests/targets/answer.rs"]
mod answer;

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use gpu_targets::{DEFAULT_LDS_LIMIT, Processor};
use rayon::prelude::*;
use tempfile::TempDir;

use super::products;
use super::verdicts::{self, Verdict};
use crate::tools;

const NEWEST: u32 = 22;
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

    let mut runs = Vec::new();
    for processor in
        Processor::all().filter(|each| newest_to_know.get(each.name()) == Some(&NEWEST))
    {
        runs.push((processor, ""));
        if has_modes(processor) {
            let modes = ["+cumode", "+wavefrontsize64", "+cumode,+wavefrontsize64"];
            runs.extend(modes.map(|features| (processor, features)));
        }
    }
    let kernels = runs.into_par_iter().enumerate().map(|(seed, (processor, features))| {
        ask_occupancy(processor, features, fastrand::Rng::with_seed(seed as u64))
    });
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

/// Whether kernels choose their wave size, and between a compute unit and a pair of them.
fn has_modes(processor: Processor) -> bool {
    processor.default_wave_size() == 32 && processor.lds_limit() == 65_536
}

fn processor_names(release: u32) -> Result<Vec<String>> {
    let output =
        tools::output(tools::llvm("llc", release).args(["-mtriple=amdgcn", "-mcpu=help"]))?;
    let help = String::from_utf8(output.stderr)?;
    let rows = help.lines().filter(|line| line.contains("- Select the "));
    let names = rows.filter_map(|row| row.split_whitespace().next());
    let names: Vec<_> =
        names.filter(|name| !name.starts_with("generic")).map(str::to_owned).collect();
    ensure!(!names.is_empty(), "llc {release} lists no processor:\n{help}");
    Ok(names)
}

/// An `llc` that compiles `module` to standard output, for as long as the folder lives.
fn llc(name: &str, release: u32, module: &str) -> Result<(Command, TempDir)> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("in.ll"), module)?;
    let mut llc = tools::llvm("llc", release);
    llc.current_dir(&folder).args(["-mtriple=amdgcn-amd-amdhsa", "in.ll", "-o", "-"]);
    llc.arg(format!("-mcpu={name}"));
    Ok((llc, folder))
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
fn ask_occupancy(
    processor: Processor,
    features: &str,
    mut rng: fastrand::Rng,
) -> Result<Vec<Verdict>> {
    let module: String =
        (0..KERNELS_PER_RUN).map(|index| random_kernel(index, processor, &mut rng)).collect();
    let (mut llc, _folder) = llc(processor.name(), NEWEST, &module)?;
    let assembly = tools::stdout(llc.arg(format!("-mattr={features}")))?;
    let (code, note) = assembly.split_once("amdhsa.kernels:").context("no metadata note")?;
    let kernels = note.split("\n  - .").skip(1).zip(code.split("; Occupancy").skip(1));
    let verdicts: Vec<_> = kernels
        .map(|(entry, comment)| {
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
            (
                format!("occupancy {processor} {fields}"),
                number_after(comment, ":").unwrap_or(0).to_string(),
            )
        })
        .collect();
    ensure!(verdicts.len() == KERNELS_PER_RUN, "{processor}: found {} kernels", verdicts.len());
    Ok(verdicts)
}

/// Each resource is small half of the time, so that every one of them gets to be the limit.
fn random_kernel(index: usize, processor: Processor, rng: &mut fastrand::Rng) -> String {
    let mut amount = |most: u64| {
        let most = most / [1, 3, 12, 12][rng.usize(..4)];
        rng.u64(..=most)
    };
    let lds = amount(processor.lds_limit()) * amount(24).min(1);
    let mut clobbers = format!("~{{v{}}}", amount(255));
    if ["gfx908", "gfx90a", "gfx942", "gfx950", "gfx9-4-generic"].contains(&processor.name()) {
        clobbers += &format!(",~{{a{}}}", amount(255));
    }
    // A hardware bug leaves these two with fewer scalar registers.
    let sgpr = rng.u32(..=if ["gfx802", "gfx805"].contains(&processor.name()) { 89 } else { 101 });
    let size = if rng.bool() { 32 << rng.u32(..=5) } else { rng.u32(1..=1024) };
    let (least, required) = match rng.u8(..3) {
        0 => (size, format!("!reqd_work_group_size !{{i32 {size}, i32 1, i32 1}}")),
        _ => (1, String::new()),
    };
    format!(
        "define amdgpu_kernel void @k{index}() \"amdgpu-lds-size\"=\"{lds}\" \
           \"amdgpu-flat-work-group-size\"=\"{least},{size}\" {required} {{\n\
           call void asm sideeffect \"\", \"{clobbers},~{{s{sgpr}}}\"()\n\
           ret void\n\
         }}\n"
    )
}

fn number_after(text: &str, key: &str) -> Option<u32> {
    let rest = text.split_once(key)?.1.trim_start_matches([' ', '\n', '-']);
    rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
