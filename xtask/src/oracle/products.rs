//! Each name in libdrm's list against the processors of the PCI ids that bear it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};

use super::verdicts::Verdict;

const LIST: &str = "/usr/share/libdrm/amdgpu.ids";

/// The ids of each chip, as the kernel's drivers and `pci.ids` assign them.
#[rustfmt::skip]
const CHIPS: &[(RangeInclusive<u16>, &str)] = &[
    (0x1304..=0x131d, "gfx700"), // Kaveri
    (0x15d8..=0x15dd, "gfx902"), // Picasso, Raven
    (0x163f..=0x163f, "gfx1033"), // Van Gogh
    (0x6600..=0x6631, "gfx602"), // Oland
    (0x6640..=0x665f, "gfx704"), // Bonaire
    (0x6660..=0x666f, "gfx602"), // Hainan
    (0x66a0..=0x66af, "gfx906"), // Vega 20
    (0x6780..=0x679f, "gfx600"), // Tahiti
    (0x67a0..=0x67be, "gfx701"), // Hawaii
    (0x67c0..=0x67ff, "gfx803"), // Polaris 10 and 11
    (0x6800..=0x684c, "gfx601"), // Pitcairn, Cape Verde
    (0x6860..=0x687f, "gfx900"), // Vega 10
    (0x6900..=0x6939, "gfx802"), // Topaz, Tonga
    (0x694c..=0x699f, "gfx803"), // Vega M, Polaris 12
    (0x6fdf..=0x6fdf, "gfx803"), // Polaris 10
    (0x7300..=0x730f, "gfx803"), // Fiji
    (0x7310..=0x731f, "gfx1010"), // Navi 10
    (0x7340..=0x734f, "gfx1012"), // Navi 14
    (0x7360..=0x7362, "gfx1011"), // Navi 12
    (0x7388..=0x7390, "gfx908"), // Arcturus
    (0x73a0..=0x73bf, "gfx1030"), // Navi 21
    (0x73c0..=0x73df, "gfx1031"), // Navi 22
    (0x73e0..=0x73ff, "gfx1032"), // Navi 23
    (0x7408..=0x7410, "gfx90a"), // Aldebaran
    (0x7420..=0x743f, "gfx1034"), // Navi 24
    (0x9830..=0x985f, "gfx703"), // Kabini, Mullins
    (0x9870..=0x9877, "gfx801"), // Carrizo
    (0x98e4..=0x98e4, "gfx810"), // Stoney
];

/// The RX 6750 GRE 10GB is a Navi 22 under an id of Navi 23.
const BORROWED_ID: (&str, &str) = ("73FF", "DF");

/// The kernel has no ids for later chips, which it asks for their version, so those are left out.
pub(super) fn ask() -> Result<Vec<Verdict>> {
    let list = fs::read_to_string(LIST).with_context(|| format!("{LIST}, of libdrm-common"))?;
    let mut names: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for line in list.lines().filter(|line| !line.starts_with('#')) {
        let [id, revision, name] = line.split(",\t").collect::<Vec<_>>()[..] else { continue };
        let number = u16::from_str_radix(id, 16)?;
        let chip = CHIPS.iter().find(|(ids, _)| ids.contains(&number));
        if let Some((_, processor)) = chip.filter(|_| (id, revision) != BORROWED_ID) {
            names.entry(name).or_default().insert(*processor);
        }
    }
    ensure!(names.len() >= 200, "{LIST} has only {} names", names.len());
    let verdict = |(name, all)| (format!("product {name}"), Vec::from_iter(all).join(" "));
    Ok(names.into_iter().map(verdict).collect())
}
