//! Which shared-memory limit each object is held to.

use gpu_targets::{Code, Device, Gpu, Load, TargetId};

use super::{Bundle, Facts, Need, Object};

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

/// Holds each object of a bundle to the devices that would load it.
///
/// A lone object is held to a device even if it cannot load there, which answers "would this fit
/// on that GPU?". In a bundle, the code for other GPUs keeps its own limit.
pub(super) fn assign_devices(bundle: &mut [Object], devices: &[Device]) {
    for &device in devices {
        let chosen = match (device.gpu(), &*bundle) {
            (Gpu::Amd(_), [only]) if !matches!(only.target, Some(Gpu::Intel(_))) => vec![0],
            (Gpu::Amd(target), _) => loaded_on(target, bundle),
            _ => Vec::new(),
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

/// Takes a device off the lone objects that it would never be given, because another file, or
/// the link for another target, serves it.
pub(super) fn spare_code_for_others(facts: &mut Facts, devices: &[Device]) {
    if devices.is_empty() {
        return;
    }
    let (libraries, mut spared) = (facts.libraries(), Vec::new());
    for (device, target) in devices.iter().filter_map(|&device| Some((device, device.amd()?))) {
        let is_useless = |object: &Object| {
            object.code().is_some_and(|code| matches!(code.load_on(target), Load::Never(_)))
        };
        for (library, need) in libraries.iter().zip(facts.needs(&libraries, target)) {
            let has_choice = |bundle: &&Bundle| need != Need::Needed || bundle.codes.len() > 1;
            for bundle in library.bundles.iter().filter(has_choice) {
                let objects = (bundle.position..).zip(bundle.objects);
                spared.extend(objects.filter(|(_, o)| is_useless(o)).map(|(at, _)| (at, device)));
            }
        }
    }
    for (position, device) in spared {
        facts.objects[position].devices.retain(|held| *held != device);
    }
}
