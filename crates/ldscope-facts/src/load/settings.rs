//! What the caller says about how the code is compiled and launched.

use std::path::PathBuf;
use std::sync::Arc;

use gpu_targets::{Device, TargetId};
use lds_lowering_analysis::Strategy;
use rayon::prelude::*;

use super::{given_ir, reread};
use crate::model::Vendor;
use crate::object::{Contents, Facts};

/// The dynamic LDS that the kernel with this symbol is launched with, if that is known.
type DynamicLds = Arc<dyn Fn(&[u8]) -> Option<u64> + Send + Sync>;

/// The work-items that the kernel with this symbol is launched with, if that is known.
type BlockSize = Arc<dyn Fn(&[u8]) -> Option<u32> + Send + Sync>;

/// What the inputs do not say for themselves.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The GPUs that the code must run on.
    pub devices: Vec<Device>,
    /// The target that IR is compiled for, in place of the one that it or its link names.
    pub mcpu: Option<TargetId>,
    /// The lowering strategy, in place of the link's or LLVM's default.
    pub strategy: Option<Strategy>,
    /// The LLVM release to predict; by default the input's producer, else the newest known.
    pub llvm: Option<u32>,
    /// IR is left to link-time optimisation, even where it does not show that.
    pub awaits_lto: bool,
    /// The dynamic LDS that a kernel is launched with, by its symbol.
    pub dynamic_lds: Option<DynamicLds>,
    /// The work-items in a work-group of an AMD kernel's launch, by its symbol.
    pub block_size: Option<BlockSize>,
    /// Predict the SLM of Intel kernels under the device AddressSanitizer.
    pub device_asan: bool,
    /// The IR that the binaries were compiled from, as files or folders. It names their variables.
    pub ir: Vec<PathBuf>,
    /// Also read the shared libraries that the inputs load.
    pub with_libraries: bool,
    /// The inputs are what one step of a build wrote, so nothing that they load is looked for.
    pub is_build_step: bool,
}

impl Settings {
    /// Adds what the settings say of devices and launches to facts that were just read.
    pub(crate) fn apply(&self, mut facts: Facts) -> Facts {
        facts.assign_devices(&self.devices);
        reread::offer(&mut facts.objects);
        if !self.ir.is_empty() {
            given_ir::offer(&mut facts, self);
        }
        if let Some(dynamic_lds) = &self.dynamic_lds {
            let kernels = facts.objects.par_iter_mut().flat_map(|object| &mut object.kernels);
            kernels.for_each(|kernel| {
                kernel.request_dynamic_lds(dynamic_lds(&kernel.symbol).unwrap_or(0))
            });
        }
        if let Some(block_size) = &self.block_size {
            let amd = facts.objects.par_iter_mut().filter(|object| object.vendor() == Vendor::Amd);
            amd.flat_map(|object| &mut object.kernels).for_each(|kernel| {
                if let Some(size) = block_size(&kernel.symbol) {
                    kernel.request_block_size(size);
                }
            });
        }
        for object in &mut facts.objects {
            if let Contents::Intel(intel) = &mut object.contents {
                intel.round_as_driver(&mut object.kernels, self.device_asan);
            }
        }
        facts
    }
}
