//! Runs the steps in LLVM's order, and answers questions about the result.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::accuracy::Assessor;
use crate::calls::{CallGraph, Role, generated_kernel};
use crate::classes::Classes;
use crate::frame::{Mode, Placer, Request, Totals};
use crate::layout::pack;
use crate::options::Release;
use crate::pending::{self, Pending};
use crate::reach::{KernelUses, kernel_uses};
use crate::routes::RouteCache;
use crate::set::VariableSet;
use crate::traps::Callers;
use crate::variables::Variables;
use crate::{
    Frame, Kernel, Options, Pipeline, Problem, Program, SizeAttribute, Slot, SymbolId, problem,
    sanitizer,
};

/// Fewer kernels than this are not worth handing to another thread.
const KERNELS_PER_TASK: usize = 256;

/// What LLVM will make of a [`Program`]'s LDS.
///
/// Where a fatal error would stop LLVM, the frames are those that the nearest valid program gets:
/// an ambiguous variable goes in the table, and absolute addresses among others are ignored.
pub struct Lowering {
    pub(crate) program: Arc<Program>,
    pub(crate) options: Options,
    pub(crate) release: Release,
    pub(crate) variables: Variables,
    pub(crate) calls: CallGraph,
    /// Of every kernel that the lowering sees, live or not.
    pub(crate) uses: Vec<KernelUses>,
    pub(crate) classes: Classes,
    pub(crate) mode: Mode,
    pub(crate) pending: Pending,
    /// Marks the symbols that what is pending cannot change.
    finished: Vec<bool>,
    pub(crate) route_cache: RouteCache,
    pub(crate) machine_callers: OnceLock<Callers>,
    module_struct_size: u64,
    kernels: Vec<Kernel>,
    problems: Vec<Problem>,
}

impl Lowering {
    /// Works out every kernel's size and every problem.
    pub fn new(program: Arc<Program>, options: Options) -> Self {
        let release = Release::new(options.llvm_major);
        let prepared = options.pipeline == Pipeline::CodeGeneration
            && !(program.is_linked && release.lowers_during_lto());
        let variables = Variables::collect(&program, release);
        let calls = CallGraph::new(&program, &variables, release, prepared);
        let uses = kernel_uses(&calls, release);

        let examined = examined_for_addresses(&variables, &calls, &uses);
        let absolute = examined.intersection(&variables.absolute);
        let mode = if !absolute.is_empty() && absolute == examined {
            Mode::AlreadyLowered
        } else if options.pipeline == Pipeline::CodeGeneration
            && sanitizer::moves_lds(&program, release, &variables, &calls, &uses)
        {
            Mode::Sanitize
        } else {
            Mode::Lower
        };
        let classes = match mode {
            Mode::Lower => {
                Classes::assign(&program, &variables, &uses, options.chosen_strategy(), release)
            }
            Mode::AlreadyLowered | Mode::Sanitize => Classes::default(),
        };
        let pending = Pending::of(&program, options);
        let finished = match pending {
            Pending::Link | Pending::Lto => pending::beyond_lto(&program, &calls),
            Pending::Nothing | Pending::Optimizer => {
                vec![pending == Pending::Nothing; program.len()]
            }
        };
        let mut lowering = Self {
            pending,
            finished,
            machine_callers: OnceLock::new(),
            module_struct_size: pack(&variables, &classes.module, |_, _| {}),
            program,
            options,
            release,
            variables,
            calls,
            uses,
            classes,
            mode,
            route_cache: RouteCache::default(),
            kernels: Vec::new(),
            problems: Vec::new(),
        };
        let totals = lowering.place_all();
        lowering.kernels = lowering.describe_kernels(&totals);
        lowering.problems = problem::find(&lowering, &examined, &totals);
        lowering
    }

    /// The program that was lowered.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The options that it was lowered with.
    pub fn options(&self) -> Options {
        self.options
    }

    /// The kernels and graphics entry points, in symbol order.
    pub fn kernels(&self) -> &[Kernel] {
        &self.kernels
    }

    /// The entry of [`Self::kernels`] for `symbol`.
    pub fn kernel(&self, symbol: SymbolId) -> Option<&Kernel> {
        let index = self.kernels.binary_search_by_key(&symbol, |kernel| kernel.symbol).ok()?;
        Some(&self.kernels[index])
    }

    /// Everything that LLVM would reject or get wrong, though LLVM stops at the first.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Whether the program has been through the lowering before, which lost the variables' names.
    pub fn was_already_lowered(&self) -> bool {
        self.mode == Mode::AlreadyLowered
    }

    /// Whether the lowering will see `symbol` as it is, because no optimiser has yet to run or
    /// none can change it.
    pub fn is_final(&self, symbol: SymbolId) -> bool {
        self.finished[symbol.index()]
    }

    /// The layout of a kernel's LDS; empty for a symbol that is no kernel.
    pub fn frame(&self, kernel: SymbolId) -> Frame {
        let Some(uses) = self.uses_of(kernel) else { return Frame::default() };
        let mut slots = Vec::new();
        let totals = self.place(uses, &VariableSet::default(), Some(&mut slots));
        let mut frame = Frame::new(slots, totals.size);
        if self.mode == Mode::Sanitize && self.calls.role(kernel.0) == Role::Kernel {
            let moved = uses.direct.union(&uses.indirect).intersection(&self.variables.taking_part);
            frame.moved_by_sanitizer = moved.iter().map(|n| self.variables[n].symbol).collect();
        }
        frame
    }

    /// The static variables that `kernel` has only because it makes an unknown call.
    pub fn charged_by_unknown_calls(&self, kernel: SymbolId) -> Vec<SymbolId> {
        let Some(uses) = self.uses_of(kernel) else { return Vec::new() };
        let charged = uses.indirect.difference(&uses.called).difference(&uses.direct);
        let charged =
            charged.intersection(&self.variables.taking_part).difference(&self.variables.dynamic);
        let charged = charged.iter().filter(|_| self.mode != Mode::Sanitize);
        charged.map(|number| self.variables[number].symbol).collect()
    }

    /// The size that `kernel` would have without `variables`, the others keeping their classes.
    pub fn size_without(&self, kernel: SymbolId, variables: &[SymbolId]) -> u64 {
        let Some(uses) = self.uses_of(kernel) else { return 0 };
        let numbers = variables.iter().filter_map(|&variable| self.variables.number(variable));
        let omitted: VariableSet = numbers.collect();
        if self.mode != Mode::AlreadyLowered {
            return self.place(uses, &omitted, None).size;
        }
        // Lowered IR does not say how its addresses were chosen, so it cannot be laid out again.
        let frame = self.frame(kernel);
        let freed = frame.slots.iter().filter(|slot| variables.contains(&slot.variable));
        let size = self.kernel(kernel).map_or(0, |kernel| kernel.size);
        freed.fold(size, |size, slot| size.saturating_sub(slot.size))
    }

    /// The kernels that are charged for `variable` because a helper uses it, in symbol order.
    /// For a member of the module struct, these are the kernels it is there for.
    pub fn kernels_reaching(&self, variable: SymbolId) -> Vec<SymbolId> {
        let Some(number) = self.variables.number(variable) else { return Vec::new() };
        let reaching = self.uses.iter().filter(|uses| uses.indirect.contains(number));
        reaching.map(|uses| uses.symbol).collect()
    }

    pub(crate) fn uses_of(&self, kernel: SymbolId) -> Option<&KernelUses> {
        let index = self.uses.binary_search_by_key(&kernel, |uses| uses.symbol).ok()?;
        Some(&self.uses[index])
    }

    /// A function's `amdgpu-lds-size` in the input, where the release reads it.
    pub(crate) fn given_attribute(
        &self,
        function: SymbolId,
    ) -> Option<Result<SizeAttribute, &'static str>> {
        let text = self.program.definition(function)?.0.lds_size.as_ref()?;
        self.release.records_addresses().then(|| SizeAttribute::parse(text))
    }

    /// Kernels that use the same variables in the same way are placed once.
    fn place_all(&self) -> Vec<Totals> {
        let (mut distinct, mut seen) = (Vec::new(), FxHashMap::default());
        let mut number = |uses: &KernelUses, index: usize| {
            let key = (
                Arc::as_ptr(&uses.direct),
                Arc::as_ptr(&uses.indirect),
                self.calls.role(uses.symbol.0),
                self.given_attribute(uses.symbol),
            );
            *seen.entry(key).or_insert_with(|| {
                distinct.push(index);
                distinct.len() - 1
            })
        };
        let numbers: Vec<_> =
            self.uses.iter().zip(0..).map(|(uses, index)| number(uses, index)).collect();
        let place = |&index: &usize| self.place(&self.uses[index], &VariableSet::default(), None);
        let totals: Vec<_> = if distinct.len() < 2 * KERNELS_PER_TASK {
            distinct.iter().map(place).collect()
        } else {
            distinct.par_iter().with_min_len(KERNELS_PER_TASK).map(place).collect()
        };
        numbers.into_iter().map(|number| totals[number]).collect()
    }

    fn place(
        &self,
        uses: &KernelUses,
        omitted: &VariableSet,
        slots: Option<&mut Vec<Slot>>,
    ) -> Totals {
        let Self { variables, classes, mode, module_struct_size, .. } = self;
        let placer =
            Placer { variables, classes, mode: *mode, module_struct_size: *module_struct_size };
        let request = Request {
            uses,
            is_shader: self.calls.role(uses.symbol.0) == Role::Shader,
            attribute: self.given_attribute(uses.symbol).and_then(Result::ok),
            omitted,
        };
        placer.place(&request, slots)
    }

    fn describe_kernels(&self, totals: &[Totals]) -> Vec<Kernel> {
        let program = &*self.program;
        let assessor = Assessor::new(self);
        let describe = |(uses, totals): (&KernelUses, &Totals)| {
            let symbol = uses.symbol;
            Kernel {
                symbol,
                name: generated_kernel(program, symbol)
                    .unwrap_or_else(|| program.name(symbol).clone()),
                attribute: totals.attribute,
                size: totals.size,
                accuracy: assessor.accuracy(symbol, totals),
                has_dynamic_lds: totals.has_dynamic_lds,
                has_module_struct: totals.has_module_struct,
            }
        };
        let is_compiled =
            |symbol| program.is_live(symbol) || self.options.pipeline == Pipeline::LoweringOnly;
        self.uses
            .iter()
            .zip(totals)
            .filter(|(uses, _)| is_compiled(uses.symbol))
            .map(describe)
            .collect()
    }
}

/// The variables that must all have an absolute address, or none.
fn examined_for_addresses(
    variables: &Variables,
    calls: &CallGraph,
    kernels: &[KernelUses],
) -> VariableSet {
    let mut examined = VariableSet::default();
    if variables.absolute.is_empty() {
        return examined;
    }
    for uses in kernels.iter().filter(|uses| calls.role(uses.symbol.0) == Role::Kernel) {
        let mut used = uses.direct.union(&uses.indirect);
        if uses.direct.intersects(&variables.taking_part) {
            used = used.difference(&variables.dynamic);
        }
        if !examined.includes(&used) {
            examined = examined.union(&used);
        }
    }
    examined.intersection(&variables.taking_part)
}
