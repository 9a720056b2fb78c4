//! What IREE and Triton record about a kernel's launch, outside its code object.

use serde::{Deserialize, Serialize};

use super::Kernel;

/// The runtime that will launch a kernel. It serialises as a field of the kernel in a report.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Launch {
    /// An export of an IREE executable.
    Iree {
        /// The `N` of `exports[N]` in the runtime's errors.
        ordinal: usize,
    },
    /// A Triton kernel, whose size is known only if its JSON was found.
    Triton(Option<Variant>),
}

/// One of the ways in which Triton compiled a kernel.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Variant {
    /// The name of its folder in the cache.
    #[serde(rename = "variant")]
    pub folder: String,
    /// The depth of its software pipeline.
    pub num_stages: Option<u64>,
    /// The waves of each work-group.
    pub num_warps: Option<u64>,
}

impl Kernel {
    /// The runtime that launches it, where the input says.
    pub fn launch(&self) -> Option<&Launch> {
        self.launch.as_deref()
    }

    /// Takes the block size that the user gave, unless a runtime has its own.
    pub(crate) fn request_block_size(&mut self, size: u32) {
        self.block_size = self.block_size.filter(|_| self.launch.is_some()).or(Some(size));
    }

    /// Takes the dynamic LDS that the user gave, unless the runtime will ask for more or has no
    /// way to ask for any.
    pub(crate) fn request_dynamic_lds(&mut self, bytes: u64) {
        match self.launch() {
            Some(Launch::Triton(Some(_))) => {}
            _ => self.dynamic_bytes = self.dynamic_bytes.max(bytes),
        }
    }
}
