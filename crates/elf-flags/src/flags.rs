//! The meaning of an AMDGPU header's `e_flags`.

use std::fmt;

use gpu_targets::{Code, Feature, Processor, Setting, TargetId};

/// An AMDGPU `e_flags` word with the ABI version that says how to read it.
///
/// It displays as a target id, such as `gfx90a:xnack+`, or as `unknown-0x7f:xnack+` for a
/// processor byte that is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Flags {
    /// `e_flags`.
    pub e_flags: u32,
    /// `EI_ABIVERSION`: under HSA, the code object version less 2.
    pub abi_version: u8,
}

/// `EI_ABIVERSION` of code object version 4, the first with two bits for each feature.
pub(crate) const ABI_V4: u8 = 2;
/// `EI_ABIVERSION` of code object version 6, the first with a generic version.
pub(crate) const ABI_V6: u8 = 4;
pub(crate) const GENERIC_VERSION_SHIFT: u32 = 24;

/// In the order of their encoding.
const SETTINGS: [Setting; 4] = [Setting::Unsupported, Setting::Any, Setting::Off, Setting::On];

/// Where a feature's two bits are from version 4 on.
fn shift(feature: Feature) -> u32 {
    match feature {
        Feature::Xnack => 8,
        Feature::Sramecc => 10,
    }
}

/// Reads a feature as version 4 and later encode it.
pub(crate) fn setting_v4(e_flags: u32, feature: Feature) -> Setting {
    SETTINGS[(e_flags >> shift(feature) & 3) as usize]
}

pub(crate) fn encode_v4(feature: Feature, setting: Setting) -> u32 {
    (setting as u32) << shift(feature)
}

/// A feature's single bit in versions 2 and 3.
fn bit_v3(feature: Feature) -> u32 {
    match feature {
        Feature::Xnack => 0x100,
        Feature::Sramecc => 0x200,
    }
}

impl Flags {
    /// Pairs the two header fields.
    pub fn new(e_flags: u32, abi_version: u8) -> Self {
        Self { e_flags, abi_version }
    }

    /// The flags that a compiler writes for a target under this ABI version.
    pub fn for_target(target: TargetId, abi_version: u8) -> Self {
        let mut e_flags = u32::from(target.processor().mach());
        for feature in Feature::ALL {
            e_flags |= match target.setting(feature) {
                setting if abi_version >= ABI_V4 => encode_v4(feature, setting),
                Setting::Any | Setting::On => bit_v3(feature),
                Setting::Off | Setting::Unsupported => 0,
            };
        }
        if abi_version >= ABI_V6 && target.processor().is_generic() {
            e_flags |= 1 << GENERIC_VERSION_SHIFT;
        }
        Self { e_flags, abi_version }
    }

    /// The processor byte; 0 when the compiler was given no processor.
    pub fn mach(self) -> u8 {
        self.e_flags as u8
    }

    /// The processor, unless its byte is 0 or not known.
    pub fn processor(self) -> Option<Processor> {
        Processor::from_mach(self.mach())
    }

    /// A feature's setting as recorded. Versions 2 and 3 cannot say *any*; they record it as *on*.
    pub fn setting(self, feature: Feature) -> Setting {
        if self.abi_version >= ABI_V4 {
            setting_v4(self.e_flags, feature)
        } else if self.e_flags & bit_v3(feature) != 0 {
            Setting::On
        } else if self.processor().is_some_and(|processor| processor.supports(feature)) {
            Setting::Off
        } else {
            Setting::Unsupported
        }
    }

    /// The version of the generic processor; 0 for a real one and before code object version 6.
    pub fn generic_version(self) -> u8 {
        if self.abi_version >= ABI_V6 { (self.e_flags >> GENERIC_VERSION_SHIFT) as u8 } else { 0 }
    }

    /// The target id, if the processor is known.
    pub fn target(self) -> Option<TargetId> {
        let unset = TargetId::new(self.processor()?);
        Some(Feature::ALL.into_iter().fold(unset, |id, each| id.with(each, self.setting(each))))
    }

    /// What a loader looks at, if the processor is known.
    pub fn code(self) -> Option<Code> {
        Some(Code::new(self.target()?).with_generic_version(self.generic_version()))
    }
}

impl fmt::Display for Flags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(target) = self.target() {
            return target.fmt(f);
        }
        match self.mach() {
            // LLVM's name for the processor that it assumes when given none.
            0 => f.write_str("generic")?,
            mach => write!(f, "unknown-{mach:#04x}")?,
        }
        for feature in Feature::ALL {
            if let Some(sign) = self.setting(feature).sign() {
                write!(f, ":{feature}{sign}")?;
            }
        }
        Ok(())
    }
}
