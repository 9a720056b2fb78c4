//! Picks the kernels that fit what an error says.

use diag_render::words::thousands;
use diag_render::{Location, names};
use gpu_targets::MAX_WORKGROUP_SIZE;
use ldscope_facts::collections::{group_by, unique};
use ldscope_facts::{Accuracy, KernelRef, Launch, Object, Vendor};
use rayon::prelude::*;
use serde::Serialize;

use crate::commands::toolchain_text::{Fields, is_printed_as};
use crate::options::Options;
use crate::rule::Family;
use crate::wording;
use crate::wording::{Names, bytes};

/// Less scratch than this for each work-item is usual, and comes to little even on a large GPU.
const NOTABLE_SCRATCH_BYTES: u64 = 1024;

/// A kernel that leaves less than one part in this many of the limit has little room to spare.
const NEARLY_FULL: u64 = 10;

/// A kernel that can have caused an error, in all the code of one file that gives the same reason.
#[derive(Serialize)]
pub(super) struct KernelMatch {
    pub(super) symbol: String,
    pub(super) name: String,
    pub(super) input: String,
    pub(super) targets: Vec<String>,
    pub(super) location: Option<Location>,
    /// Its export's ordinal or its variant, in words.
    #[serde(skip)]
    pub(super) launch_text: Option<String>,
    #[serde(flatten)]
    launch: Option<Launch>,
    /// Static and dynamic shared memory.
    pub(super) bytes: u64,
    /// It can be the cause only if something holds that the files do not show.
    pub(super) conditional: bool,
    /// A clause that follows the kernel's name.
    pub(super) reason: String,
}

/// Why a kernel is picked.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Reason {
    Fits(String),
    Conditional(String),
}

/// The kernels for which `test` has a reason, the unconditional and the largest first.
pub(super) fn gather(
    objects: &[&Object],
    test: impl Fn(KernelRef) -> Option<Reason> + Sync,
) -> Vec<KernelMatch> {
    let test = &test;
    let found = objects.par_iter().flat_map_iter(|object| {
        object.kernel_refs().filter_map(move |kernel| Some((kernel, test(kernel)?)))
    });
    let groups = group_by(found.collect::<Vec<_>>(), |(kernel, reason)| {
        (kernel.origin().file_name(), kernel.symbol(), reason.clone())
    });
    let mut matches: Vec<_> =
        groups.into_par_iter().map(|group| KernelMatch::new(&group)).collect();
    matches.sort_by_key(|found| (found.conditional, std::cmp::Reverse(found.bytes)));
    matches
}

/// The kernels that a message with a size can be about. Near misses count only if none fits.
pub(super) fn by_fields(objects: &[&Object], family: Family, fields: &Fields) -> Vec<KernelMatch> {
    let mut matches = gather(objects, |kernel| by_message(kernel, family, fields));
    if matches.iter().any(|found| !found.conditional) {
        matches.retain(|found| !found.conditional);
    }
    matches
}

impl KernelMatch {
    fn new(group: &[(KernelRef, Reason)]) -> Self {
        let (kernel, reason) = &group[0];
        let (Reason::Fits(text) | Reason::Conditional(text)) = reason;
        Self {
            symbol: names::symbol_text(&kernel.symbol),
            name: names::demangle(&kernel.symbol),
            input: kernel.origin().file_name(),
            targets: unique(group.iter().filter_map(|(each, _)| each.object().target_name())),
            location: kernel.location(),
            launch_text: wording::launch_text(kernel),
            launch: kernel.launch().cloned(),
            bytes: kernel.total_bytes(),
            conditional: matches!(reason, Reason::Conditional(_)),
            reason: text.clone(),
        }
    }
}

fn need(kernel: KernelRef) -> String {
    format!("needs {}", wording::memory_need(kernel))
}

/// For an error that says only that something did not fit. `is_sanitized` if it is known to
/// come from a run under the device AddressSanitizer.
pub(super) fn by_size(kernel: KernelRef, is_sanitized: bool) -> Option<Reason> {
    let limit = kernel.limit()?;
    let limit_text = || wording::limit_text(kernel.object().vendor(), &limit);
    if kernel.total_bytes() > limit.bytes {
        return Some(Reason::Fits(format!("{}; {}", need(kernel), limit_text())));
    }
    let left = limit.bytes - kernel.total_bytes();
    let is_nearly_full = left < limit.bytes / NEARLY_FULL;
    let little_left = || format!("{}, which leaves {}", need(kernel), bytes(left));
    let Some(slm) = kernel.slm() else {
        let is_open = kernel.dynamic_bytes == 0 && kernel.launch().is_none();
        let text = || format!("{} for dynamic LDS; {}", little_left(), limit_text());
        if is_open && kernel.takes_dynamic_lds {
            let text = format!(
                "takes dynamic LDS, and overflows if a launch asks for over {}",
                bytes(left)
            );
            return Some(Reason::Conditional(text));
        }
        return (is_nearly_full && is_open).then(|| Reason::Conditional(text()));
    };
    let sanitized = slm.sanitized_bytes();
    let under_sanitizer =
        format!("about {} of SLM under the device AddressSanitizer", bytes(sanitized));
    let room = slm.argument_room(limit.bytes).filter(|_| has_open_size(kernel));
    let by_arguments =
        room.map(|room| format!("overflows if its local arguments are over {}", bytes(room)));
    let overflows_sanitized = sanitized > limit.bytes;
    let mut text = if is_nearly_full && !is_sanitized {
        let more = overflows_sanitized.then(|| format!(", and it needs {under_sanitizer}"));
        let (little_left, more) = (little_left(), more.unwrap_or_default());
        format!("{little_left} for all that the runtime adds{more}; {}", limit_text())
    } else if overflows_sanitized {
        format!("fits by itself, but needs {under_sanitizer}; {}", limit_text())
    } else {
        return by_arguments.map(Reason::Conditional);
    };
    if is_sanitized {
        return Some(Reason::Fits(text));
    }
    text.extend(by_arguments.map(|clause| format!("; it {clause}")));
    Some(Reason::Conditional(text))
}

/// Whether it takes local arguments whose size the user has not given.
fn has_open_size(kernel: KernelRef) -> bool {
    kernel
        .slm()
        .is_some_and(|slm| !slm.kernel.local_arguments.is_empty() && slm.argument_bytes == 0)
}

/// For an error about scratch memory, of which no limit is known.
pub(super) fn by_scratch(kernel: KernelRef) -> Option<Reason> {
    let resources = kernel.resources?;
    let size = bytes(resources.scratch_bytes);
    let need = match (resources.has_dynamic_stack, resources.scratch_bytes) {
        (true, _) => "has a stack whose size is not known, and may outgrow it".to_owned(),
        (false, ..NOTABLE_SCRATCH_BYTES) => return None,
        (false, _) => format!("needs {size} of scratch for each work-item"),
    };
    Some(Reason::Conditional(need + &stack_parts(kernel)))
}

/// What makes up a kernel's stack, to follow its size; empty if the files do not tell.
pub(super) fn stack_parts(kernel: KernelRef) -> String {
    let names = Names::new(&Options::default());
    let parts = kernel.stack().map(|s| {
        [
            wording::cycle_text(&s, names),
            wording::arrays_text(&s, names).map(|a| format!("it holds {a}")),
        ]
    });
    parts.into_iter().flatten().flatten().map(|part| format!("; {part}")).collect()
}

/// For an error that a block over the kernel's bound gives.
pub(super) fn by_launch_bounds(kernel: KernelRef) -> Option<Reason> {
    let bound = kernel.max_block_size.filter(|&bound| bound < MAX_WORKGROUP_SIZE)?;
    let text = format!("is compiled for blocks of at most {bound}, and fails in larger ones");
    (kernel.block_size.is_none()).then_some(Reason::Conditional(text))
}

/// For an error about registers, which a launch larger than the kernel was compiled for meets.
pub(super) fn by_registers(kernel: KernelRef) -> Option<Reason> {
    let (usage, target) = (kernel.resources?.usage, kernel.object().amd_target()?);
    let most = usage.block_size_by_vgprs(target.processor())?;
    Some(Reason::Conditional(format!(
        "uses {} VGPRs, so at most {most} work-items fit in a work-group: launch no more, or \
             compile it with `__launch_bounds__(1024)`",
        usage.vgprs
    )))
}

pub(super) fn is_of(kernel: KernelRef, family: Family) -> bool {
    let object = kernel.object();
    match family {
        Family::Intel => object.vendor() == Vendor::Intel,
        Family::Triton => matches!(kernel.launch(), Some(Launch::Triton(_))),
        // A code object that was taken out of its module has lost only its ordinal.
        Family::Iree => {
            object.vendor() == Vendor::Amd && !matches!(kernel.launch(), Some(Launch::Triton(_)))
        }
        Family::Amd => object.vendor() == Vendor::Amd,
    }
}

fn by_message(kernel: KernelRef, family: Family, fields: &Fields) -> Option<Reason> {
    let object = kernel.object();
    let ordinal = match kernel.launch() {
        Some(Launch::Iree { ordinal }) => Some(*ordinal as u64),
        _ => None,
    };
    let is_other_export = fields.ordinal.zip(ordinal).is_some_and(|(said, own)| said != own);
    if !is_of(kernel, family)
        || is_other_export
        || fields.name.as_ref().is_some_and(|n| !is_printed_as(kernel.symbol(), n))
    {
        return None;
    }
    let (size, need) = (fields.bytes?, need(kernel));
    if [kernel.total_bytes(), kernel.lds_bytes, kernel.dynamic_bytes].contains(&size) {
        return Some(Reason::Fits(format!("{need}, as the log says")));
    }
    // The driver prints the size of native code, which is rounded up to 32 bytes.
    let is_logged = |predicted: u64| predicted.div_ceil(32) == size.div_ceil(32);
    if kernel.slm().is_some_and(|slm| is_logged(slm.sanitized_bytes())) {
        return Some(Reason::Fits("needs that much under the device AddressSanitizer".into()));
    }
    let is_identified = fields.name.is_some() || fields.ordinal.and(ordinal).is_some();
    let is_too_large = fields.limit.is_some_and(|limit| kernel.total_bytes() > limit);
    let may_grow_to_it = match kernel.accuracy {
        Accuracy::AtLeast => kernel.total_bytes() < size,
        accuracy => accuracy == Accuracy::Estimate,
    };
    let may_lack_inputs = kernel.total_bytes() < size && object.ir().is_some_and(|ir| ir.is_linked);
    if may_grow_to_it && is_too_large {
        Some(Reason::Fits(need))
    } else if is_identified && (may_grow_to_it || may_lack_inputs) {
        let (seen, size) = (thousands(kernel.total_bytes()), bytes(size));
        Some(Reason::Fits(format!(
            "is the kernel that the log names, but these files show only {seen} of its {size}: \
                 give every input of the link"
        )))
    } else if matches!(kernel.launch(), Some(Launch::Triton(None))) {
        Some(Reason::Conditional("has no JSON beside it, so its size is not known".into()))
    } else if has_open_size(kernel) && kernel.lds_bytes < size {
        let rest = bytes(size - kernel.lds_bytes);
        Some(Reason::Conditional(format!("needs that much if its local arguments take {rest}")))
    } else {
        let text = format!("{need} here, so the log would have to be of another build");
        (is_identified || is_too_large).then_some(Reason::Conditional(text))
    }
}
