//! The variables reachable from each of many nodes, in one pass over the graph.

use std::sync::Arc;

use crate::graph::Graph;
use crate::set::VariableSet;

/// For each root, the union of `own` over the root and every node it leads to.
///
/// A node that adds nothing shares its successor's set, and a set is handed to its last reader
/// rather than copied, so a long chain holds one set at a time.
pub(crate) fn reachable_variables<'a>(
    graph: &Graph,
    own: impl Fn(u32) -> &'a [u32],
    roots: &[u32],
) -> Vec<Arc<VariableSet>> {
    let components = graph.components(roots.iter().copied());
    let successors = |members: &[u32], list: &mut Vec<usize>| {
        let this = components.of(members[0]);
        let targets = members.iter().flat_map(|&member| graph.successors(member));
        list.clear();
        list.extend(targets.map(|&target| components.of(target)).filter(|&other| other != this));
    };

    let mut list = Vec::new();
    let mut readers = vec![0_usize; components.iter().count()];
    for members in components.iter() {
        successors(members, &mut list);
        list.iter().for_each(|&successor| readers[successor] += 1);
    }
    roots.iter().for_each(|&root| readers[components.of(root)] += 1);

    // `None` is the empty set, which most functions have.
    let mut sets: Vec<Option<Arc<VariableSet>>> = Vec::with_capacity(readers.len());
    for members in components.iter() {
        successors(members, &mut list);
        let mut set = None;
        for &successor in &list {
            readers[successor] -= 1;
            let slot = &mut sets[successor];
            let other = if readers[successor] == 0 { slot.take() } else { slot.clone() };
            set = match (set, other) {
                (Some(set), Some(other)) => Some(shared_union(set, other)),
                (set, other) => set.or(other),
            };
        }
        for &variable in members.iter().flat_map(|&member| own(member)) {
            let set = set.get_or_insert_default();
            if !set.contains(variable) {
                Arc::make_mut(set).insert(variable);
            }
        }
        sets.push(set);
    }
    let empty = Arc::default();
    let set_of = |root| sets[components.of(root)].as_ref().unwrap_or(&empty);
    roots.iter().map(|&root| Arc::clone(set_of(root))).collect()
}

/// The union, which is one of the operands itself wherever that is possible.
pub(crate) fn shared_union(a: Arc<VariableSet>, b: Arc<VariableSet>) -> Arc<VariableSet> {
    let (large, small) = if a.words() < b.words() { (b, a) } else { (a, b) };
    if Arc::ptr_eq(&large, &small) || large.includes(&small) {
        large
    } else if small.includes(&large) {
        small
    } else {
        Arc::new(large.union(&small))
    }
}
