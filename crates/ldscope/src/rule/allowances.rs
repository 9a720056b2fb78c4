//! Which kernels may break one rule, and which allowances have been of use.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::options::{Allowance, PatternSet, SpellingCache};

/// The allowances of one rule.
#[derive(Debug)]
pub(crate) struct Allowances {
    patterns: PatternSet,
    /// The position of each among all allowances, and whether it has matched.
    uses: Vec<(usize, AtomicBool)>,
}

impl Allowances {
    pub(super) fn new(allowances: &[Allowance], rule: &str) -> Self {
        let own = allowances.iter().enumerate().filter(|(_, allowance)| allowance.rule == rule);
        Self {
            patterns: PatternSet::new(own.clone().map(|(_, own)| Some(&own.kernels))),
            uses: own.map(|(position, _)| (position, false.into())).collect(),
        }
    }

    /// Whether the kernel is allowed. Each allowance that matches it has then been of use.
    pub(super) fn allow(&self, symbol: &[u8], cache: &SpellingCache) -> bool {
        let matching = self.patterns.matching(symbol, cache);
        matching.iter().for_each(|&at| self.uses[at].1.store(true, Ordering::Relaxed));
        !matching.is_empty()
    }

    /// The positions of the allowances that have matched nothing.
    pub(crate) fn unused(&self) -> Vec<usize> {
        let unused = self.uses.iter().filter(|(_, is_used)| !is_used.load(Ordering::Relaxed));
        unused.map(|(position, _)| *position).collect()
    }
}
