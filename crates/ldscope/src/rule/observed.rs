//! What a toolchain or a runtime has said of the code, which overrules any prediction.

use diag_render::Location;
use gpu_targets::Gpu;
use ldscope_facts::{KernelRef, Origin};
use rustc_hash::FxHashMap;

/// What the launcher saw of a command, or `explain` read in a log.
#[derive(Debug, Default)]
pub(crate) struct Observed {
    pub(crate) lds: ByKernel<ToolchainResult>,
    /// The size and the limit of each stack that was refused.
    pub(crate) stacks: ByKernel<(u64, u64)>,
    /// The work-items of each launch that was refused.
    pub(crate) block_sizes: ByKernel<u32>,
    /// Where the user's source asks for a kernel that a header defines, by the kernel's symbol.
    pub(crate) instantiations: FxHashMap<Vec<u8>, Instantiation>,
    /// It warned of LDS in a function that no kernel reaches, so that is worth telling.
    pub(crate) warned_of_unreached_lds: bool,
    /// The command compiled HIP without `-fgpu-rdc`, so each file's device code was linked alone.
    pub(crate) lacks_rdc: bool,
    /// A log says that the release of `Options::llvm` could not read some bitcode.
    pub(crate) refused_bitcode: bool,
    /// The inputs with `-fgpu-rdc` code of a link that had no device step.
    pub(crate) host_linked: Vec<Origin>,
}

/// A compiler's word on a kernel's static LDS.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum ToolchainResult {
    Accepted,
    Refused { limit: u64 },
}

#[derive(Debug, Clone)]
pub(crate) struct Instantiation {
    pub(crate) location: Location,
    /// The kernel is in a system header, which is not the user's to change.
    pub(crate) is_of_library: bool,
}

#[derive(Debug)]
pub(crate) struct ByKernel<T>(FxHashMap<(Origin, Option<Gpu>, usize), T>);

impl<T> Default for ByKernel<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: Copy> ByKernel<T> {
    pub(crate) fn get(&self, kernel: KernelRef) -> Option<T> {
        (!self.0.is_empty()).then(|| self.0.get(&key(kernel)).copied())?
    }

    /// The first word on a kernel stands.
    pub(crate) fn record(&mut self, kernel: KernelRef, word: T) {
        self.0.entry(key(kernel)).or_insert(word);
    }
}

fn key(kernel: KernelRef) -> (Origin, Option<Gpu>, usize) {
    (kernel.object().origin.clone(), kernel.object().target, kernel.index())
}
