//! Compares the LDS analysis with `opt`, `llc` and `ld.lld`.
//!
//! `LDS_SEEDS=10..20` narrows the seeds. `LDS_LLVM=20` swaps in another release, whose tools must
//! be on the path as `opt-20` and so on. Cases that fail are left in `target/lds-failures`.

mod case;
mod generate;
mod machine_calls;
mod observe;
mod offsets;
mod predict;
pub(super) mod recorded;
mod spelling;
pub(super) mod workloads;
mod write;

use std::{env, fs};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use self::case::{Case, Facts, STRATEGIES, Tool, compare, name_in};
use self::observe::Observation;
use self::predict::{predict, read, read_text};
use crate::tools;

pub(super) fn opt() -> Result<String> {
    run(&[(Tool::Opt, 22, 500), (Tool::Opt, 19, 100)])
}

pub(super) fn llc() -> Result<String> {
    run(&[(Tool::Llc, 22, 200), (Tool::Llc, 19, 100), (Tool::Llc, 16, 200)])
}

pub(super) fn link() -> Result<String> {
    run(&[(Tool::Link, 22, 100), (Tool::OptimizedLink, 22, 60), (Tool::InternalizingLink, 22, 40)])
}

/// Each batch is a tool, its release and a number of seeds.
fn run(batches: &[(Tool, u32, u64)]) -> Result<String> {
    let other_release = env::var("LDS_LLVM").ok().map(|major| major.parse()).transpose()?;
    let mut cases = Vec::new();
    for &(tool, major, count) in batches {
        if other_release.is_some() && major != batches[0].1 {
            continue;
        }
        let seeds = match env::var("LDS_SEEDS") {
            Ok(range) => {
                let (start, end) = range.split_once("..").context("LDS_SEEDS is START..END")?;
                start.parse()?..end.parse()?
            }
            Err(_) => 0..count,
        };
        cases.extend(
            seeds.map(|seed| generate::generate(seed, tool, other_release.unwrap_or(major))),
        );
    }
    let observed = observe_all(&cases)?;
    check_all(&cases, &observed)?;
    let count =
        |kind| observed.iter().flatten().flatten().filter(|fact| fact.starts_with(kind)).count();
    Ok(format!(
        "{} programs, {} runs: {} sizes, {} offsets, {} errors, {} traps, {} of them called",
        cases.len(),
        observed.iter().flatten().count(),
        count("attribute ") + count("size "),
        count("offset "),
        count("fatal ") + count("error ") + count("undefined "),
        count("trap "),
        count("calls "),
    ))
}

/// The toolchain's facts for each case and each of its strategies.
fn observe_all(cases: &[Case]) -> Result<Vec<Vec<Facts>>> {
    let observe = |case| observe_one(case).with_context(|| keep(case));
    let mut observed = all_of(cases.par_iter().map(observe).collect())?;
    offsets::resolve(&mut observed.iter_mut().flatten().collect::<Vec<_>>())?;
    Ok(observed.into_iter().map(|runs| runs.into_iter().map(|seen| seen.facts).collect()).collect())
}

/// Also checks what needs the toolchain's files: the bitcode, and the lowered IR.
fn observe_one(case: &Case) -> Result<Vec<Observation>> {
    let folder = tempfile::tempdir()?;
    let inputs = observe::assemble(case, folder.path())?;
    let from_text = read_text(case)?;
    let from_bitcode: Vec<_> =
        inputs.iter().map(|path| read(fs::read(path)?)).collect::<Result<_>>()?;
    for ((text, bitcode), source) in from_text.iter().zip(&from_bitcode).zip(&case.modules) {
        // `llvm-as` makes an instruction of that call, so the two are different modules.
        if !source.contains(write::UPGRADED) {
            ensure_equal(text, bitcode)?;
        }
    }
    let observe = |&strategy| {
        let mut seen = observe::observe(case, &inputs, strategy, folder.path())?;
        compare(&predict(case, &from_text, strategy)?, &predict(case, &from_bitcode, strategy)?)
            .context("text stands for the toolchain here, and bitcode for the analysis")?;
        if let Some(lowered) = seen.lowered.take() {
            let again = predict(case, &[read(lowered)?], strategy)?;
            compare(&seen.facts, &again).context("on opt's own output")?;
        }
        Ok(seen)
    };
    case.strategies.iter().map(observe).collect()
}

fn ensure_equal(text: &ir_summary::Module, bitcode: &ir_summary::Module) -> Result<()> {
    let difference = text.difference(bitcode);
    ensure!(difference.is_none(), "text and bitcode differ: {}", difference.unwrap_or_default());
    Ok(())
}

fn check_all(cases: &[Case], observed: &[Vec<Facts>]) -> Result<()> {
    let check = |(case, observed): (&Case, &Vec<Facts>)| {
        let modules = read_text(case)?;
        for (&strategy, observed) in case.strategies.iter().zip(observed) {
            compare(observed, &predict(case, &modules, strategy)?)
                .with_context(|| format!("{} {}", keep(case), name_in(&STRATEGIES, strategy)))?;
        }
        anyhow::Ok(())
    };
    all_of(cases.par_iter().zip(observed).map(check).collect()).map(drop)
}

/// The values, or the first few errors.
fn all_of<T>(results: Vec<Result<T>>) -> Result<Vec<T>> {
    let errors: Vec<_> = results.iter().filter_map(|result| result.as_ref().err()).collect();
    let shown: Vec<_> = errors.iter().take(12).map(|error| format!("{error:#}")).collect();
    ensure!(
        errors.is_empty(),
        "{} of {} cases fail:\n{}",
        errors.len(),
        results.len(),
        shown.join("\n")
    );
    results.into_iter().collect()
}

/// Saves a failed case for a person to look at, and names it.
fn keep(case: &Case) -> String {
    let folder = tools::root().join("target/lds-failures").join(case.to_string().replace(' ', "-"));
    let saved = fs::create_dir_all(&folder).and_then(|()| {
        let mut modules = case.modules.iter().chain(&case.object).enumerate();
        modules.try_for_each(|(index, text)| fs::write(folder.join(format!("{index}.ll")), text))
    });
    saved.map_or_else(|error| format!("{case} (not saved: {error})"), |()| case.to_string())
}
