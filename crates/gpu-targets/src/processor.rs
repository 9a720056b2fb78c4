//! AMDGPU processors.

use std::fmt;
use std::str::FromStr;

use crate::error::nearest;
use crate::processor_table::{CODE_NAMES, PROCESSORS, Row};
use crate::{Feature, ParseError};

/// The bytes of LDS that LLVM allows a kernel when no processor is named.
pub const DEFAULT_LDS_LIMIT: u64 = 32_768;

/// An AMDGPU processor, real (`gfx90a`) or generic (`gfx11-generic`).
///
/// Processors sort from oldest to newest, with the generic ones last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Processor(u8);

impl Processor {
    /// Every known processor, in order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..=u8::MAX).take(PROCESSORS.len()).map(Self)
    }

    /// The processor that `-mcpu=NAME` selects; code names such as `tahiti` are known too.
    ///
    /// `generic` and `generic-hsa` select no processor.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|processor| processor.name() == name).or_else(|| {
            let (_, name) = CODE_NAMES.iter().find(|(code_name, _)| *code_name == name)?;
            Self::from_name(name)
        })
    }

    /// The processor that the low byte of an ELF header's `e_flags` stands for.
    pub fn from_mach(mach: u8) -> Option<Self> {
        Self::all().find(|processor| processor.mach() == mach)
    }

    /// The `gfx` name.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The low byte of `e_flags`.
    pub fn mach(self) -> u8 {
        self.row().mach
    }

    /// Whether the feature can be set for this processor.
    pub fn supports(self, feature: Feature) -> bool {
        self.row().features.contains(&feature)
    }

    /// Whether this stands for a family of processors.
    pub fn is_generic(self) -> bool {
        self.name().ends_with("-generic")
    }

    /// The generic processor whose code also runs on this one.
    pub fn generic_family(self) -> Option<Self> {
        Self::from_name(self.row().generic?)
    }

    /// The processors that this generic one stands for; none if it is not generic.
    pub fn members(self) -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(move |member| member.row().generic == Some(self.name()))
    }

    /// The most bytes of LDS that one work-group may use. Exactly this many is legal.
    pub fn lds_limit(self) -> u64 {
        self.row().unit.lds_limit
    }

    /// The unit, in bytes, in which the hardware allocates LDS. It divides the limit.
    pub fn lds_granule(self) -> u64 {
        self.row().unit.lds_granule
    }

    /// The most bytes of stack that LLVM allows each work-item, in waves of this size (0 for the
    /// default). Exactly this many is legal.
    pub fn stack_limit(self, wave_size: u32) -> u64 {
        // A wave's scratch is counted in granules, in a field that later generations widened.
        let (granule, bits) = match self.generation() {
            ..=10 => (1024, 13),
            11 => (256, 15),
            _ => (256, 18),
        };
        let is_choice = self.row().unit.is_paired && [32, 64].contains(&wave_size);
        let wave_size = if is_choice { wave_size } else { self.default_wave_size() };
        granule * ((1 << bits) - 1) / u64::from(wave_size)
    }

    /// Whether two compute units form a work-group processor (WGP), with the LDS of both.
    pub fn has_wgp(self) -> bool {
        self.row().unit.is_paired
    }

    /// 9 for gfx90a, and 11 for gfx1151 or gfx11-generic.
    fn generation(self) -> u32 {
        let digits = self.name().trim_start_matches("gfx");
        let major = digits.split_once('-').map_or(&digits[..digits.len() - 2], |(major, _)| major);
        major.parse().unwrap_or(0)
    }

    /// The work-items in a wave, unless a compiler option says otherwise.
    pub fn default_wave_size(self) -> u32 {
        self.row().unit.default_wave_size
    }

    pub(crate) fn row(self) -> &'static Row {
        &PROCESSORS[usize::from(self.0)]
    }

    /// Every name that [`Self::from_name`] takes.
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        Self::all().map(Self::name).chain(CODE_NAMES.iter().map(|(code_name, _)| *code_name))
    }
}

impl FromStr for Processor {
    type Err = ParseError;

    /// As [`Self::from_name`], in any letter case, with a suggestion for a typo.
    fn from_str(name: &str) -> Result<Self, ParseError> {
        let lower = name.to_ascii_lowercase();
        Self::from_name(&lower).ok_or_else(|| ParseError::UnknownProcessor {
            name: name.to_owned(),
            nearest: nearest(&lower, Self::names().map(|name| (name, name))),
        })
    }
}

impl fmt::Display for Processor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Processor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
