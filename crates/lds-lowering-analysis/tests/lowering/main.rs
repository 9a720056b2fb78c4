//! What no toolchain reports: explanations, accuracy, problems as data, and scale.
//!
//! Sizes, offsets and messages are checked against LLVM's recorded verdicts by xtask's tests.

mod frames;
mod links;
mod problems;
mod routes;
mod scale;

use std::sync::Arc;

use ir_summary::Module;
use lds_lowering_analysis::{Kernel, Lowering, Options, Program, SymbolId};

/// Reads IR in which `use @v` stands for a store to the LDS variable `v`, and a closing `;}`
/// for the return.
fn module(text: &str) -> Arc<Module> {
    let text =
        text.replace("use @", "store i8 0, ptr addrspace(3) @").replace(";}", "\nret void\n}");
    let text = format!("target triple = \"amdgcn-amd-amdhsa\"\n{text}");
    Arc::new(ir_summary::read(text.into()).unwrap())
}

fn lower(text: &str) -> Lowering {
    lower_with(text, |_| {})
}

fn lower_with(text: &str, choose: impl FnOnce(&mut Options)) -> Lowering {
    let mut options = Options::default();
    choose(&mut options);
    Lowering::new(Arc::new(Program::new(module(text))), options)
}

fn id(lowering: &Lowering, name: &str) -> SymbolId {
    let program = lowering.program();
    program.symbols().find(|&symbol| **program.name(symbol) == *name.as_bytes()).expect(name)
}

fn ids(lowering: &Lowering, names: &str) -> Vec<SymbolId> {
    names.split_whitespace().map(|name| id(lowering, name)).collect()
}

fn kernel<'a>(lowering: &'a Lowering, name: &str) -> &'a Kernel {
    lowering.kernel(id(lowering, name)).expect(name)
}
