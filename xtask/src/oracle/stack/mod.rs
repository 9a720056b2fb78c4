//! Each processor's stack limit, and `stack-over-limit` on generated programs, against `llc`.

mod program;

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use gpu_targets::Processor;
use rayon::prelude::*;
use serde_json::Value;

use self::program::Program;
use super::llc::{self, NEWEST, llc, number_after};
use crate::tools;

const PROGRAMS: u64 = 300;

/// Processors, and whether their waves are of 64.
const TARGETS: [(&str, bool); 9] = [
    ("gfx906", true),
    ("gfx90a", true),
    ("gfx942", true),
    ("gfx1030", false),
    ("gfx1030", true),
    ("gfx1100", false),
    ("gfx1151", true),
    ("gfx1200", true),
    ("gfx1201", false),
];

pub(super) fn run() -> Result<String> {
    let mut all = llc::configurations()?;
    all.retain(|(_, features)| !features.contains("cumode"));
    all.par_iter().try_for_each(|&(processor, features)| compare_limit(processor, features))?;
    let verdicts = (0..PROGRAMS).into_par_iter().map(|seed| {
        let folder = tempfile::tempdir()?;
        compare(folder.path(), seed)
            .with_context(|| format!("program {seed}, kept in {}", folder.keep().display()))
    });
    let verdicts = verdicts.collect::<Result<Vec<_>>>()?;
    let refused = verdicts.iter().filter(|verdict| verdict.is_refused).count();
    let raised = verdicts.iter().filter(|verdict| verdict.is_raised).count();
    Ok(format!(
        "{} limits; {PROGRAMS} programs, of which llc refuses {refused} and the IR shows {raised}",
        all.len()
    ))
}

fn compare_limit(processor: Processor, features: &str) -> Result<()> {
    let module = "define amdgpu_kernel void @k() {\n\
                    %big = alloca [9000000 x i8], addrspace(5)\n\
                    call void asm sideeffect \"\", \"v\"(ptr addrspace(5) %big)\n\
                    ret void\n\
                  }\n";
    let (mut llc, _folder) = llc(processor.name(), NEWEST, module)?;
    let errors = tools::output(llc.arg(format!("-mattr={features}")))?.stderr;
    let theirs = number_after(&String::from_utf8(errors)?, "exceeds limit (").map(u64::from);
    let ours = processor.stack_limit(if features.is_empty() { 0 } else { 64 });
    ensure!(theirs == Some(ours), "{processor} {features} allows {theirs:?}, not {ours}");
    Ok(())
}

struct Verdict {
    is_refused: bool,
    is_raised: bool,
}

fn compare(folder: &Path, seed: u64) -> Result<Verdict> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (name, has_long_waves) = TARGETS[seed as usize % TARGETS.len()];
    let limit = name.parse::<Processor>()?.stack_limit(if has_long_waves { 64 } else { 32 });
    let bytes = rng.u64(if seed.is_multiple_of(4) {
        limit - 64..limit + 64
    } else {
        limit / 4..limit / 4 * 5
    });
    let program = Program::random(&mut rng, bytes);
    fs::write(folder.join("k.cl"), program.source())?;

    let release = [19, NEWEST][rng.usize(..2)];
    let level = ["-O1", "-O2", "-O3"][rng.usize(..3)];
    let (form, file) = [("-c", "k.bc"), ("-S", "k.ll")][rng.usize(..2)];
    let mut clang = tools::llvm("clang", release);
    clang.args("-target amdgcn-amd-amdhsa -nogpulib -w -emit-llvm k.cl".split(' '));
    clang.args([&format!("-mcpu={name}"), level, form, "-o", file]);
    clang.args(has_long_waves.then_some("-mwavefrontsize64")).args(rng.bool().then_some("-g"));
    tools::stdout(clang.current_dir(folder))?;

    let mut llc = tools::llvm("llc", release);
    llc.args([&format!("-mcpu={name}"), level, file, "-filetype=obj", "-o", "k.o"]);
    let compiled = tools::output(llc.current_dir(folder))?;
    let errors = String::from_utf8(compiled.stderr)?;
    let is_refused = errors.contains("stack frame size");
    ensure!(is_refused || compiled.status.success(), "llc fails:\n{errors}");

    let is_raised = raises(folder, file)?;
    ensure!(is_refused || !(is_raised || raises(folder, "k.o")?), "raised, though llc passes");
    let live = program.live_bytes();
    ensure!(is_raised || live <= limit, "not raised for {live} bytes of arrays:\n{errors}");
    Ok(Verdict { is_refused, is_raised })
}

fn raises(folder: &Path, file: &str) -> Result<bool> {
    let mut ldscope = Command::new(tools::ldscope()?);
    let output = tools::output(ldscope.args(["check", "--format=json", file]).current_dir(folder))?;
    let checked: Value = serde_json::from_slice(&output.stdout)?;
    let found = checked["diagnostics"].as_array().context("no diagnostics")?;
    Ok(found.iter().any(|each| each["code"] == "stack-over-limit"))
}
