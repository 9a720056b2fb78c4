//! The GPU that a user wants to run on, by whichever name they know it.

use std::fmt;
use std::str::FromStr;

use crate::error::nearest;
use crate::product_table::PRODUCTS;
use crate::{IntelFamily, ParseError, Processor, TargetId};

/// Words that may be written or left out: `AMD Radeon(TM) RX 7900 XTX` is `7900xtx`.
#[rustfmt::skip]
const OPTIONAL_WORDS: &[&str] = &[
    "amd", "intel", "(r)", "(tm)", "instinct", "radeon", "ryzen", "graphics", "datacenter", "gpu",
    "arc", "ai", "pro", "rx",
];

/// The hardware behind a [`Device`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Gpu {
    /// An AMD GPU. A feature at *any* was not given, and may be on or off.
    Amd(TargetId),
    /// An Intel GPU.
    Intel(IntelFamily),
}

/// A GPU, parsed from a target id (`gfx942:xnack-`), an Intel family (`pvc`, `acm-g10`, `12.60.7`)
/// or a product name in any case and spacing (`MI300X`, `mi300x:xnack-`, `RX 7900 XTX`, `Arc A770`).
///
/// A version such as `10.3.0` is an AMD processor, as `HSA_OVERRIDE_GFX_VERSION` writes it. One that
/// is Intel's too parses as Intel's: see [`Self::as_gfx_version`].
///
/// It displays as `gfx942:xnack-`, or for a product as `MI300X (gfx942:xnack-)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Device {
    gpu: Gpu,
    product: Option<&'static str>,
    /// The AMD processor whose version it was given by, such as gfx1100 for `11.0.0`.
    gfx_version_of: Option<Processor>,
}

impl Device {
    /// The hardware.
    pub fn gpu(self) -> Gpu {
        self.gpu
    }

    /// The target id of an AMD device.
    pub fn amd(self) -> Option<TargetId> {
        match self.gpu {
            Gpu::Amd(target) => Some(target),
            Gpu::Intel(_) => None,
        }
    }

    /// The family of an Intel device.
    pub fn intel(self) -> Option<IntelFamily> {
        match self.gpu {
            Gpu::Amd(_) => None,
            Gpu::Intel(family) => Some(family),
        }
    }

    /// The product's name, if the device was given by one.
    pub fn product(self) -> Option<&'static str> {
        self.product
    }

    /// The AMD GPU that the name means, if it was a version such as `11.0.0`.
    pub fn as_gfx_version(self) -> Option<Self> {
        Some(Self { gpu: Gpu::Amd(TargetId::new(self.gfx_version_of?)), ..self })
    }

    /// The most bytes of LDS or SLM that one work-group may use.
    pub fn shared_memory_limit(self) -> u64 {
        match self.gpu {
            Gpu::Amd(target) => target.processor().lds_limit(),
            Gpu::Intel(family) => family.slm_limit(),
        }
    }

    /// Every product that is known by name.
    pub fn products() -> impl Iterator<Item = Self> {
        PRODUCTS.iter().flat_map(|(hardware, products)| {
            let gpu = Gpu::from_name(hardware);
            products
                .iter()
                .filter_map(move |name| Some(Self { product: Some(name), ..Self::of(gpu?) }))
        })
    }

    fn of(gpu: Gpu) -> Self {
        Self { gpu, product: None, gfx_version_of: None }
    }

    fn from_name(name: &str) -> Result<Self, ParseError> {
        if let Some(processor) = Processor::from_gfx_version(name) {
            let gpu = Gpu::from_name(name).unwrap_or(Gpu::Amd(TargetId::new(processor)));
            return Ok(Self { gfx_version_of: Some(processor), ..Self::of(gpu) });
        }
        let key = product_key(name);
        let by_hardware = Gpu::from_name(name).or_else(|| Gpu::from_name(&key));
        let by_product = || {
            Self::products().find(|device| device.product.map(product_key).as_ref() == Some(&key))
        };
        by_hardware.map(Self::of).or_else(by_product).ok_or_else(|| {
            let names = Processor::names()
                .chain(Self::products().filter_map(Self::product))
                .chain(IntelFamily::all().flat_map(IntelFamily::names));
            let nearest = nearest(&key, names.map(|name| (product_key(name), name)));
            ParseError::UnknownDevice { name: name.to_owned(), nearest }
        })
    }
}

impl Gpu {
    fn from_name(name: &str) -> Option<Self> {
        // `rocminfo` prints a device as a whole ISA name.
        let amd = name.parse().ok().or_else(|| TargetId::from_triple(name));
        amd.map(Self::Amd).or_else(|| IntelFamily::from_name(name).map(Self::Intel))
    }
}

/// A name without its letter case, spaces and punctuation.
pub(crate) fn fold(name: &str) -> String {
    name.chars()
        .filter(|c| c.is_alphanumeric() || "()".contains(*c))
        .map(|c| c.to_ascii_lowercase())
        .collect()
}

/// What all spellings of one product have in common.
fn product_key(name: &str) -> String {
    let folded = fold(name);
    let mut key = folded.as_str();
    while let Some(shorter) =
        OPTIONAL_WORDS.iter().find_map(|word| key.strip_prefix(word).or(key.strip_suffix(word)))
    {
        key = shorter;
    }
    key.to_owned()
}

impl From<TargetId> for Device {
    fn from(target: TargetId) -> Self {
        Self::of(Gpu::Amd(target))
    }
}

impl From<IntelFamily> for Device {
    fn from(family: IntelFamily) -> Self {
        Self::of(Gpu::Intel(family))
    }
}

impl FromStr for Device {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let Some((name, features)) = text.split_once(':') else {
            return Self::from_name(text.trim());
        };
        let device = Self::from_name(name.trim())?;
        // Only AMD's GPUs have features, so a version number with features is a gfx version.
        let device = device.as_gfx_version().unwrap_or(device);
        let target =
            device.amd().ok_or_else(|| ParseError::FeatureOnIntel { name: name.to_owned() })?;
        let target = TargetId::from_parts(target.processor(), features.split(':'))?;
        Ok(Self { gpu: Gpu::Amd(target), ..device })
    }
}

impl fmt::Display for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Amd(target) => target.fmt(f),
            Self::Intel(family) => family.fmt(f),
        }
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let version = || self.gfx_version_of?.gfx_version();
        match self.product.map(str::to_owned).or_else(version) {
            Some(name) => f.pad(&format!("{name} ({})", self.gpu)),
            None => self.gpu.fmt(f),
        }
    }
}
