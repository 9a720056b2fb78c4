//! What to say below the table: why a GPU is not served, and what to do.

use diag_render::words;
use gpu_targets::{Device, Processor, Rocm, TargetId};
use ldscope_facts::collections::unique;
use ldscope_facts::{Facts, Need, Object, Vendor};

use super::Row;
use super::verdict::{Coverage, Verdict};
use crate::options::Options;
use crate::wording::{
    LISTED, agree, how_to_get, how_to_hide, how_to_update_rocm, override_advice_for,
};

const TARGETS_LISTED: usize = 16;

/// The relative under whose name the GPU would load everything, if it does not as itself.
pub(super) fn relative(
    facts: &Facts,
    device: Device,
    coverage: &Coverage,
    options: &Options,
) -> Option<Processor> {
    let lacks_some = coverage.verdict() >= Verdict::Partly || !coverage.other_builds.is_empty();
    let taken_for = device.amd().filter(|_| lacks_some)?.processor();
    let real = options.local_gpu(device).map_or(taken_for, |gpu| gpu.real);
    let missing_as = |other: Processor| {
        let other = Coverage::of(facts, TargetId::new(other).into(), options, &[]);
        (other.verdict().max(Verdict::Jit), other.missing, other.other_builds.len())
    };
    // Where the GPU's own code is only hidden by an override, the cure is to unset that.
    let to_beat = missing_as(real).min(missing_as(taken_for));
    let shipped =
        unique(facts.objects.iter().filter_map(|object| Some(object.amd_target()?.processor())));
    let relatives = shipped.into_iter().filter(|&other| real.can_pose_as(other));
    let ranked: Vec<_> = relatives.map(|other| (missing_as(other), other)).collect();
    let best = ranked
        .iter()
        .map(|(rank, _)| *rank)
        .min()
        .filter(|best| *best < to_beat && best.0 != Verdict::None)?;
    real.override_among(
        ranked.into_iter().filter(|(rank, _)| *rank == best).map(|(_, other)| other),
    )
}

pub(super) fn notes(name: &str, facts: &Facts, rows: &[Row], is_for_devices: bool) -> Vec<String> {
    let mut notes = Vec::new();
    if facts.objects.is_empty() {
        notes.push(format!("no GPU code was found in {name}"));
    } else if !facts.objects.iter().any(Object::has_fixed_target) {
        notes.push(format!("{name} holds only IR, which is not yet compiled for any GPU"));
    } else if is_for_devices {
        let devices = rows.iter().filter(|row| lacks_code(row)).filter_map(|row| row.device);
        notes.extend(devices.filter_map(|device| what_is_there(name, &lacking(facts, device))));
    }
    for Row { target, coverage, .. } in rows {
        if !coverage.only_as.is_empty() && is_for_devices {
            let modes = words::list(coverage.only_as.iter().map(ToString::to_string), LISTED);
            notes.push(format!("some of {name} loads on {target} only when that runs as {modes}"));
        }
        if !coverage.other_builds.is_empty() && is_for_devices {
            let (files, have) =
                (&coverage.other_builds, agree(coverage.other_builds.len(), "has", "have"));
            notes.push(format!(
                "{} {have} no code for {target}; another build does, so this matters only if the \
                 program picks the wrong one",
                words::list(files, 2)
            ));
        }
        if coverage.unusable > 0 {
            let kernels = words::count(coverage.unusable, "kernel");
            let uses = agree(coverage.unusable, "uses", "use");
            notes.push(format!(
                "{kernels} of {name} {uses} a feature that {target} lacks; `ldscope check` \
                 tells which"
            ));
        }
    }
    let uneven = rows.iter().filter(|row| !is_for_devices && !row.coverage.other_builds.is_empty());
    if uneven.clone().next().is_some() {
        let targets = words::list(uneven.map(|row| &row.target), TARGETS_LISTED);
        notes.push(format!("it holds several builds, of which only some serve {targets}"));
    }
    let version = rows.iter().filter_map(|row| row.coverage.code_object_version).max();
    if let Some((version, rocm)) =
        version.and_then(|version| Some((version, Rocm::first_to_load(version)?)))
        && !is_for_devices
    {
        notes.push(format!(
            "{name} needs ROCm {rocm} or later for its code object version \
             {version}"
        ));
    }
    notes
}

pub(super) fn helps(
    name: &str,
    facts: &Facts,
    rows: &[Row],
    options: &Options,
    is_for_devices: bool,
) -> Vec<String> {
    let mut helps = Vec::new();
    if !is_for_devices || !facts.objects.iter().any(Object::has_fixed_target) {
        return helps;
    }
    for row in rows {
        let Some(device) = row.device else { continue };
        let pose = row.relative.map(|relative| override_advice_for(options, device, relative));
        if !lacks_code(row) {
            let pick =
                format!("if it fails, make the program use a build that lists {}", row.target);
            helps.extend(pose.into_iter().flat_map(|pose| [pick.clone(), pose]));
            continue;
        }
        let local = options.local_gpu(device);
        if let Some(hide) = local.and_then(|gpu| how_to_hide(options, gpu)) {
            helps.push(format!("{hide}; HIP may fail on every GPU while one has no code"));
            continue;
        }
        let version = row.coverage.code_object_version;
        if let Some(version) =
            version.filter(|&own| options.max_code_object_version.is_some_and(|max| own > max))
        {
            helps.push(format!(
                "{}: {name} has code object version {version}",
                how_to_update_rocm(version)
            ));
            continue;
        }
        if let Some(gpu) = local.filter(|gpu| gpu.overridden_by.is_some())
            && Coverage::of(facts, TargetId::new(gpu.real).into(), options, &[]).missing
                < row.coverage.missing
        {
            // `gfx-override` says to unset the variable.
            continue;
        }
        let lacking = lacking(facts, device);
        let (target, rebuild) = match device.amd() {
            Some(target) => {
                let processor = local.map_or(target.processor(), |gpu| gpu.real);
                (processor.to_string(), format!("build it with `--offload-arch={processor}`"))
            }
            None => (row.target.clone(), format!("build it for {}, or with SPIR-V", row.target)),
        };
        helps.extend(how_to_get(&lacking, vec![rebuild], &target));
        helps.extend(pose);
    }
    helps
}

/// The code that has no alternative for a device.
fn lacking(facts: &Facts, device: Device) -> Vec<&Object> {
    let libraries = facts.libraries();
    let mut objects: Vec<_> = match device.amd() {
        Some(target) => {
            let needs = libraries.iter().zip(facts.needs(&libraries, target));
            let needed = needs.filter(|(_, need)| *need == Need::Needed);
            let bundles = needed.flat_map(|(library, _)| &library.bundles);
            bundles
                .filter(|bundle| !bundle.may_load(target))
                .flat_map(|bundle| bundle.objects)
                .collect()
        }
        None => Vec::new(),
    };
    if libraries.is_empty() || device.amd().is_none() {
        let is_useless = |object: &&Object| {
            object.vendor() != Vendor::of(device)
                || !object.is_native_for(device) && !object.has_spirv()
        };
        objects.extend(facts.objects.iter().filter(is_useless));
    }
    objects
}

/// Which files of an input lack code, and what they have instead.
fn what_is_there(name: &str, lacking: &[&Object]) -> Option<String> {
    let files = unique(lacking.iter().map(|object| object.origin.file_name()));
    let mut targets =
        unique(lacking.iter().filter_map(|object| Some((object.target, object.target_name()?))));
    targets.sort();
    let subject = match files.len() {
        0 => return None,
        1 | 2 => words::list(&files, 2),
        count => format!("{} of {name}", words::count(count, "file")),
    };
    let targets = words::list(targets.iter().map(|(_, name)| name), TARGETS_LISTED);
    Some(format!("{subject} {} code for {targets}", agree(files.len(), "has", "have")))
}

fn lacks_code(row: &Row) -> bool {
    row.coverage.missing > row.coverage.unusable
}
