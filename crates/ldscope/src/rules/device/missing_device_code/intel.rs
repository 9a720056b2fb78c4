//! The Intel half of `missing-device-code`.

use diag_render::{Diagnostic, Severity, words};
use gpu_targets::{Device, IntelFamily};
use ldscope_facts::collections::{group_by, unique};
use ldscope_facts::{Object, Vendor};
use rustc_hash::FxHashSet;

use crate::rule::Context;
use crate::wording::Fill;

/// Families whose code newer drivers may also load on a sibling, for some steppings.
const SIBLINGS: [(&str, &str); 3] = [("mtl", "arl-h"), ("bmg", "lnl-m"), ("ptl", "nvl-s")];

/// The kernels that no input has for a device, neither compiled nor as SPIR-V.
pub(super) fn findings(context: &Context) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for &device in &context.facts.devices {
        let Some(family) = device.intel() else { continue };
        let objects =
            context.facts.objects.iter().filter(|object| object.vendor() == Vendor::Intel);
        let (serving, others): (Vec<_>, Vec<_>) =
            objects.partition(|object| may_serve(object, family));
        let served: FxHashSet<_> = symbols(&serving).collect();
        for file in group_by(others, |object| object.origin.file_name()) {
            let lost = unique(symbols(&file).filter(|symbol| !served.contains(symbol)));
            if !lost.is_empty() {
                diagnostics.push(describe(context, device, &file, &lost));
            }
        }
    }
    diagnostics
}

fn may_serve(object: &Object, family: IntelFamily) -> bool {
    object.has_spirv() || object.intel_family().is_none_or(|own| own.overlaps(family))
}

fn symbols<'a>(objects: &[&'a Object]) -> impl Iterator<Item = &'a Vec<u8>> {
    objects.iter().flat_map(|object| &object.kernels).map(|kernel| &kernel.symbol)
}

fn describe(context: &Context, device: Device, file: &[&Object], lost: &[&Vec<u8>]) -> Diagnostic {
    let (family, targets) =
        (device.gpu().to_string(), unique(file.iter().filter_map(|object| object.target_name())));
    let mut families = file.iter().filter_map(|object| object.intel_family());
    let has_sibling = families.any(|own| SIBLINGS.contains(&(own.name(), &family)));
    let (severity, verb) =
        if has_sibling { (Severity::Warning, "may") } else { (Severity::Error, "will") };
    let message = format!(
        "{} has no code for {device}, and no SPIR-V to compile for it: {} {verb} not load",
        file[0].origin.file_name(),
        context.names.kernels(lost)
    );
    context
        .with_severity(severity, message)
        .certain_if(!has_sibling)
        .note(format!("it was built for {}", words::list(&targets, 8)))
        .help(format!(
            "add {family} to `ocloc`'s `-device` list, or keep the SPIR-V (no `-exclude_ir`)"
        ))
        .found_in(file.iter().map(|object| &object.origin))
        .targets(targets)
        .kernel_symbols(lost)
}
