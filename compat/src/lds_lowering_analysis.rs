//! Every public item of `lds-lowering-analysis` at 101ec00.

use ::lds_lowering_analysis::*;

use crate::checks::*;

const _: () = {
    implements!(Accuracy: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: Accuracy) -> Accuracy {
        match it {
            Accuracy::Exact => Accuracy::Exact,
            Accuracy::AtLeast(_) => Accuracy::AtLeast(any::<Doubt>()),
            Accuracy::Estimate(_) => Accuracy::Estimate(any::<Doubt>()),
        }
    }
};

const _: () = {
    implements!(BlindCall: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: BlindCall) -> BlindCall {
        match it {
            BlindCall::Instruction(_, _) => BlindCall::Instruction(any::<ir_summary::UnknownCall>(), any::<ir_summary::Reference>()),
            BlindCall::Declaration(_) => BlindCall::Declaration(any::<SymbolId>()),
            BlindCall::Constructors => BlindCall::Constructors,
            _ => it,
        }
    }
};

const _: () = {
    implements!(Class: Clone + Copy + Debug + Eq + Hash + PartialEq + Threads + Unwinds);
    fn each_variant(it: Class) -> Class {
        match it {
            Class::Module => Class::Module,
            Class::Table => Class::Table,
            Class::Kernel => Class::Kernel,
            Class::Direct => Class::Direct,
            Class::BackEnd => Class::BackEnd,
            Class::Dynamic => Class::Dynamic,
            Class::Absolute => Class::Absolute,
            _ => it,
        }
    }
};

const _: () = {
    implements!(Doubt: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: Doubt) -> Doubt {
        match it {
            Doubt::PromotableAllocas => Doubt::PromotableAllocas,
            Doubt::Undecoded => Doubt::Undecoded,
            Doubt::LinkTimeOptimization => Doubt::LinkTimeOptimization,
            Doubt::BackEndOrder => Doubt::BackEndOrder,
            Doubt::RecursiveInlining => Doubt::RecursiveInlining,
            Doubt::OldRelease => Doubt::OldRelease,
            _ => it,
        }
    }
};

const _: () = {
    implements!(Frame: Clone + Debug + Default + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: Frame) {
        let _: Vec<Slot> = it.slots;
        let _: u64 = it.tail_padding;
        let _: Vec<SymbolId> = it.moved_by_sanitizer;
    }
};

const _: () = {
    implements!(Holder: Clone + Copy + Debug + Eq + Hash + PartialEq + Threads + Unwinds);
    fn each_variant(it: Holder) -> Holder {
        match it {
            Holder::ModuleStruct => Holder::ModuleStruct,
            Holder::KernelStruct => Holder::KernelStruct,
        }
    }
};

const _: () = {
    implements!(Kernel: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: Kernel) {
        let _: SymbolId = it.symbol;
        let _: ir_summary::Name = it.name;
        let _: Option<SizeAttribute> = it.attribute;
        let _: u64 = it.size;
        let _: Accuracy = it.accuracy;
        let _: bool = it.has_dynamic_lds;
        let _: bool = it.has_module_struct;
    }
};

const _: () = {
    implements!(LinkOptions: Clone + Debug + Default + Threads + Unwinds);
    fn public_fields(it: LinkOptions) {
        let _: Option<u32> = it.llvm_major;
        let _: bool = it.optimize;
        let _: bool = it.internalize_symbols;
        let _: Vec<ir_summary::Name> = it.elf_definitions;
        let _: Vec<ir_summary::Name> = it.elf_weak_definitions;
        let _: Vec<ir_summary::Name> = it.elf_references;
    }
};

const _: () = {
    implements!(Lowering: Threads);
    fn new(program: std::sync::Arc<Program>, options: Options) -> Lowering { Lowering::new(program, options) }
    fn program(it: &Lowering) -> &Program { Lowering::program(it) }
    fn options(it: &Lowering) -> Options { Lowering::options(it) }
    fn kernels(it: &Lowering) -> &[Kernel] { Lowering::kernels(it) }
    fn kernel(it: &Lowering, symbol: SymbolId) -> Option<&Kernel> { Lowering::kernel(it, symbol) }
    fn problems(it: &Lowering) -> &[Problem] { Lowering::problems(it) }
    fn was_already_lowered(it: &Lowering) -> bool { Lowering::was_already_lowered(it) }
    fn frame(it: &Lowering, kernel: SymbolId) -> Frame { Lowering::frame(it, kernel) }
    fn charged_by_unknown_calls(it: &Lowering, kernel: SymbolId) -> Vec<SymbolId> { Lowering::charged_by_unknown_calls(it, kernel) }
    fn size_without(it: &Lowering, kernel: SymbolId, variables: &[SymbolId]) -> u64 { Lowering::size_without(it, kernel, variables) }
    fn kernels_reaching(it: &Lowering, variable: SymbolId) -> Vec<SymbolId> { Lowering::kernels_reaching(it, variable) }
    fn kernels_affected(it: &Lowering, problem: &Problem) -> Vec<SymbolId> { Lowering::kernels_affected(it, problem) }
    fn routes_from(it: &Lowering, kernel: SymbolId) -> Routes<'_> { Lowering::routes_from(it, kernel) }
    fn routes_to(it: &Lowering, variable: SymbolId) -> Routes<'_> { Lowering::routes_to(it, variable) }
};

const _: () = {
    implements!(Options: Clone + Copy + Debug + Default + Eq + Hash + PartialEq + Threads + Unwinds);
    fn public_fields(it: Options) {
        let _: Option<Strategy> = it.strategy;
        let _: Option<u32> = it.llvm_major;
        let _: Pipeline = it.pipeline;
    }
};

const _: () = {
    implements!(Paths: Threads + Unwinds);
    fn symbols(it: &Paths) -> impl Iterator<Item = SymbolId> { Paths::symbols(it) }
    fn contains(it: &Paths, symbol: SymbolId) -> bool { Paths::contains(it, symbol) }
    fn path(it: &Paths, symbol: SymbolId) -> Option<Vec<SymbolId>> { Paths::path(it, symbol) }
};

const _: () = {
    implements!(Pipeline: Clone + Copy + Debug + Default + Eq + Hash + PartialEq + Threads + Unwinds);
    fn each_variant(it: Pipeline) -> Pipeline {
        match it {
            Pipeline::CodeGeneration => Pipeline::CodeGeneration,
            Pipeline::LoweringOnly => Pipeline::LoweringOnly,
            _ => it,
        }
    }
};

const _: () = {
    implements!(Problem: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: Problem) {
        let _: ProblemKind = it.kind;
        let _: Option<String> = it.toolchain_message;
    }
};

const _: () = {
    implements!(ProblemKind: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: ProblemKind) -> ProblemKind {
        match it {
            ProblemKind::AmbiguousKernel { .. } => ProblemKind::AmbiguousKernel { variable: any::<SymbolId>() },
            ProblemKind::Initializer { .. } => ProblemKind::Initializer { variable: any::<SymbolId>() },
            ProblemKind::AddressInInitializer { .. } => ProblemKind::AddressInInitializer { holder: any::<SymbolId>(), variables: any::<Vec<SymbolId>>(), is_reached: any::<bool>() },
            ProblemKind::OutsideKernel { .. } => ProblemKind::OutsideKernel { function: any::<SymbolId>(), variables: any::<Vec<SymbolId>>(), is_reached: any::<bool>() },
            ProblemKind::MixedAbsolute { .. } => ProblemKind::MixedAbsolute { absolute: any::<Vec<SymbolId>>(), others: any::<Vec<SymbolId>>() },
            ProblemKind::AbsoluteOutsideFrame { .. } => ProblemKind::AbsoluteOutsideFrame { kernel: any::<SymbolId>(), variable: any::<SymbolId>() },
            ProblemKind::AbsoluteMisaligned { .. } => ProblemKind::AbsoluteMisaligned { kernel: any::<SymbolId>(), variable: any::<SymbolId>() },
            ProblemKind::AnonymousKernel { .. } => ProblemKind::AnonymousKernel { kernel: any::<SymbolId>() },
            ProblemKind::Alias { .. } => ProblemKind::Alias { alias: any::<SymbolId>(), variable: any::<SymbolId>() },
            ProblemKind::MalformedAttribute { .. } => ProblemKind::MalformedAttribute { function: any::<SymbolId>() },
            ProblemKind::SanitizedDynamicLds { .. } => ProblemKind::SanitizedDynamicLds { kernel: any::<SymbolId>() },
            _ => it,
        }
    }
};

const _: () = {
    implements!(Program: Threads);
    fn link(modules: Vec<std::sync::Arc<ir_summary::Module>>, options: &LinkOptions) -> Program { Program::link(modules, options) }
    fn new(module: std::sync::Arc<ir_summary::Module>) -> Program { Program::new(module) }
    fn modules(it: &Program) -> &[std::sync::Arc<ir_summary::Module>] { Program::modules(it) }
    fn origin(it: &Program, symbol: SymbolId) -> (usize, ir_summary::GlobalId) { Program::origin(it, symbol) }
    fn resolve(it: &Program, module: usize, global: ir_summary::GlobalId) -> SymbolId { Program::resolve(it, module, global) }
    fn global(it: &Program, symbol: SymbolId) -> &ir_summary::Global { Program::global(it, symbol) }
    fn name(it: &Program, symbol: SymbolId) -> &ir_summary::Name { Program::name(it, symbol) }
    fn lookup(it: &Program, name: &[u8]) -> Option<SymbolId> { Program::lookup(it, name) }
    fn symbols(it: &Program) -> impl Iterator<Item = SymbolId> { Program::symbols(it) }
    fn is_live(it: &Program, symbol: SymbolId) -> bool { Program::is_live(it, symbol) }
    fn is_defined(it: &Program, symbol: SymbolId) -> bool { Program::is_defined(it, symbol) }
    fn is_kernel(it: &Program, symbol: SymbolId) -> bool { Program::is_kernel(it, symbol) }
    fn is_lds(it: &Program, symbol: SymbolId) -> bool { Program::is_lds(it, symbol) }
    fn undefined(it: &Program) -> &[SymbolId] { Program::undefined(it) }
    fn paths_from(it: &Program, starts: &[SymbolId]) -> Paths { Program::paths_from(it, starts) }
    fn paths_to(it: &Program, targets: &[SymbolId]) -> Paths { Program::paths_to(it, targets) }
    fn reference(it: &Program, function: SymbolId, target: SymbolId) -> Option<ir_summary::Reference> { Program::reference(it, function, target) }
};

const _: () = {
    implements!(Reach: Clone + Copy + Debug + Eq + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds);
    fn each_variant(it: Reach) -> Reach {
        match it {
            Reach::Direct => Reach::Direct,
            Reach::Call => Reach::Call,
            Reach::UnknownCall => Reach::UnknownCall,
            Reach::ModuleStruct => Reach::ModuleStruct,
            _ => it,
        }
    }
};

const _: () = {
    implements!(Route: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: Route) -> Route {
        match it {
            Route::Calls(_) => Route::Calls(any::<Vec<SymbolId>>()),
            Route::Unknown { .. } => Route::Unknown { to_call: any::<Vec<SymbolId>>(), call: any::<BlindCall>(), from_helper: any::<Vec<SymbolId>>(), taken_by: any::<SymbolId>() },
        }
    }
};

const _: () = {
    implements!(Routes<'static>: Threads);
    fn get<'a>(it: &Routes<'a>, other_end: SymbolId) -> Option<Route> { Routes::get(it, other_end) }
};

const _: () = {
    implements!(SizeAttribute: Clone + Copy + Debug + Display + Eq + Hash + PartialEq + Threads + Unwinds);
    fn public_fields(it: SizeAttribute) {
        let _: u32 = it.bytes;
        let _: Option<u32> = it.at_most;
    }
};

const _: () = {
    implements!(Slot: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: Slot) {
        let _: SymbolId = it.variable;
        let _: u64 = it.offset;
        let _: u64 = it.size;
        let _: u64 = it.align;
        let _: u64 = it.padding;
        let _: Class = it.class;
        let _: Option<Holder> = it.holder;
        let _: Reach = it.reach;
    }
};

const _: () = {
    implements!(Strategy: Clone + Copy + Debug + Eq + Hash + PartialEq + Threads + Unwinds);
    fn each_variant(it: Strategy) -> Strategy {
        match it {
            Strategy::Hybrid => Strategy::Hybrid,
            Strategy::Module => Strategy::Module,
            Strategy::Table => Strategy::Table,
            Strategy::Kernel => Strategy::Kernel,
            _ => it,
        }
    }
    fn default_for(llvm_major: Option<u32>) -> Strategy { Strategy::default_for(llvm_major) }
};

const _: () = {
    implements!(SymbolId: Clone + Copy + Debug + Eq + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds);
};
