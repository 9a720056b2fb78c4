//! The part of `missing-device-code` about a GPU whose vendor none of the code is for.

use diag_render::{Diagnostic, Severity, words};
use gpu_targets::Device;
use ldscope_facts::collections::unique;
use ldscope_facts::{Facts, NotChecked, NotCheckedReason, Object, Vendor};

use crate::rule::{Context, Scope};
use crate::wording::{Fill, agree};

const TARGETS_SHOWN: usize = 8;

pub(super) fn findings(context: &Context) -> Vec<Diagnostic> {
    let Context { facts, options, .. } = *context;
    let is_one_step = context.run.scope == Scope::BuildStep;
    if facts.devices.is_empty() {
        return Vec::new();
    }
    let not_checked = facts.not_checked();
    let (served, unserved): (Vec<_>, Vec<_>) =
        facts.devices.iter().partition(|&&device| has_code_of_vendor(facts, &not_checked, device));
    let (foreign, unread): (Vec<_>, Vec<_>) =
        not_checked.iter().partition(|file| file.reason.is_for_other_gpus());
    // CUDA code alone is as good as none to whoever accepts files with nothing for ldscope in them.
    let accepts_foreign = options.allow_no_gpu_code || is_one_step;
    let has_no_code = facts.objects.is_empty() && (foreign.is_empty() || accepts_foreign);
    // One step of a build for two vendors compiles for one of them.
    if has_no_code || is_one_step && !served.is_empty() {
        return Vec::new();
    }
    let describe = |&device: &Device| {
        let mut diagnostic = describe(context, device, &foreign);
        if !served.is_empty() {
            diagnostic.severity = Severity::Warning;
            return diagnostic.note("this is no fault if another part of the project serves it");
        }
        if !unread.is_empty() {
            let files = words::list(unread.iter().map(|file| file.origin.file_name()), 2);
            diagnostic =
                diagnostic.note(format!("{files} could not be checked, and may have some"));
        }
        diagnostic.certain_if(unread.is_empty() && !is_one_step)
    };
    unserved.into_iter().map(describe).collect()
}

fn has_code_of_vendor(facts: &Facts, not_checked: &[NotChecked], device: Device) -> bool {
    let vendor = Vendor::of(device);
    // Only ROCm moves its code to kpack archives.
    let is_in_kpack = |file: &NotChecked| file.reason == NotCheckedReason::CodeElsewhere;
    facts.objects.iter().any(|object| object.vendor() == vendor)
        || vendor == Vendor::Amd && not_checked.iter().any(is_in_kpack)
}

fn describe(context: &Context, device: Device, foreign: &[&NotChecked]) -> Diagnostic {
    let objects = &context.facts.objects;
    let origins = (objects.iter().map(|object| &object.origin))
        .chain(foreign.iter().map(|file| &file.origin));
    let files = unique(origins.clone().map(|origin| origin.file_name()));
    let targets = unique(objects.iter().filter_map(Object::target_name));
    let vendor = Vendor::of(device).name();
    let other = words::list(unique(objects.iter().map(|object| object.vendor().name())), 2);
    let held = match (objects.is_empty(), targets.is_empty()) {
        (true, _) => None,
        (false, true) => Some(format!("code for {other} GPUs")),
        (false, false) => {
            Some(format!("code for {other} GPUs ({})", words::list(&targets, TARGETS_SHOWN)))
        }
    };
    let held = held.into_iter().chain(unique(foreign.iter().map(|file| file.description.clone())));
    let message = format!(
        "{} {} no code for {device}, nor for any other {vendor} GPU",
        words::list(&files, 2),
        agree(files.len(), "has", "have"),
    );
    context
        .diagnostic(message)
        .note(format!("there is only {}", words::list(held, 4)))
        .help(format!("get a build for {vendor} GPUs, or correct `--device`"))
        .found_in(origins)
        .targets(targets)
        .kernel_symbols(unique(context.facts.kernels().map(|kernel| kernel.symbol())))
}
