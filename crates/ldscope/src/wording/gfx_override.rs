//! What to say of the variables that change which GPUs ROCm sees.

use gpu_targets::{Device, Processor};

use crate::options::{LocalGpu, OVERRIDE_VARIABLE, Options};

/// How to make the runtime load a relative's code.
pub(crate) fn override_advice(relative: Processor) -> String {
    advice_with(OVERRIDE_VARIABLE, relative)
}

/// [`override_advice`] for one of the devices. Beside a GPU that cannot pose as the same relative,
/// it must be set for the one node.
pub(crate) fn override_advice_for(
    options: &Options,
    device: Device,
    relative: Processor,
) -> String {
    let has_stranger = options.local_gpus.iter().any(|gpu| !gpu.real.can_pose_as(relative));
    match options.local_gpu(device).filter(|_| has_stranger) {
        Some(gpu) => advice_with(&format!("{OVERRIDE_VARIABLE}_{}", gpu.node), relative),
        None => override_advice(relative),
    }
}

fn advice_with(variable: &str, relative: Processor) -> String {
    let version = relative.gfx_version().unwrap_or_default();
    format!("or try `{variable}={version}` to load the code for {relative}; that is unsupported")
}

/// How to hide an integrated GPU, if this is one and the machine has a card too.
pub(crate) fn how_to_hide(options: &Options, gpu: &LocalGpu) -> Option<String> {
    let cards = options.local_gpus.iter().filter(|other| !other.real.is_integrated());
    let ordinals: Vec<_> = cards.map(|card| card.ordinal.to_string()).collect();
    (gpu.real.is_integrated() && !ordinals.is_empty()).then(|| {
        format!("hide the integrated GPU with `HIP_VISIBLE_DEVICES={}`", ordinals.join(","))
    })
}
