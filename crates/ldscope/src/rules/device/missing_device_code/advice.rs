//! What someone whose GPU lacks code can do about it.

use diag_render::words;
use gpu_targets::{Device, Load, Selection, TargetId};
use ldscope_facts::collections::unique;
use ldscope_facts::{Bundle, Library, Need};

use crate::rule::{Context, Scope};
use crate::rules::device::bundle_table::{how_to_add, name, provenance};
use crate::wording::{Provenance, how_to_get, override_advice_for};

/// How to get code for the device: by building it, or by installing another build.
pub(super) fn how_to_get_code(
    context: &Context,
    target: TargetId,
    failing: &[&(&Bundle, Selection)],
) -> Vec<String> {
    let lacking: Vec<_> =
        failing.iter().map(|(bundle, found)| (*bundle, found.offload_archs.clone())).collect();
    let bundles: Vec<_> = failing.iter().map(|(bundle, _)| *bundle).collect();
    let processor = target.processor();
    let codes = bundles.iter().flat_map(|bundle| &bundle.codes).map(|code| code.target);
    let with_suffix = unique(codes.filter(|own| own.processor() == processor));
    // Some runtimes give an integrated GPU no mode, and then load only code without a suffix.
    let may_have_no_mode = processor.is_integrated() && !with_suffix.is_empty();
    let mut rebuild = if may_have_no_mode { Vec::new() } else { how_to_add(&lacking) };
    if !with_suffix.is_empty() {
        let or = if may_have_no_mode { "" } else { "or " };
        let present = words::list(with_suffix.iter().map(ToString::to_string), 2);
        rebuild.push(format!(
            "{or}build with `--offload-arch={processor}` in place of {present}: code with no \
             suffix loads in every mode"
        ));
    }
    let wanted = match with_suffix.is_empty() {
        true => processor.to_string(),
        false => format!("{processor} with no suffix"),
    };
    match provenance(context, &bundles) {
        Provenance::Built => rebuild,
        _ => how_to_get(
            &bundles.iter().map(|bundle| &bundle.objects[0]).collect::<Vec<_>>(),
            rebuild,
            &wanted,
        ),
    }
}

/// The override under which all of these bundles would load, and what it would cost.
pub(super) fn how_to_override(
    context: &Context,
    device: Device,
    bundles: &[&Bundle],
    libraries: &[Library],
) -> Option<String> {
    let (options, taken_for) = (context.options, device.amd()?.processor());
    let real = options.local_gpu(device).map_or(taken_for, |gpu| gpu.real);
    let codes = || bundles.iter().flat_map(|bundle| &bundle.codes);
    let shipped = unique(codes().map(|code| code.target.processor()));
    // Code for the GPU itself is in another mode, or is hidden by an override that is set.
    if context.run.scope == Scope::BuildStep || shipped.contains(&real) {
        return None;
    }
    let lost_on = |target: TargetId| {
        let needs = context.facts.needs(libraries, target);
        let needed = libraries.iter().zip(needs).filter(|(_, need)| *need == Need::Needed);
        let fails = move |library: &&Library| !library.bundles.iter().all(|b| b.may_load(target));
        needed.map(|(library, _)| library).filter(fails).collect::<Vec<_>>()
    };
    let is_here = |library: &&Library| {
        library.bundles.iter().any(|own| bundles.iter().any(|bundle| std::ptr::eq(own, *bundle)))
    };
    let relatives =
        shipped.into_iter().filter(|&other| other != taken_for && real.can_pose_as(other));
    let relative =
        real.override_among(relatives.filter(|&other| !lost_on(other.into()).iter().any(is_here)))?;
    let mut advice = override_advice_for(options, device, relative);
    let works_now =
        |library: &&Library| library.bundles.iter().any(|b| b.may_load(taken_for.into()));
    let spoiled: Vec<_> =
        lost_on(relative.into()).into_iter().filter(works_now).map(name).collect();
    if !spoiled.is_empty() {
        advice += &format!(", and {} would then have no code", words::list(&spoiled, 2));
    }
    Some(advice)
}

pub(super) fn how_to_state_mode(device: TargetId, bundle: &Bundle) -> Option<String> {
    bundle.codes.iter().find_map(|code| match code.load_on(device) {
        Load::OnlyIf(_, mode) => Some(format!(
            "if the GPU always runs as {mode} (`rocminfo` tells), say so with `--device {mode}`"
        )),
        Load::Always(_) | Load::Never(_) => None,
    })
}
