//! What `AMDGPUSwLowerLDS` does to a program that AddressSanitizer has instrumented.

use crate::calls::{CallGraph, Role};
use crate::options::Release;
use crate::reach::KernelUses;
use crate::set::VariableSet;
use crate::variables::Variables;
use crate::{Lowering, Program, SymbolId};

/// What every kernel whose LDS was moved calls.
const RUNTIME: [&[u8]; 2] = [b"__asan_malloc_impl", b"__asan_free_impl"];

/// Whether the LDS of all kernels moves to global memory. One kernel with `sanitize_address` is
/// enough, if it uses LDS or makes any call, even to an intrinsic.
pub(crate) fn moves_lds(
    program: &Program,
    release: Release,
    variables: &Variables,
    calls: &CallGraph,
    kernels: &[KernelUses],
) -> bool {
    let is_flagged = program.modules().iter().any(|module| module.address_sanitized);
    if !is_flagged || !release.has_barriers_and_sanitizer() {
        return false;
    }
    let sanitized = kernels.iter().filter(|uses| {
        calls.role(uses.symbol.0) == Role::Kernel
            && program.definition(uses.symbol).is_some_and(|(kernel, _)| kernel.sanitize_address)
    });
    if sanitized.clone().any(|uses| uses.direct.intersects(&variables.taking_part)) {
        return true;
    }
    let bodies = calls.inlined.reachable(sanitized.map(|uses| uses.symbol.0));
    program.present().any(|symbol| bodies[symbol.index()] && still_calls(program, calls, symbol))
}

/// Whether `function` has a call that inlining leaves.
fn still_calls(program: &Program, calls: &CallGraph, function: SymbolId) -> bool {
    let is_declaration = |&id| {
        let callee = program.resolve_in(function, id);
        !program.has_definition(callee) && !is_upgraded_away(program.name(callee))
    };
    !calls.remaining.successors(function.0).is_empty()
        || calls.blind_calls.binary_search_by_key(&function, |&(caller, _)| caller).is_ok()
        || program
            .definition(function)
            .is_some_and(|(_, body)| body.calls.iter().any(is_declaration))
}

/// Whether LLVM's readers turn a call to this intrinsic into an instruction or a debug record.
fn is_upgraded_away(name: &[u8]) -> bool {
    const STEMS: &str = "dbg. amdgcn.atomic. amdgcn.ds.fadd amdgcn.ds.fm \
                         amdgcn.flat.atomic.f amdgcn.global.atomic.f";
    let name = name.strip_prefix(b"llvm.").unwrap_or_default();
    STEMS.split(' ').any(|stem| name.starts_with(stem.as_bytes()))
}

impl Lowering {
    /// The variables that the sanitizer replaces in helpers: those that some kernel reaches there.
    pub(crate) fn moved_out_of_helpers(&self) -> VariableSet {
        let mut moved = VariableSet::default();
        for uses in &self.uses {
            if !moved.includes(&uses.indirect) {
                moved = moved.union(&uses.indirect);
            }
        }
        moved.intersection(&self.variables.taking_part)
    }

    /// The kernels whose LDS the sanitizer moves, in symbol order.
    pub(crate) fn sanitized_kernels(&self) -> impl Iterator<Item = SymbolId> {
        let has_lds = |set: &VariableSet| set.intersects(&self.variables.taking_part);
        (self.uses.iter())
            .filter(|uses| self.calls.role(uses.symbol.0) == Role::Kernel)
            .filter(move |uses| has_lds(&uses.direct) || has_lds(&uses.indirect))
            .map(|uses| uses.symbol)
    }

    /// The variables that the sanitizer leaves in address-taken helpers, and that the ordinary
    /// lowering then finds through the unknown calls which the sanitizer has added.
    pub(crate) fn left_by_sanitizer(&self) -> VariableSet {
        let Self { program, calls, variables, .. } = self;
        if self.sanitized_kernels().next().is_none() {
            return VariableSet::default();
        }
        let blind = calls.callers().reachable(calls.blind_calls.iter().map(|(caller, _)| caller.0));
        let is_blind = |name: &[u8]| {
            let mut named = program.present().filter(|&symbol| **program.name(symbol) == *name);
            named.next().is_none_or(|function| match program.has_definition(function) {
                true => blind[function.index()],
                false => !program.is_leaf(function),
            })
        };
        if !RUNTIME.into_iter().any(is_blind) {
            return VariableSet::default();
        }
        let taken = calls.callees.reachable(calls.address_taken.iter().map(|(helper, _)| helper.0));
        let used = calls.uses.edges().filter(|&(user, _)| taken[user as usize]);
        let used: VariableSet = used.map(|(_, variable)| variable).collect();
        (used.intersection(&variables.taking_part))
            .difference(&self.moved_out_of_helpers())
            .difference(&variables.dynamic)
            .difference(&variables.absolute)
    }
}
