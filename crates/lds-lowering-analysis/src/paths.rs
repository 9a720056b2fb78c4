//! Shortest chains of calls or references.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::SymbolId;
use crate::graph::Graph;

/// The result of one breadth-first search, from or towards some symbols.
pub struct Paths {
    /// For each symbol found, the next one on the way to where the search began.
    previous: FxHashMap<u32, u32>,
    found: Vec<u32>,
    direction: Direction,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    /// The graph's edges lead from user to used.
    Forward,
    Backward,
}

impl Paths {
    /// The symbols found, nearest first, starting with those the search began at.
    pub fn symbols(&self) -> impl Iterator<Item = SymbolId> {
        self.found.iter().copied().map(SymbolId)
    }

    /// Whether the search found `symbol`.
    pub fn contains(&self, symbol: SymbolId) -> bool {
        self.previous.contains_key(&symbol.0)
    }

    /// A shortest chain between `symbol` and where the search began, both ends included. Each
    /// entry names the next, whichever way the search went.
    pub fn path(&self, symbol: SymbolId) -> Option<Vec<SymbolId>> {
        let mut path = vec![symbol];
        let mut node = symbol.0;
        while let Some(&previous) = self.previous.get(&node).filter(|&&previous| previous != node) {
            node = previous;
            path.push(SymbolId(node));
        }
        if self.direction == Direction::Forward {
            path.reverse();
        }
        self.contains(symbol).then_some(path)
    }

    pub(crate) fn search(
        graph: &Graph,
        direction: Direction,
        starts: impl IntoIterator<Item = u32>,
    ) -> Self {
        Self::search_until(graph, direction, starts, |_| false)
    }

    /// Stops once `done`, which sees the nodes nearest first, says so.
    pub(crate) fn search_until(
        graph: &Graph,
        direction: Direction,
        starts: impl IntoIterator<Item = u32>,
        mut done: impl FnMut(u32) -> bool,
    ) -> Self {
        let mut paths = Self { previous: FxHashMap::default(), found: Vec::new(), direction };
        starts.into_iter().for_each(|start| paths.visit(start, start));
        let mut next = 0;
        while let Some(&node) = paths.found.get(next).filter(|&&node| !done(node)) {
            graph.successors(node).iter().for_each(|&successor| paths.visit(successor, node));
            next += 1;
        }
        paths
    }

    /// A backward search in a form that is smaller when it found much, and quicker to follow.
    pub(crate) fn into_steps(self, nodes: usize) -> NextSteps {
        let mut steps = vec![NOT_FOUND; nodes];
        self.previous.into_iter().for_each(|(node, next)| steps[node as usize] = next);
        NextSteps(steps)
    }

    fn visit(&mut self, node: u32, previous: u32) {
        if let Entry::Vacant(entry) = self.previous.entry(node) {
            entry.insert(previous);
            self.found.push(node);
        }
    }
}

const NOT_FOUND: u32 = u32::MAX;

/// For each node, the next on the way to where a search began; there, the node itself.
pub(crate) struct NextSteps(Vec<u32>);

impl NextSteps {
    pub(crate) fn path(&self, from: SymbolId) -> Option<Vec<SymbolId>> {
        let next =
            |node: &SymbolId| Some(SymbolId(self.0[node.index()])).filter(|next| next != node);
        (self.0[from.index()] != NOT_FOUND)
            .then(|| std::iter::successors(Some(from), next).collect())
    }
}
