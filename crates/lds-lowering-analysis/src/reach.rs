//! Which variables each kernel uses, itself and through calls (`getTransitiveUsesOfLDS`).

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::SymbolId;
use crate::calls::{CallGraph, Role};
use crate::closure::{reachable_variables, shared_union};
use crate::graph::Graph;
use crate::options::Release;
use crate::set::VariableSet;

/// What one kernel or shader reaches. Kernels that reach the same variables share one set.
pub(crate) struct KernelUses {
    pub(crate) symbol: SymbolId,
    /// Used by the kernel itself, or by what is inlined into it.
    pub(crate) direct: Arc<VariableSet>,
    /// Used by the helpers that it is known to call.
    pub(crate) called: Arc<VariableSet>,
    /// Those, and the ones it is charged for an unknown call. Empty for a shader.
    pub(crate) indirect: Arc<VariableSet>,
}

/// One entry for each kernel and shader, in symbol order.
pub(crate) fn kernel_uses(calls: &CallGraph, release: Release) -> Vec<KernelUses> {
    let nodes = calls.roles.len() as u32;
    let entries: Vec<u32> = (0..nodes)
        .filter(|&node| matches!(calls.role(node), Role::Kernel | Role::Shader))
        .collect();
    if calls.uses.edges().next().is_none() {
        let none = Arc::<VariableSet>::default();
        let uses = |node| KernelUses {
            symbol: SymbolId(node),
            direct: none.clone(),
            called: none.clone(),
            indirect: none.clone(),
        };
        return entries.into_iter().map(uses).collect();
    }

    let direct = reachable_variables(&calls.inlined, |node| calls.uses.successors(node), &entries);

    // Each function has a second node, `nodes` higher, for its body as part of a kernel's: there
    // its own uses are direct, and only the calls that remain count.
    let mut edges: Vec<_> = calls.callees.edges().collect();
    edges.extend(calls.inlined.edges().map(|(caller, callee)| (nodes + caller, nodes + callee)));
    edges.extend(calls.remaining.edges().map(|(caller, callee)| (nodes + caller, callee)));
    let helper_uses = |node: u32| match calls.roles.get(node as usize) {
        Some(Role::Kernel) | None => &[],
        Some(_) => calls.uses.successors(node),
    };
    let graph = Graph::new(2 * nodes as usize, &edges);
    let roots: Vec<u32> = entries.iter().map(|entry| nodes + entry).collect();
    let called = reachable_variables(&graph, helper_uses, &roots);

    let taken = calls.address_taken.iter().map(|(helper, _)| helper.0);
    let targets = if release.follows_unknown_calls() { &calls.callees } else { &calls.inlined };
    let targets = targets.reachable(taken);
    let through_pointers = (0..nodes).filter(|&node| targets[node as usize]).flat_map(helper_uses);
    let through_pointers = Arc::new(through_pointers.copied().collect::<VariableSet>());
    let is_charged = if through_pointers.is_empty() {
        vec![false; nodes as usize]
    } else {
        sees_unknown_call(calls, release)
    };

    let mut interned = FxHashSet::default();
    let mut intern = |set: Arc<VariableSet>| {
        interned.get(&set).cloned().unwrap_or_else(|| {
            interned.insert(set.clone());
            set
        })
    };
    let mut charged = FxHashMap::default();
    let uses = entries.into_iter().zip(direct).zip(called).map(|((node, direct), called)| {
        let called = intern(called);
        let indirect = if calls.role(node) == Role::Shader {
            Arc::default()
        } else if is_charged[node as usize] {
            let with_pointers = || intern(shared_union(called.clone(), through_pointers.clone()));
            charged.entry(Arc::as_ptr(&called)).or_insert_with(with_pointers).clone()
        } else {
            called.clone()
        };
        KernelUses { symbol: SymbolId(node), direct, called, indirect }
    });
    uses.collect()
}

/// Marks the functions that, as kernels, are charged for every address-taken helper.
fn sees_unknown_call(calls: &CallGraph, release: Release) -> Vec<bool> {
    let makers = calls.blind_calls.iter().map(|(function, _)| function.0);
    if release.follows_unknown_calls() {
        return calls.callers().reachable(makers);
    }
    // Earlier releases look only at the kernel and the helpers that it calls itself.
    let makers = calls.with_hosts(makers);
    let makers = (0..makers.len() as u32).filter(|&node| makers[node as usize]);
    calls.with_hosts(makers.flat_map(|node| {
        let callers = calls.callers().successors(node).iter().copied();
        callers.chain([node])
    }))
}
