//! Works out a binary's variables from its debug info, by trying whether they add up.
//!
//! The candidates are written as a small IR module, so that the one model of LLVM's lowering lays
//! them out.

use std::fmt::Write;
use std::sync::{Arc, OnceLock};

use code_object::amdgpu::{Certainty, LdsCandidate, LdsCandidates};
use lds_lowering_analysis::{
    Class, Holder, Lowering, Options, Program, Reach, Slot, Strategy, SymbolId,
};
use rustc_hash::FxHashMap;

use crate::collections::unique;
use crate::limits::{DOUBTFUL_VARIABLES, SINGLY_TRIED_VARIABLES};
use crate::model::{
    Kernel, Layout, LayoutSource, Origin, Variable, mark_shared_names, source_path,
};

/// What the debug info of one object offers.
pub(super) struct Inference {
    candidates: LdsCandidates,
    llvm_major: Option<u32>,
    /// Each variable that a helper uses, with the class that the whole object gives it.
    shared: OnceLock<Vec<(LdsCandidate, Class)>>,
}

/// The variables that a kernel uses through real calls, and those it uses itself.
struct Uses<'a> {
    called: Vec<&'a LdsCandidate>,
    own: Vec<&'a LdsCandidate>,
}

/// The variables that are not certain to be in a kernel.
#[derive(Default)]
struct Doubts<'a> {
    /// In no choice that gives its size.
    absent: Vec<&'a LdsCandidate>,
    /// In some.
    possible: Vec<&'a LdsCandidate>,
}

/// Some kernels' uses as LLVM lowers them.
struct Model<'a> {
    lowering: Lowering,
    variables: FxHashMap<SymbolId, &'a LdsCandidate>,
}

impl Inference {
    /// `None` if the debug info is damaged, which only costs the names.
    pub(super) fn new(object: &[u8], llvm_major: Option<u32>) -> Option<Self> {
        let candidates = LdsCandidates::parse(object).ok()?;
        Some(Self { candidates, llvm_major, shared: OnceLock::new() })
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
        let mut uses = Uses { called: pool.collect(), own: own.collect() };

        let Doubts { absent, possible } = self.model_of(&uses)?.doubts(kernel.lds_bytes)?;
        let is_certain = |variable: &&LdsCandidate| {
            !absent.iter().chain(&possible).any(|other| key(other) == key(variable))
        };
        uses.own.retain(is_certain);
        uses.called.retain(is_certain);
        let model = self.model_of(&uses)?;
        let frame = model.lowering.frame(model.lowering.kernels().first()?.symbol);

        let reached: FxHashMap<_, _> = reached.iter().map(|found| (key(found), found)).collect();
        let variables = frame.slots.iter().map(|slot| {
            let candidate = model.variables[&slot.variable];
            let class = classes.get(&key(candidate)).copied().unwrap_or(slot.class);
            let reached = reached.get(&key(candidate)).copied();
            Variable { class, ..variable(origin, slot, candidate, reached) }
        });
        let mut variables: Vec<_> = variables.collect();
        mark_shared_names(&mut variables);
        let mut layout = Layout {
            source: LayoutSource::Inferred,
            variables,
            tail_padding: frame.tail_padding,
            remainder: None,
            candidates: unique(possible.iter().map(|variable| variable.name.clone())),
        };
        if !possible.is_empty() {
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
        let uses: Vec<_> = (called.iter())
            .map(|called| Uses { called: called.iter().collect(), own: Vec::new() })
            .collect();
        let model = Model::new(&uses, None, self.llvm_major)?;
        let frames = model.lowering.kernels().iter().map(|k| model.lowering.frame(k.symbol));
        let classes: FxHashMap<_, _> =
            frames.flat_map(|frame| frame.slots).map(|slot| (slot.variable, slot.class)).collect();
        Some(classes.iter().map(|(id, class)| (model.variables[id].clone(), *class)).collect())
    }

    /// One kernel alone, with its `called` variables as the module struct.
    fn model_of<'a>(&self, uses: &Uses<'a>) -> Option<Model<'a>> {
        Model::new(std::slice::from_ref(uses), Some(Strategy::Module), self.llvm_major)
    }
}

impl<'a> Model<'a> {
    fn new(kernels: &[Uses<'a>], strategy: Option<Strategy>, llvm: Option<u32>) -> Option<Self> {
        let all = kernels.iter().flat_map(|uses| uses.called.iter().chain(&uses.own));
        let mut all: Vec<&LdsCandidate> = all.copied().collect();
        // Names break ties in the layout, so the stand-ins keep the order of the real ones.
        all.sort_by_key(|variable| key(variable));
        all.dedup_by_key(|variable| key(variable));
        let module = ir_summary::read(module_text(&all, kernels).ok()?.into()).ok()?;
        let program = Program::new(Arc::new(module));
        let ids = (0..all.len()).map(|number| program.lookup(format!("v{number:09}").as_bytes()));
        let variables =
            ids.zip(&all).map(|(id, &found)| Some((id?, found))).collect::<Option<_>>()?;
        let mut options = Options::default();
        (options.strategy, options.llvm_major) = (strategy, llvm);
        Some(Self { lowering: Lowering::new(Arc::new(program), options), variables })
    }

    /// Tries which variables the only kernel must do without to have the measured size. The
    /// doubtful ones are the first to go; the others may have been optimised out.
    fn doubts(&self, measured: u64) -> Option<Doubts<'a>> {
        let kernel = self.lowering.kernels().first()?.symbol;
        let size_without = |absent: &[SymbolId]| self.lowering.size_without(kernel, absent);
        let mut all: Vec<_> = self.variables.keys().copied().collect();
        all.sort_unstable();
        let doubtful: Vec<_> =
            all.iter().copied().filter(|id| is_doubtful(self.variables[id])).collect();
        let variables = |ids: &[SymbolId]| ids.iter().map(|id| self.variables[id]).collect();
        if size_without(&doubtful) == measured {
            return Some(Doubts { absent: variables(&doubtful), ..Doubts::default() });
        }
        for optional in [&doubtful, &all] {
            if optional.len() > DOUBTFUL_VARIABLES {
                break;
            }
            let subset = |bits: u32| -> Vec<_> {
                let chosen = (0..optional.len()).filter(|at| bits >> at & 1 != 0);
                chosen.map(|at| optional[at]).collect()
            };
            let matches =
                (0..1 << optional.len()).filter(|&b| size_without(&subset(b)) == measured);
            let bounds = matches.map(|bits| (bits, bits)).reduce(|a, b| (a.0 & b.0, a.1 | b.1));
            if let Some((always, ever)) = bounds {
                let (absent, possible) = (subset(always), subset(ever & !always));
                return Some(Doubts { absent: variables(&absent), possible: variables(&possible) });
            }
        }
        // With too many to try, a variable is certain if all the others fall short without it.
        let is_worth_trying =
            (DOUBTFUL_VARIABLES + 1..=SINGLY_TRIED_VARIABLES).contains(&all.len());
        if !is_worth_trying || size_without(&[]) < measured {
            return None;
        }
        all.retain(|&id| size_without(&[id]) >= measured);
        Some(Doubts { possible: variables(&all), ..Doubts::default() })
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

/// A global and a helper that uses it for each of `all`, which is sorted, then the kernels.
fn module_text(all: &[&LdsCandidate], kernels: &[Uses]) -> Result<String, std::fmt::Error> {
    let mut text = "target triple = \"amdgcn-amd-amdhsa\"\n".to_owned();
    let store = |number: usize| format!("store i8 0, ptr addrspace(3) @v{number:09}");
    for (number, variable) in all.iter().enumerate() {
        let LdsCandidate { size, abi_alignment, alignment, .. } = **variable;
        // A vector of bytes is aligned to its own size, which gives any type alignment.
        let unit = Some(abi_alignment).filter(|&unit| size.is_multiple_of(unit)).unwrap_or(1);
        let (count, align) = (size / unit, alignment.max(1));
        let shape = format!("[{count} x <{unit} x i8>] undef, align {align}");
        writeln!(text, "@v{number:09} = addrspace(3) global {shape}")?;
    }
    let number = |variable: &LdsCandidate| all.partition_point(|other| key(other) < key(variable));
    let mut helpers = std::collections::BTreeSet::new();
    for (index, uses) in kernels.iter().enumerate() {
        writeln!(text, "define amdgpu_kernel void @k{index}() {{")?;
        for variable in &uses.called {
            helpers.insert(number(variable));
            writeln!(text, "call void @f{}()", number(variable))?;
        }
        for variable in &uses.own {
            writeln!(text, "{}", store(number(variable)))?;
        }
        text += "ret void\n}\n";
    }
    for number in helpers {
        writeln!(text, "define void @f{number}() {{\n{}\nret void\n}}", store(number))?;
    }
    Ok(text)
}

/// `reached` is the candidate as this kernel sees it, unless it only shares the module struct.
fn variable(
    origin: &Origin,
    slot: &Slot,
    candidate: &LdsCandidate,
    reached: Option<&LdsCandidate>,
) -> Variable {
    let functions = reached.iter().flat_map(|reached| &reached.path);
    let location = candidate.location.as_ref().map(|place| source_path::in_dwarf(origin, place));
    Variable {
        symbol: candidate.symbol.clone(),
        name: candidate.name.clone(),
        shares_name: false,
        type_name: Some(candidate.type_name.clone()),
        members: candidate.members.clone(),
        origin: origin.clone(),
        location: location.map(|location| location.word(&candidate.name)),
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
