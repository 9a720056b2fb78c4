//! What a project asks of its kernels, and what it lets pass.

use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};

use diag_render::Location;

use crate::Pattern;
use crate::options::{parse_count, split_pattern};
use crate::pattern::SpellingCache;
use crate::typed::parse_bytes;

/// A bound on one figure of some kernels, written `[PATTERN=]N`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Budget {
    /// The kernels; `None` for all.
    pub kernels: Option<Pattern>,
    /// The most that passes; for occupancy, the least.
    pub bound: u64,
    /// Its place in `ldscope.toml`.
    pub(crate) location: Option<Location>,
}

/// Lets some kernels break one rule.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Allowance {
    /// The rule's code.
    pub rule: String,
    /// The kernels.
    pub kernels: Pattern,
    /// Why they may.
    pub reason: Option<String>,
}

/// The allowances of one rule, with their positions among all, and whether each has been of use.
pub(crate) struct Ledger<'a>(Vec<(usize, &'a Pattern, AtomicBool)>);

impl Budget {
    /// Reads a budget of something that is counted, and so takes no unit.
    pub(crate) fn of_count(text: &str) -> Result<Self, String> {
        let (kernels, count) = split_pattern(text);
        Ok(Self { kernels, bound: parse_count(count)?, location: None })
    }
}

impl FromStr for Budget {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (kernels, bytes) = split_pattern(text);
        Ok(Self { kernels, bound: parse_bytes(bytes)?, location: None })
    }
}

impl Allowance {
    /// An allowance without a reason.
    pub fn new(rule: impl Into<String>, kernels: Pattern) -> Self {
        Self { rule: rule.into(), kernels, reason: None }
    }
}

impl<'a> Ledger<'a> {
    pub(crate) fn new(allowances: &'a [Allowance], rule: &str) -> Self {
        let own = allowances.iter().enumerate().filter(|(_, allowance)| allowance.rule == rule);
        Self(own.map(|(position, own)| (position, &own.kernels, false.into())).collect())
    }

    /// Whether the kernel is allowed. Each allowance that matches it has then been of use.
    pub(crate) fn excuses(&self, symbol: &[u8], cache: &SpellingCache) -> bool {
        let spellings = std::cell::LazyCell::new(|| cache.of(symbol));
        let matching = self.0.iter().filter(|(_, kernels, _)| kernels.matches_any(&spellings));
        matching.inspect(|(.., is_used)| is_used.store(true, Ordering::Relaxed)).count() > 0
    }

    /// The positions of the allowances that have excused nothing.
    pub(crate) fn unused(&self) -> Vec<usize> {
        let unused = self.0.iter().filter(|(.., is_used)| !is_used.load(Ordering::Relaxed));
        unused.map(|(position, ..)| *position).collect()
    }
}
