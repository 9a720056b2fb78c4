//! Whose GPU some code is for, and the form that it has.

use gpu_targets::Device;

/// The maker of a GPU.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Vendor {
    /// AMD.
    Amd,
    /// Intel.
    Intel,
}

/// The form of an [`Object`](crate::Object)'s code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum CodeFormat {
    /// LLVM IR, as text or bitcode.
    LlvmIr,
    /// An AMDGPU code object.
    AmdgpuElf,
    /// Intel's ELF format.
    Zebin,
    /// Intel's older format of patch tokens.
    IntelLegacy,
    /// SPIR-V, which a driver compiles at load.
    Spirv,
    /// Triton's JSON, with no code beside it.
    TritonJson,
}

impl Vendor {
    /// The maker of a device.
    pub fn of(device: Device) -> Self {
        if device.intel().is_some() { Self::Intel } else { Self::Amd }
    }

    /// `AMD` or `Intel`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Amd => "AMD",
            Self::Intel => "Intel",
        }
    }

    /// Its name for a work-group's shared memory: `LDS` or `SLM`.
    pub fn memory(self) -> &'static str {
        match self {
            Self::Amd => "LDS",
            Self::Intel => "SLM",
        }
    }

    /// Its name for vector registers: `VGPRs` or `GRFs`.
    pub fn registers(self) -> &'static str {
        match self {
            Self::Amd => "VGPRs",
            Self::Intel => "GRFs",
        }
    }
}

impl CodeFormat {
    /// Its name in JSON, such as `amdgpu-elf`.
    pub fn name(self) -> &'static str {
        match self {
            Self::LlvmIr => "llvm-ir",
            Self::AmdgpuElf => "amdgpu-elf",
            Self::Zebin => "zebin",
            Self::IntelLegacy => "intel-legacy",
            Self::Spirv => "spirv",
            Self::TritonJson => "triton-json",
        }
    }

    /// Whether it is what the GPU runs, with nothing left to compile.
    pub fn is_machine_code(self) -> bool {
        match self {
            Self::AmdgpuElf | Self::Zebin | Self::IntelLegacy => true,
            Self::LlvmIr | Self::Spirv | Self::TritonJson => false,
        }
    }
}
