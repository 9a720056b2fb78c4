//! The SLM that a launch asks for, with and without the device AddressSanitizer.
//!
//! Static sizes match instrumented builds by DPC++ 2025.3. The rules for arguments follow the source
//! of compute-runtime (`KernelImp::setArgBuffer`) and of Unified Runtime's sanitizer layer.

use super::{Accuracy, Kernel, Size, SlmAllocMode, align_up, place};

/// The driver rounds the local arguments up to this.
const ARGUMENT_GRANULE: u64 = 1024;

/// The compiler rounds the static size of native code up to this.
const NATIVE_GRANULE: u64 = 32;

/// The bytes that one shadow byte describes.
const ASAN_GRANULE: u64 = 16;

/// The least red zone of a variable, which is also its new alignment, and the greatest.
const MIN_RED_ZONE: u64 = 32;
const MAX_RED_ZONE: u64 = 1 << 18;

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
    /// are unknown, they count as one array. The sanitizer leaves ESIMD kernels alone.
    pub fn sanitized_demand(&self, argument_sizes: &[u64]) -> Demand {
        if self.esimd_bytes.is_some() {
            return self.demand(argument_sizes);
        }
        let (static_bytes, accuracy) = self.sanitized_static();
        let sizes = argument_sizes.iter().map(|&size| sanitized_argument(size));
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
        let bytes = self.grown_variables().unwrap_or_else(|| sanitized_size(self.slm_bytes));
        let bytes = bytes.saturating_add(ASAN_POINTER);
        match self.accuracy {
            Accuracy::Measured => (align_up(bytes, NATIVE_GRANULE), Accuracy::Estimate),
            accuracy => (bytes, accuracy),
        }
    }

    /// The variables with their red zones, and whatever else the compiler has put in SLM.
    fn grown_variables(&self) -> Option<u64> {
        let variables = self.variables.as_deref()?;
        let sizes = || variables.iter().map(|v| (v.size.static_bytes(), v.alignment));
        // If native code has less than was declared, we cannot tell which variables are left.
        let is_whole = sizes().fold(0, |sum, (size, _)| size.saturating_add(sum)) <= self.slm_bytes;
        if !is_whole || variables.iter().any(|variable| variable.size == Size::Unknown) {
            return None;
        }
        // Red zones take the place of padding.
        let padded = place(0, sizes().map(|(size, own)| (size, own.max(MIN_RED_ZONE))));
        let undeclared = self.slm_bytes.saturating_sub(align_up(padded, NATIVE_GRANULE));
        Some(sizes().map(|(size, _)| sanitized_size(size)).fold(undeclared, u64::saturating_add))
    }
}

/// The bytes that a static local variable takes under the device AddressSanitizer.
///
/// It grows by about a quarter, as globals do (LLVM's `getRedzoneSizeForGlobal`).
pub fn sanitized_size(bytes: u64) -> u64 {
    let red_zone = match bytes {
        0 => 0,
        1..=16 => MIN_RED_ZONE - bytes,
        _ => (bytes / 4 / MIN_RED_ZONE * MIN_RED_ZONE).clamp(MIN_RED_ZONE, MAX_RED_ZONE),
    };
    align_up(bytes.saturating_add(red_zone), MIN_RED_ZONE)
}

/// Mirrors `GetSizeAndRedzoneSizeForLocal` of Unified Runtime, 2024 to 2026.
fn sanitized_argument(bytes: u64) -> u64 {
    let red_zone = match bytes {
        0 => return 0,
        1..=16 => 16,
        17..=128 => 32,
        129..=512 => 64,
        513..=4096 => 128,
        _ => 256,
    };
    align_up(bytes.saturating_add(red_zone).max(2 * ASAN_GRANULE), ASAN_GRANULE)
}
