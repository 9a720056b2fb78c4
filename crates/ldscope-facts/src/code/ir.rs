//! LLVM IR for AMD GPUs, with its lowering predicted.

use std::sync::{Arc, OnceLock};

use gpu_targets::{MAX_WORKGROUP_SIZE, Processor, TargetId};
use ir_summary::{CallingConvention, Function, GlobalKind, Module};
use lds_lowering_analysis::{self as lds, Lowering, Program, Strategy, SymbolId};
use rustc_hash::FxHashMap;

use super::ir_stack::Stacks;
use crate::model::{Accuracy, Kernel, Origin};

/// IR and what LLVM will make of it.
#[non_exhaustive]
pub struct Ir {
    /// The predicted lowering, and through it the program and its call graph.
    pub lowering: Lowering,
    /// Where each of the program's modules sits.
    pub origins: Vec<Origin>,
    /// The modules were merged, so nothing more will be linked in.
    pub is_linked: bool,
    pub(crate) target: Option<TargetId>,
    /// The target overrides what each kernel names.
    is_target_forced: bool,
    /// A processor that the IR names and we do not know.
    pub(crate) unknown_processor: Option<String>,
    /// What the `alloca`s of all functions add up to.
    pub(super) alloca_bytes: u64,
    pub(super) stacks: OnceLock<Stacks>,
    pub(super) address_taken: OnceLock<FxHashMap<u64, Vec<SymbolId>>>,
}

/// How a program will be compiled.
#[derive(Default)]
pub(crate) struct IrSettings {
    /// Overrides what the functions say.
    pub(crate) forced_target: Option<TargetId>,
    /// For functions that name no processor.
    pub(crate) default_target: Option<TargetId>,
    pub(crate) strategy: Option<Strategy>,
    pub(crate) llvm: Option<u32>,
    pub(crate) is_linked: bool,
    /// It is relocatable device code, which LTO will change.
    pub(crate) awaits_link: bool,
}

impl Ir {
    pub(crate) fn new(program: Program, origins: Vec<Origin>, settings: &IrSettings) -> Self {
        let mut options = lds::Options::default();
        options.strategy = settings.strategy;
        options.awaits_link = settings.awaits_link;
        options.llvm_major = settings.llvm.or_else(|| newest_producer(program.modules()));

        let functions = || program.modules().iter().flat_map(|module| kernels_first(module));
        let named = || functions().find_map(|(module, function)| target_of(module, function));
        let target = match settings.is_linked {
            true => settings.forced_target.or(settings.default_target).or_else(named),
            false => settings.forced_target.or_else(named).or(settings.default_target),
        };
        let unknown_processor = functions()
            .take_while(|_| target.is_none())
            .filter_map(|(_, function)| Some(function.target_cpu.as_ref()?.to_string()))
            .find(|name| name.starts_with("gfx") && Processor::from_name(name).is_none());

        let bodies = program.modules().iter().flat_map(|module| &module.globals);
        let bodies = bodies.filter_map(|global| global.as_function()?.body.as_ref());
        let alloca_bytes = bodies.fold(0, |sum: u64, body| sum.saturating_add(body.alloca_bytes));
        let (program, stacks) = (Arc::new(program), OnceLock::new());
        let lower = || Lowering::new(program.clone(), options);
        // The stacks of such a program will be asked for, and the lowering leaves a thread idle.
        let lowering = match Processor::all().any(|any| alloca_bytes > any.stack_limit(64)) {
            true => rayon::join(lower, || stacks.get_or_init(|| Stacks::new(&program))).0,
            false => lower(),
        };
        Self {
            lowering,
            origins,
            is_linked: settings.is_linked,
            target,
            is_target_forced: settings.forced_target.is_some(),
            unknown_processor,
            alloca_bytes,
            stacks,
            address_taken: OnceLock::new(),
        }
    }

    pub(crate) fn kernels(&self) -> Vec<Kernel> {
        let describe = |kernel: &lds::Kernel| {
            let function = self.function(kernel.symbol).filter(|_| !self.is_target_forced);
            let own = function.and_then(|function| target_of(self.module(kernel.symbol), function));
            let differs = |own: &Processor| Some(*own) != self.target.map(TargetId::processor);
            let accuracy = match kernel.accuracy {
                lds::Accuracy::Exact => Accuracy::Exact,
                lds::Accuracy::AtLeast(_) => Accuracy::AtLeast,
                lds::Accuracy::Estimate(_) => Accuracy::Estimate,
            };
            Kernel {
                lowered_bytes: Some(kernel.attribute.map_or(0, |size| size.bytes.into())),
                takes_dynamic_lds: kernel.has_dynamic_lds
                    || self.function(kernel.symbol).is_some_and(|own| own.has_lds_parameter),
                max_block_size: self.function(kernel.symbol).and_then(max_block_size),
                processor: own.map(TargetId::processor).filter(differs),
                ..Kernel::new(self.symbol(kernel.symbol, &kernel.name), kernel.size, accuracy)
            }
        };
        self.lowering.kernels().iter().map(describe).collect()
    }

    /// The modules as one program.
    pub fn program(&self) -> &Program {
        self.lowering.program()
    }

    /// The lowering's side of the object's kernel at this index.
    pub(crate) fn kernel(&self, index: usize) -> &lds::Kernel {
        &self.lowering.kernels()[index]
    }

    /// The input that a symbol comes from.
    pub fn origin(&self, symbol: SymbolId) -> &Origin {
        &self.origins[self.program().origin(symbol).0]
    }

    pub(crate) fn module(&self, symbol: SymbolId) -> &Module {
        &self.program().modules()[self.program().origin(symbol).0]
    }

    /// The function that a symbol is, if it is one.
    pub fn function(&self, symbol: SymbolId) -> Option<&Function> {
        self.program().global(symbol).as_function()
    }

    /// The bytes that a variable or alias takes.
    pub fn size(&self, symbol: SymbolId) -> u64 {
        let layout = match &self.program().global(symbol).kind {
            GlobalKind::Variable(variable) => variable.layout,
            GlobalKind::Alias(alias) => alias.layout,
            GlobalKind::Function(_) => None,
        };
        layout.map_or(0, |layout| layout.size)
    }

    /// The mangled name as its own file has it, or `@7` for a numbered global.
    pub fn name(&self, symbol: SymbolId) -> Vec<u8> {
        self.symbol(symbol, &self.program().global(symbol).name)
    }

    fn symbol(&self, symbol: SymbolId, name: &[u8]) -> Vec<u8> {
        match self.program().global(symbol).number {
            Some(number) if name.is_empty() => format!("@{number}").into_bytes(),
            _ => name.to_vec(),
        }
    }
}

/// The upper end of `amdgpu-flat-work-group-size`, or of a kernel's default.
pub(super) fn max_block_size(function: &Function) -> Option<u32> {
    let stated = || {
        let range = str::from_utf8(function.flat_work_group_size.as_ref()?).ok()?;
        let (least, most) = range.split_once(',')?;
        let (least, most): (u32, u32) = (least.trim().parse().ok()?, most.trim().parse().ok()?);
        // LLVM takes the default in place of a range that it cannot meet.
        (1 <= least && least <= most && most <= MAX_WORKGROUP_SIZE).then_some(most)
    };
    stated().or((function.convention == CallingConvention::Kernel).then_some(MAX_WORKGROUP_SIZE))
}

/// The oldest LLVM that can read all of these, and so the likeliest to compile them.
pub(crate) fn newest_producer<'a>(
    modules: impl IntoIterator<Item = &'a Arc<Module>>,
) -> Option<u32> {
    modules.into_iter().filter_map(|module| module.producer.as_ref()?.llvm_major).max()
}

/// The target that a function is compiled for, if it or its triple names a known one.
pub(crate) fn target_of(module: &Module, function: &Function) -> Option<TargetId> {
    fn text(name: Option<&ir_summary::Name>) -> &str {
        name.and_then(|name| str::from_utf8(name).ok()).unwrap_or_default()
    }
    let features = text(function.target_features.as_ref());
    TargetId::from_ir(text(function.target_cpu.as_ref()), features).or_else(|| {
        TargetId::from_ir(Processor::from_triple(text(Some(&module.triple)))?.name(), features)
    })
}

fn kernels_first(module: &Module) -> impl Iterator<Item = (&Module, &Function)> {
    let defined = || {
        module.globals.iter().filter_map(|global| global.as_function()).filter(|f| f.body.is_some())
    };
    let kernels = defined().filter(|function| function.convention == CallingConvention::Kernel);
    kernels.chain(defined()).map(move |function| (module, function))
}
