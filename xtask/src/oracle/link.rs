//! `ldscope link` against lld, on random mixes of ELF files, bitcode, archives and options.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde_json::Value;

use crate::tools;

const LINKS: u64 = 600;

/// Inputs that mostly go together, so that many links get as far as their symbols.
const USUAL: &str = "any.o xon.o xoff.o eon.o a90a.bc xon.bc k90a.bc kxon.bc kxoff.bc knone.bc \
    needs_middle.o needs_middle.bc middle.o middle.bc libmixed.a libmixed.a needs_default.bc exported.bc";
const ODD: &str =
    "mi100.o eoff.o v3.o v4.o v5.o v4.bc v5.bc abi9.o b1030.bc k1030.bc host.o host.bc libhost.a";
const OPTIONS: [&str; 4] = ["--no-undefined", "--gc-sections", "--whole-archive", "-melf64_amdgpu"];

pub(super) fn run() -> Result<String> {
    let (program, scratch) = (tools::ldscope()?, tempfile::tempdir()?);
    let refused = (0..LINKS).into_par_iter().map(|seed| {
        let (arguments, output) = (arguments(seed), scratch.path().join(seed.to_string()));
        compare(&program, &arguments, &output).with_context(|| arguments.join(" "))
    });
    let (refused, failures): (Vec<_>, Vec<_>) = refused.partition(Result::is_ok);
    let shown: Vec<_> = failures
        .iter()
        .filter_map(|failure| failure.as_ref().err())
        .take(10)
        .map(|error| format!("{error:#}"))
        .collect();
    ensure!(failures.is_empty(), "{} links differ:\n{}", failures.len(), shown.join("\n"));
    let refused = refused.iter().flatten().filter(|&&refused| refused).count();
    Ok(format!("{LINKS} links give ld.lld 22's verdict, message and flags; it refuses {refused}"))
}

fn arguments(seed: u64) -> Vec<&'static str> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut arguments = vec!["-shared", "--allow-multiple-definition"];
    if random.u8(..10) > 0 {
        arguments.push("-plugin-opt=mcpu=gfx90a");
        arguments.extend((random.u8(..6) == 0).then_some("-plugin-opt=-mattr=+xnack"));
    }
    arguments.extend(OPTIONS.into_iter().filter(|_| random.u8(..6) == 0));
    let mut inputs: Vec<_> = USUAL.split_whitespace().collect();
    random.shuffle(&mut inputs);
    // A name comes as ELF or as bitcode, not both.
    let mut names = std::collections::HashSet::new();
    inputs.retain(|input| input.ends_with(".a") || names.insert(input.split('.').next()));
    inputs.truncate(random.usize(2..6));
    inputs.extend(
        random.choice(ODD.split_whitespace().collect::<Vec<_>>()).filter(|_| random.u8(..3) == 0),
    );
    random.shuffle(&mut inputs);
    arguments.extend(inputs);
    arguments
}

/// Whether lld refuses the link.
fn compare(program: &Path, arguments: &[&str], output: &Path) -> Result<bool> {
    let run = |command: &mut Command| {
        tools::output(
            command
                .args(arguments)
                .arg("-o")
                .arg(output)
                .current_dir(tools::testdata().join("links")),
        )
    };
    let lld = run(&mut tools::llvm("ld.lld", 22))?;
    let ours: Value = serde_json::from_slice(
        &run(Command::new(program).args(["link", "--format", "json"]))?.stdout,
    )?;
    let errors = ours["diagnostics"]
        .as_array()
        .into_iter()
        .flatten()
        .filter(|found| found["severity"] == "error");
    // Bitcode for another processor, or for none, has side effects that lld may trip on first.
    let is_wrong_processor = errors.clone().any(|error| {
        error["code"] == "mach-conflict" && error["inputs"].to_string().contains(".bc")
    });
    let predicted: Vec<_> =
        errors.filter_map(|error| error["toolchain_message"].as_str()).collect();
    let printed = String::from_utf8_lossy(&lld.stderr);
    if !lld.status.success() {
        let is_quoted =
            predicted.iter().any(|message| printed.lines().any(|line| line.ends_with(message)));
        ensure!(
            is_quoted || is_wrong_processor && printed.contains("xnack"),
            "lld says:\n{printed}but we predict {predicted:?}"
        );
        return Ok(true);
    }
    ensure!(predicted.is_empty(), "lld succeeds, but we predict {predicted:?}");
    let e_flags = elf_flags::Header::parse(&std::fs::read(output)?)?.e_flags;
    // What lld lets through and we refuse, such as bitcode for another processor, has no flags.
    let merged = &ours["merged"]["e_flags"];
    ensure!(
        *merged == e_flags || merged.is_null() && ours["summary"]["errors"] != 0,
        "lld gives {e_flags:#x}, and we {merged}"
    );
    Ok(false)
}
