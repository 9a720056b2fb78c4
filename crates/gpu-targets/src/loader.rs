//! Which AMDGPU code a runtime loads on which device.
//!
//! This follows ROCr's `Isa::IsCompatible` and HIP's choice within a bundle. It rests on their
//! source, not on runs on a GPU.

use std::fmt;

use crate::{Feature, Setting, TargetId};

/// The oldest version of a generic processor that runtimes accept; the same for all so far.
const MIN_GENERIC_VERSION: u8 = 1;

/// What a loader looks at in a code object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Code {
    /// What the code was built for.
    pub target: TargetId,
    /// The top byte of `e_flags`. It matters only for a generic processor.
    pub generic_version: u8,
}

/// Whether code loads on a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Load {
    /// It does, whichever way the features that the device leaves open are set.
    Always(Match),
    /// It does if the device is in this mode, which settles a feature that was left open.
    OnlyIf(Match, TargetId),
    /// It does not.
    Never(Mismatch),
}

/// How code fits a device. The loader prefers the one that sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Match {
    /// It was built for the device's own processor.
    Exact,
    /// It was built for the device's generic family.
    Generic,
}

/// Why code does not load on a device. It displays as a clause about the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mismatch {
    /// The processor is neither the device's nor its generic family.
    Processor,
    /// The code needs a feature on and the device has it off, or the reverse.
    Feature {
        /// The feature; the first of them if both differ.
        feature: Feature,
        /// What the code needs.
        code: Setting,
        /// What the device has.
        device: Setting,
    },
    /// The code is for too old a version of the generic processor.
    GenericVersion {
        /// The code's version.
        code: u8,
        /// The oldest that loads.
        oldest: u8,
    },
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Processor => f.write_str("is for another processor"),
            Self::Feature { feature, code, device } => {
                write!(f, "needs {feature} {code}, and the device has it {device}")
            }
            Self::GenericVersion { code, oldest } => {
                write!(f, "has generic version {code}, and the oldest that loads is {oldest}")
            }
        }
    }
}

impl Code {
    /// Code for a target, with a current generic version if the processor is generic.
    pub fn new(target: TargetId) -> Self {
        let is_generic = target.processor().is_generic();
        Self { target, generic_version: if is_generic { MIN_GENERIC_VERSION } else { 0 } }
    }

    /// Replaces the generic version by the one that a header records.
    #[must_use]
    pub fn with_generic_version(self, generic_version: u8) -> Self {
        Self { generic_version, ..self }
    }

    /// Whether this code loads on a device. A feature that `device` leaves at *any* may be
    /// either on or off.
    pub fn load_on(self, device: TargetId) -> Load {
        let processor = self.target.processor();
        let fit = if processor == device.processor() {
            Match::Exact
        } else if Some(processor) == device.processor().generic_family() {
            Match::Generic
        } else {
            return Load::Never(Mismatch::Processor);
        };
        if processor.is_generic() && self.generic_version < MIN_GENERIC_VERSION {
            let (code, oldest) = (self.generic_version, MIN_GENERIC_VERSION);
            return Load::Never(Mismatch::GenericVersion { code, oldest });
        }
        let mut mode = device;
        for feature in Feature::ALL {
            match (self.target.setting(feature), device.setting(feature)) {
                (Setting::Unsupported | Setting::Any, _) | (_, Setting::Unsupported) => {}
                (code, Setting::Any) => mode = mode.with(feature, code),
                (code, device) if code == device => {}
                (code, device) => return Load::Never(Mismatch::Feature { feature, code, device }),
            }
        }
        if mode == device { Load::Always(fit) } else { Load::OnlyIf(fit, mode) }
    }
}

/// What the loader makes of one bundle on one device.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// The entries that are loaded in at least one of the device's modes, as ascending indices.
    /// Empty if the bundle never loads.
    pub chosen: Vec<usize>,
    /// The modes of the device in which nothing loads, in as few target ids as possible.
    /// Empty if the bundle always loads; the device itself if it never does.
    pub missing: Vec<TargetId>,
    /// The `--offload-arch` values to add so that it always loads. They are spelt so that clang
    /// takes them beside the bundle's present targets.
    pub offload_archs: Vec<TargetId>,
}

/// Picks from a bundle as the loader does, for each mode that the device may be in.
///
/// A SPIR-V entry is the caller's to consider: HIP falls back on it in the `missing` modes.
pub fn select(device: TargetId, bundle: &[Code]) -> Selection {
    let (mut chosen, mut failing) = (Vec::new(), Vec::new());
    for mode in modes(device) {
        let loadable =
            bundle.iter().enumerate().filter_map(|(index, code)| match code.load_on(mode) {
                Load::Always(fit) => Some((fit, index)),
                Load::OnlyIf(..) | Load::Never(_) => None,
            });
        match loadable.min() {
            Some((_, index)) => chosen.push(index),
            None => failing.push(mode),
        }
    }
    chosen.sort_unstable();
    chosen.dedup();
    let offload_archs = sorted(failing.iter().map(|mode| offload_arch(*mode, bundle)));
    let missing = sorted(failing.iter().map(|mode| widen(*mode, device, &failing)));
    Selection { chosen, missing, offload_archs }
}

/// Every way to settle the features that a target leaves open.
fn modes(target: TargetId) -> impl Iterator<Item = TargetId> {
    let settle = |target: TargetId, feature| {
        let is_open = target.setting(feature) == Setting::Any;
        let settled = [Setting::Off, Setting::On].map(|setting| target.with(feature, setting));
        if is_open { settled.to_vec() } else { vec![target] }
    };
    settle(target, Feature::Sramecc).into_iter().flat_map(move |half| settle(half, Feature::Xnack))
}

/// Opens again each feature of a failing mode that plays no part in the failure.
fn widen(mode: TargetId, device: TargetId, failing: &[TargetId]) -> TargetId {
    Feature::ALL.into_iter().fold(mode, |mode, feature| {
        let wider = mode.with(feature, device.setting(feature));
        if modes(wider).all(|each| failing.contains(&each)) { wider } else { mode }
    })
}

/// clang insists that all targets of one processor name a feature, or that none does.
fn offload_arch(mode: TargetId, bundle: &[Code]) -> TargetId {
    let siblings = || bundle.iter().filter(|code| code.target.processor() == mode.processor());
    Feature::ALL
        .into_iter()
        .filter(|feature| siblings().all(|code| code.target.setting(*feature).sign().is_none()))
        .fold(mode, |target, feature| target.with(feature, Setting::Any))
}

fn sorted(targets: impl Iterator<Item = TargetId>) -> Vec<TargetId> {
    let mut targets: Vec<_> = targets.collect();
    targets.sort_unstable();
    targets.dedup();
    targets
}
