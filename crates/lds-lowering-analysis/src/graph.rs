//! A compact directed graph over dense node numbers.

/// Adjacency lists in two arrays.
pub struct Graph {
    starts: Vec<usize>,
    targets: Vec<u32>,
}

impl Graph {
    /// Each node's successors keep the order they have in `edges`.
    pub fn new(nodes: usize, edges: &[(u32, u32)]) -> Self {
        let mut starts = vec![0; nodes + 1];
        for &(from, _) in edges {
            starts[from as usize] += 1;
        }
        for node in 1..=nodes {
            starts[node] += starts[node - 1];
        }
        let mut targets = vec![0; edges.len()];
        for &(from, to) in edges.iter().rev() {
            starts[from as usize] -= 1;
            targets[starts[from as usize]] = to;
        }
        Self { starts, targets }
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The nodes that `node` has an edge to.
    pub fn successors(&self, node: u32) -> &[u32] {
        &self.targets[self.starts[node as usize]..self.starts[node as usize + 1]]
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..self.len() as u32)
            .flat_map(|from| self.successors(from).iter().map(move |&to| (from, to)))
    }

    pub(crate) fn reversed(&self) -> Self {
        Self::new(self.len(), &self.edges().map(|(from, to)| (to, from)).collect::<Vec<_>>())
    }

    /// Marks the roots and all they lead to.
    pub(crate) fn reachable(&self, roots: impl IntoIterator<Item = u32>) -> Vec<bool> {
        self.reachable_through(roots, |_| true)
    }

    /// As [`Self::reachable`], but stops at the nodes that are not `passable`, after marking them.
    pub(crate) fn reachable_through(
        &self,
        roots: impl IntoIterator<Item = u32>,
        passable: impl Fn(u32) -> bool,
    ) -> Vec<bool> {
        let mut marked = vec![false; self.len()];
        let mut pending: Vec<u32> = roots.into_iter().collect();
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut marked[node as usize], true) && passable(node) {
                pending.extend(self.successors(node));
            }
        }
        marked
    }

    /// The strongly connected components that the roots lead to (Tarjan's algorithm).
    pub fn components(&self, roots: impl IntoIterator<Item = u32>) -> Components {
        let mut found = Components { of_node: vec![UNSEEN; self.len()], nodes: Vec::new() };
        let mut count = 0;
        let mut position = vec![UNSEEN; self.len()];
        let mut open: Vec<u32> = Vec::new();
        // Each entry: a node, its successors still to visit, and the lowest open position seen.
        let mut walk: Vec<(u32, &[u32], u32)> = Vec::new();
        for root in roots {
            let mut entering = (position[root as usize] == UNSEEN).then_some(root);
            loop {
                if let Some(node) = entering.take() {
                    position[node as usize] = open.len() as u32;
                    walk.push((node, self.successors(node), open.len() as u32));
                    open.push(node);
                }
                let Some((node, rest, lowest)) = walk.last_mut() else { break };
                if let Some(&next) = rest.split_off_first() {
                    if position[next as usize] == UNSEEN {
                        entering = Some(next);
                    } else if found.of_node[next as usize] == UNSEEN {
                        *lowest = position[next as usize].min(*lowest);
                    }
                    continue;
                }
                let (node, lowest) = (*node, *lowest);
                walk.pop();
                if lowest == position[node as usize] {
                    for member in open.drain(lowest as usize..) {
                        found.of_node[member as usize] = count;
                        found.nodes.push(member);
                    }
                    count += 1;
                } else if let Some((_, _, parents)) = walk.last_mut() {
                    *parents = lowest.min(*parents);
                }
            }
        }
        found
    }
}

const UNSEEN: u32 = u32::MAX;

/// Strongly connected components, numbered so that successors come first.
pub struct Components {
    of_node: Vec<u32>,
    nodes: Vec<u32>,
}

impl Components {
    /// The component of a node that the roots lead to.
    pub fn of(&self, node: u32) -> usize {
        self.of_node[node as usize] as usize
    }

    /// The members of each component, in order.
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.nodes.chunk_by(|&a, &b| self.of(a) == self.of(b))
    }
}
