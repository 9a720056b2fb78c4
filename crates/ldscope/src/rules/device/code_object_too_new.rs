//! Code in a format that the runtime is too old to load.

use diag_render::{Diagnostic, Severity};
use ldscope_facts::Object;
use ldscope_facts::collections::{group_by, unique};

use crate::rule::{Context, Rule, Search, ToolchainMessage};
use crate::wording::{Fill, Provenance, how_to_update_rocm};

pub(crate) const RULE: Rule = Rule::new(
    "code-object-too-new",
    Severity::Error,
    include_str!("code_object_too_new.md"),
    check,
)
.explaining(&[ToolchainMessage::new(
    "ROCr's loader",
    &["unsupported code object version: {version}"],
)
.meaning("the runtime is too old for code object version {version}")
.searching(Search::CodeObjectVersion)]);

/// The version that brought generic processors.
const GENERIC_SINCE: u32 = 6;

fn check(context: &Context) -> Vec<Diagnostic> {
    let Some(newest) = context.options.max_code_object_version else { return Vec::new() };
    // The code for other GPUs is never loaded.
    let has_device = context.facts.devices.iter().any(|device| device.amd().is_some());
    let loaded = context.facts.objects.iter().filter(|o| !has_device || !o.devices.is_empty());
    let too_new = loaded
        .filter_map(|object| Some((object, object.code_object_version().filter(|&v| v > newest)?)));
    let faults = group_by(too_new, |(object, version)| (object.origin.file_name(), *version));
    faults.iter().filter_map(|fault| describe(context, fault, newest)).collect()
}

fn describe(context: &Context, fault: &[(&Object, u32)], newest: u32) -> Option<Diagnostic> {
    let (objects, (first, version)) = (fault.iter().map(|(object, _)| *object), fault[0]);
    let kernels = unique(objects.clone().flat_map(|o| &o.kernels).map(|kernel| &kernel.symbol));
    let kernels = context.unless_allowed(&kernels)?;
    let runtime =
        context.options.rocm.map_or("the runtime".to_owned(), |rocm| format!("ROCm {rocm}"));
    let message = format!(
        "{} has code object version {version}, and {runtime} loads {newest} at most: {} will \
         not load",
        first.origin.file_name(),
        context.names.lost(&kernels),
    );
    let mut diagnostic = context.diagnostic(message).certain();
    let mut processors =
        objects.clone().filter_map(|object| Some(object.amd_target()?.processor()));
    if let Some(generic) = processors.find(|found| found.is_generic() && newest < GENERIC_SINCE) {
        diagnostic = diagnostic.note(format!(
            "{generic} exists only from version {GENERIC_SINCE} on: build for its processors \
             instead"
        ));
    }
    let update = how_to_update_rocm(version);
    let help = match Provenance::of_all(objects.clone()) {
        Provenance::Installed => format!("{update}, or install a build for the ROCm that you have"),
        _ => format!("build with `-mcode-object-version={newest}`, or {update}"),
    };
    Some(
        diagnostic
            .found_in(objects.clone().map(|object| &object.origin))
            .targets(objects.filter_map(Object::target_name))
            .kernel_symbols(kernels)
            .help(help),
    )
}
