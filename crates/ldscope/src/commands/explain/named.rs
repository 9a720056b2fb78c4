//! Looks in the files for the kernel that a log names, or for the nearest name that they hold.

use diag_render::words::{self, thousands};
use ldscope_facts::collections::unique;
use ldscope_facts::{KernelRef, Launch, Object};

use super::inputs::Diagnosis;
use super::matches::{self, KernelMatch, Reason, is_of};
use crate::commands::toolchain_text::{Fields, is_printed_as};
use crate::rule::Family;
use crate::wording::{self, bytes};

/// For an error that names a kernel which the runtime did not find.
pub(super) fn by_nearest_name(objects: &[&Object], family: Family, name: &str) -> Diagnosis {
    let kernels = objects.iter().flat_map(|object| object.kernel_refs());
    let kernels = kernels.filter(|kernel| is_of(*kernel, family));
    let symbols = unique(kernels.map(KernelRef::symbol));
    let mut diagnosis = Diagnosis::default();
    if let Some(&symbol) = symbols.iter().find(|symbol| is_printed_as(symbol, name)) {
        return held_by_some(objects, symbol);
    }
    let Some(nearest) = wording::nearest_kernel(symbols, name.as_bytes()) else {
        diagnosis.notes.push("no kernel in these files has that name, or one near it".to_owned());
        diagnosis.leave_open("the kernel belongs to another binary", "give that binary too");
        return diagnosis;
    };
    let why = wording::why_names_differ(name.as_bytes(), nearest);
    let reason = Reason::Fits(format!("is the nearest name in the device code; {why}"));
    diagnosis.matches = picked(objects, nearest, &reason);
    diagnosis
}

/// The kernel is there, so the runtime loaded other code: another target's, or another file's.
fn held_by_some(objects: &[&Object], symbol: &[u8]) -> Diagnosis {
    let holds = |object: &&&Object| object.kernel_refs().any(|kernel| kernel.symbol() == symbol);
    let files = unique(objects.iter().filter(holds).map(|object| object.origin.file_name()));
    let with = unique(objects.iter().filter(holds).filter_map(|object| object.target_name()));
    let beside = objects.iter().filter(|object| files.contains(&object.origin.file_name()));
    let without = unique(beside.filter_map(|o| o.target_name()).filter(|t| !with.contains(t)));
    let reason = match without.is_empty() {
        true => Reason::Conditional(
            "is in the device code, so the log would have to be of another build".to_owned(),
        ),
        false => Reason::Fits(format!(
            "is missing from the code for {}: an `#if` on the target probably hides it",
            words::list(without, 8)
        )),
    };
    Diagnosis { matches: picked(objects, symbol, &reason), ..Diagnosis::default() }
}

fn picked(objects: &[&Object], symbol: &[u8], reason: &Reason) -> Vec<KernelMatch> {
    matches::gather(objects, |kernel| (kernel.symbol() == symbol).then(|| reason.clone()))
}

/// For an error about a block that is too large.
pub(super) fn by_block_size(kernel: KernelRef, family: Family, fields: &Fields) -> Option<Reason> {
    let bound = kernel.max_block_size.map(u64::from);
    if !is_of(kernel, family) {
        return None;
    }
    let Some(name) = &fields.name else {
        let Some(Launch::Triton(Some(launch))) = kernel.launch() else { return None };
        let by_waves =
            || Some(launch.num_warps?.saturating_mul(kernel.resources?.usage.wave_size.into()));
        let size = kernel.block_size.map(u64::from).or_else(by_waves)?;
        let fits = fields.work_items.map_or(size > 1024, |logged| logged == size);
        return fits.then(|| Reason::Fits(format!("has blocks of {} work-items", thousands(size))));
    };
    is_printed_as(kernel.symbol(), name).then(|| match bound {
        None => Reason::Fits("is the kernel that the log names".to_owned()),
        Some(bound) => as_logged(
            format!("is built for blocks of at most {}", thousands(bound)),
            Some(bound) == fields.limit,
        ),
    })
}

/// For an error about a stack that is too large.
pub(super) fn by_stack(kernel: KernelRef, fields: &Fields) -> Option<Reason> {
    is_printed_as(kernel.symbol(), fields.name.as_ref()?).then(|| match kernel.resources {
        None => Reason::Fits("is the kernel that the log names".to_owned()),
        Some(resources) if resources.has_dynamic_stack => Reason::Fits(format!(
            "has a stack of unknown size, so it takes what `hipLimitStackSize` is set to{}",
            matches::stack_parts(kernel)
        )),
        Some(resources) => as_logged(
            format!("needs {} of scratch for each work-item", bytes(resources.scratch_bytes)),
            fields.limit.is_some_and(|limit| resources.scratch_bytes > limit),
        ),
    })
}

fn as_logged(fact: String, agrees: bool) -> Reason {
    match agrees {
        true => Reason::Fits(fact),
        false => Reason::Conditional(format!(
            "{fact} here, so the log would have to be of another build"
        )),
    }
}

/// Puts first the kernel that was launched last. Launches are queued, so it is only a suspect.
pub(super) fn add_last_kernel(diagnosis: &mut Diagnosis, objects: &[&Object], name: &str) {
    let is_it = |found: &KernelMatch| is_printed_as(found.symbol.as_bytes(), name);
    if !diagnosis.matches.iter().any(is_it) {
        diagnosis.matches.extend(matches::gather(objects, |kernel| {
            is_printed_as(kernel.symbol(), name).then(|| {
                let scratch = kernel.resources.map(|resources| {
                    let (size, parts) =
                        (bytes(resources.scratch_bytes), matches::stack_parts(kernel));
                    format!(", and {size} of scratch for each work-item{parts}")
                });
                let (need, scratch) = (wording::memory_need(kernel), scratch.unwrap_or_default());
                Reason::Conditional(format!("was launched last; it needs {need}{scratch}"))
            })
        }));
    }
    diagnosis.matches.sort_by_cached_key(|found| (found.conditional, !is_it(found)));
}
