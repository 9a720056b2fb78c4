//! Asking `llc` about a processor, and the random kernels that it is asked about.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use gpu_targets::Processor;
use tempfile::TempDir;

use crate::tools;

pub(super) const NEWEST: u32 = 22;

pub(super) fn processor_names(release: u32) -> Result<Vec<String>> {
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
pub(super) fn llc(name: &str, release: u32, module: &str) -> Result<(Command, TempDir)> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("in.ll"), module)?;
    let mut llc = tools::llvm("llc", release);
    llc.current_dir(&folder).args(["-mtriple=amdgcn-amd-amdhsa", "in.ll", "-o", "-"]);
    llc.arg(format!("-mcpu={name}"));
    Ok((llc, folder))
}

/// Each processor of the newest release, with each `-mattr` that changes its limits.
pub(super) fn configurations() -> Result<Vec<(Processor, &'static str)>> {
    let names = processor_names(NEWEST)?;
    let mut all = Vec::new();
    for processor in Processor::all().filter(|each| names.iter().any(|name| name == each.name())) {
        all.push((processor, ""));
        // These choose their wave size, and between a compute unit and a pair of them.
        if processor.default_wave_size() == 32 && processor.lds_limit() == 65_536 {
            let modes = ["+cumode", "+wavefrontsize64", "+cumode,+wavefrontsize64"];
            all.extend(modes.map(|features| (processor, features)));
        }
    }
    Ok(all)
}

/// A kernel that does nothing but take resources.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernel {
    pub(super) lds_bytes: u64,
    pub(super) last_vgpr: u64,
    pub(super) last_agpr: Option<u64>,
    pub(super) last_sgpr: u32,
    pub(super) block_size: u32,
    /// Smaller blocks are not allowed.
    pub(super) is_size_required: bool,
}

impl Kernel {
    /// Each resource is small half of the time, so that every one of them gets to be the limit.
    pub(super) fn random(processor: Processor, rng: &mut fastrand::Rng) -> Self {
        let mut amount = |most: u64| {
            let most = most / [1, 3, 12, 12][rng.usize(..4)];
            rng.u64(..=most)
        };
        let has_agprs = ["gfx908", "gfx90a", "gfx942", "gfx950", "gfx9-4-generic"];
        // A hardware bug leaves these two with fewer scalar registers.
        let sgprs = if ["gfx802", "gfx805"].contains(&processor.name()) { 89 } else { 101 };
        Self {
            lds_bytes: amount(processor.lds_limit()) * amount(24).min(1),
            last_vgpr: amount(255),
            last_agpr: has_agprs.contains(&processor.name()).then(|| amount(255)),
            last_sgpr: rng.u32(..=sgprs),
            block_size: if rng.bool() { 32 << rng.u32(..=5) } else { rng.u32(1..=1024) },
            is_size_required: rng.u8(..3) == 0,
        }
    }

    fn definition(&self, index: usize) -> String {
        let Self { lds_bytes, last_vgpr, last_sgpr, block_size: size, .. } = *self;
        let agpr = self.last_agpr.map(|last| format!(",~{{a{last}}}")).unwrap_or_default();
        let (least, required) = match self.is_size_required {
            true => (size, format!("!reqd_work_group_size !{{i32 {size}, i32 1, i32 1}}")),
            false => (1, String::new()),
        };
        format!(
            "define amdgpu_kernel void @k{index}() \"amdgpu-lds-size\"=\"{lds_bytes}\" \
               \"amdgpu-flat-work-group-size\"=\"{least},{size}\" {required} {{\n\
               call void asm sideeffect \"\", \"~{{v{last_vgpr}}}{agpr},~{{s{last_sgpr}}}\"()\n\
               ret void\n\
             }}\n"
        )
    }
}

/// An `llc` for a module of these kernels, which are named `k0`, `k1` and so on.
pub(super) fn compile(
    (processor, features): (Processor, &str),
    kernels: &[Kernel],
) -> Result<(Command, TempDir)> {
    let module: String = (0..).zip(kernels).map(|(at, kernel)| kernel.definition(at)).collect();
    let (mut llc, folder) = llc(processor.name(), NEWEST, &module)?;
    llc.arg(format!("-mattr={features}"));
    Ok((llc, folder))
}

/// The occupancy that assembly states for each kernel.
pub(super) fn occupancies(assembly: &str) -> Vec<u32> {
    let comments = assembly.split("; Occupancy").skip(1);
    comments.map(|comment| number_after(comment, ":").unwrap_or(0)).collect()
}

pub(super) fn number_after(text: &str, key: &str) -> Option<u32> {
    let rest = text.split_once(key)?.1.trim_start_matches([' ', '\n', '-']);
    rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
