//! The globals whose initial values hold LDS addresses.

use crate::pending::Pending;
use crate::program::is_discardable;
use crate::variables::leaves_lds_to_driver;
use crate::{Lowering, Problem, ProblemKind, SymbolId};

const LDS: u32 = 3;

/// One problem for each such global.
pub(crate) fn find(lowering: &Lowering) -> Vec<Problem> {
    let Lowering { program, variables, pending, .. } = lowering;
    // Lists such as `llvm.used` and annotations are not emitted.
    let emitted = program.present().filter(|&symbol| {
        let global = program.global(symbol);
        global.as_variable().is_some()
            && program.is_defined(symbol)
            && !program.is_lds(symbol)
            && !global.name.starts_with(b"llvm.")
    });
    let mut marks = None;
    let problem = |holder: SymbolId| {
        let has_no_address = |&named: &SymbolId| {
            variables.number(named).is_some_and(|n| variables[n].address.is_none())
        };
        let mut held: Vec<_> = program.named_by(holder).filter(has_no_address).collect();
        let first = *held.first()?;
        held.sort_unstable();
        let (module, global) = program.origin(holder);
        let module = &program.modules()[module];
        let space = pointer_space(&module.ir_type(global).unwrap_or_default());
        if space == Some(LDS) && leaves_lds_to_driver(module) {
            return None;
        }
        let (reached, kept) = marks.get_or_insert_with(|| reached_and_kept(lowering));
        let is_certain = match pending {
            Pending::Nothing => program.is_linked || kept[holder.index()],
            Pending::Optimizer => !is_discardable(program.linkage(holder)),
            Pending::Link | Pending::Lto => false,
        };
        let is_reached = reached[holder.index()];
        Some(Problem {
            kind: ProblemKind::AddressInInitializer { holder, variables: held, is_reached },
            toolchain_message: space.map(|space| message(lowering, first, space)),
            is_certain,
        })
    };
    emitted.filter_map(problem).collect()
}

/// Marks what kernels name, and what no optimiser may drop.
fn reached_and_kept(lowering: &Lowering) -> (Vec<bool>, Vec<bool>) {
    let program = &*lowering.program;
    let kernels = lowering.kernels().iter().map(|kernel| kernel.symbol.0);
    let exported = program.present().filter(|&symbol| {
        program.has_definition(symbol) && !is_discardable(program.linkage(symbol))
    });
    let kept = exported.map(|symbol| symbol.0).chain(kernels.clone());
    (program.references().reachable(kernels), program.references().reachable(kept))
}

/// The address space of all the pointers in a type, if they have the same.
fn pointer_space(ty: &str) -> Option<u32> {
    let mut spaces = ty.split("ptr").skip(1).map(|rest| match rest.strip_prefix(" addrspace(") {
        Some(rest) => rest.split(')').next()?.parse().ok(),
        None => Some(0),
    });
    let first = spaces.next()?;
    first.filter(|_| !ty.contains('%') && spaces.all(|space| space == first))
}

/// The back end refuses a cast of the address, and the linker the address itself.
fn message(lowering: &Lowering, variable: SymbolId, space: u32) -> String {
    let name = lowering.program.name(variable);
    if space == LDS {
        return format!(
            "relocation R_AMDGPU_ABS32 cannot be used against symbol '{name}'; recompile with -fPIC"
        );
    }
    let to = if space == 0 { "ptr".to_owned() } else { format!("ptr addrspace({space})") };
    lowering.release.fatal(&format!(
        "unsupported expression in static initializer: addrspacecast (ptr addrspace(3) @{name} to {to})"
    ))
}
