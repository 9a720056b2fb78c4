//! The deepest path and the cycles of a call graph, whether it comes from IR or from machine code.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use lds_lowering_analysis::Graph;
use rustc_hash::FxHashMap;

use crate::limits::PATH_FUNCTIONS;

/// Functions by number, and who calls whom.
pub(super) struct Calls {
    graph: Graph,
}

/// For each function, the bytes of its deepest path and the next function on that.
pub(super) type Depths = FxHashMap<u32, (u64, Option<u32>)>;

impl Calls {
    pub(super) fn new(functions: usize, edges: &[(u32, u32)]) -> Self {
        Self { graph: Graph::new(functions, edges) }
    }

    pub(super) fn calls_itself(&self, function: u32) -> bool {
        self.graph.successors(function).contains(&function)
    }

    /// The depths of all that `roots` reach by the calls that `is_made`.
    ///
    /// A call within a cycle is not followed. LLVM cuts each cycle somewhere, so only the function
    /// at which it is entered is sure to be counted.
    pub(super) fn depths(
        &self,
        roots: impl IntoIterator<Item = u32>,
        bytes: impl Fn(u32) -> u64,
        is_made: impl Fn(u32, u32) -> bool,
    ) -> Depths {
        let components = self.graph.components(roots);
        let mut depths = Depths::default();
        for &function in components.iter().flatten() {
            let callees = self.graph.successors(function).iter().filter(|&&callee| {
                components.of(callee) != components.of(function) && is_made(function, callee)
            });
            let deepest =
                callees.rev().map(|callee| (depths[callee].0, *callee)).max_by_key(|d| d.0);
            let (below, next) = deepest.filter(|(below, _)| *below > 0).unzip();
            depths.insert(function, (bytes(function).saturating_add(below.unwrap_or(0)), next));
        }
        depths
    }

    /// A shortest ring of calls through the nearest function that `kernel` reaches and is on one.
    pub(super) fn cycle(&self, kernel: u32) -> Vec<u32> {
        let components = self.graph.components([kernel]);
        let is_on_ring = |&function: &u32| {
            let mut callees = self.graph.successors(function).iter();
            callees.any(|&callee| components.of(callee) == components.of(function))
        };
        let Some(start) = self.search(kernel).0.into_iter().find(is_on_ring) else {
            return Vec::new();
        };
        let (order, callers) = self.search(start);
        let last = order.into_iter().find(|&last| self.graph.successors(last).contains(&start));
        let mut ring: Vec<_> = std::iter::successors(last, |function| callers[function]).collect();
        ring.reverse();
        ring.truncate(PATH_FUNCTIONS);
        ring
    }

    /// What `start` reaches, nearest first, and through whom.
    fn search(&self, start: u32) -> (Vec<u32>, FxHashMap<u32, Option<u32>>) {
        let (mut order, mut callers) = (Vec::new(), FxHashMap::from_iter([(start, None)]));
        let mut pending = VecDeque::from([start]);
        while let Some(caller) = pending.pop_front() {
            order.push(caller);
            for &callee in self.graph.successors(caller) {
                if let Entry::Vacant(unseen) = callers.entry(callee) {
                    unseen.insert(Some(caller));
                    pending.push_back(callee);
                }
            }
        }
        (order, callers)
    }
}

pub(super) fn deepest_path(depths: &Depths, kernel: u32) -> Vec<u32> {
    std::iter::successors(Some(kernel), |function| depths[function].1).collect()
}
