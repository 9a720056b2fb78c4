//! The part of `missing-device-code` about code that ROCm 7.14 does not find in kpack archives.

use diag_render::{Diagnostic, Severity, words};
use gpu_targets::{Code, Load};
use ldscope_facts::collections::unique;
use ldscope_facts::{Bundle, Library, Shadow};

use crate::rule::Context;
use crate::rules::device::bundle_table::{about, is_allowed, kernels, name};
use crate::wording::{LISTED, agree};

pub(super) fn findings(context: &Context) -> Vec<Diagnostic> {
    if context.facts.objects.iter().all(|object| object.shadows.is_empty()) {
        return Vec::new();
    }
    context.facts.libraries().iter().filter_map(|library| describe(context, library)).collect()
}

/// What hides a bundle's code from a `--device`, or with none, from any GPU.
fn shadows<'a>(context: &Context, bundle: &Bundle<'a>) -> Vec<&'a Shadow> {
    let devices = &context.facts.devices;
    let matters = |shadow: &&Shadow| {
        let mut targets = devices.iter().filter_map(|device| device.amd());
        let may_be = |target| !matches!(Code::new(shadow.mode).load_on(target), Load::Never(_));
        devices.is_empty() || targets.any(may_be)
    };
    bundle.objects.iter().flat_map(|object| &object.shadows).filter(matters).collect()
}

fn describe(context: &Context, library: &Library) -> Option<Diagnostic> {
    let hidden = library.bundles.iter().filter(|bundle| !shadows(context, bundle).is_empty());
    let bundles: Vec<_> = hidden.filter(|bundle| !is_allowed(context, bundle)).collect();
    let all: Vec<_> = bundles.iter().flat_map(|bundle| shadows(context, bundle)).collect();
    let archives = unique(all.iter().map(|shadow| &shadow.archive));
    let processors = unique(all.iter().map(|shadow| shadow.mode.processor().name()));
    if bundles.is_empty() {
        return None;
    }
    let lost = context.names.lost(&kernels(context, &bundles));
    let archive_names = words::list(&archives, LISTED);
    let message = format!(
        "ROCm 7.14 will not find {} of {} for {}: {lost} will not load there",
        words::count(bundles.len(), "bundle"),
        name(library),
        words::list(processors, LISTED)
    );
    let diagnostic = context
        .with_severity(Severity::Warning, message)
        .note(format!(
            "its loader stops at {archive_names}, which {} this code; another archive has it",
            agree(archives.len(), "lacks", "lack")
        ))
        .help(
            "use a later ROCm, whose loader goes on to the next archive, or build every \
             source file for the same targets",
        );
    Some(about(context, diagnostic, &bundles))
}
