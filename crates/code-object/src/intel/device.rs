//! The device that native code was compiled for.

use std::fmt;

use gpu_targets::{IntelFamily, IpVersion};

/// The numbers by which a binary names its device. Which are present depends on the compiler.
///
/// It displays as the family's name, or as the numbers if the family is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Device {
    /// The design and stepping.
    pub ip_version: Option<IpVersion>,
    /// The driver's `PRODUCT_FAMILY`.
    pub product_family: Option<u32>,
    /// The driver's `GFXCORE_FAMILY`.
    pub core_family: Option<u32>,
}

impl Device {
    /// The narrowest known family that the numbers name.
    pub fn family(self) -> Option<IntelFamily> {
        (self.ip_version.and_then(IntelFamily::from_ip_version))
            .or_else(|| IntelFamily::from_product_family(self.product_family?))
            .or_else(|| IntelFamily::from_core_family(self.core_family?))
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.family(), self.ip_version, self.product_family, self.core_family) {
            (Some(family), ..) => family.fmt(f),
            (_, Some(version), ..) => write!(f, "intel-{version}"),
            (_, _, Some(product), _) => write!(f, "intel-product-{product}"),
            (.., Some(core)) => write!(f, "intel-core-{core}"),
            _ => f.pad("intel-unknown"),
        }
    }
}
