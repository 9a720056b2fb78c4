//! A disagreement between the inputs of a link.

use std::fmt;

use gpu_targets::{Feature, Setting};

use crate::{Flags, LldError, Machine, code_object_version};

/// The part of the header that is at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ConflictKind {
    /// The ELF machine, class or byte order: one of the files is for another architecture.
    Machine,
    /// The AMDGPU processor.
    Mach,
    /// The xnack setting.
    Xnack,
    /// The sramecc setting.
    Sramecc,
    /// The version of a generic processor.
    GenericVersion,
    /// Any bit of `e_flags`, between objects of code object version 2 or 3.
    EFlags,
    /// The code object version.
    AbiVersion,
    /// A code object version that this lld does not know.
    UnknownAbiVersion,
}

/// The features, in the order in which lld checks them.
pub(crate) const FEATURES: [(Feature, ConflictKind); 2] =
    [(Feature::Xnack, ConflictKind::Xnack), (Feature::Sramecc, ConflictKind::Sramecc)];

/// One thing that has to change before the link succeeds. Files are indices into the headers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// The true cause, which is not always what lld's message says.
    pub kind: ConflictKind,
    /// The file that does not fit.
    pub file: usize,
    /// Its value.
    pub found: Value,
    /// The earlier file that settled the link's value. `None` where the linker itself did: for an
    /// unknown ABI version, and for the machine under `-m elf64_amdgpu`.
    pub set_by: Option<usize>,
    /// The link's value; for an unknown ABI version, the newest that the linker knows.
    pub expected: Value,
    /// The lines that lld prints because of this conflict. Often none, since lld stops early.
    pub lld_errors: Vec<LldError>,
}

/// One side of a [`Conflict`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// Displays as `x86-64`.
    Machine(Machine),
    /// The processor byte. Displays as `gfx90a`.
    Mach(u8),
    /// Displays as `xnack+`, `xnack-`, `xnack any` or `xnack unsupported`.
    Feature(Feature, Setting),
    /// Displays as `generic version 1`.
    GenericVersion(u8),
    /// Displays as `0x12f (gfx906:sramecc-:xnack+)`.
    EFlags(Flags),
    /// `EI_ABIVERSION`. Displays as `code object version 5`, or if no such version is known as
    /// `AMD HSA ABI version 9`.
    AbiVersion(u8),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Machine(machine) => machine.fmt(f),
            Self::Mach(mach) => Flags::new(mach.into(), crate::flags::ABI_V4).fmt(f),
            Self::Feature(feature, setting) => match setting.sign() {
                Some(sign) => write!(f, "{feature}{sign}"),
                None => write!(f, "{feature} {setting}"),
            },
            Self::GenericVersion(version) => write!(f, "generic version {version}"),
            Self::EFlags(flags) => write!(f, "{:#x} ({flags})", flags.e_flags),
            Self::AbiVersion(abi) => match code_object_version(abi) {
                Some(version) => write!(f, "code object version {version}"),
                None => write!(f, "AMD HSA ABI version {abi}"),
            },
        }
    }
}
