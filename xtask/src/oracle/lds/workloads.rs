//! Compares the analysis with `opt` on real IR.

use std::fs;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use lds_lowering_analysis::{Lowering, Options, Program, Strategy};

use super::case::{Case, Tool, compare};
use super::observe::observe;
use super::predict::{predict, read};
use crate::{tools, workloads};

const KERNELS: usize = 232;

pub(in crate::oracle) fn run() -> Result<String> {
    let [unoptimized, optimized, optimized_text] = workloads::build()?;
    let folder = tempfile::tempdir()?;
    let unoptimized_text = folder.path().join("rocprim-O0.ll");
    tools::stdout(tools::llvm("llvm-dis", 22).arg(&unoptimized).arg("-o").arg(&unoptimized_text))?;

    let mut with_lds = 0;
    for (bitcode, text) in [(unoptimized, unoptimized_text), (optimized, optimized_text)] {
        let case = Case {
            name: bitcode.display().to_string(),
            tool: Tool::Opt,
            major: 22,
            strategies: vec![Strategy::Hybrid],
            modules: vec![String::new()],
            object: None,
        };
        let modules = [read(fs::read(&bitcode)?)?, read(fs::read(text)?)?];
        super::ensure_equal(&modules[1], &modules[0]).with_context(|| case.to_string())?;
        let seen = observe(&case, &[bitcode], Strategy::Hybrid, folder.path())?.facts;
        with_lds += seen.len();
        for module in modules {
            let predicted = predict(&case, std::slice::from_ref(&module), Strategy::Hybrid)?;
            compare(&seen, &predicted).with_context(|| case.to_string())?;
            let lowering = Lowering::new(Arc::new(Program::new(module)), Options::default());
            ensure!(lowering.kernels().len() == KERNELS, "{case}: not {KERNELS} kernels");
            ensure!(lowering.problems().is_empty(), "{case}: {:?}", lowering.problems());
        }
    }
    Ok(format!("2 x {KERNELS} kernels, {with_lds} of them with LDS, as text and as bitcode"))
}
