//! A library whose bundles were not all built for the same GPUs.

use diag_render::{Diagnostic, Severity, words};
use gpu_targets::{Code, Load, TargetId};

use super::bundle_table::{about, how_to_add, table};
use crate::facts::{Bundle, Library};
use crate::rules::{Context, Rule};
use crate::wording::{LISTED, unique};

pub(crate) const RULE: Rule =
    Rule::new("uneven-targets", Severity::Warning, include_str!("uneven_targets.md"), check);

fn check(context: &Context) -> Vec<Diagnostic> {
    // With a device the question is sharper, and `missing-device-code` answers it.
    if context.options.devices.iter().any(|device| device.amd().is_some()) {
        return Vec::new();
    }
    let libraries = context.facts.libraries();
    let is_mixed =
        |library: &&Library| library.bundles.windows(2).any(|b| b[0].codes != b[1].codes);
    libraries.iter().filter(is_mixed).filter_map(|library| describe(context, library)).collect()
}

fn describe(context: &Context, library: &Library) -> Option<Diagnostic> {
    let targets = unique(library.bundles.iter().flat_map(|b| &b.codes).map(|code| code.target));
    // Generic or `any` code that covers a narrower target of the library may be there only for it.
    let is_wider = |wide: &TargetId| {
        let covers = |narrow| matches!(Code::new(*wide).load_on(narrow), Load::Always(_));
        targets.iter().any(|&narrow| narrow != *wide && covers(narrow))
    };
    let (wide, narrow): (Vec<_>, Vec<_>) = targets.iter().copied().partition(is_wider);
    let (severity, (lacking, missing, archs)) = match shortfalls(library, &narrow) {
        Some(found) => (Severity::Warning, found),
        None => (Severity::Note, shortfalls(library, &wide)?),
    };

    let message = format!(
        "the bundles of {} were built for different GPUs: only some of its kernels load on {}",
        library.name(),
        words::list(missing.iter().map(ToString::to_string), LISTED),
    );
    let all: Vec<_> = library.bundles.iter().collect();
    let diagnostic = context.with_severity(severity, message).table(table(context, &all));
    Some(
        about(diagnostic, &lacking)
            .help(format!("give every file the same targets: {}", how_to_add(&archs, &lacking)))
            .help("or name the GPUs that matter with `--device`"),
    )
}

/// The bundles that fail on a GPU which one of `targets` serves, those GPUs, and what to add.
fn shortfalls<'a>(
    library: &'a Library<'a>,
    targets: &[TargetId],
) -> Option<(Vec<&'a Bundle<'a>>, Vec<TargetId>, Vec<TargetId>)> {
    let devices = unique(targets.iter().flat_map(|&target| devices_of(target)));
    let (mut lacking, mut missing, mut archs) = (Vec::new(), Vec::new(), Vec::new());
    for bundle in &library.bundles {
        let selections: Vec<_> = devices.iter().filter_map(|&gpu| bundle.shortfall(gpu)).collect();
        lacking.extend((!selections.is_empty()).then_some(bundle));
        for selection in selections {
            missing.extend(selection.missing);
            archs.extend(selection.offload_archs);
        }
    }
    (!lacking.is_empty()).then(|| (lacking, unique(missing), unique(archs)))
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
