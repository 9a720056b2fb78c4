//! Picks the kernels that fit what an error says.

use diag_render::words::thousands;
use diag_render::{Location, names};
use rayon::prelude::*;
use serde::Serialize;

use super::messages::Family;
use super::template::Clues;
use crate::facts::{Accuracy, Kernel, Launch, Object};
use crate::wording::{self, bytes, group_by, unique};

/// Less scratch than this for each work-item is usual, and comes to little even on a large GPU.
const NOTABLE_SCRATCH_BYTES: u64 = 1024;

/// A kernel that leaves less than one part in this many of the limit has little room to spare.
const NEARLY_FULL: u64 = 10;

/// A kernel that can have caused an error, in all the code of one file that gives the same reason.
#[derive(Serialize)]
pub(super) struct Suspect {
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

/// One kernel of one object.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub(super) object: &'a Object,
    index: usize,
    pub(super) kernel: &'a Kernel,
}

/// Why a kernel is suspected.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Reason {
    Fits(String),
    Conditional(String),
}

/// The kernels for which `test` has a reason, the unconditional and the largest first.
pub(super) fn gather(
    objects: &[&Object],
    test: impl Fn(Candidate) -> Option<Reason> + Sync,
) -> Vec<Suspect> {
    let test = &test;
    let found = objects.par_iter().flat_map_iter(|object| {
        candidates(object).filter_map(move |candidate| Some((candidate, test(candidate)?)))
    });
    let groups = group_by(found.collect::<Vec<_>>(), |(candidate, reason)| {
        (candidate.input(), &candidate.kernel.symbol, reason.clone())
    });
    let mut suspects: Vec<_> = groups.into_par_iter().map(|group| Suspect::new(&group)).collect();
    suspects.sort_by_key(|suspect| (suspect.conditional, std::cmp::Reverse(suspect.bytes)));
    suspects
}

pub(super) fn candidates(object: &Object) -> impl Iterator<Item = Candidate<'_>> {
    object.kernels.iter().enumerate().map(move |(index, kernel)| Candidate {
        object,
        index,
        kernel,
    })
}

/// The kernels that a message with a size can be about. Near misses count only if none fits.
pub(super) fn by_clues(objects: &[&Object], family: Family, clues: &Clues) -> Vec<Suspect> {
    let mut suspects = gather(objects, |candidate| candidate.matches(family, clues));
    if suspects.iter().any(|suspect| !suspect.conditional) {
        suspects.retain(|suspect| !suspect.conditional);
    }
    suspects
}

impl Suspect {
    fn new(group: &[(Candidate, Reason)]) -> Self {
        let (first @ Candidate { object, index, kernel }, reason) = &group[0];
        let (Reason::Fits(text) | Reason::Conditional(text)) = reason;
        Self {
            symbol: names::symbol_text(&kernel.symbol),
            name: names::demangle(&kernel.symbol),
            input: first.input(),
            targets: unique(group.iter().filter_map(|(each, _)| each.object.target_name())),
            location: object.kernel_location(*index),
            launch_text: wording::launch_text(kernel),
            launch: kernel.launch().cloned(),
            bytes: kernel.total_bytes(),
            conditional: matches!(reason, Reason::Conditional(_)),
            reason: text.clone(),
        }
    }
}

impl Candidate<'_> {
    fn input(self) -> String {
        self.object.kernel_origin(self.index).file_name()
    }

    fn need(self) -> String {
        format!("needs {}", wording::memory_need(self.object, self.index))
    }

    /// For an error that says only that something did not fit. `is_sanitized` if it is known to
    /// come from a run under the device AddressSanitizer.
    pub(super) fn overflows(self, is_sanitized: bool) -> Option<Reason> {
        let limit = self.object.limit(self.kernel)?;
        let limit_text = || wording::limit_text(self.object, &limit);
        if self.kernel.total_bytes() > limit.bytes {
            return Some(Reason::Fits(format!("{}; {}", self.need(), limit_text())));
        }
        let left = limit.bytes - self.kernel.total_bytes();
        let is_nearly_full = left < limit.bytes / NEARLY_FULL;
        let little_left = || format!("{}, which leaves {}", self.need(), bytes(left));
        let Some(intel) = self.object.intel() else {
            let is_open = self.kernel.dynamic_bytes == 0 && self.kernel.launch().is_none();
            let text = || format!("{} for dynamic LDS; {}", little_left(), limit_text());
            return (is_nearly_full && is_open).then(|| Reason::Conditional(text()));
        };
        let sanitized = intel.sanitized_demand(self.index).total();
        let under_sanitizer =
            format!("about {} of SLM under the device AddressSanitizer", bytes(sanitized));
        let room = intel.argument_room(self.index, limit.bytes).filter(|_| self.has_open_size());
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
    fn has_open_size(self) -> bool {
        self.object.intel().is_some_and(|intel| {
            !intel.kernels()[self.index].local_arguments.is_empty()
                && intel.argument_bytes(self.index) == 0
        })
    }

    /// For an error about scratch memory, of which no limit is known.
    pub(super) fn uses_scratch(self) -> Option<Reason> {
        let resources = self.kernel.resources?;
        let size = bytes(resources.scratch_bytes);
        Some(Reason::Conditional(match (resources.has_dynamic_stack, resources.scratch_bytes) {
            (true, _) => "has a stack whose size is not known, and may outgrow it".to_owned(),
            (false, ..NOTABLE_SCRATCH_BYTES) => return None,
            (false, _) => format!("needs {size} of scratch for each work-item"),
        }))
    }

    /// For an error about registers, which a launch larger than the kernel was compiled for meets.
    pub(super) fn lacks_registers(self) -> Option<Reason> {
        let (usage, target) = (self.kernel.resources?.usage, self.object.code()?.target);
        let most = usage.block_size_by_vgprs(target.processor())?;
        Some(Reason::Conditional(format!(
            "uses {} VGPRs, so at most {most} work-items fit in a work-group: launch no more, or \
             compile it with `__launch_bounds__(1024)`",
            usage.vgprs
        )))
    }

    pub(super) fn is_of(self, family: Family) -> bool {
        let Self { object, kernel, .. } = self;
        match family {
            Family::Intel => object.intel().is_some(),
            Family::Triton => matches!(kernel.launch(), Some(Launch::Triton(_))),
            // A code object that was taken out of its module has lost only its ordinal.
            Family::Iree => {
                object.intel().is_none() && !matches!(kernel.launch(), Some(Launch::Triton(_)))
            }
            Family::Amd => object.intel().is_none(),
        }
    }

    fn matches(self, family: Family, clues: &Clues) -> Option<Reason> {
        let Self { object, index, kernel } = self;
        let ordinal = match kernel.launch() {
            Some(Launch::Iree { ordinal }) => Some(*ordinal as u64),
            _ => None,
        };
        let is_other_export = clues.ordinal.zip(ordinal).is_some_and(|(said, own)| said != own);
        if !self.is_of(family)
            || is_other_export
            || clues.name.as_ref().is_some_and(|n| !self.is(n))
        {
            return None;
        }
        let (size, need) = (clues.bytes?, self.need());
        if [kernel.total_bytes(), kernel.lds_bytes, kernel.dynamic_bytes].contains(&size) {
            return Some(Reason::Fits(format!("{need}, as the log says")));
        }
        // The driver prints the size of native code, which is rounded up to 32 bytes.
        let is_logged = |predicted: u64| predicted.div_ceil(32) == size.div_ceil(32);
        if object.intel().is_some_and(|intel| is_logged(intel.sanitized_demand(index).total())) {
            return Some(Reason::Fits("needs that much under the device AddressSanitizer".into()));
        }
        let is_identified = clues.name.is_some() || clues.ordinal.and(ordinal).is_some();
        let is_too_large = clues.limit.is_some_and(|limit| kernel.total_bytes() > limit);
        let may_grow_to_it = match kernel.accuracy {
            Accuracy::AtLeast => kernel.total_bytes() < size,
            accuracy => accuracy == Accuracy::Estimate,
        };
        let may_lack_inputs =
            kernel.total_bytes() < size && object.ir().is_some_and(|ir| ir.is_linked);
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
        } else if self.has_open_size() && kernel.lds_bytes < size {
            let rest = bytes(size - kernel.lds_bytes);
            Some(Reason::Conditional(format!("needs that much if its local arguments take {rest}")))
        } else {
            let text = format!("{need} here, so the log would have to be of another build");
            (is_identified || is_too_large).then_some(Reason::Conditional(text))
        }
    }

    /// Compilers print the symbol or its demangled form, in which a template has a return type.
    fn is(self, name: &str) -> bool {
        let symbol = &self.kernel.symbol;
        let squeezed = |text: &str| text.trim_start_matches("void ").replace(' ', "");
        symbol == name.as_bytes()
            || *symbol == name.replace('$', "_").as_bytes()
            || name.contains('(') && squeezed(&names::demangle(symbol)) == squeezed(name)
    }
}
