//! A toolchain's answer to a case.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use lds_lowering_analysis::Strategy;

use super::case::{Case, Facts, STRATEGIES, Tool, between, fatal, name_in, without_suffix};
use super::machine_calls;
use super::offsets::{self, Member};

use crate::tools;

/// What a run showed. Its members become facts once their offsets are known.
#[derive(Default)]
pub(super) struct Observation {
    pub(super) facts: Facts,
    pub(super) members: Vec<Member>,
    /// What `opt` printed.
    pub(super) lowered: Option<String>,
}

/// Writes the case's modules into `folder` as bitcode.
pub(super) fn assemble(case: &Case, folder: &Path) -> Result<Vec<PathBuf>> {
    let assemble = |(index, text)| {
        let source = folder.join(format!("{index}.ll"));
        fs::write(&source, text)?;
        tools::stdout(tools::llvm("llvm-as", case.major).arg(&source))?;
        Ok(source.with_extension("bc"))
    };
    case.modules.iter().enumerate().map(assemble).collect()
}

/// Runs the case's tool on `inputs`, with `folder` for its files.
pub(super) fn observe(
    case: &Case,
    inputs: &[PathBuf],
    strategy: Strategy,
    folder: &Path,
) -> Result<Observation> {
    // Leaving the flag out checks which strategy is the default.
    let flag = (strategy != Strategy::default_for(Some(case.major)))
        .then(|| format!("-amdgpu-lower-module-lds-strategy={}", name_in(&STRATEGIES, strategy)));
    let mut seen = Observation::default();
    match case.tool {
        Tool::Opt => {
            let barriers = if case.major >= 22 { "amdgpu-lower-exec-sync," } else { "" };
            let mut opt = tools::llvm("opt", case.major);
            opt.args(flag).args(["-S", &format!("-passes={barriers}amdgpu-lower-module-lds")]);
            if let Some(lowered) = run(opt.args(inputs), &mut seen.facts)? {
                seen.facts.extend(attributes(&lowered));
                if offsets::are_observed(case) {
                    seen.members = offsets::members(&lowered)?;
                }
                seen.lowered = Some(lowered);
            }
        }
        Tool::Llc => {
            let mut llc = compiler(case);
            let assembly = run(llc.args(&flag).args(["-o", "-"]).args(inputs), &mut seen.facts)?;
            seen.facts.extend(assembly_sizes(&assembly.unwrap_or_default()));
            if seen.facts.iter().any(|fact| fact.starts_with("trap ")) {
                let mut llc = compiler(case);
                let dump = tools::output(llc.args(flag).args(machine_calls::FLAGS).args(inputs))?;
                let dump = String::from_utf8_lossy(&dump.stderr);
                machine_calls::add_facts(&dump, &case.modules[0], &mut seen.facts);
            }
        }
        _ => link(case, inputs, flag.as_deref(), folder, &mut seen)?,
    }
    Ok(seen)
}

fn compiler(case: &Case) -> Command {
    let mut llc = tools::llvm("llc", case.major);
    llc.args(["-O0", &format!("-mcpu={}", case.processor())]);
    llc
}

fn link(
    case: &Case,
    inputs: &[PathBuf],
    flag: Option<&str>,
    folder: &Path,
    seen: &mut Observation,
) -> Result<()> {
    let mut lld = tools::llvm("ld.lld", case.major);
    lld.current_dir(folder).args(inputs).args(["-shared", "-o", "linked", "--threads=1"]);
    lld.args(["--no-undefined", "--noinhibit-exec", "--save-temps"]);
    lld.args(flag.into_iter().flat_map(|flag| ["-mllvm", flag]));
    lld.arg(format!("-plugin-opt=mcpu={}", case.processor()));
    lld.args(match case.tool {
        Tool::Link => ["--lto-O0"].as_slice(),
        Tool::InternalizingLink => &["-mllvm", "-amdgpu-internalize-symbols"],
        _ => &[],
    });

    if let Some(object) = &case.object {
        fs::write(folder.join("object.ll"), object)?;
        tools::stdout(compiler(case).current_dir(folder).args(["-filetype=obj", "object.ll"]))?;
        lld.arg("object.o");
    }
    if run(&mut lld, &mut seen.facts)?.is_none() {
        return Ok(());
    }
    seen.facts.retain(|fact| {
        !fact.strip_prefix("undefined ").is_some_and(|name| case.object_names(name))
    });

    let mut readelf = tools::llvm("llvm-readelf", case.major);
    let dump = tools::stdout(readelf.current_dir(folder).args(["--notes", "-s", "linked.lto.o"]))?;
    let mut size = "";
    for line in dump.lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [.., ".group_segment_fixed_size:", bytes] => size = bytes,
            [".name:", kernel] => drop(seen.facts.insert(format!("size {kernel} {size}"))),
            [_, _, _, "FUNC", .., section, name]
                if section != "UND" && !name.ends_with("$local") =>
            {
                seen.facts.insert(format!("kept {}", without_suffix(name)));
            }
            _ => {}
        }
    }
    if offsets::are_observed(case) {
        let mut dis = tools::llvm("llvm-dis", case.major);
        let lowered =
            tools::stdout(dis.current_dir(folder).args(["linked.0.4.opt.bc", "-o", "-"]))?;
        seen.members = offsets::members(&lowered)?;
    }
    Ok(())
}

/// Notes the diagnostics, and returns the output unless one was fatal.
fn run(command: &mut Command, facts: &mut Facts) -> Result<Option<String>> {
    let output = tools::output(command)?;
    let errors = String::from_utf8_lossy(&output.stderr);
    if let Some(message) = between(&errors, "LLVM ERROR: ", "\n") {
        facts.insert(fatal(message));
        return Ok(None);
    }
    if output.status.code().is_none() {
        facts.insert("fatal crash".to_owned());
        return Ok(None);
    }
    let mut has_error = false;
    for line in errors.lines() {
        if line.contains("local memory global used by non-kernel function") {
            let function = between(line, "in function ", " ").unwrap_or(line);
            facts.insert(format!("trap {}", without_suffix(function)));
        } else if let Some((_, symbol)) = line.split_once(" symbol: ") {
            facts.insert(format!("undefined {symbol}"));
        } else if let Some((_, message)) = line.split_once("error: ") {
            facts.insert(format!("error {message}"));
            has_error = true;
        }
    }
    ensure!(output.status.success() || has_error, "{command:?} failed:\n{errors}");
    Ok(Some(String::from_utf8_lossy(&output.stdout).into_owned()))
}

/// Each kernel's `amdgpu-lds-size` in text IR.
fn attributes(ir: &str) -> Vec<String> {
    let groups: Vec<_> = (ir.lines().filter(|line| line.starts_with("attributes ")))
        .filter_map(|line| {
            Some((between(line, " ", " ")?, between(line, "\"amdgpu-lds-size\"=\"", "\"")?))
        })
        .collect();
    let kernels =
        ir.lines().filter(|line| line.starts_with("define ") && line.contains("_kernel "));
    let attribute = |line: &str| {
        let group = line.split(' ').find(|word| word.starts_with('#'))?;
        let (_, size) = groups.iter().find(|(number, _)| *number == group)?;
        Some(format!("attribute {} {size}", between(line, "@", "(")?))
    };
    kernels.filter_map(attribute).collect()
}

/// Each entry point's final size, from the comments in `llc`'s assembly.
fn assembly_sizes(assembly: &str) -> Vec<String> {
    let functions = assembly.split("-- Begin function ").skip(1);
    let size = |function: &str| {
        let bytes = between(function, "; LDSByteSize: ", " ")?;
        Some(format!("size {} {bytes}", function.lines().next()?))
    };
    functions.filter_map(size).collect()
}
