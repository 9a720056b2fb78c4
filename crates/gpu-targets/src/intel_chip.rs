//! The chips of Intel's families, and which machine code loads on each.
//!
//! This follows `validateTargetDevice` and `platforms.h` of Intel's compute runtime.

use crate::product::fold;
use crate::{IntelFamily, IpVersion};

/// How much the name of an Intel device tells beyond its family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Chip {
    /// Any chip of the family.
    Any,
    /// Any chip of the family or of this other one, with which it shares a code name.
    AnyOr(IntelFamily),
    Exact(IpVersion),
}

impl Chip {
    /// What a name that [`IntelFamily::from_name`] knows tells of the chip.
    pub(crate) fn from_name(name: &str) -> Self {
        if let Some(version) = IpVersion::parse(name) {
            let has_stepping = name.matches('.').count() == 2;
            let sold =
                CHIPS.iter().map(|(sold, _)| *sold).find(|sold| sold.is_stepping_of(version));
            return if has_stepping {
                Self::Exact(version)
            } else {
                sold.map_or(Self::Any, Self::Exact)
            };
        }
        let name = fold(name);
        let is_among = |names: &[&str]| names.iter().any(|known| fold(known) == name);
        if let Some((version, _)) = CHIPS.iter().find(|(_, names)| is_among(names)) {
            return Self::Exact(*version);
        }
        let other = SHARED_CODE_NAMES.iter().find(|(_, names)| is_among(names));
        other.and_then(|(other, _)| IntelFamily::from_name(other)).map_or(Self::Any, Self::AnyOr)
    }

    /// Whether this chip of `family` can load code built for `code_family` and `code_version`.
    pub(crate) fn loads(
        self,
        family: IntelFamily,
        code_family: Option<IntelFamily>,
        code_version: Option<IpVersion>,
    ) -> bool {
        match (self, code_version) {
            (Self::AnyOr(other), _) => {
                [family, other].iter().any(|&each| Self::Any.loads(each, code_family, code_version))
            }
            (_, None) => code_family.is_none_or(|code| code.overlaps(family)),
            (Self::Exact(own), Some(code)) => code == own || also_loads_on(code).any(|v| v == own),
            (Self::Any, Some(code)) => {
                let paired = also_loads_on(code).filter_map(IntelFamily::from_ip_version);
                paired.chain(code_family).any(|served| served.overlaps(family))
            }
        }
    }

    /// The shortest name that tells it from the other chips of `family`.
    pub(crate) fn name(self, family: IntelFamily) -> String {
        match self {
            Self::Any => family.to_string(),
            Self::AnyOr(other) => format!("{family} or {other}"),
            Self::Exact(version) => {
                let is_of_family =
                    |chip: &IpVersion| IntelFamily::from_ip_version(*chip) == Some(family);
                let namesake = CHIPS.iter().map(|(chip, _)| *chip).find(is_of_family);
                match namesake.is_none_or(|namesake| namesake == version) {
                    true => family.to_string(),
                    false => version.chip_name().map_or_else(|| version.to_string(), str::to_owned),
                }
            }
        }
    }
}

impl IpVersion {
    /// The name by which `ocloc -device` builds for just this version, if its family has several.
    pub fn chip_name(self) -> Option<&'static str> {
        CHIPS.iter().find(|(version, _)| *version == self)?.1.first().copied()
    }

    fn is_stepping_of(self, other: Self) -> bool {
        (self.architecture, self.release) == (other.architecture, other.release)
    }
}

fn also_loads_on(code: IpVersion) -> impl Iterator<Item = IpVersion> {
    PAIRS.iter().filter(move |(built_for, _)| *built_for == code).flat_map(|(_, to)| *to).copied()
}

const fn ip(architecture: u32, release: u32, revision: u32) -> IpVersion {
    IpVersion { architecture, release, revision }
}

/// The steppings that are sold. `ocloc` takes a family's name for the first of its chips.
#[rustfmt::skip]
static CHIPS: &[(IpVersion, &[&str])] = &[
    (ip(12, 55, 8), &["acm-g10", "dg2-g10", "ats-m150"]),
    (ip(12, 56, 5), &["acm-g11", "dg2-g11", "ats-m75"]),
    (ip(12, 57, 0), &["acm-g12", "dg2-g12"]),
    (ip(12, 60, 7), &[]),
    (ip(12, 60, 1), &["pvc-sdv"]),
    (ip(12, 61, 7), &["pvc-vg", "xe-hpc-vg"]),
    (ip(12, 70, 4), &["mtl-u", "mtl-s", "mtl-m", "arl-u", "arl-s"]),
    (ip(12, 71, 4), &["mtl-h", "mtl-p"]),
    (ip(12, 74, 4), &[]),
    (ip(20, 1, 0), &["bmg-g21"]),
    (ip(20, 2, 0), &["bmg-g31"]),
    (ip(20, 4, 4), &[]),
    (ip(30, 0, 4), &["ptl-h"]),
    (ip(30, 1, 0), &["ptl-u"]),
    (ip(30, 3, 1), &["wcl", "Wildcat Lake"]),
    (ip(30, 4, 4), &["nvl-hx", "nvl-ul"]),
    (ip(30, 5, 4), &["nvl-u", "nvl-h"]),
];

/// The second family that is sold under each of these code names.
#[rustfmt::skip]
static SHARED_CODE_NAMES: &[(&str, &[&str])] = &[
    ("adl-p", &["adl", "rpl", "Alder Lake", "Raptor Lake"]),
    ("mtl", &["arl", "Arrow Lake"]),
];

/// Code built for the first version also loads on the others, but not the other way round.
#[rustfmt::skip]
static PAIRS: &[(IpVersion, &[IpVersion])] = &[
    (ip(12, 55, 8), &[ip(12, 56, 5), ip(12, 57, 0)]),
    (ip(12, 70, 4), &[ip(12, 71, 4)]),
    (ip(20, 1, 0), &[ip(20, 2, 0), ip(20, 4, 4)]),
    (ip(20, 1, 1), &[ip(20, 1, 0), ip(20, 2, 0), ip(20, 4, 4)]),
    (ip(20, 1, 4), &[ip(20, 1, 0), ip(20, 2, 0), ip(20, 4, 4)]),
    (ip(30, 0, 4), &[ip(30, 1, 0), ip(30, 3, 1), ip(30, 4, 4), ip(30, 5, 4)]),
];
