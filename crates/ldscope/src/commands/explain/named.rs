//! Looks in the files for the kernel that a log names, or for the nearest name that they hold.

use diag_render::names::{demangle, identifier, without_parameters, without_template_arguments};
use diag_render::words::{self, thousands};
use ldscope_facts::collections::unique;
use ldscope_facts::{KernelRef, Launch, Object};

use super::inputs::Diagnosis;
use super::matches::{self, KernelMatch, Reason, is_of};
use crate::commands::toolchain_text::{Fields, is_printed_as};
use crate::rule::Family;
use crate::wording::{self, bytes};

/// The names that share most with a missing one at both ends, whose edit distance is then taken.
const SHORTLIST: usize = 16;

/// The bytes of a name that count towards its edit distance, which takes quadratic time.
const COMPARED_BYTES: usize = 1024;

/// A name less alike than this is another kernel's, unless its identifier is the same.
const LEAST_LIKENESS: f64 = 0.75;

/// For an error that names a kernel which the runtime did not find.
pub(super) fn by_nearest_name(objects: &[&Object], family: Family, name: &str) -> Diagnosis {
    let kernels = objects.iter().flat_map(|object| object.kernel_refs());
    let kernels = kernels.filter(|kernel| is_of(*kernel, family));
    let symbols = unique(kernels.map(KernelRef::symbol));
    let mut diagnosis = Diagnosis::default();
    if let Some(&symbol) = symbols.iter().find(|symbol| is_printed_as(symbol, name)) {
        return held_by_some(objects, symbol);
    }
    let Some(nearest) = nearest(symbols, name) else {
        diagnosis.notes.push("no kernel in these files has that name, or one near it".to_owned());
        diagnosis.leave_open("the kernel belongs to another binary", "give that binary too");
        return diagnosis;
    };
    let why = difference(&demangle(name.as_bytes()), &demangle(nearest));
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

fn nearest<'a>(mut symbols: Vec<&'a [u8]>, name: &str) -> Option<&'a [u8]> {
    let readable = demangle(name.as_bytes());
    let (wanted, stem) = (name.as_bytes(), identifier(&readable));
    let finder = memchr::memmem::Finder::new(stem);
    let shared_ends = |symbol: &[u8]| {
        let start = symbol.iter().zip(wanted).take_while(|(a, b)| a == b).count();
        let ends = symbol[start..].iter().rev().zip(wanted[start..].iter().rev());
        start + ends.take_while(|(a, b)| a == b).count()
    };
    symbols.sort_by_cached_key(|s| std::cmp::Reverse((finder.find(s).is_some(), shared_ends(s))));
    let head =
        |name: &[u8]| String::from_utf8_lossy(&name[..name.len().min(COMPARED_BYTES)]).into_owned();
    let scored = symbols.into_iter().take(SHORTLIST).rev().map(|symbol| {
        let likeness = strsim::normalized_levenshtein(&head(symbol), &head(wanted));
        (identifier(&demangle(symbol)) == stem, likeness, symbol)
    });
    let near =
        scored.filter(|&(is_namesake, likeness, _)| is_namesake || likeness >= LEAST_LIKENESS);
    near.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(_, _, symbol)| symbol)
}

/// The likely reason why the host asks for one name and the device code has another.
fn difference(wanted: &str, held: &str) -> &'static str {
    let (wanted_head, held_head) = (without_parameters(wanted), without_parameters(held));
    if wanted == identifier(held) {
        "the name that was asked for lacks its C++ mangling: declare the kernel `extern \"C\"`"
    } else if wanted.contains("lambda") && held.contains("lambda") {
        "the host and device passes probably number a lambda differently: move it out of code \
         that only one pass sees, or use a named functor"
    } else if wanted_head == held_head {
        "its parameters differ, so a type probably differs between the host and device passes"
    } else if without_template_arguments(wanted_head) == without_template_arguments(held_head) {
        "its template arguments differ, so a constant or type probably differs between the host \
         and device passes, as under `__HIP_DEVICE_COMPILE__` or a macro of the target or wave size"
    } else {
        "the name may be misspelt, or the host and device code may be of different builds"
    }
}

/// For an error about a block that is too large.
pub(super) fn by_block_size(kernel: KernelRef, family: Family, fields: &Fields) -> Option<Reason> {
    let bound = kernel.resources.map(|resources| u64::from(resources.usage.max_workgroup_size));
    let bound = bound.filter(|&bound| bound > 0 && family != Family::Intel);
    if !is_of(kernel, family) {
        return None;
    }
    let Some(name) = &fields.name else {
        let Some(Launch::Triton(Some(launch))) = kernel.launch() else { return None };
        let size = launch.num_warps?.saturating_mul(kernel.resources?.usage.wave_size.into());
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
        Some(resources) if resources.has_dynamic_stack => Reason::Fits(
            "has a stack of unknown size, so it takes what `hipLimitStackSize` is set to"
                .to_owned(),
        ),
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
                    format!(
                        ", and {} of scratch for each work-item",
                        bytes(resources.scratch_bytes)
                    )
                });
                let (need, scratch) = (wording::memory_need(kernel), scratch.unwrap_or_default());
                Reason::Conditional(format!("was launched last; it needs {need}{scratch}"))
            })
        }));
    }
    diagnosis.matches.sort_by_cached_key(|found| (found.conditional, !is_it(found)));
}
