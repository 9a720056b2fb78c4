//! What the launcher saw the toolchain make of the code, which overrules any prediction.

use gpu_targets::Gpu;
use ldscope_facts::{KernelRef, Origin};
use rustc_hash::FxHashMap;

/// What a compiler that has just run said of the kernels.
#[derive(Debug, Default)]
pub(crate) struct Observed {
    results: FxHashMap<(Origin, Option<Gpu>, usize), ToolchainResult>,
    /// It warned of LDS in a function that no kernel reaches, so that is worth telling.
    pub(crate) warned_of_unreached_lds: bool,
}

/// A compiler's word on a kernel's static LDS.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum ToolchainResult {
    Accepted,
    Refused { limit: u64 },
}

impl Observed {
    pub(crate) fn result(&self, kernel: KernelRef) -> Option<ToolchainResult> {
        (!self.results.is_empty()).then(|| self.results.get(&key(kernel)).copied())?
    }

    /// The first result of a kernel stands.
    pub(crate) fn record(&mut self, kernel: KernelRef, result: ToolchainResult) {
        self.results.entry(key(kernel)).or_insert(result);
    }
}

fn key(kernel: KernelRef) -> (Origin, Option<Gpu>, usize) {
    (kernel.object().origin.clone(), kernel.object().target, kernel.index())
}
