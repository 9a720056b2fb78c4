//! The inlining that the back end does before the lowering, at every optimisation level:
//! `AMDGPUAlwaysInlinePass`, then `AlwaysInlinerPass`.

use crate::calls::Role;
use crate::graph::Graph;
use crate::options::Release;
use crate::program::is_discardable;
use crate::variables::Variables;
use crate::{Program, SymbolId};

/// Gives [`Role::Inlined`] to the helpers that are. Returns whether some of them call each other
/// in a cycle, so that the choice is a guess.
pub(crate) fn choose(
    program: &Program,
    variables: &Variables,
    release: Release,
    calls: &[(u32, u32)],
    roles: &mut [Role],
) -> bool {
    let forced = forced(program, variables, release);
    let is_wanted = |symbol: SymbolId| {
        roles[symbol.index()] == Role::Helper
            && (program.definition(symbol).is_some_and(|(function, _)| function.always_inline)
                || forced.as_ref().is_some_and(|forced| forced[symbol.index()]))
    };
    let wanted: Vec<bool> = program.all_globals().map(is_wanted).collect();
    let among = calls.iter().copied().filter(|&(a, b)| wanted[a as usize] && wanted[b as usize]);
    let among = Graph::new(wanted.len(), &among.collect::<Vec<_>>());
    let candidates = (0..wanted.len() as u32).filter(|&node| wanted[node as usize]);
    let mut has_cycle = false;
    for members in among.components(candidates).iter() {
        // LLVM goes in module order and skips a function that calls itself, as the last of a
        // cycle has come to do.
        let last = members.iter().max().filter(|_| members.len() > 1);
        has_cycle |= last.is_some();
        for member in members {
            if Some(member) != last && !among.successors(*member).contains(member) {
                roles[*member as usize] = Role::Inlined;
            }
        }
    }
    has_cycle
}

/// Marks whatever names a variable that only a kernel can allocate, at any depth short of a
/// kernel: one in GDS or, where those are not lowered, an LDS declaration.
fn forced(program: &Program, variables: &Variables, release: Release) -> Option<Vec<bool>> {
    const REGION_ADDRESS: u32 = 2;
    let is_for_kernels = |&symbol: &SymbolId| match variables.number(symbol) {
        Some(_) => !release.lowers_declarations() && !program.has_definition(symbol),
        None => (program.global(symbol).as_variable())
            .is_some_and(|variable| variable.address_space == REGION_ADDRESS),
    };
    let starts: Vec<_> = program.present().filter(is_for_kernels).map(|symbol| symbol.0).collect();
    let passable = |node| !program.is_kernel(SymbolId(node));
    (!starts.is_empty()).then(|| program.referrers().reachable_through(starts, passable))
}

/// Marks the inlined helpers of which no copy remains.
pub(crate) fn deleted(
    program: &Program,
    roles: &[Role],
    address_taken: &[(SymbolId, SymbolId)],
) -> Vec<bool> {
    let mut deleted: Vec<bool> = (program.all_globals().zip(roles))
        .map(|(symbol, &role)| role == Role::Inlined && is_discardable(program.linkage(symbol)))
        .collect();
    let lists = program.present().filter(|&symbol| program.is_used_list(symbol));
    let listed = lists.flat_map(|list| program.references().successors(list.0)).copied();
    for kept in listed.chain(address_taken.iter().map(|(helper, _)| helper.0)) {
        deleted[kept as usize] = false;
    }
    deleted
}
