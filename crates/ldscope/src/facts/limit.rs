//! Which shared-memory limit each object is held to.

use gpu_targets::{Code, Device, TargetId};

use super::Object;

/// What nearly every AMD processor has. LLVM's own default of half this would be a false alarm
/// for IR that is yet to be given a processor.
const USUAL_LDS_BYTES: u64 = 65_536;

/// The most shared memory that a work-group may use, and whose limit that is.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limit {
    /// The limit. Exactly this much is legal.
    pub bytes: u64,
    /// The GPU that has it; `None` where the input names none and the usual limit stands in.
    pub device: Option<Device>,
}

impl Limit {
    pub(crate) const USUAL: Self = Self { bytes: USUAL_LDS_BYTES, device: None };

    pub(crate) fn of(device: impl Into<Device>) -> Self {
        let device = device.into();
        Self { bytes: device.shared_memory_limit(), device: Some(device) }
    }
}

/// Holds each object of a bundle to the devices that would load it. Other code keeps its own limit.
///
/// Code whose target is still open, or is not known, is held to every AMD device.
pub(super) fn assign_devices(bundle: &mut [Object], devices: &[Device]) {
    for (device, target) in devices.iter().filter_map(|&device| Some((device, device.amd()?))) {
        let chosen = match &*bundle {
            [only] if only.code().is_none() || !only.has_settled_target() => vec![0],
            _ => loaded_on(target, bundle),
        };
        for index in chosen {
            bundle[index].devices.push(device);
        }
    }
}

fn loaded_on(device: TargetId, bundle: &[Object]) -> Vec<usize> {
    let (indices, codes): (Vec<usize>, Vec<Code>) = bundle
        .iter()
        .enumerate()
        .filter_map(|(index, object)| Some((index, object.code()?)))
        .unzip();
    let selection = gpu_targets::select(device, &codes);
    let fallback = bundle.iter().position(Object::is_amd_spirv);
    let fallback = fallback.filter(|_| !selection.missing.is_empty());
    selection.chosen.into_iter().map(|chosen| indices[chosen]).chain(fallback).collect()
}
