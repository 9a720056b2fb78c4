//! A kernel and what it asks of the GPU.

use std::fmt;

use code_object::amdgpu;
use gpu_targets::{KernelResources, Processor};

use super::Launch;

/// One kernel of an [`Object`](crate::Object).
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Kernel {
    /// The symbol, mangled.
    pub symbol: Vec<u8>,
    /// The static LDS of each work-group.
    pub lds_bytes: u64,
    /// How far to trust `lds_bytes`.
    pub accuracy: Accuracy,
    /// The LDS that a launch adds, where that is known.
    pub dynamic_bytes: u64,
    /// It shows that it takes dynamic LDS. Some optimised kernels take it and do not show that.
    pub takes_dynamic_lds: bool,
    /// The most work-items that it was compiled for in a work-group, if it is for an AMD GPU.
    pub max_block_size: Option<u32>,
    /// The work-items of its launches, where the input or the caller says.
    pub block_size: Option<u32>,
    /// For IR, LLVM's `amdgpu-lds-size`, or 0 where it writes none.
    pub lowered_bytes: Option<u64>,
    /// What only machine code can tell.
    pub resources: Option<Resources>,
    /// An IR kernel's own processor, where it is not its module's.
    pub processor: Option<Processor>,
    pub(crate) launch: Option<Box<Launch>>,
}

/// How a size relates to the one that the GPU will see.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Accuracy {
    /// It was read from a binary.
    Measured,
    /// It was worked out from IR as the lowering will see it.
    Exact,
    /// The real size may be greater.
    AtLeast,
    /// The real size may be greater or less.
    Estimate,
}

/// A compiled kernel's use of scratch memory and registers.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Resources {
    /// Scratch for each work-item; a lower bound if `has_dynamic_stack`.
    pub scratch_bytes: u64,
    /// Recursion or an indirect call leaves the stack's size unknown.
    pub has_dynamic_stack: bool,
    /// Spilled vector registers.
    pub vgpr_spills: u32,
    /// Spilled scalar registers.
    pub sgpr_spills: u32,
    /// Registers, wave size and work-group size: all that occupancy depends on.
    pub usage: KernelResources,
}

impl Kernel {
    pub(crate) fn new(symbol: Vec<u8>, lds_bytes: u64, accuracy: Accuracy) -> Self {
        Self {
            symbol,
            lds_bytes,
            accuracy,
            dynamic_bytes: 0,
            takes_dynamic_lds: false,
            max_block_size: None,
            block_size: None,
            lowered_bytes: None,
            resources: None,
            processor: None,
            launch: None,
        }
    }

    pub(crate) fn measured(kernel: amdgpu::Kernel) -> Self {
        let required = kernel.required_workgroup_size;
        let mut usage = KernelResources::default();
        usage.wave_size = kernel.wave_size;
        usage.cu_mode = !kernel.wgp_mode;
        usage.lds_bytes = kernel.lds_bytes;
        usage.vgprs = kernel.vgprs;
        usage.agprs = kernel.agprs;
        usage.sgprs = kernel.sgprs;
        usage.min_workgroup_size =
            required.map_or(0, |sides| sides.into_iter().fold(1, u32::saturating_mul));
        usage.max_workgroup_size = kernel.max_workgroup_size.unwrap_or(0);
        let resources = Resources {
            scratch_bytes: kernel.scratch_bytes,
            has_dynamic_stack: kernel.uses_dynamic_stack,
            vgpr_spills: kernel.vgpr_spills,
            sgpr_spills: kernel.sgpr_spills,
            usage,
        };
        Self {
            resources: Some(resources),
            takes_dynamic_lds: kernel.reads_dynamic_lds_size || kernel.lds_pointer_arguments > 0,
            max_block_size: kernel.max_workgroup_size.filter(|&size| size > 0),
            block_size: required.map(|_| usage.min_workgroup_size),
            ..Self::new(kernel.name, kernel.lds_bytes, Accuracy::Measured)
        }
    }

    /// Static and dynamic LDS together: what the limit applies to.
    pub fn total_bytes(&self) -> u64 {
        self.lds_bytes.saturating_add(self.dynamic_bytes)
    }

    /// What a compiled kernel uses, with the dynamic LDS and the block size of its launch.
    pub fn launched_usage(&self) -> Option<KernelResources> {
        let mut usage = self.resources?.usage;
        usage.lds_bytes = self.total_bytes();
        Some(self.block_size.map_or(usage, |size| usage.with_block_size(size)))
    }

    /// Whether no later step of the build can change its static LDS.
    pub fn has_final_size(&self) -> bool {
        matches!(self.accuracy, Accuracy::Measured | Accuracy::Exact)
    }
}

impl Resources {
    /// Spilled registers of both kinds.
    pub fn spills(&self) -> u64 {
        u64::from(self.vgpr_spills) + u64::from(self.sgpr_spills)
    }
}

impl Accuracy {
    /// `measured`, `exact`, `at-least` or `estimate`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Measured => "measured",
            Self::Exact => "exact",
            Self::AtLeast => "at-least",
            Self::Estimate => "estimate",
        }
    }
}

impl fmt::Display for Accuracy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
