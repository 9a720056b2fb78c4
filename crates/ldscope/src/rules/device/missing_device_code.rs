//! Kernels that have no code for a GPU that they must run on.

mod advice;
mod intel;
mod messages;
mod other_vendor;
mod shadowed_archive;

use diag_render::{Diagnostic, Severity, words};
use gpu_targets::{Device, Load, Mismatch, Selection, TargetId};
use ldscope_facts::collections::{group_by, unique};
use ldscope_facts::{Bundle, Library, Need};

use super::bundle_table::{about, is_allowed, kernels, name, table};
use crate::rule::{Context, Rule, Scope};
use crate::wording::{LISTED, agree, bytes, how_to_hide};

pub(crate) const RULE: Rule = Rule::new(
    "missing-device-code",
    Severity::Error,
    include_str!("missing_device_code.md"),
    check,
)
.explaining(messages::MESSAGES);

/// More files than this of one folder, wheel or archive share a diagnostic.
const SEPARATE_FILES: usize = 3;

/// The bundles of one library that may not load on one device.
struct Gap<'a> {
    library: &'a Library<'a>,
    need: Need,
    bundles: Vec<(&'a Bundle<'a>, Selection)>,
}

impl Gap<'_> {
    /// Some bundle loads in no mode of the device.
    fn never_loads(&self) -> bool {
        self.bundles.iter().any(|(_, selection)| selection.chosen.is_empty())
    }
}

fn check(context: &Context) -> Vec<Diagnostic> {
    let facts = context.facts;
    let devices = &facts.devices;
    let libraries = if devices.is_empty() { Vec::new() } else { facts.libraries() };
    let mut diagnostics = other_vendor::findings(context);
    diagnostics.extend(intel::findings(context));
    diagnostics.extend(shadowed_archive::findings(context));
    for (device, target) in devices.iter().filter_map(|&device| Some((device, device.amd()?))) {
        let needs = facts.needs(&libraries, target);
        let gaps = libraries.iter().zip(needs).map(|(library, need)| {
            let bundles = library.bundles.iter();
            let bundles = bundles.filter_map(|bundle| Some((bundle, bundle.shortfall(target)?)));
            let bundles = bundles.filter(|(bundle, _)| !is_allowed(context, bundle));
            Gap { library, need, bundles: bundles.collect() }
        });
        let is_other_mode = |gap: &Gap| gap.need == Need::ServedByAnother && !gap.never_loads();
        let gaps = gaps.filter(|gap| !gap.bundles.is_empty() && !is_other_mode(gap));
        let local = context.options.local_gpu(device);
        if let Some(hide) = local.and_then(|gpu| how_to_hide(context.options, gpu)) {
            let gaps: Vec<_> =
                gaps.filter(|gap| gap.need == Need::Needed && gap.never_loads()).collect();
            diagnostics
                .extend(on_integrated_gpu(context, device, &gaps).map(|found| found.help(hide)));
            continue;
        }
        for alike in group_by(gaps, |gap| (facts.set_of(gap.library), gap.need, gap.never_loads()))
        {
            let is_crowd = facts.set_of(alike[0].library).is_some() && alike.len() > SEPARATE_FILES;
            let together = if is_crowd || alike[0].need != Need::Needed { alike.len() } else { 1 };
            let faults = alike.chunks(together);
            diagnostics
                .extend(faults.map(|gaps| describe(context, device, target, gaps, &libraries)));
        }
    }
    diagnostics
}

/// The user means to run on a card, but HIP loads a file for every GPU that it sees.
fn on_integrated_gpu(context: &Context, device: Device, gaps: &[Gap]) -> Option<Diagnostic> {
    gaps.first()?;
    let files = words::list(gaps.iter().map(|gap| name(gap.library)), 2);
    let has = agree(gaps.len(), "has", "have");
    let bundles: Vec<_> =
        gaps.iter().flat_map(|gap| &gap.bundles).map(|(bundle, _)| *bundle).collect();
    let diagnostic = context
        .diagnostic(format!("{files} {has} no code for this machine's integrated GPU ({device})"))
        .note(
            "newer releases of HIP stop at the first visible GPU without code, so this can \
             fail on the other GPUs too",
        );
    Some(about(context, diagnostic, &bundles))
}

fn describe(
    context: &Context,
    device: Device,
    target: TargetId,
    gaps: &[Gap],
    libraries: &[Library],
) -> Diagnostic {
    let files = match (context.facts.set_of(gaps[0].library), &gaps[0].library.file) {
        (Some(set), Some(file)) if gaps.len() > 1 && set == file.path() => {
            format!("{} in {}", words::count(gaps.len(), "file"), file.path_text())
        }
        _ => words::list(gaps.iter().map(|gap| name(gap.library)), 2),
    };
    let has = agree(gaps.len(), "has", "have");
    let (never, sometimes): (Vec<_>, Vec<_>) = (gaps.iter().flat_map(|gap| &gap.bundles))
        .partition(|(_, selection)| selection.chosen.is_empty());
    let failing = if never.is_empty() { &sometimes } else { &never };
    let bundles: Vec<_> = failing.iter().map(|(bundle, _)| *bundle).collect();
    if gaps[0].need == Need::ServedByAnother {
        let message = format!("{files} {has} no code for {device}, but another file does");
        return about(context, context.with_severity(Severity::Note, message), &bundles);
    }

    let all_bundles: usize = gaps.iter().map(|gap| gap.library.bundles.len()).sum();
    let part = match bundles.len() < all_bundles {
        true => format!(" in {} of {}", bundles.len(), words::count(all_bundles, "bundle")),
        false => String::new(),
    };
    let lost = context.names.lost(&kernels(context, &bundles));
    let modes = || {
        let modes = unique(sometimes.iter().flat_map(|(_, selection)| &selection.missing));
        modes.iter().map(ToString::to_string).collect::<Vec<_>>().join(" or ")
    };
    // A program whose registered code loads may keep the code in its data for some GPUs only.
    let is_extra = bundles.iter().all(|bundle| bundle.is_embedded())
        && gaps.iter().all(|gap| gap.library.bundles.len() > 1);
    let (severity, message) = match (never.is_empty(), gaps[0].need) {
        (true, _) => (
            Severity::Warning,
            format!(
                "{files} {has} no code{part} for {device} when it runs as {}: {lost} will not \
                 load then",
                modes()
            ),
        ),
        (false, need) => (
            if need == Need::Doubtful || is_extra { Severity::Warning } else { Severity::Error },
            format!("{files} {has} no code{part} for {device}: {lost} will not load"),
        ),
    };

    let is_certain = severity == Severity::Error
        && !bundles.iter().all(|bundle| may_have_sibling_step(context, bundle));
    let mut diagnostic = context
        .with_severity(severity, message)
        .certain_if(is_certain)
        .table(table(context, &bundles));
    diagnostic.notes.extend(near_misses(target, &bundles));
    diagnostic.notes.extend(too_large_to_rebuild(context, device, &bundles));
    if gaps[0].need == Need::Doubtful {
        diagnostic = diagnostic.note(
            "other builds beside it do have code for this GPU, so this matters only if the \
             program picks this one",
        );
    }
    if is_extra {
        diagnostic = diagnostic.note(
            "the program loads this code by itself, and may not do so on this GPU; its other \
             code does load",
        );
    }
    if !never.is_empty() && !sometimes.is_empty() {
        let bundles: Vec<_> = sometimes.iter().map(|(bundle, _)| *bundle).collect();
        let more = words::count(kernels(context, &bundles).len(), "more kernel");
        diagnostic = diagnostic.note(format!("{more} will not load if it runs as {}", modes()));
    }
    diagnostic.helps = advice::how_to_get_code(context, target, failing);
    diagnostic.helps.extend(match never.is_empty() {
        true => advice::how_to_state_mode(target, bundles[0]),
        false => advice::how_to_override(context, device, &bundles, libraries),
    });
    about(context, diagnostic, &bundles)
}

/// A bare code object has one target, so a build for several GPUs makes each in a step of its own.
fn may_have_sibling_step(context: &Context, bundle: &Bundle) -> bool {
    let mut devices = context.facts.devices.iter().filter_map(|device| device.amd());
    context.run.scope == Scope::BuildStep
        && bundle.objects.iter().all(|object| !object.is_bundled())
        && devices.any(|device| bundle.may_load(device))
}

/// A warning that adding the target is not enough, if no build of some kernel is small enough.
fn too_large_to_rebuild(context: &Context, device: Device, bundles: &[&Bundle]) -> Option<String> {
    let limit = device.shared_memory_limit();
    let all = bundles.iter().flat_map(|bundle| bundle.objects).flat_map(|object| &object.kernels);
    let builds = group_by(all, |kernel| &kernel.symbol).into_iter();
    let too_large = builds.filter(|builds| builds.iter().all(|kernel| kernel.lds_bytes > limit));
    let symbols: Vec<_> = too_large.map(|builds| &builds[0].symbol).collect();
    (!symbols.is_empty()).then(|| {
        let (kernels, need) =
            (context.names.kernels(&symbols), agree(symbols.len(), "needs", "need"));
        format!(
            "a build for this GPU may fail, as {kernels} {need} more LDS than its {}",
            bytes(limit)
        )
    })
}

/// Why code for the right processor, or one of its family, is of no use.
fn near_misses(device: TargetId, bundles: &[&Bundle]) -> Vec<String> {
    let family = device.processor().generic_family();
    let (mut notes, mut relatives) = (Vec::new(), Vec::new());
    for code in unique(bundles.iter().flat_map(|bundle| &bundle.codes)) {
        match code.load_on(device) {
            Load::Never(Mismatch::Processor) => {
                if family.is_some() && code.target.processor().generic_family() == family {
                    relatives.push(code.target.processor().name());
                }
            }
            Load::Never(why) => notes.push(format!("the code for {} {why}", code.target)),
            Load::Always(_) | Load::OnlyIf(..) => {}
        }
    }
    if let Some(family) = family.filter(|_| !relatives.is_empty()) {
        let (relatives, own) = (words::list(unique(relatives), LISTED), device.processor());
        notes.push(format!(
            "code for {relatives} does not load on {own}; code for {family} would load on the \
             whole family"
        ));
    }
    notes
}
