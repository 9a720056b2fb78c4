//! Releases of ROCm, and the code object versions that each one loads.

use std::fmt;

/// Each code object version, with the first release that loads it.
const FIRST_RELEASES: [(u32, Rocm); 3] = [
    (4, Rocm { major: 4, minor: 1 }),
    (5, Rocm { major: 5, minor: 2 }),
    (6, Rocm { major: 6, minor: 3 }),
];

/// The version that every release from 3.0 on loads.
const OLDEST_VERSION: u32 = 3;

/// A release of ROCm, such as 6.2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rocm {
    major: u32,
    minor: u32,
}

impl Rocm {
    /// Reads a release as tools print it: `6.2`, `ROCm 6.2.4`, `6.2.41134-65d174c3e` or `2.5.1+rocm6.2`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_ascii_lowercase();
        let version = text.rsplit("rocm").next()?.trim().trim_start_matches(['-', '_', 'v']);
        let mut numbers = version.split(['.', '-']).map(str::parse);
        let (major, minor) = (numbers.next()?.ok()?, numbers.next().unwrap_or(Ok(0)).ok()?);
        (3..50).contains(&major).then_some(Self { major, minor })
    }

    /// The first release that loads a code object version, if that is known.
    pub fn first_to_load(code_object_version: u32) -> Option<Self> {
        let mut rows = FIRST_RELEASES.into_iter();
        rows.find(|(version, _)| *version == code_object_version).map(|(_, release)| release)
    }

    /// The newest code object version that it is known to load.
    pub fn newest_code_object_version(self) -> u32 {
        let mut rows = FIRST_RELEASES.into_iter();
        rows.rfind(|(_, first)| *first <= self).map_or(OLDEST_VERSION, |(version, _)| version)
    }
}

impl fmt::Display for Rocm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn releases_are_read_as_tools_print_them() {
        for text in
            ["6.2", " ROCm 6.2.4", "6.2.41134-65d174c3e", "2.5.1+rocm6.2", "/opt/rocm-6.2.0"]
        {
            assert_eq!(Rocm::parse(text), Some(Rocm { major: 6, minor: 2 }), "{text}");
        }
        for text in ["", "six", "6,2", "62", "2.5.1", "6.x"] {
            assert_eq!(Rocm::parse(text), None, "{text}");
        }
    }

    #[test]
    fn a_minor_release_is_a_number() {
        let newest = |text| Rocm::parse(text).unwrap().newest_code_object_version();
        assert_eq!(["4.0", "5.1", "6.2", "6.3", "6.10", "7"].map(newest), [3, 4, 5, 6, 6, 6]);
    }
}
