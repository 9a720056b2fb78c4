//! Triples, and the longer names that hold one, such as `amdhsa.target`.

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
