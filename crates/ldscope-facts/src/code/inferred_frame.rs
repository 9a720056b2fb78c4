//! Finds which of a kernel's candidate variables add up to its measured LDS.
//!
//! The candidates are written as a small IR module, so that the one model of LLVM's lowering lays
//! them out.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use lds_lowering_analysis::{Class, Lowering, Options, Program, Slot, Strategy, SymbolId};
use rustc_hash::FxHashMap;

use crate::limits::{DOUBTFUL_VARIABLES, REMEMBERED_FRAMES, SINGLY_TRIED_VARIABLES};

/// All that the layout needs to know of a variable. Lists of them are in the order of their names,
/// which break ties in the layout.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub(super) size: u64,
    pub(super) abi_alignment: u64,
    pub(super) alignment: u64,
    /// It may not be LDS, or the kernel may not use it.
    pub(super) is_doubtful: bool,
}

/// The variables that a kernel uses through real calls, and those it uses itself, by position.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Uses {
    pub(super) called: Vec<usize>,
    pub(super) own: Vec<usize>,
}

/// A kernel's candidates, and the size that they must give.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Question {
    pub(super) shapes: Vec<Shape>,
    pub(super) uses: Uses,
    pub(super) measured: u64,
    pub(super) llvm_major: Option<u32>,
}

pub(super) struct Frame {
    /// The variables that every choice which gives the size has.
    pub(super) slots: Vec<(usize, Slot)>,
    pub(super) tail_padding: u64,
    /// Those that only some choices have.
    pub(super) possible: Vec<usize>,
}

/// The variables that are not certain to be in a kernel.
#[derive(Default)]
struct Doubts {
    /// In no choice that gives its size.
    absent: Vec<usize>,
    /// In some.
    possible: Vec<usize>,
}

/// Some kernels' uses as LLVM lowers them.
struct Model {
    lowering: Lowering,
    positions: FxHashMap<SymbolId, usize>,
}

impl Question {
    /// A library's instantiations and targets ask a few hundred questions many thousand times.
    pub(super) fn answer(self) -> Option<Arc<Frame>> {
        type Answers = FxHashMap<Question, Option<Arc<Frame>>>;
        static ANSWERS: LazyLock<Mutex<Answers>> = LazyLock::new(Mutex::default);
        let known = || ANSWERS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(frame) = known().get(&self) {
            return frame.clone();
        }
        let frame = self.work_out().map(Arc::new);
        if self.shapes.len() <= SINGLY_TRIED_VARIABLES && known().len() < REMEMBERED_FRAMES {
            known().insert(self, frame.clone());
        }
        frame
    }

    fn work_out(&self) -> Option<Frame> {
        let Doubts { absent, possible } = self.doubts(&self.model(&self.uses)?)?;
        let mut certain = self.uses.clone();
        for list in [&mut certain.own, &mut certain.called] {
            list.retain(|at| !absent.contains(at) && !possible.contains(at));
        }
        let Model { lowering, positions } = self.model(&certain)?;
        let frame = lowering.frame(lowering.kernels().first()?.symbol);
        let slots = frame.slots.iter().map(|slot| (positions[&slot.variable], *slot)).collect();
        Some(Frame { slots, tail_padding: frame.tail_padding, possible })
    }

    /// The kernel alone, with its `called` variables as the module struct.
    fn model(&self, uses: &Uses) -> Option<Model> {
        let kernels = std::slice::from_ref(uses);
        Model::new(&self.shapes, kernels, Some(Strategy::Module), self.llvm_major)
    }

    /// Tries which variables the kernel must do without to have the measured size. The doubtful
    /// ones are the first to go; the others may have been optimised out.
    fn doubts(&self, Model { lowering, positions }: &Model) -> Option<Doubts> {
        let (kernel, measured) = (lowering.kernels().first()?.symbol, self.measured);
        let size_without = |absent: &[SymbolId]| lowering.size_without(kernel, absent);
        let mut all: Vec<_> = positions.keys().copied().collect();
        all.sort_unstable();
        let doubtful: Vec<_> =
            all.iter().copied().filter(|id| self.shapes[positions[id]].is_doubtful).collect();
        let variables = |ids: &[SymbolId]| ids.iter().map(|id| positions[id]).collect();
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

/// The class that LLVM's default strategy gives each variable that some of `kernels` use.
pub(super) fn classes(
    shapes: &[Shape],
    kernels: &[Uses],
    llvm_major: Option<u32>,
) -> Option<FxHashMap<usize, Class>> {
    let Model { lowering, positions } = Model::new(shapes, kernels, None, llvm_major)?;
    let slots = lowering.kernels().iter().flat_map(|kernel| lowering.frame(kernel.symbol).slots);
    Some(slots.map(|slot| (positions[&slot.variable], slot.class)).collect())
}

impl Model {
    fn new(
        shapes: &[Shape],
        kernels: &[Uses],
        strategy: Option<Strategy>,
        llvm_major: Option<u32>,
    ) -> Option<Self> {
        let used = kernels.iter().flat_map(|uses| uses.called.iter().chain(&uses.own));
        let used: BTreeSet<usize> = used.copied().collect();
        let module = ir_summary::read(module_text(shapes, &used, kernels).ok()?.into()).ok()?;
        let program = Program::new(Arc::new(module));
        let id = |&at: &usize| Some((program.lookup(format!("v{at:09}").as_bytes())?, at));
        let positions = used.iter().map(id).collect::<Option<_>>()?;
        let mut options = Options::default();
        (options.strategy, options.llvm_major) = (strategy, llvm_major);
        Some(Self { lowering: Lowering::new(Arc::new(program), options), positions })
    }
}

/// A global for each variable that is `used`, the kernels, and a helper for each that they call.
fn module_text(
    shapes: &[Shape],
    used: &BTreeSet<usize>,
    kernels: &[Uses],
) -> Result<String, std::fmt::Error> {
    let mut text = "target triple = \"amdgcn-amd-amdhsa\"\n".to_owned();
    let store = |at: usize| format!("store i8 0, ptr addrspace(3) @v{at:09}");
    for &at in used {
        let Shape { size, abi_alignment, alignment, .. } = shapes[at];
        // A vector of bytes is aligned to its own size, which gives any type alignment.
        let unit = Some(abi_alignment).filter(|&unit| size.is_multiple_of(unit)).unwrap_or(1);
        let (count, align) = (size / unit, alignment.max(1));
        let shape = format!("[{count} x <{unit} x i8>] undef, align {align}");
        writeln!(text, "@v{at:09} = addrspace(3) global {shape}")?;
    }
    for (index, uses) in kernels.iter().enumerate() {
        writeln!(text, "define amdgpu_kernel void @k{index}() {{")?;
        uses.called.iter().try_for_each(|at| writeln!(text, "call void @f{at}()"))?;
        uses.own.iter().try_for_each(|&at| writeln!(text, "{}", store(at)))?;
        text += "ret void\n}\n";
    }
    for &at in kernels.iter().flat_map(|uses| &uses.called).collect::<BTreeSet<_>>() {
        writeln!(text, "define void @f{at}() {{\n{}\nret void\n}}", store(at))?;
    }
    Ok(text)
}
