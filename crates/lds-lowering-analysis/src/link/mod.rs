//! Merges modules as lld's full LTO does.

mod liveness;
mod rename;
mod resolve;

use std::sync::Arc;

use ir_summary::{Module, Name};
use rustc_hash::FxHashSet;

use crate::Program;

/// What the rest of the link adds to the modules. The default is `ld.lld -shared` of them alone.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct LinkOptions {
    /// The LLVM release of the linker; by default the newest known.
    pub llvm_major: Option<u32>,
    /// LTO optimises, and so removes dead code; false for `--lto-O0`.
    pub optimize: bool,
    /// `-amdgpu-internalize-symbols`: of the exported functions, only kernels stay, even
    /// if an ELF input needs another. It has no effect on a link before LLVM 20.
    pub internalize_symbols: bool,
    /// Names that ELF inputs define strongly.
    pub elf_definitions: Vec<Name>,
    /// Names that ELF inputs define weakly, or that shared libraries export.
    pub elf_weak_definitions: Vec<Name>,
    /// Names that ELF inputs refer to, or that the command line asks for.
    pub elf_references: Vec<Name>,
}

impl Default for LinkOptions {
    fn default() -> Self {
        Self {
            llvm_major: None,
            optimize: true,
            internalize_symbols: false,
            elf_definitions: Vec::new(),
            elf_weak_definitions: Vec::new(),
            elf_references: Vec::new(),
        }
    }
}

impl Program {
    /// Merges `modules`, given in link order. Of two strong definitions, which lld rejects, the
    /// first is used.
    pub fn link(modules: Vec<Arc<Module>>, options: &LinkOptions) -> Self {
        let mut program = Self::side_by_side(modules);
        program.is_linked = true;
        program.will_be_optimized = options.optimize;
        let traits = resolve::resolve(&mut program, options);
        liveness::decide(&mut program, options, &traits);
        if !options.optimize {
            program.drop_uncalled_functions();
        }
        program.undefined = liveness::undefined(&program, options, &traits);
        program.renamed = rename::colliding_locals(&program, &traits);
        program
    }
}

fn name_set<'a>(names: impl IntoIterator<Item = &'a Name>) -> FxHashSet<&'a [u8]> {
    names.into_iter().map(|name| &**name).collect()
}
