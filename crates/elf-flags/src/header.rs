//! The ELF file header.

use std::fmt;
use std::ops::RangeInclusive;

use gpu_targets::TargetId;

use crate::{Flags, Machine};

/// The AMD HSA code object versions that are known. Each one's `EI_ABIVERSION` is 2 less.
pub const CODE_OBJECT_VERSIONS: RangeInclusive<u32> = 2..=6;

/// The `EI_ABIVERSION` of a code object version. One that no header can hold gives the nearest.
pub fn abi_version(code_object_version: u32) -> u8 {
    let abi_version = code_object_version.saturating_sub(*CODE_OBJECT_VERSIONS.start());
    u8::try_from(abi_version).unwrap_or(u8::MAX)
}

/// The code object version of an `EI_ABIVERSION`, if it is among [`CODE_OBJECT_VERSIONS`].
pub fn code_object_version(abi_version: u8) -> Option<u32> {
    CODE_OBJECT_VERSIONS.clone().nth(abi_version.into())
}

const ELFOSABI_AMDGPU_HSA: u8 = 64;
const ET_REL: u16 = 1;
const ET_DYN: u16 = 3;

/// The fields of an ELF header that decide what a file can be linked with and loaded on.
///
/// It displays as the target (`gfx90a:xnack+`) for AMDGPU, and otherwise as the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Header {
    /// `e_machine`, with the class and byte order.
    pub machine: Machine,
    /// `e_type`.
    pub file_type: u16,
    /// `EI_OSABI`: 64 for HSA, 65 for PAL, 66 for Mesa.
    pub os_abi: u8,
    /// `EI_ABIVERSION`.
    pub abi_version: u8,
    /// `e_flags`.
    pub e_flags: u32,
}

/// Why bytes do not start with an ELF header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HeaderError {
    /// The magic number is missing.
    #[error("no ELF magic number at byte 0")]
    NotElf,
    /// The header is cut short.
    #[error("the file ends at byte {length}, inside the ELF header")]
    Truncated {
        /// The bytes that there are.
        length: usize,
    },
    /// `EI_CLASS` is neither 32-bit nor 64-bit.
    #[error("unknown ELF class {0} at byte 4")]
    BadClass(u8),
    /// `EI_DATA` is neither little-endian nor big-endian.
    #[error("unknown ELF byte order {0} at byte 5")]
    BadByteOrder(u8),
}

impl Header {
    /// Reads the header at the start of an ELF file of any class, byte order and machine.
    pub fn parse(file: &[u8]) -> Result<Self, HeaderError> {
        if !file.starts_with(b"\x7fELF") {
            return Err(HeaderError::NotElf);
        }
        let truncated = HeaderError::Truncated { length: file.len() };
        let (is_64_bit, size, flags_offset) = match *file.get(4).ok_or(truncated)? {
            1 => (false, 52, 36),
            2 => (true, 64, 48),
            other => return Err(HeaderError::BadClass(other)),
        };
        let header = file.get(..size).ok_or(truncated)?;
        let is_big_endian = match header[5] {
            1 => false,
            2 => true,
            other => return Err(HeaderError::BadByteOrder(other)),
        };
        let half = if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
        let word = if is_big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
        Ok(Self {
            machine: Machine { number: half([header[18], header[19]]), is_64_bit, is_big_endian },
            file_type: half([header[16], header[17]]),
            os_abi: header[7],
            abi_version: header[8],
            e_flags: word(std::array::from_fn(|index| header[flags_offset + index])),
        })
    }

    /// The header of a relocatable HSA object, such as the one that LTO will make from bitcode.
    pub fn relocatable(flags: Flags) -> Self {
        Self {
            machine: Machine::AMDGPU,
            file_type: ET_REL,
            os_abi: ELFOSABI_AMDGPU_HSA,
            abi_version: flags.abi_version,
            e_flags: flags.e_flags,
        }
    }

    /// Whether the file is for an amdgcn processor.
    fn is_amdgpu(&self) -> bool {
        self.machine == Machine::AMDGPU
    }

    /// Whether the file is a shared object, as a linked code object is.
    pub fn is_shared(&self) -> bool {
        self.file_type == ET_DYN
    }

    /// The processor, features and generic version of an AMDGPU file.
    pub fn flags(&self) -> Option<Flags> {
        self.is_amdgpu().then(|| Flags::new(self.e_flags, self.abi_version))
    }

    /// The target id of an AMDGPU file whose processor is known.
    pub fn target(&self) -> Option<TargetId> {
        self.flags()?.target()
    }

    /// The code object version of an AMD HSA file. It may lie beyond [`CODE_OBJECT_VERSIONS`].
    pub fn code_object_version(&self) -> Option<u32> {
        let is_hsa = self.is_amdgpu() && self.os_abi == ELFOSABI_AMDGPU_HSA;
        is_hsa.then(|| u32::from(self.abi_version) + CODE_OBJECT_VERSIONS.start())
    }
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.flags() {
            Some(flags) => flags.fmt(f),
            None => self.machine.fmt(f),
        }
    }
}
