//! Which kernels may break one rule, and which allowances have been of use.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::options::{Allowance, Pattern, SpellingCache};

/// The allowances of one rule, each with its position among all and whether it has matched.
#[derive(Debug)]
pub(crate) struct Allowances<'a>(Vec<(usize, &'a Pattern, AtomicBool)>);

impl<'a> Allowances<'a> {
    pub(super) fn new(allowances: &'a [Allowance], rule: &str) -> Self {
        let own = allowances.iter().enumerate().filter(|(_, allowance)| allowance.rule == rule);
        Self(own.map(|(position, own)| (position, &own.kernels, false.into())).collect())
    }

    /// Whether the kernel is allowed. Each allowance that matches it has then been of use.
    pub(super) fn allow(&self, symbol: &[u8], cache: &SpellingCache) -> bool {
        let spellings = std::cell::LazyCell::new(|| cache.of(symbol));
        let mut is_allowed = false;
        for (.., is_used) in self.0.iter().filter(|(_, kernels, _)| kernels.matches_any(&spellings))
        {
            is_used.store(true, Ordering::Relaxed);
            is_allowed = true;
        }
        is_allowed
    }

    /// The positions of the allowances that have matched nothing.
    pub(crate) fn unused(&self) -> Vec<usize> {
        let unused = self.0.iter().filter(|(.., is_used)| !is_used.load(Ordering::Relaxed));
        unused.map(|(position, ..)| *position).collect()
    }
}
