//! Intel GPU families, and the numbers by which binaries name them.
//!
//! The SLM limits are those of Intel's compute runtime (`hw_info_*.cpp`).

use std::fmt;

use crate::product::fold;

/// The version of an Intel GPU design, written `12.60.7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IpVersion {
    /// The first number.
    pub architecture: u32,
    /// The second number.
    pub release: u32,
    /// The stepping.
    pub revision: u32,
}

impl IpVersion {
    /// Unpacks the word in a zebin's `IntelGT` note.
    pub fn from_packed(word: u32) -> Self {
        Self { architecture: word >> 22, release: word >> 14 & 0xff, revision: word & 0x3f }
    }

    /// Reads `12.60.7`, or `12.60` for revision 0.
    pub fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.splitn(3, '.').map(|number| number.parse().ok());
        let (architecture, release) = (numbers.next()??, numbers.next()??);
        Some(Self { architecture, release, revision: numbers.next().unwrap_or(Some(0))? })
    }
}

impl fmt::Display for IpVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.architecture, self.release, self.revision)
    }
}

/// A family of Intel GPUs (`pvc`, `dg2`), or all the families of one core design (`gen12lp`).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IntelFamily(u8);

impl IntelFamily {
    /// Every known family, oldest first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..=u8::MAX).take(FAMILIES.len()).map(Self)
    }

    /// The family of a name that `ocloc -device` takes, such as `pvc`, `acm-g10` or `12.60.7`,
    /// or of a code name such as `Ponte Vecchio`. Letter case and punctuation do not matter.
    pub fn from_name(name: &str) -> Option<Self> {
        if let Some(version) = IpVersion::parse(name) {
            return Self::from_ip_version(version);
        }
        let name = fold(name);
        Self::all().find(|family| family.names().any(|known| fold(known) == name))
    }

    /// The family of an IP version, whatever its stepping.
    pub fn from_ip_version(version: IpVersion) -> Option<Self> {
        let wanted = (version.architecture, version.release);
        Self::all().find(|family| family.row().ip_versions.contains(&wanted))
    }

    /// The family of a `PRODUCT_FAMILY` number, as in a zebin's note: 1271 is `pvc`.
    pub fn from_product_family(number: u32) -> Option<Self> {
        Self::all().find(|family| family.row().product == Some(number))
    }

    /// The design of a `GFXCORE_FAMILY` number, all that the legacy format records: 18 is `gen12lp`.
    pub fn from_core_family(number: u32) -> Option<Self> {
        // Each design's own row comes before those of its families.
        Self::all().find(|family| family.row().core == number)
    }

    /// The short name, as `ocloc -device` takes it.
    pub fn name(self) -> &'static str {
        self.row().names[0]
    }

    /// The most bytes of shared local memory that one work-group may use.
    pub fn slm_limit(self) -> u64 {
        self.row().slm_kib * 1024
    }

    /// Whether its GPUs compute with `double`; for a core design, whether any does.
    pub fn has_fp64(self) -> bool {
        !matches!(self.row().core, GEN11 | GEN12LP) && self.name() != "dg2"
    }

    /// The sub-group sizes that a kernel may require.
    pub fn sub_group_sizes(self) -> &'static [u32] {
        if self.row().core < XE_HPC { &[8, 16, 32] } else { &[16, 32] }
    }

    /// The most bytes that one scratch buffer may have for each hardware thread.
    pub fn scratch_limit(self) -> u64 {
        match self.row().core {
            ..=GEN12LP => 2 << 20,
            // Only some have this much, and only the largest limit raises no false alarm.
            XE3P => 16 << 20,
            _ => 256 << 10,
        }
    }

    /// Whether the two can mean the same GPU: they are equal, or one is the other's core design.
    pub fn overlaps(self, other: Self) -> bool {
        let (this, that) = (self.row(), other.row());
        let is_design = |row: &Row| row.ip_versions.is_empty();
        self == other || this.core == that.core && (is_design(this) || is_design(that))
    }

    pub(crate) fn names(self) -> impl Iterator<Item = &'static str> {
        self.row().names.iter().copied()
    }

    fn row(self) -> &'static Row {
        &FAMILIES[usize::from(self.0)]
    }
}

impl fmt::Display for IntelFamily {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for IntelFamily {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

struct Row {
    /// The short name, then the other spellings.
    names: &'static [&'static str],
    core: u32,
    product: Option<u32>,
    /// Architecture and release. Empty for a core design.
    ip_versions: &'static [(u32, u32)],
    slm_kib: u64,
}

const fn design(core: u32, slm_kib: u64, names: &'static [&'static str]) -> Row {
    Row { names, core, product: None, ip_versions: &[], slm_kib }
}

const fn family(
    core: u32,
    slm_kib: u64,
    product: u32,
    ip_versions: &'static [(u32, u32)],
    names: &'static [&'static str],
) -> Row {
    Row { names, core, product: Some(product), ip_versions, slm_kib }
}

const GEN8: u32 = 11;
const GEN9: u32 = 12;
const GEN11: u32 = 15;
const GEN12LP: u32 = 18;
const XE_HP: u32 = 0x0c05;
const XE_HPG: u32 = 0x0c07;
const XE_HPC: u32 = 0x0c08;
const XE2: u32 = 0x0c09;
const XE3: u32 = 0x1e00;
const XE3P: u32 = 0x2300;

#[rustfmt::skip]
static FAMILIES: &[Row] = &[
    family(GEN8, 64, 16, &[(8, 0)], &["bdw", "gen8", "Broadwell"]),
    design(GEN9, 64, &["gen9"]),
    family(GEN9, 64, 18, &[(9, 0)], &["skl", "Skylake"]),
    family(GEN9, 64, 19, &[(9, 1), (9, 6)], &["kbl", "aml", "Kaby Lake", "Amber Lake"]),
    family(GEN9, 64, 20, &[(9, 2), (9, 5), (9, 7)], &["cfl", "whl", "cml", "Coffee Lake", "Whiskey Lake", "Comet Lake"]),
    family(GEN9, 64, 22, &[(9, 3)], &["apl", "bxt", "Apollo Lake"]),
    family(GEN9, 64, 23, &[(9, 4)], &["glk", "Gemini Lake"]),
    design(GEN11, 64, &["gen11"]),
    family(GEN11, 64, 26, &[(11, 0)], &["icllp", "icl", "Ice Lake"]),
    family(GEN11, 64, 27, &[(11, 1)], &["lkf", "Lakefield"]),
    family(GEN11, 64, 28, &[(11, 2)], &["ehl", "jsl", "Elkhart Lake", "Jasper Lake"]),
    design(GEN12LP, 64, &["gen12lp", "xe-lp", "Iris Xe"]),
    family(GEN12LP, 64, 29, &[(12, 0)], &["tgllp", "tgl", "Tiger Lake"]),
    family(GEN12LP, 64, 30, &[(12, 1)], &["rkl", "Rocket Lake"]),
    family(GEN12LP, 64, 31, &[(12, 2)], &["adl-s", "rpl-s", "adl", "rpl", "Alder Lake", "Raptor Lake"]),
    family(GEN12LP, 64, 32, &[(12, 3)], &["adl-p", "rpl-p"]),
    family(GEN12LP, 64, 33, &[(12, 4)], &["adl-n"]),
    family(GEN12LP, 64, 1210, &[(12, 10)], &["dg1"]),
    family(XE_HP, 64, 1250, &[(12, 50)], &["xe-hp-sdv", "xe-hp"]),
    design(XE_HPG, 64, &["xe-hpg"]),
    family(XE_HPG, 64, 1270, &[(12, 55), (12, 56), (12, 57)], &[
        "dg2", "acm", "acm-g10", "acm-g11", "acm-g12", "dg2-g10", "dg2-g11", "dg2-g12", "ats-m150", "ats-m75", "Alchemist",
    ]),
    family(XE_HPG, 64, 1272, &[(12, 70), (12, 71)], &[
        "mtl", "mtl-u", "mtl-s", "mtl-m", "mtl-h", "mtl-p", "arl-u", "arl-s", "xe-lpg", "Meteor Lake",
    ]),
    family(XE_HPG, 64, 1273, &[(12, 74)], &["arl-h", "arl", "xe-lpgplus", "Arrow Lake"]),
    family(XE_HPC, 128, 1271, &[(12, 60), (12, 61)], &["pvc", "pvc-sdv", "pvc-vg", "xe-hpc", "xe-hpc-vg", "Ponte Vecchio"]),
    design(XE2, 128, &["xe2"]),
    family(XE2, 128, 1274, &[(20, 1), (20, 2)], &["bmg", "bmg-g21", "bmg-g31", "xe2-hpg", "Battlemage"]),
    family(XE2, 128, 1275, &[(20, 4)], &["lnl-m", "lnl", "xe2-lpg", "Lunar Lake"]),
    design(XE3, 128, &["xe3", "xe3-lpg"]),
    family(XE3, 128, 1300, &[(30, 0), (30, 1), (30, 3)], &["ptl", "ptl-h", "ptl-u", "wcl", "Panther Lake", "Wildcat Lake"]),
    family(XE3, 128, 1340, &[(30, 4), (30, 5)], &["nvl-s", "nvl-hx", "nvl-ul", "nvl-u", "nvl-h"]),
    // The families of this design differ, and only the largest limit raises no false alarm.
    design(XE3P, 384, &["xe3p"]),
    family(XE3P, 192, 1360, &[(35, 10)], &["nvl-p"]),
    family(XE3P, 384, 1380, &[(35, 11)], &["cri", "Crescent Island"]),
];
