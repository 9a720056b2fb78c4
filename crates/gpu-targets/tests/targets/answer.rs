//! Our answers to the questions that `llc` is asked. `cargo xtask oracle targets` uses this file too.

use gpu_targets::{Device, Feature, KernelResources, ParseError, Processor};

/// A question is `product NAME`, `processor NAME`, or `occupancy NAME` and the fields of a
/// [`KernelResources`].
pub(crate) fn ours(question: &str) -> String {
    match question.strip_prefix("product ").map(str::parse::<Device>) {
        Some(Ok(device)) => return device.gpu().to_string(),
        Some(Err(ParseError::AmbiguousDevice { gpus, .. })) => {
            return gpus.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        }
        Some(Err(error)) => return error.to_string(),
        None => {}
    }
    let words: Vec<_> = question.split(' ').collect();
    let Some(processor) = Processor::from_name(words[1]) else {
        return "unknown".to_owned();
    };
    if words[0] == "processor" {
        let features =
            [Feature::Xnack, Feature::Sramecc].map(|feature| processor.supports(feature));
        return describe(
            processor.mach(),
            features,
            processor.lds_limit(),
            processor.default_wave_size(),
        );
    }
    let number = |index: usize| words[index + 2].parse::<u32>().unwrap();
    let mut kernel = KernelResources::default();
    kernel.wave_size = number(0);
    kernel.cu_mode = number(1) == 1;
    kernel.lds_bytes = number(2).into();
    kernel.vgprs = number(3);
    kernel.agprs = number(4);
    kernel.sgprs = number(5);
    kernel.min_workgroup_size = number(6);
    kernel.max_workgroup_size = number(7);
    kernel.occupancy(processor).waves.to_string()
}

pub(crate) fn describe(
    mach: u8,
    [xnack, sramecc]: [bool; 2],
    lds_limit: u64,
    wave_size: u32,
) -> String {
    format!("mach={mach:#x} xnack={xnack} sramecc={sramecc} lds={lds_limit} wave={wave_size}")
}
