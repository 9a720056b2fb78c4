//! The figures that a budget can bound.

use diag_render::words;
use ldscope_facts::{KernelRef, Vendor};

use super::{Budget, Options, ValueError, parse_bytes, parse_count};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    Lds,
    Scratch,
    Spills,
    Occupancy,
}

impl Measure {
    pub(crate) const ALL: [Self; 4] = [Self::Lds, Self::Scratch, Self::Spills, Self::Occupancy];

    pub(crate) fn name(self, vendor: Vendor) -> &'static str {
        match self {
            Self::Lds => vendor.memory(),
            Self::Scratch => "scratch",
            Self::Spills => "spills",
            Self::Occupancy => "occupancy",
        }
    }

    /// The name of its key, and of its flag.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Lds => "max-lds",
            Self::Scratch => "max-scratch",
            Self::Spills => "max-spills",
            Self::Occupancy => "min-occupancy",
        }
    }

    pub(crate) fn parse(self, text: &str) -> Result<u64, ValueError> {
        match self {
            Self::Lds | Self::Scratch => parse_bytes(text),
            Self::Spills | Self::Occupancy => parse_count(text),
        }
    }

    pub(crate) fn budgets(self, options: &Options) -> &[Budget] {
        let Options { max_lds, max_scratch, max_spills, min_occupancy, .. } = options;
        [max_lds, max_scratch, max_spills, min_occupancy][self as usize]
    }

    pub(crate) fn budgets_mut(self, options: &mut Options) -> &mut Vec<Budget> {
        match self {
            Self::Lds => &mut options.max_lds,
            Self::Scratch => &mut options.max_scratch,
            Self::Spills => &mut options.max_spills,
            Self::Occupancy => &mut options.min_occupancy,
        }
    }

    /// The kernel's figure, if the input tells it.
    pub(crate) fn of(self, kernel: KernelRef) -> Option<u64> {
        match self {
            Self::Lds => Some(kernel.total_bytes()),
            Self::Scratch => Some(kernel.resources?.scratch_bytes),
            Self::Spills => Some(kernel.resources?.spills()),
            Self::Occupancy => Some(kernel.occupancy()?.waves.into()),
        }
    }

    /// By how much a figure misses its budget; 0 if it does not.
    pub(crate) fn miss(self, figure: u64, budget: &Budget) -> u64 {
        match self {
            Self::Occupancy => budget.bound.saturating_sub(figure),
            _ => figure.saturating_sub(budget.bound),
        }
    }

    /// A budget as its flag would be typed.
    pub(crate) fn flag(self, budget: &Budget) -> String {
        match &budget.kernels {
            Some(pattern) => format!("--{} '{pattern}={}'", self.key(), budget.bound),
            None => format!("--{} {}", self.key(), budget.bound),
        }
    }

    /// A figure with its unit.
    pub(crate) fn amount(self, figure: u64) -> String {
        let unit = match self {
            Self::Lds | Self::Scratch => "byte",
            Self::Spills => "register",
            Self::Occupancy => "wave",
        };
        words::count(figure, unit)
    }
}
