//! Every amdgcn processor through LLVM 23. A new one needs a row here and nothing else.

use crate::Feature::{self, Sramecc, Xnack};
use crate::compute_unit::{
    ComputeUnit, GFX6, GFX7, GFX8, GFX90A, GFX101, GFX103, GFX125, GFX802, GFX950, GFX1100,
};

pub(crate) struct Row {
    pub(crate) name: &'static str,
    /// The low byte of `e_flags`.
    pub(crate) mach: u8,
    pub(crate) unit: &'static ComputeUnit,
    pub(crate) features: &'static [Feature],
    /// The generic processor whose code also runs here.
    pub(crate) generic: Option<&'static str>,
}

const fn row(
    name: &'static str,
    mach: u8,
    unit: &'static ComputeUnit,
    features: &'static [Feature],
    generic: Option<&'static str>,
) -> Row {
    Row { name, mach, unit, features, generic }
}

pub(crate) static PROCESSORS: &[Row] = &[
    row("gfx600", 0x20, &GFX6, &[], None),
    row("gfx601", 0x21, &GFX6, &[], None),
    row("gfx602", 0x3a, &GFX6, &[], None),
    row("gfx700", 0x22, &GFX7, &[], None),
    row("gfx701", 0x23, &GFX7, &[], None),
    row("gfx702", 0x24, &GFX7, &[], None),
    row("gfx703", 0x25, &GFX7, &[], None),
    row("gfx704", 0x26, &GFX7, &[], None),
    row("gfx705", 0x3b, &GFX7, &[], None),
    row("gfx801", 0x28, &GFX8, &[Xnack], None),
    row("gfx802", 0x29, &GFX802, &[], None),
    row("gfx803", 0x2a, &GFX8, &[], None),
    row("gfx805", 0x3c, &GFX802, &[], None),
    row("gfx810", 0x2b, &GFX8, &[Xnack], None),
    row("gfx900", 0x2c, &GFX8, &[Xnack], Some("gfx9-generic")),
    row("gfx902", 0x2d, &GFX8, &[Xnack], Some("gfx9-generic")),
    row("gfx904", 0x2e, &GFX8, &[Xnack], Some("gfx9-generic")),
    row("gfx906", 0x2f, &GFX8, &[Xnack, Sramecc], Some("gfx9-generic")),
    row("gfx908", 0x30, &GFX8, &[Xnack, Sramecc], None),
    row("gfx909", 0x31, &GFX8, &[Xnack], Some("gfx9-generic")),
    row("gfx90a", 0x3f, &GFX90A, &[Xnack, Sramecc], None),
    row("gfx90c", 0x32, &GFX8, &[Xnack], Some("gfx9-generic")),
    row("gfx940", 0x40, &GFX90A, &[Xnack, Sramecc], None),
    row("gfx941", 0x4b, &GFX90A, &[Xnack, Sramecc], None),
    row("gfx942", 0x4c, &GFX90A, &[Xnack, Sramecc], Some("gfx9-4-generic")),
    row("gfx950", 0x4f, &GFX950, &[Xnack, Sramecc], Some("gfx9-4-generic")),
    row("gfx1010", 0x33, &GFX101, &[Xnack], Some("gfx10-1-generic")),
    row("gfx1011", 0x34, &GFX101, &[Xnack], Some("gfx10-1-generic")),
    row("gfx1012", 0x35, &GFX101, &[Xnack], Some("gfx10-1-generic")),
    row("gfx1013", 0x42, &GFX101, &[Xnack], Some("gfx10-1-generic")),
    row("gfx1030", 0x36, &GFX103, &[], Some("gfx10-3-generic")),
    row("gfx1031", 0x37, &GFX103, &[], Some("gfx10-3-generic")),
    row("gfx1032", 0x38, &GFX103, &[], Some("gfx10-3-generic")),
    row("gfx1033", 0x39, &GFX103, &[], Some("gfx10-3-generic")),
    row("gfx1034", 0x3e, &GFX103, &[], Some("gfx10-3-generic")),
    row("gfx1035", 0x3d, &GFX103, &[], Some("gfx10-3-generic")),
    row("gfx1036", 0x45, &GFX103, &[], Some("gfx10-3-generic")),
    row("gfx1100", 0x41, &GFX1100, &[], Some("gfx11-generic")),
    row("gfx1101", 0x46, &GFX1100, &[], Some("gfx11-generic")),
    row("gfx1102", 0x47, &GFX103, &[], Some("gfx11-generic")),
    row("gfx1103", 0x44, &GFX103, &[], Some("gfx11-generic")),
    row("gfx1150", 0x43, &GFX103, &[], Some("gfx11-generic")),
    row("gfx1151", 0x4a, &GFX1100, &[], Some("gfx11-generic")),
    row("gfx1152", 0x55, &GFX103, &[], Some("gfx11-generic")),
    row("gfx1153", 0x58, &GFX103, &[], Some("gfx11-generic")),
    row("gfx1154", 0x57, &GFX103, &[], Some("gfx11-generic")),
    row("gfx1170", 0x5d, &GFX103, &[], Some("gfx11-7-generic")),
    row("gfx1171", 0x5e, &GFX103, &[], Some("gfx11-7-generic")),
    row("gfx1172", 0x5c, &GFX103, &[], Some("gfx11-7-generic")),
    row("gfx1200", 0x48, &GFX1100, &[], Some("gfx12-generic")),
    row("gfx1201", 0x4e, &GFX1100, &[], Some("gfx12-generic")),
    row("gfx1250", 0x49, &GFX125, &[Xnack, Sramecc], Some("gfx12-5-generic")),
    row("gfx1251", 0x5a, &GFX125, &[Xnack, Sramecc], Some("gfx12-5-generic")),
    row("gfx1310", 0x50, &GFX1100, &[], Some("gfx13-generic")),
    row("gfx9-generic", 0x51, &GFX8, &[Xnack], None),
    row("gfx9-4-generic", 0x5f, &GFX90A, &[Xnack, Sramecc], None),
    row("gfx10-1-generic", 0x52, &GFX101, &[Xnack], None),
    row("gfx10-3-generic", 0x53, &GFX103, &[], None),
    row("gfx11-generic", 0x54, &GFX103, &[], None),
    row("gfx11-7-generic", 0x62, &GFX103, &[], None),
    row("gfx12-generic", 0x59, &GFX1100, &[], None),
    row("gfx12-5-generic", 0x5b, &GFX125, &[Xnack, Sramecc], None),
    row("gfx13-generic", 0x63, &GFX1100, &[], None),
];

/// The older names that `-mcpu` still takes.
pub(crate) static CODE_NAMES: &[(&str, &str)] = &[
    ("tahiti", "gfx600"),
    ("pitcairn", "gfx601"),
    ("verde", "gfx601"),
    ("hainan", "gfx602"),
    ("oland", "gfx602"),
    ("kaveri", "gfx700"),
    ("hawaii", "gfx701"),
    ("kabini", "gfx703"),
    ("mullins", "gfx703"),
    ("bonaire", "gfx704"),
    ("carrizo", "gfx801"),
    ("iceland", "gfx802"),
    ("tonga", "gfx802"),
    ("fiji", "gfx803"),
    ("polaris10", "gfx803"),
    ("polaris11", "gfx803"),
    ("tongapro", "gfx805"),
    ("stoney", "gfx810"),
];
