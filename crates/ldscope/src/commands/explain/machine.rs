//! The machine that a log comes from, and the advice that follows from that alone.

use diag_render::words;
use gpu_targets::{Device, Processor};
use ldscope_facts::collections::unique;
use serde::Serialize;

use super::clues::{Clue, processor};
use crate::options::Options;
use crate::wording::override_advice;

/// What a whole log says of the machine that it comes from.
#[derive(Serialize)]
pub(super) struct Machine {
    pub(super) devices: Vec<Clue<Device>>,
    /// No `--device` was given, so `devices` were used.
    pub(super) stands_in_for_device: bool,
    #[serde(rename = "override")]
    pub(super) gfx_override: Option<Clue<Processor>>,
    pub(super) shipped: Vec<Clue<Processor>>,
    /// An error is worded as CUDA's, and nothing shows that ROCm ran.
    pub(super) assumes_rocm: bool,
}

impl Machine {
    /// What was taken from the log or assumed of it, a clause for each.
    pub(super) fn facts(&self) -> Vec<String> {
        let mut facts = Vec::new();
        let posed = self.gfx_override.map(|clue| clue.value);
        for &Clue { value, line } in &self.devices {
            let is_posed =
                value.product().is_none() && posed.is_some() && posed == processor(value);
            let disguise = if is_posed { " under the override" } else { "" };
            let role = if self.stands_in_for_device {
                ", which stands in for `--device`"
            } else {
                "; `--device` takes its place"
            };
            facts.push(format!("line {line}: the GPU is {value}{disguise}{role}"));
        }
        if let Some(Clue { value, line }) = self.gfx_override {
            let version = value.gfx_version().unwrap_or_default();
            facts.push(format!(
                "line {line}: HSA_OVERRIDE_GFX_VERSION={version} makes the runtime ask for {value}"
            ));
        }
        if let Some(Clue { line, .. }) = self.shipped.first() {
            let targets = words::list(self.shipped.iter().map(|clue| clue.value.name()), 20);
            facts.push(format!("line {line}: code is shipped for {targets}"));
        }
        if self.assumes_rocm {
            facts.push(
                "it says `CUDA` and shows no vendor: this answer assumes ROCm, where ported \
                 programs keep that word, and does not hold for an NVIDIA GPU"
                    .to_owned(),
            );
        }
        facts
    }

    /// The ways to code for each GPU, where no file shows what is missing.
    pub(super) fn advice(&self, options: &Options) -> Vec<String> {
        if options.devices.is_empty() {
            let text = "the log names no GPU: add `--device native` on its machine, or \
                        `--device NAME`";
            return vec![text.to_owned()];
        }
        let shipped: Vec<_> = self.shipped.iter().map(|clue| clue.value).collect();
        let mut advice = Vec::new();
        for gpu in unique(options.devices.iter().filter_map(|&device| processor(device))) {
            let asked = self.gfx_override.map_or(gpu, |clue| clue.value);
            if shipped.contains(&asked) {
                advice.push(format!(
                    "code for {asked} is listed, so a file may be damaged, or another GPU may be \
                     visible: reinstall the package, or set HIP_VISIBLE_DEVICES"
                ));
            } else if asked != gpu && shipped.contains(&gpu) {
                advice.push(format!("unset HSA_OVERRIDE_GFX_VERSION: code for {gpu} is shipped"));
            } else if !shipped.is_empty() {
                advice.push(format!("install a build that lists {gpu}"));
                advice.extend(gpu.override_among(shipped.iter().copied()).map(override_advice));
            } else if self.gfx_override.is_some() {
                advice.push(format!(
                    "if the build lacks {asked}, unset HSA_OVERRIDE_GFX_VERSION and use one that \
                     lists the real GPU"
                ));
            } else {
                advice.push(format!(
                    "if the build lacks {gpu}, install one that lists it, or build with \
                     `--offload-arch={gpu}`"
                ));
            }
        }
        unique(advice)
    }
}
