//! Processors as ROCm's runtime numbers them, and which of them may pose as which.

use crate::Processor;

/// Within a generic family, each of these groups has instructions that the other members lack.
const EXTENDED: [&[&str]; 8] = [
    &["gfx900", "gfx902", "gfx909", "gfx90c"],
    &["gfx904", "gfx906"],
    &["gfx906"],
    &["gfx950"],
    &["gfx1011", "gfx1012"],
    &["gfx1013"],
    &["gfx1150", "gfx1151", "gfx1152", "gfx1153", "gfx1154"],
    &["gfx1251"],
];

#[rustfmt::skip]
const INTEGRATED: [&str; 18] = [
    "gfx700", "gfx703", "gfx705", "gfx801", "gfx810", "gfx902", "gfx909", "gfx90c", "gfx1013",
    "gfx1033", "gfx1035", "gfx1036", "gfx1103", "gfx1150", "gfx1151", "gfx1152", "gfx1153", "gfx1154",
];

impl Processor {
    /// The processor of a version such as `9.0.10`, which is gfx90a.
    pub fn from_gfx_version(text: &str) -> Option<Self> {
        Self::all().find(|processor| processor.gfx_version().is_some_and(|own| own == text))
    }

    /// Its version as `HSA_OVERRIDE_GFX_VERSION` takes it; a generic processor has none.
    pub fn gfx_version(self) -> Option<String> {
        // The last two digits of a name are hexadecimal.
        let digits = self.name().strip_prefix("gfx")?;
        let (major, rest) = digits.split_at_checked(digits.len().checked_sub(2)?)?;
        let (major, rest): (u32, _) = (major.parse().ok()?, u32::from_str_radix(rest, 16).ok()?);
        Some(format!("{major}.{}.{}", rest >> 4, rest & 0xf))
    }

    /// Whether it is known to be the graphics part of a CPU.
    pub fn is_integrated(self) -> bool {
        INTEGRATED.contains(&self.name())
    }

    /// Whether it has every instruction of `other`, which must be of its own generic family.
    pub fn can_pose_as(self, other: Self) -> bool {
        let lacks =
            |group: &&[&str]| group.contains(&other.name()) && !group.contains(&self.name());
        let is_relative =
            self.generic_family().is_some() && self.generic_family() == other.generic_family();
        self == other || is_relative && !EXTENDED.iter().any(lacks)
    }

    /// The one of `shipped` to pose as with `HSA_OVERRIDE_GFX_VERSION`: the oldest of those with its
    /// own minor version, else the oldest of all that it can pose as.
    pub fn override_among(self, shipped: impl IntoIterator<Item = Self>) -> Option<Self> {
        let series = |processor: Self| &processor.name()[..processor.name().len() - 1];
        let relatives =
            shipped.into_iter().filter(|&other| other != self && self.can_pose_as(other));
        relatives.min_by_key(|&other| (series(other) != series(self), other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn override_of(device: &str, shipped: &str) -> Option<String> {
        let shipped = shipped.split(' ').map(|name| name.parse().unwrap());
        device.parse::<Processor>().unwrap().override_among(shipped)?.gfx_version()
    }

    #[test]
    fn the_nearest_relative_is_offered() {
        for (device, shipped, version) in [
            ("gfx1031", "gfx906 gfx1030 gfx1100", "10.3.0"),
            ("gfx1151", "gfx1030 gfx1101 gfx1100 gfx1201", "11.0.0"),
            ("gfx1151", "gfx1100 gfx1150", "11.5.0"),
            ("gfx1200", "gfx1100 gfx1201", "12.0.1"),
            ("gfx90c", "gfx906 gfx900", "9.0.0"),
        ] {
            assert_eq!(override_of(device, shipped).as_deref(), Some(version), "{device}");
        }
    }

    #[test]
    fn code_with_instructions_that_the_gpu_lacks_is_not() {
        for (device, shipped) in [
            ("gfx1010", "gfx1030 gfx1012"),
            ("gfx1103", "gfx1030 gfx1151 gfx11-generic"),
            ("gfx90c", "gfx906 gfx90a"),
            ("gfx90a", "gfx908 gfx942"),
            ("gfx942", "gfx950"),
        ] {
            assert_eq!(override_of(device, shipped), None, "{device}");
        }
    }
}
