//! Triples, and the longer names that hold one: `amdhsa.target` and bundle entry ids.

use crate::{Feature, Processor, Setting, TargetId};

/// Whether a triple is for an amdgcn processor: `amdgcn-amd-amdhsa`, `amdgpu9.42-amd-amdhsa`.
pub fn is_amdgpu_triple(triple: &str) -> bool {
    sub_architecture(triple).is_some()
}

/// `9.42` of `amdgpu9.42-amd-amdhsa`; empty for an AMDGPU triple that has none.
fn sub_architecture(triple: &str) -> Option<&str> {
    let architecture = triple.split('-').next()?;
    if architecture == "amdgcn" {
        return Some("");
    }
    let version = architecture.strip_prefix("amdgpu")?;
    version.chars().next().is_none_or(|first| first.is_ascii_digit()).then_some(version)
}

impl Processor {
    /// The processor that a triple names by itself: gfx942 for `amdgpu9.42-amd-amdhsa`, and
    /// gfx9-4-generic for `amdgpu9.4-amd-amdhsa`.
    pub fn from_triple(triple: &str) -> Option<Self> {
        let version = sub_architecture(triple)?;
        let name = match version.split_once('.') {
            Some((major, rest)) if rest.len() == 2 => format!("gfx{major}{rest}"),
            _ => format!("gfx{}-generic", version.replace('.', "-")),
        };
        Self::from_name(&name)
    }
}

impl TargetId {
    /// Reads a triple with an optional target id after it: the metadata's `amdhsa.target`
    /// (`amdgcn-amd-amdhsa--gfx90a:xnack+`), a runtime's ISA name, or `amdgpu9.42-amd-amdhsa`.
    ///
    /// `None` if the triple is not AMDGPU or no known processor is named.
    pub fn from_triple(text: &str) -> Option<Self> {
        let (triple, target) = split_target(text);
        Self::from_triple_and_target(triple, target)
    }

    /// Reads a bundle entry id, such as `hipv4-amdgcn-amd-amdhsa--gfx90a:xnack+`.
    ///
    /// `None` for host and SPIR-V entries and unknown processors; see [`BundleEntryId`] for those.
    pub fn from_bundle_entry_id(id: &str) -> Option<Self> {
        BundleEntryId::split(id).target_id()
    }

    fn from_triple_and_target(triple: &str, target: &str) -> Option<Self> {
        if !is_amdgpu_triple(triple) {
            return None;
        }
        if target.is_empty() {
            return Processor::from_triple(triple).map(Self::new);
        }
        target.parse().ok().or_else(|| Self::from_version_3(target))
    }

    /// Code object version 3 lists the features that are on: `gfx906+xnack+sram-ecc`.
    fn from_version_3(target: &str) -> Option<Self> {
        let (name, features) = target.split_once('+')?;
        let mut target = Self::new(Processor::from_name(name)?);
        for feature in Feature::ALL {
            let on = features.split('+').any(|name| Feature::from_name(name) == Some(feature));
            target = target.with(feature, if on { Setting::On } else { Setting::Off });
        }
        Some(target)
    }
}

/// The parts of the name that an offload bundle gives to an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BundleEntryId<'a> {
    /// The offload kind: `host`, `hip`, `hipv4`, `openmp`, `sycl`.
    pub kind: &'a str,
    /// The triple, without trailing dashes.
    pub triple: &'a str,
    /// The target id as written, known or not; empty if there is none.
    pub target: &'a str,
}

impl<'a> BundleEntryId<'a> {
    /// Splits an id in any of the spellings that clang has used.
    pub fn split(id: &'a str) -> Self {
        let (kind, rest) = id.split_once('-').unwrap_or((id, ""));
        let (triple, target) = split_target(rest);
        Self { kind, triple, target }
    }

    /// Whether the entry stands for the host's code.
    pub fn is_host(&self) -> bool {
        self.kind == "host"
    }

    /// Whether the entry is SPIR-V that HIP compiles at load, for whichever AMD device it finds.
    pub fn is_amd_spirv(&self) -> bool {
        self.target == "amdgcnspirv" || self.triple.starts_with("spirv64-amd-amdhsa")
    }

    /// The target, if the entry is for a known AMDGPU processor.
    pub fn target_id(&self) -> Option<TargetId> {
        TargetId::from_triple_and_target(self.triple, self.target)
    }
}

/// Cuts `<triple>-<target id>` in two. The triple has three or four fields and a target id may
/// hold dashes, so only the fourth field's content tells where the cut is.
fn split_target(text: &str) -> (&str, &str) {
    let rest = text.splitn(4, '-').nth(3).unwrap_or_default();
    let (fourth, after) = rest.split_once('-').unwrap_or((rest, ""));
    let name = fourth.split([':', '+']).next().unwrap_or_default();
    let is_target = ["gfx", "sm_", "amdgcnspirv"].iter().any(|start| name.starts_with(start))
        || Processor::from_name(name).is_some();
    let target = if is_target { rest } else { after };
    (text[..text.len() - target.len()].trim_end_matches('-'), target)
}
