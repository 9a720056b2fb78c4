//! What kind of machine an ELF file is for.

use std::fmt;

/// The header fields that all inputs of a link must share. It displays as a name: `x86-64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Machine {
    /// `e_machine`.
    pub number: u16,
    /// Whether the class is `ELFCLASS64`.
    pub is_64_bit: bool,
    /// Whether the byte order is `ELFDATA2MSB`.
    pub is_big_endian: bool,
}

impl Machine {
    /// `EM_AMDGPU`, 64-bit and little-endian: every amdgcn processor.
    pub const AMDGPU: Self = Self { number: 224, is_64_bit: true, is_big_endian: false };
}

const NAMES: &[(u16, &str)] = &[
    (0, "no machine"),
    (3, "x86"),
    (8, "MIPS"),
    (20, "PowerPC"),
    (21, "PowerPC64"),
    (22, "IBM Z"),
    (40, "Arm"),
    (43, "SPARC V9"),
    (62, "x86-64"),
    (183, "AArch64"),
    (190, "NVIDIA CUDA"),
    (205, "Intel GPU"),
    (224, "AMDGPU"),
    (243, "RISC-V"),
    (247, "BPF"),
    (258, "LoongArch"),
];

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_64_bit {
            f.write_str("32-bit ")?;
        }
        if self.is_big_endian {
            f.write_str("big-endian ")?;
        }
        match NAMES.iter().find(|(number, _)| *number == self.number) {
            Some((_, name)) => f.write_str(name),
            None => write!(f, "ELF machine {}", self.number),
        }
    }
}
