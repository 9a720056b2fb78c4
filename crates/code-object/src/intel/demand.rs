//! The SLM that a launch asks for, with and without the device AddressSanitizer.
//!
//! This follows the source of compute-runtime (`KernelImp::setArgBuffer`) and of the DPC++
//! sanitizer as of 2026. It has not been compared with a running GPU.

use super::{Accuracy, Kernel, Size, SlmAllocMode, Variable, align_up, place};

/// The driver rounds the local arguments up to this.
const ARGUMENT_GRANULE: u64 = 1024;

/// The bytes that one shadow byte describes.
const ASAN_GRANULE: u64 = 16;

/// `__AsanLaunchInfo`, which every instrumented kernel keeps in SLM.
const ASAN_POINTER: u64 = 8;

/// The SLM that one work-group asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Demand {
    /// For the kernel's own variables.
    pub static_bytes: u64,
    /// For its local arguments, with the driver's padding and rounding.
    pub argument_bytes: u64,
    /// How far the figures can be trusted.
    pub accuracy: Accuracy,
}

impl Demand {
    /// What the driver compares with the device's limit.
    pub fn total(self) -> u64 {
        self.static_bytes.saturating_add(self.argument_bytes)
    }
}

impl Kernel {
    /// The SLM for a launch whose local arguments have these sizes, in order.
    ///
    /// Sizes beyond the kernel's local arguments are ignored and missing ones count as nothing, so
    /// a caller that knows only the sum passes that alone.
    pub fn demand(&self, argument_sizes: &[u64]) -> Demand {
        self.launch(self.slm_bytes, self.accuracy, argument_sizes.iter().copied())
    }

    /// As [`demand`](Self::demand), under the device AddressSanitizer.
    ///
    /// Variables and arguments gain red zones, and the sanitizer adds a pointer. The static size
    /// of an [`instrumented`](Self::instrumented) kernel already has its share. Where the variables
    /// are unknown, the result is a lower bound.
    pub fn sanitized_demand(&self, argument_sizes: &[u64]) -> Demand {
        let (static_bytes, accuracy) = self.sanitized_static();
        let sizes = argument_sizes.iter().map(|&size| with_red_zone(size, ASAN_GRANULE));
        self.launch(static_bytes, accuracy, sizes)
    }

    fn launch(
        &self,
        static_bytes: u64,
        accuracy: Accuracy,
        sizes: impl Iterator<Item = u64>,
    ) -> Demand {
        let start = match self.slm_alloc_mode {
            SlmAllocMode::Separate => 0,
            SlmAllocMode::AfterStatic => static_bytes,
        };
        let end = place(start, sizes.zip(self.local_arguments.iter().map(|a| a.alignment)));
        let argument_bytes = if end > start { align_up(end, ARGUMENT_GRANULE) - start } else { 0 };
        Demand { static_bytes, argument_bytes, accuracy }
    }

    fn sanitized_static(&self) -> (u64, Accuracy) {
        if self.instrumented {
            return (self.slm_bytes, self.accuracy);
        }
        let grown = self.variables.as_deref().and_then(|variables| {
            let laid_out = |size: fn(&Variable) -> u64| {
                place(0, variables.iter().map(|variable| (size(variable), variable.alignment)))
            };
            // If native code has less than was declared, we cannot tell which variables are left.
            let undeclared = self.slm_bytes.checked_sub(laid_out(|v| v.size.static_bytes()))?;
            let grown = laid_out(|v| with_red_zone(v.size.static_bytes(), v.alignment));
            let all_sized = variables.iter().all(|variable| variable.size != Size::Unknown);
            all_sized.then(|| grown.saturating_add(undeclared))
        });
        let (bytes, accuracy) = match grown {
            Some(bytes) => (bytes, Accuracy::Estimate),
            None if self.accuracy == Accuracy::Estimate => {
                (with_least_red_zones(self.slm_bytes), Accuracy::Estimate)
            }
            None => (with_least_red_zones(self.slm_bytes), Accuracy::AtLeast),
        };
        (bytes.saturating_add(ASAN_POINTER), accuracy)
    }
}

fn red_zone(size: u64) -> u64 {
    match size {
        0..=16 => 16,
        17..=128 => 32,
        129..=512 => 64,
        513..=4096 => 128,
        _ => 256,
    }
}

/// Mirrors `getSizeAndRedzoneSizeForLocal` of intel/llvm, 2024 to 2026.
fn with_red_zone(size: u64, alignment: u64) -> u64 {
    if size == 0 {
        return 0;
    }
    align_up(size.saturating_add(red_zone(size)).max(2 * ASAN_GRANULE), alignment)
}

/// The least that `total` grows to, however it is divided among variables.
fn with_least_red_zones(total: u64) -> u64 {
    // Just past a step of the table, two variables need less than one. No split beats one half's.
    if total == 0 { 0 } else { total.saturating_add(red_zone(total.div_ceil(2))) }
}
