//! Works out a binary's variables from its debug info.

use std::sync::{Mutex, OnceLock, PoisonError};

use code_object::amdgpu::{Certainty, LdsCandidate, LdsCandidates};
use diag_render::Location;
use lds_lowering_analysis::{Class, Holder, Reach, Slot};
use rustc_hash::FxHashMap;

use super::inferred_frame::{self, Question, Shape, Uses};
use crate::collections::unique;
use crate::model::{
    Kernel, Layout, LayoutSource, Origin, Variable, mark_shared_names, source_path,
};

/// What the debug info of one object offers.
pub(super) struct Inference {
    candidates: LdsCandidates,
    llvm_major: Option<u32>,
    /// Each variable that a helper uses, with the class that the whole object gives it.
    shared: OnceLock<Vec<(LdsCandidate, Class)>>,
    /// Where each source file was found, by its folder and name in the debug info.
    files: Mutex<FxHashMap<(String, String), String>>,
}

/// Candidates without repeats, in the order of their names.
struct Sorted<'a>(Vec<&'a LdsCandidate>);

impl Inference {
    /// `None` if the debug info is damaged, which only costs the names.
    pub(super) fn new(object: &[u8], llvm_major: Option<u32>) -> Option<Self> {
        let candidates = LdsCandidates::parse(object).ok()?;
        Some(Self { candidates, llvm_major, shared: OnceLock::new(), files: Mutex::default() })
    }

    /// The layout of one of the object's `kernels`, with the variables that every choice which
    /// gives its size has.
    pub(super) fn layout(
        &self,
        origin: &Origin,
        kernels: &[Kernel],
        kernel: &Kernel,
    ) -> Option<Layout> {
        let reached = self.of_kernel(kernel);
        let shared = match reached.iter().any(|variable| variable.is_used_by_callee) {
            true => self.shared(kernels),
            false => &[],
        };
        let classes: FxHashMap<_, _> =
            shared.iter().map(|(variable, class)| (key(variable), *class)).collect();
        let is_pooled =
            |variable: &LdsCandidate| classes.get(&key(variable)) == Some(&Class::Module);
        let has_pool =
            reached.iter().any(|variable| variable.is_used_by_callee && is_pooled(variable));
        let pool = shared.iter().map(|(variable, _)| variable).filter(|v| has_pool && is_pooled(v));
        let own = reached.iter().filter(|variable| !(has_pool && is_pooled(variable)));
        let all = Sorted::new(pool.clone().chain(own.clone()));
        let uses = Uses { called: all.positions(pool), own: all.positions(own) };
        let (measured, llvm_major) = (kernel.lds_bytes, self.llvm_major);
        let frame = Question { shapes: all.shapes(), uses, measured, llvm_major }.answer()?;

        let reached: FxHashMap<_, _> = reached.iter().map(|found| (key(found), found)).collect();
        let variables = frame.slots.iter().map(|(position, slot)| {
            let candidate = all.0[*position];
            let class = classes.get(&key(candidate)).copied().unwrap_or(slot.class);
            let reached = reached.get(&key(candidate)).copied();
            let location = self.location(origin, candidate);
            Variable { class, ..variable(origin, slot, candidate, reached, location) }
        });
        let mut variables: Vec<_> = variables.collect();
        mark_shared_names(&mut variables);
        let mut layout = Layout {
            source: LayoutSource::Inferred,
            variables,
            tail_padding: frame.tail_padding,
            remainder: None,
            candidates: unique(frame.possible.iter().map(|&at| all.0[at].name.clone())),
        };
        if !frame.possible.is_empty() {
            layout.variables.first()?;
            layout.remainder =
                Some((kernel.lds_bytes.checked_sub(layout.bytes())?, "other variables"));
        }
        Some(layout)
    }

    /// The variables that the kernel may have. What exceeds its whole size cannot be among them.
    fn of_kernel(&self, kernel: &Kernel) -> Vec<LdsCandidate> {
        let mut candidates = self.candidates.of_kernel(&kernel.symbol);
        candidates.retain(|candidate| candidate.size <= kernel.lds_bytes);
        candidates
    }

    /// Not `get_or_init`: reading IR waits on rayon, which may hand this thread the next kernel.
    fn shared(&self, kernels: &[Kernel]) -> &[(LdsCandidate, Class)] {
        if let Some(shared) = self.shared.get() {
            return shared;
        }
        let shared = self.classify(kernels).unwrap_or_default();
        self.shared.get_or_init(|| shared)
    }

    fn classify(&self, kernels: &[Kernel]) -> Option<Vec<(LdsCandidate, Class)>> {
        let is_shared = |found: &LdsCandidate| found.is_used_by_callee && !is_doubtful(found);
        let called: Vec<Vec<_>> = (kernels.iter().filter(|kernel| kernel.lds_bytes > 0))
            .map(|kernel| self.of_kernel(kernel).into_iter().filter(is_shared).collect())
            .collect();
        let all = Sorted::new(called.iter().flatten());
        let uses = called.iter().map(|own| Uses { called: all.positions(own), own: Vec::new() });
        let classes =
            inferred_frame::classes(&all.shapes(), &Vec::from_iter(uses), self.llvm_major)?;
        Some(classes.into_iter().map(|(at, class)| (all.0[at].clone(), class)).collect())
    }

    fn location(&self, origin: &Origin, candidate: &LdsCandidate) -> Option<Location> {
        let place = candidate.location.as_ref()?;
        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        let file = files.entry((place.directory.clone(), place.file.clone()));
        let file = file.or_insert_with(|| source_path::in_dwarf(origin, place).file);
        Some(Location::new(&*file, place.line, 0).word(&candidate.name))
    }
}

impl<'a> Sorted<'a> {
    fn new(candidates: impl Iterator<Item = &'a LdsCandidate>) -> Self {
        let mut all: Vec<_> = candidates.collect();
        all.sort_by_key(|variable| key(variable));
        all.dedup_by_key(|variable| key(variable));
        Self(all)
    }

    fn positions(&self, some: impl IntoIterator<Item = &'a LdsCandidate>) -> Vec<usize> {
        some.into_iter().map(|own| self.0.partition_point(|other| key(other) < key(own))).collect()
    }

    fn shapes(&self) -> Vec<Shape> {
        let shape = |own: &&LdsCandidate| {
            let LdsCandidate { size, abi_alignment, alignment, .. } = **own;
            Shape { size, abi_alignment, alignment, is_doubtful: is_doubtful(own) }
        };
        self.0.iter().map(shape).collect()
    }
}

/// What tells variables apart: static ones of two files may share a symbol.
type Key<'a> = (&'a [u8], u64, Option<(&'a str, u32)>);

fn key(variable: &LdsCandidate) -> Key<'_> {
    (&variable.symbol, variable.size, variable.location.as_ref().map(|at| (&*at.file, at.line)))
}

fn is_doubtful(variable: &LdsCandidate) -> bool {
    variable.certainty == Certainty::Possible
}

/// `reached` is the candidate as this kernel sees it, unless it only shares the module struct.
fn variable(
    origin: &Origin,
    slot: &Slot,
    candidate: &LdsCandidate,
    reached: Option<&LdsCandidate>,
    location: Option<Location>,
) -> Variable {
    let functions = reached.iter().flat_map(|reached| &reached.path);
    Variable {
        symbol: candidate.symbol.clone(),
        name: candidate.name.clone(),
        shares_name: false,
        type_name: Some(candidate.type_name.clone()),
        members: candidate.members.clone(),
        origin: origin.clone(),
        location,
        offset: slot.offset,
        size: slot.size,
        align: slot.align,
        padding: slot.padding,
        class: slot.class,
        holder: slot.holder,
        reach: match reached {
            None if slot.holder == Some(Holder::ModuleStruct) => Reach::ModuleStruct,
            Some(reached) if !reached.is_used_by_kernel_body && reached.is_used_by_callee => {
                Reach::Call
            }
            _ => Reach::Direct,
        },
        path: functions.map(|symbol| (symbol.clone(), None)).collect(),
    }
}
