//! A library whose bundles were not all built for the same GPUs.

use diag_render::{Diagnostic, Severity, words};
use gpu_targets::{Code, Load, TargetId};
use ldscope_facts::collections::unique;
use ldscope_facts::{Bundle, Library};

use super::bundle_table::{about, how_to_add, is_allowed, name, provenance, table};
use crate::rule::{Context, Rule};
use crate::wording::{LISTED, Provenance};

pub(crate) const RULE: Rule =
    Rule::new("uneven-targets", Severity::Warning, include_str!("uneven_targets.md"), check);

fn check(context: &Context) -> Vec<Diagnostic> {
    // With a device the question is sharper, and `missing-device-code` answers it.
    if context.facts.devices.iter().any(|device| device.amd().is_some()) {
        return Vec::new();
    }
    let libraries = context.facts.libraries();
    let is_mixed =
        |library: &&Library| library.bundles.windows(2).any(|b| b[0].codes != b[1].codes);
    libraries.iter().filter(is_mixed).filter_map(|library| describe(context, library)).collect()
}

fn describe(context: &Context, library: &Library) -> Option<Diagnostic> {
    let targets = unique(registered(library).flat_map(|b| &b.codes).map(|code| code.target));
    // Generic or `any` code that covers a narrower target of the library may be there only for it.
    let is_wider = |wide: &TargetId| {
        let covers = |narrow| matches!(Code::new(*wide).load_on(narrow), Load::Always(_));
        targets.iter().any(|&narrow| narrow != *wide && covers(narrow))
    };
    let (wide, narrow): (Vec<_>, Vec<_>) = targets.iter().copied().partition(is_wider);
    let (severity, found) = match Shortfalls::of(context, library, &narrow) {
        Some(found) => (Severity::Warning, found),
        None => (Severity::Note, Shortfalls::of(context, library, &wide)?),
    };

    let message = format!(
        "the bundles of {} were built for different GPUs: only some of its kernels load on {}",
        name(library),
        words::list(found.devices.iter().map(ToString::to_string), LISTED),
    );
    let all: Vec<_> = library.bundles.iter().collect();
    let mut diagnostic =
        context.with_severity(severity, message).certain().table(table(context, &all));
    if severity == Severity::Warning && provenance(context, &all) != Provenance::Installed {
        diagnostic.helps = how_to_add(&found.lacking);
    }
    let lacking: Vec<_> = found.lacking.iter().map(|(bundle, _)| *bundle).collect();
    Some(
        about(context, diagnostic, &lacking)
            .help("if only some GPUs matter, name them with `--device`"),
    )
}

/// The bundles that the runtime loads. A program may use those in its data on some GPUs only.
fn registered<'a>(library: &'a Library<'a>) -> impl Iterator<Item = &'a Bundle<'a>> {
    library.bundles.iter().filter(|bundle| !bundle.is_embedded())
}

/// Where some bundles of a library load and others do not.
struct Shortfalls<'a> {
    devices: Vec<TargetId>,
    /// Each bundle that fails on one of them, with the targets to add to it.
    lacking: Vec<(&'a Bundle<'a>, Vec<TargetId>)>,
}

impl<'a> Shortfalls<'a> {
    /// Tries every GPU that one of `targets` serves.
    fn of(context: &Context, library: &'a Library<'a>, targets: &[TargetId]) -> Option<Self> {
        let devices = unique(targets.iter().flat_map(|&target| devices_of(target)));
        let (mut lacking, mut missing) = (Vec::new(), Vec::new());
        for bundle in registered(library) {
            let mut archs = Vec::new();
            let shortfalls: Vec<_> =
                devices.iter().filter_map(|&device| bundle.shortfall(device)).collect();
            if !shortfalls.is_empty() && is_allowed(context, bundle) {
                continue;
            }
            for selection in shortfalls {
                missing.extend(selection.missing);
                archs.extend(selection.offload_archs);
            }
            lacking.extend((!archs.is_empty()).then(|| (bundle, unique(archs))));
        }
        (!lacking.is_empty()).then(|| Self { devices: unique(missing), lacking })
    }
}

/// The real processors that code for a target loads on, in the modes that it asks for.
fn devices_of(target: TargetId) -> Vec<TargetId> {
    let in_mode = |member| {
        let features = gpu_targets::Feature::ALL.into_iter();
        features
            .fold(TargetId::new(member), |gpu, feature| gpu.with(feature, target.setting(feature)))
    };
    match target.processor().is_generic() {
        true => target.processor().members().map(in_mode).collect(),
        false => vec![target],
    }
}
