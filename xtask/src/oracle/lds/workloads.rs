//! Compares the analysis with `opt` on real IR.

use std::fs;
use std::path::Path;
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
    // Each pair is of one release: a later one would upgrade the intrinsics as it read them.
    let convert = |program, major, input: &Path, output| {
        let output = folder.path().join(output);
        tools::stdout(tools::llvm(program, major).arg(input).arg("-o").arg(&output))?;
        anyhow::Ok(output)
    };
    let pairs = [
        (convert("llvm-dis", 19, &unoptimized, "O0.ll")?, unoptimized),
        (convert("llvm-dis", 19, &optimized, "O2.ll")?, optimized),
        (optimized_text.clone(), convert("llvm-as", 22, &optimized_text, "O2.bc")?),
    ];

    let mut with_lds = 0;
    for (text, bitcode) in pairs {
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
    Ok(format!("3 x {KERNELS} kernels, {with_lds} of them with LDS, as text and as bitcode"))
}
