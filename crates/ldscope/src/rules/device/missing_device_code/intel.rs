//! The Intel half of `missing-device-code`.

use diag_render::{Diagnostic, words};
use gpu_targets::{Device, IntelFamily, IpVersion};
use ldscope_facts::collections::{group_by, unique};
use ldscope_facts::{Object, Vendor};
use rustc_hash::FxHashSet;

use crate::rule::Context;
use crate::wording::{Fill, how_to_get};

/// The kernels that no input has for a device, neither compiled nor as SPIR-V.
pub(super) fn findings(context: &Context) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for &device in &context.facts.devices {
        if device.intel().is_none() {
            continue;
        }
        let objects =
            context.facts.objects.iter().filter(|object| object.vendor() == Vendor::Intel);
        let (serving, others): (Vec<_>, Vec<_>) =
            objects.partition(|object| may_serve(object, device));
        let served: FxHashSet<_> = symbols(&serving).collect();
        // The images in one file's data are alternatives, whatever their kernels are called.
        let host = |object: &Object| object.origin.is_embedded().then(|| object.origin.file());
        let hosts: FxHashSet<_> = serving.iter().filter_map(|object| host(object)).collect();
        let others = others.into_iter().filter(|o| host(o).is_none_or(|h| !hosts.contains(&h)));
        for file in group_by(others, |object| object.origin.file_name()) {
            let lost = unique(symbols(&file).filter(|symbol| !served.contains(symbol)));
            if !lost.is_empty() {
                diagnostics.push(describe(context, device, &file, &lost));
            }
        }
    }
    diagnostics
}

fn may_serve(object: &Object, device: Device) -> bool {
    let names_no_device = object.intel_family().is_none() && object.ip_version().is_none();
    object.has_spirv() || names_no_device || object.is_native_for(device)
}

/// "acm-g11 (12.56.5)", for what has an IP version: the family does not tell where that loads.
fn chip_text(version: IpVersion) -> String {
    let family = || IntelFamily::from_ip_version(version).map(|family| family.name());
    let name = version.chip_name().or_else(family);
    name.map_or_else(|| version.to_string(), |name| format!("{name} ({version})"))
}

fn symbols<'a>(objects: &[&'a Object]) -> impl Iterator<Item = &'a Vec<u8>> {
    objects.iter().flat_map(|object| &object.kernels).map(|kernel| &kernel.symbol)
}

fn describe(context: &Context, device: Device, file: &[&Object], lost: &[&Vec<u8>]) -> Diagnostic {
    let targets = unique(file.iter().filter_map(|object| object.target_name()));
    let built_for = |object: &&Object| object.ip_version().map(chip_text).or(object.target_name());
    let mut note =
        format!("it was built for {}", words::list(unique(file.iter().filter_map(built_for)), 8));
    let mut wanted = device.gpu().to_string();
    if let Some(version) = device.ip_version()
        && file.iter().any(|object| object.ip_version().is_some())
    {
        note += &format!("; the driver goes by IP version, and this GPU's is {version}");
        wanted = version.chip_name().map_or_else(|| version.to_string(), str::to_owned);
    }
    let message = format!(
        "{} has no code for {device}, and no SPIR-V to compile for it: {} will not load",
        file[0].origin.file_name(),
        context.names.kernels(lost)
    );
    let rebuild =
        format!("add {wanted} to `ocloc`'s `-device` list, or keep the SPIR-V (no `-exclude_ir`)");
    let mut diagnostic = context.diagnostic(message).certain().note(note);
    diagnostic.helps = how_to_get(file, vec![rebuild], &wanted);
    diagnostic
        .found_in(file.iter().map(|object| &object.origin))
        .targets(targets)
        .kernel_symbols(lost)
}
