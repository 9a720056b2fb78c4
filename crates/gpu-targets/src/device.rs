//! The GPU that a user wants to run on, by whichever name they know it.

use std::fmt;
use std::str::FromStr;

use crate::intel_chip::Chip;
use crate::product::{self, Product, Spelling};
use crate::{IntelFamily, IpVersion, ParseError, Processor, TargetId};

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
    /// Always `Any` for an AMD GPU.
    chip: Chip,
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
        Some(Self { gpu: Gpu::Amd(TargetId::new(self.gfx_version_of?)), chip: Chip::Any, ..self })
    }

    /// The most bytes of LDS or SLM that one work-group may use.
    pub fn shared_memory_limit(self) -> u64 {
        match self.gpu {
            Gpu::Amd(target) => target.processor().lds_limit(),
            Gpu::Intel(family) => family.slm_limit(),
        }
    }

    /// The IP version of an Intel device, if its name tells one chip from the rest of its family.
    pub fn ip_version(self) -> Option<IpVersion> {
        if let Chip::Exact(version) = self.chip { Some(version) } else { None }
    }

    /// Whether Intel's driver loads machine code with these marks on it. Code goes by its IP
    /// version if it has one. A device that is only a family loads what any of its chips does.
    pub fn loads_intel_code(self, family: Option<IntelFamily>, version: Option<IpVersion>) -> bool {
        self.intel().is_some_and(|own| self.chip.loads(own, family, version))
    }

    /// The products that have one processor or chip each, the best known of each first.
    pub fn products() -> impl Iterator<Item = Self> {
        product::listed().filter_map(Self::of_product)
    }

    fn of(gpu: Gpu) -> Self {
        Self { gpu, chip: Chip::Any, product: None, gfx_version_of: None }
    }

    fn of_product(product: Product) -> Option<Self> {
        Some(Self { product: Some(product.name), ..Self::of_hardware(product.hardware)? })
    }

    fn of_hardware(name: &str) -> Option<Self> {
        let device = Self::of(Gpu::from_name(name)?);
        Some(Self { chip: device.intel().map_or(Chip::Any, |_| Chip::from_name(name)), ..device })
    }

    fn from_name(name: &str) -> Result<Self, ParseError> {
        if let Some(processor) = Processor::from_gfx_version(name) {
            let device = Self::of_hardware(name).unwrap_or(TargetId::new(processor).into());
            return Ok(Self { gfx_version_of: Some(processor), ..device });
        }
        let mut devices = Self::all_named(name);
        devices.sort_by_key(|device| device.gpu);
        devices.dedup_by_key(|device| device.gpu);
        let name = name.to_owned();
        match devices[..] {
            [device] => Ok(device),
            [] if product::is_nvidia(&name) => Err(ParseError::NvidiaDevice { name }),
            [] => Err(ParseError::UnknownDevice { nearest: product::suggest(&name), name }),
            _ => {
                let gpus = devices.iter().map(|device| device.gpu).collect();
                Err(ParseError::AmbiguousDevice { name, gpus })
            }
        }
    }

    /// Every device that goes by the name.
    fn all_named(name: &str) -> Vec<Self> {
        let named = |name: &str| -> Vec<Self> {
            let hardware =
                Self::of_hardware(name).or_else(|| Self::of_hardware(&Spelling::new(name).key));
            let products =
                || product::find(name).into_iter().filter_map(Self::of_product).collect();
            hardware.map_or_else(products, |device| vec![device])
        };
        let whole = named(name);
        if !whole.is_empty() {
            return whole;
        }
        // `Ryzen AI 5 340 w/ Radeon 840M`: either half may settle it.
        if let Some((cpu, gpu)) = name.split_once(" w/").or_else(|| name.split_once(" with ")) {
            let halves = [named(gpu), named(cpu)].into_iter().filter(|half| !half.is_empty());
            return halves.min_by_key(Vec::len).unwrap_or_default();
        }
        // `MI250X / MI250`: it is one of them, so all must be known.
        let parts = name.split('/').map(|part| Some(named(part)).filter(|found| !found.is_empty()));
        parts.collect::<Option<Vec<_>>>().unwrap_or_default().concat()
    }
}

impl Gpu {
    fn from_name(name: &str) -> Option<Self> {
        // `rocminfo` prints a device as a whole ISA name.
        let amd = name.parse().ok().or_else(|| TargetId::from_triple(name));
        amd.map(Self::Amd).or_else(|| IntelFamily::from_name(name).map(Self::Intel))
    }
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
        let hardware = match self.gpu {
            // The version that it was given by is shown already.
            Gpu::Intel(family) if self.gfx_version_of.is_none() => self.chip.name(family),
            gpu => gpu.to_string(),
        };
        match self.product.map(str::to_owned).or_else(version) {
            Some(name) => f.pad(&format!("{name} ({hardware})")),
            None => f.pad(&hardware),
        }
    }
}
