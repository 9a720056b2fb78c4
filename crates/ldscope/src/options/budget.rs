//! What a project asks of its kernels, and what it lets pass.

use std::str::FromStr;

use diag_render::Location;

use super::{Measure, Pattern, ValueError};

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

impl Budget {
    pub(crate) fn parse(measure: Measure, text: &str) -> Result<Self, ValueError> {
        let (kernels, bound) = Pattern::split_off(text);
        Ok(Self { kernels, bound: measure.parse(bound)?, location: None })
    }
}

impl FromStr for Budget {
    type Err = String;

    /// Reads a budget of bytes.
    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(Measure::Lds, text).map_err(|error| error.to_string())
    }
}

impl Allowance {
    /// An allowance without a reason.
    pub fn new(rule: impl Into<String>, kernels: Pattern) -> Self {
        Self { rule: rule.into(), kernels, reason: None }
    }
}
