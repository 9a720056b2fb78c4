//! What has yet to happen to the IR before the lowering sees it, as far as the IR shows.

use ir_summary::{CallingConvention, Function, GlobalKind, Linkage, Module, Visibility};

use crate::calls::CallGraph;
use crate::program::is_local;
use crate::{Options, Pipeline, Program, SymbolId};

/// The steps that stand between a program and its lowering.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pending {
    Nothing,
    /// The front end wrote it for an optimised build, as under `-save-temps`.
    Optimizer,
    /// A link will add other modules, and LTO will optimise them.
    Link,
    /// It is linked, and LTO will optimise it.
    Lto,
}

impl Pending {
    pub(crate) fn of(program: &Program, options: Options) -> Self {
        if options.pipeline == Pipeline::LoweringOnly {
            return Self::Nothing;
        }
        if program.is_linked {
            return if program.will_be_optimized { Self::Lto } else { Self::Nothing };
        }
        let module = &program.modules()[0];
        if options.awaits_link || module.prepared_for_lto {
            Self::Link
        } else if is_compiler_output(module) && awaits_optimizer(program, module) {
            Self::Optimizer
        } else if is_hip(module) && is_relocatable(program) {
            Self::Link
        } else {
            Self::Nothing
        }
    }
}

/// Of IR from anywhere else, attributes and linkage say nothing about the passes that have run.
fn is_compiler_output(module: &Module) -> bool {
    module.producer.as_ref().is_some_and(|producer| producer.description.contains("lang version"))
}

/// Clang marks kernels `optnone` at `-O0`. At any other level, `GlobalOptPass` marks those that
/// nothing names `local_unnamed_addr`.
fn awaits_optimizer(program: &Program, module: &Module) -> bool {
    let kernels = || functions(program).filter(|(_, f)| f.convention == CallingConvention::Kernel);
    let awaits_sanitizer = |kernel: &Function| kernel.sanitize_address && !module.address_sanitized;
    kernels().any(|(_, kernel)| awaits_sanitizer(kernel))
        || kernels().all(|(_, kernel)| !kernel.unnamed_address)
            && kernels().any(|(symbol, kernel)| {
                !kernel.optimize_none
                    && !kernel.always_inline
                    && program.referrers().successors(symbol.0).is_empty()
            })
}

/// Older releases write no unit id, but only HIP has kernels with mangled names.
fn is_hip(module: &Module) -> bool {
    is_compiler_output(module)
        && (module.source_filename.ends_with(b".hip")
            || module.globals.iter().any(|global| {
                let convention = global.as_function().map(|function| function.convention);
                global.name.starts_with(b"__hip_cuid_")
                    || convention == Some(CallingConvention::Kernel)
                        && global.name.starts_with(b"_Z")
            }))
}

/// Without `-fgpu-rdc`, HIP code is whole, and the optimiser makes every helper internal that
/// `llvm.used` does not hold. Names that start with `__` belong to runtimes.
fn is_relocatable(program: &Program) -> bool {
    let users = |symbol: SymbolId| program.referrers().successors(symbol.0);
    program.present().any(|symbol| {
        let global = program.global(symbol);
        let Some(function) = global.as_function() else { return false };
        if global.name.starts_with(b"__") || global.name.starts_with(b"llvm.") {
            return false;
        }
        if function.body.is_none() {
            return !users(symbol).is_empty();
        }
        function.convention == CallingConvention::Other
            && !function.optimize_none
            && !function.always_inline
            && !is_local(global.linkage)
            && global.linkage != Linkage::AvailableExternally
            && !users(symbol).iter().any(|&user| program.is_used_list(SymbolId(user)))
    })
}

fn functions(program: &Program) -> impl Iterator<Item = (SymbolId, &Function)> {
    program.present().filter_map(|symbol| Some((symbol, program.definition(symbol)?.0)))
}

/// Marks the kernels about which LTO can learn nothing, and the variables that they use: each has
/// been optimised, calls only intrinsics, and shares its LDS with no helper and no other module.
pub(crate) fn beyond_lto(program: &Program, calls: &CallGraph) -> Vec<bool> {
    let mut is_known = vec![None; program.len()];
    let mut marked = vec![false; program.len()];
    for (symbol, kernel) in functions(program).filter(|&(symbol, _)| program.is_kernel(symbol)) {
        let is_optimized = kernel.unnamed_address
            && !kernel.optimize_none
            && is_compiler_output(&program.modules()[program.origin(symbol).0]);
        if is_optimized
            && !may_call_other_modules(program, symbol)
            && calls.callees.successors(symbol.0).is_empty()
            && program.named_by(symbol).all(|named| {
                *is_known[named.index()].get_or_insert_with(|| is_fully_known(program, named))
            })
        {
            program.named_by(symbol).chain([symbol]).for_each(|named| marked[named.index()] = true);
        }
    }
    marked
}

/// Whether the optimiser knew as much about `symbol` as LTO will.
fn is_fully_known(program: &Program, symbol: SymbolId) -> bool {
    let global = program.global(symbol);
    match &global.kind {
        GlobalKind::Function(_) => global.name.starts_with(b"llvm."),
        GlobalKind::Variable(variable) if program.is_lds(symbol) => {
            let is_dynamic = variable.layout.is_some_and(|layout| layout.size == 0);
            let mut users = program.referrers().successors(symbol.0).iter();
            is_dynamic && global.is_declaration()
                || is_local(global.linkage) && users.all(|&user| program.is_kernel(SymbolId(user)))
        }
        // A definition from another module is news to the optimiser.
        GlobalKind::Variable(variable) => {
            let mut users = program.referrers().successors(symbol.0).iter();
            let is_exported = !is_local(global.linkage) && global.visibility != Visibility::Hidden;
            !global.is_declaration()
                && (variable.is_constant || is_exported)
                && variable.references.is_empty()
                && users.all(|&user| program.origin(SymbolId(user)).0 == program.origin(symbol).0)
        }
        GlobalKind::Alias(_) => false,
    }
}

/// Whether a link may replace `function`, or bring more code for it to call.
pub(crate) fn may_call_other_modules(program: &Program, function: SymbolId) -> bool {
    let Some((_, body)) = program.definition(function) else { return false };
    let is_foreign = |&id| {
        let callee = program.resolve_in(function, id);
        let is_leaf = program.name(callee).starts_with(b"llvm.") && program.is_leaf(callee);
        !program.has_definition(callee) && !is_leaf
    };
    matches!(program.linkage(function), Linkage::WeakAny | Linkage::LinkOnceAny)
        || !body.unknown_calls.is_empty()
        || body.calls.iter().any(is_foreign)
}
