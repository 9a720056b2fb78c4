//! How much shared memory a kernel may have.

use gpu_targets::Device;

/// What nearly every AMD processor has. LLVM's own default of half this would be a false alarm
/// for IR that is yet to be given a processor.
const USUAL_LDS_BYTES: u64 = 65_536;

/// The most shared memory that a work-group may use, and whose limit that is.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limit {
    /// The limit. Exactly this much is legal.
    pub bytes: u64,
    /// The GPU that has it; `None` where the input names none and the usual limit stands in.
    pub device: Option<Device>,
}

impl Limit {
    pub(crate) const USUAL: Self = Self { bytes: USUAL_LDS_BYTES, device: None };

    /// The limit that a compiler printed, with the GPU that it compiled for if that is known.
    pub fn new(bytes: u64, device: Option<Device>) -> Self {
        Self { bytes, device }
    }

    /// The limit of a GPU.
    pub fn of(device: impl Into<Device>) -> Self {
        let device = device.into();
        Self { bytes: device.shared_memory_limit(), device: Some(device) }
    }
}
