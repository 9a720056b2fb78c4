//! What lld makes of the headers of a link, and what it prints.
//!
//! This is the behaviour of lld's `isCompatible`, `AMDGPU::calcEFlags` and `getAbiVersion`, compared
//! with releases 16, 19 and 22.

use std::fmt::Display;

use gpu_targets::Setting;

use crate::conflict::FEATURES;
use crate::flags::{ABI_V4, ABI_V6, GENERIC_VERSION_SHIFT, encode_v4, setting_v4};
use crate::{ConflictKind, Flags, Header, Machine};

/// The first release that links code object version 6.
const FIRST_RELEASE_WITH_V6: u32 = 19;
/// lld gives up after this many errors unless it is told otherwise.
const ERROR_LIMIT: usize = 20;

/// A release of lld, and the part of its command line that bears on headers.
///
/// The default is a current release without `-m`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lld {
    /// The highest `EI_ABIVERSION` that this release links.
    pub(crate) newest_abi_version: u8,
    has_emulation: bool,
}

impl Default for Lld {
    fn default() -> Self {
        Self::release(FIRST_RELEASE_WITH_V6)
    }
}

/// One error line of lld's. Files are indices into the headers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LldError {
    /// What lld says is wrong.
    pub kind: ConflictKind,
    /// The file that it was looking at.
    pub file: usize,
    /// The file that it compared with, although most lines do not say.
    pub(crate) compared_with: Option<usize>,
    abi_version: u8,
}

impl LldError {
    /// The line after `ld.lld: error: `, given each file's name as lld would print it.
    ///
    /// lld prints an unknown ABI version as one raw byte, so that line ends in the character of
    /// that number, usually a control character.
    pub fn message<Name: Display>(&self, name: impl Fn(usize) -> Name) -> String {
        let file = name(self.file);
        let part = match self.kind {
            ConflictKind::Machine => {
                return match self.compared_with {
                    Some(other) => format!("{file} is incompatible with {}", name(other)),
                    None => format!("{file} is incompatible with elf64_amdgpu"),
                };
            }
            ConflictKind::UnknownAbiVersion => {
                return format!("unknown abi version: {}", char::from(self.abi_version));
            }
            ConflictKind::Mach => "mach",
            ConflictKind::Xnack => "xnack",
            ConflictKind::Sramecc => "sramecc",
            ConflictKind::GenericVersion => "generic version",
            ConflictKind::EFlags => "e_flags",
            ConflictKind::AbiVersion => "ABI version",
        };
        format!("incompatible {part}: {file}")
    }
}

/// A relocatable AMDGPU object of the link.
#[derive(Clone, Copy)]
pub(crate) struct Object {
    pub(crate) file: usize,
    pub(crate) flags: Flags,
}

impl Object {
    pub(crate) fn all(headers: &[Header]) -> Vec<Self> {
        let relocatable = headers.iter().enumerate().filter(|(_, header)| !header.is_shared());
        relocatable
            .filter_map(|(file, header)| Some(Self { file, flags: header.flags()? }))
            .collect()
    }

    fn error(self, kind: ConflictKind, compared_with: usize) -> LldError {
        let abi_version = self.flags.abi_version;
        LldError { kind, file: self.file, compared_with: Some(compared_with), abi_version }
    }
}

/// A feature's setting so far in a link, and the file that it came from.
#[derive(Clone, Copy)]
pub(crate) struct Settled {
    pub(crate) setting: Setting,
    pub(crate) by: usize,
}

impl Settled {
    /// Takes in the next file's setting, or returns false. *Any* gives way to *unsupported*, but
    /// *unsupported* does not accept *any*, so order matters.
    pub(crate) fn admit(&mut self, setting: Setting, file: usize) -> bool {
        match (self.setting, setting) {
            (so_far, next) if so_far == next => true,
            (Setting::Any, _) => {
                *self = Self { setting, by: file };
                true
            }
            (so_far, next) => so_far != Setting::Unsupported && next == Setting::Any,
        }
    }
}

impl Lld {
    /// The lld of an LLVM major version. Those before 19 do not know code object version 6.
    pub fn release(major: u32) -> Self {
        let newest_abi_version = if major >= FIRST_RELEASE_WITH_V6 { ABI_V6 } else { ABI_V6 - 1 };
        Self { newest_abi_version, has_emulation: false }
    }

    /// Says whether the command line has `-m elf64_amdgpu`. If so, every input must be AMDGPU;
    /// if not, the first input sets the machine.
    #[must_use]
    pub fn with_amdgpu_emulation(self, has_emulation: bool) -> Self {
        Self { has_emulation, ..self }
    }

    /// The machine of the link, and the file that sets it.
    pub(crate) fn machine(self, headers: &[Header]) -> (Machine, Option<usize>) {
        match headers.first() {
            Some(first) if !self.has_emulation => (first.machine, Some(0)),
            _ => (Machine::AMDGPU, None),
        }
    }

    /// Each stage runs only if those before it found nothing.
    pub(crate) fn link(self, headers: &[Header]) -> Result<Option<Flags>, Vec<LldError>> {
        refuse(self.machine_errors(headers))?;
        let objects = Object::all(headers);
        let Some(&first) = objects.first() else { return Ok(None) };
        let Flags { e_flags, abi_version } = first.flags;
        let differing = |kind, field: fn(Flags) -> u32| {
            let others =
                objects.iter().filter(move |other| field(other.flags) != field(first.flags));
            others.map(move |other| other.error(kind, first.file))
        };

        // The first object's version decides how all are read, whatever version they have.
        let e_flags = if abi_version > self.newest_abi_version {
            return Err(vec![first.error(ConflictKind::UnknownAbiVersion, first.file)]);
        } else if abi_version < ABI_V4 {
            refuse(differing(ConflictKind::EFlags, |flags| flags.e_flags).take(1))?;
            e_flags
        } else {
            let target = merge_targets(first, &objects);
            let generic = differing(ConflictKind::GenericVersion, |flags| {
                flags.e_flags >> GENERIC_VERSION_SHIFT
            });
            refuse(
                target.err().into_iter().chain(generic.take(usize::from(abi_version >= ABI_V6))),
            )?;
            target.unwrap_or_default()
                | u32::from(first.flags.generic_version()) << GENERIC_VERSION_SHIFT
        };
        refuse(differing(ConflictKind::AbiVersion, |flags| flags.abi_version.into()))?;
        Ok(Some(Flags::new(e_flags, abi_version)))
    }

    fn machine_errors(self, headers: &[Header]) -> impl Iterator<Item = LldError> {
        let (machine, set_by) = self.machine(headers);
        // lld names the first relocatable object that it has accepted, if there is one yet.
        let first_object =
            headers.iter().position(|header| header.machine == machine && !header.is_shared());
        let foreign =
            headers.iter().enumerate().filter(move |(_, header)| header.machine != machine);
        foreign.map(move |(file, header)| LldError {
            kind: ConflictKind::Machine,
            file,
            compared_with: set_by
                .map(|first| first_object.filter(|object| *object < file).unwrap_or(first)),
            abi_version: header.abi_version,
        })
    }
}

fn refuse(errors: impl Iterator<Item = LldError>) -> Result<(), Vec<LldError>> {
    let errors: Vec<_> = errors.take(ERROR_LIMIT).collect();
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

/// The processor and feature bits of the output, or the first disagreement over them.
fn merge_targets(first: Object, objects: &[Object]) -> Result<u32, LldError> {
    let mut features = FEATURES.map(|(feature, kind)| {
        (
            feature,
            kind,
            Settled { setting: setting_v4(first.flags.e_flags, feature), by: first.file },
        )
    });
    for object in objects {
        if object.flags.mach() != first.flags.mach() {
            return Err(object.error(ConflictKind::Mach, first.file));
        }
        for (feature, kind, settled) in &mut features {
            if !settled.admit(setting_v4(object.flags.e_flags, *feature), object.file) {
                return Err(object.error(*kind, settled.by));
            }
        }
    }
    let bits = features.map(|(feature, _, settled)| encode_v4(feature, settled.setting));
    Ok(u32::from(first.flags.mach()) | bits[0] | bits[1])
}
