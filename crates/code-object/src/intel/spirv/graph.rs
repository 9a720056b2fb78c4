//! Which functions, constants and variables refer to which.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::ReadError;
use crate::intel::limits;

#[derive(Debug, Default)]
pub(in crate::intel) struct Graph {
    pub(super) nodes: Vec<Node>,
}

#[derive(Debug, Default)]
pub(super) struct Node {
    /// Set for functions, the only nodes that a call path shows.
    pub(super) function_name: Option<String>,
    pub(super) uses: Vec<usize>,
}

impl Graph {
    /// The functions after `from` on a shortest way to `to`.
    pub(in crate::intel) fn path(&self, from: usize, to: usize) -> Option<Vec<String>> {
        let mut came_from = FxHashMap::from_iter([(from, from)]);
        let mut queue = VecDeque::from([from]);
        while !came_from.contains_key(&to) {
            let node = queue.pop_front()?;
            for &next in &self.nodes.get(node)?.uses {
                came_from.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    node
                });
            }
        }
        let steps = std::iter::successors(Some(to), |node| came_from.get(node).copied());
        let mut names: Vec<_> = (steps.take_while(|&node| node != from))
            .filter_map(|node| self.nodes[node].function_name.clone())
            .collect();
        names.reverse();
        Some(names)
    }

    /// For each root, the positions in `targets` of the nodes that it reaches, rising.
    ///
    /// A node holds a bit for each of 64 roots, so kernels that share a call graph share its walk.
    pub(super) fn reach(
        &self,
        roots: &[usize],
        targets: &[usize],
    ) -> Result<Vec<Vec<usize>>, ReadError> {
        let mut reached = vec![Vec::new(); roots.len()];
        if targets.is_empty() {
            return Ok(reached);
        }
        let order = self.users_first(roots);
        let mut rank = vec![0; self.nodes.len()];
        for (position, &node) in order.iter().enumerate() {
            rank[node] = position;
        }
        let (mut steps, mut pairs) = (0, 0);
        let mut masks = vec![0u64; self.nodes.len()];
        for (roots, reached) in roots.chunks(64).zip(reached.chunks_mut(64)) {
            masks.fill(0);
            for (bit, &root) in roots.iter().enumerate() {
                masks[root] |= 1 << bit;
            }
            // One pass is enough unless functions are recursive.
            let mut again = true;
            while std::mem::take(&mut again) {
                steps += self.nodes.len();
                for &node in &order {
                    let mask = masks[node];
                    for &next in if mask == 0 { &[][..] } else { &self.nodes[node].uses } {
                        again |= mask & !masks[next] != 0 && rank[next] < rank[node];
                        masks[next] |= mask;
                        steps += 1;
                    }
                }
                if steps > limits::REACH_STEPS {
                    return Err(ReadError::new("the SPIR-V call graph is too large to follow"));
                }
            }
            for (position, &target) in targets.iter().enumerate() {
                let mut mask = masks[target];
                super::count_items(&mut pairs, mask.count_ones() as usize)?;
                while mask != 0 {
                    reached[mask.trailing_zeros() as usize].push(position);
                    mask &= mask - 1;
                }
            }
        }
        Ok(reached)
    }

    /// The nodes that the roots reach, in reverse postorder.
    fn users_first(&self, roots: &[usize]) -> Vec<usize> {
        let mut seen = vec![false; self.nodes.len()];
        let mut order = Vec::new();
        let mut stack = vec![(None, roots.iter())];
        while let Some((node, uses)) = stack.last_mut() {
            if let Some(&next) = uses.find(|&&next| !seen[next]) {
                seen[next] = true;
                stack.push((Some(next), self.nodes[next].uses.iter()));
            } else {
                order.extend(*node);
                stack.pop();
            }
        }
        order.reverse();
        order
    }
}
