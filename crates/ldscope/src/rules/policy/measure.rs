//! The figures that a budget can bound.

use diag_render::words;

use crate::facts::{Kernel, Object};
use crate::pattern::setting_for;
use crate::rules::Context;
use crate::{Budget, Options};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    Lds,
    Scratch,
    Spills,
    Occupancy,
}

impl Measure {
    pub(super) const ALL: [Self; 4] = [Self::Lds, Self::Scratch, Self::Spills, Self::Occupancy];

    pub(super) fn name(self, object: &Object) -> &'static str {
        match self {
            Self::Lds => object.memory(),
            Self::Scratch => "scratch",
            Self::Spills => "spills",
            Self::Occupancy => "occupancy",
        }
    }

    /// The name of its key, and of its flag.
    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Lds => "max-lds",
            Self::Scratch => "max-scratch",
            Self::Spills => "max-spills",
            Self::Occupancy => "min-occupancy",
        }
    }

    pub(super) fn budgets(self, options: &Options) -> &[Budget] {
        match self {
            Self::Lds => &options.max_lds,
            Self::Scratch => &options.max_scratch,
            Self::Spills => &options.max_spills,
            Self::Occupancy => &options.min_occupancy,
        }
    }

    /// The budget that a kernel is held to.
    pub(super) fn budget<'a>(self, context: &Context<'a>, kernel: &Kernel) -> Option<&'a Budget> {
        let budgets = self.budgets(context.options);
        setting_for(&kernel.symbol, &context.facts.spellings, budgets, |budget| &budget.kernels)
    }

    /// The kernel's figure, if the input tells it.
    pub(super) fn of(self, object: &Object, kernel: &Kernel) -> Option<u64> {
        match self {
            Self::Lds => Some(kernel.total_bytes()),
            Self::Scratch => Some(kernel.resources?.scratch_bytes),
            Self::Spills => Some(kernel.resources?.spills()),
            Self::Occupancy => Some(object.occupancy(kernel)?.waves.into()),
        }
    }

    /// By how much a figure misses its budget; 0 if it does not.
    pub(super) fn miss(self, figure: u64, budget: &Budget) -> u64 {
        match self {
            Self::Occupancy => budget.bound.saturating_sub(figure),
            _ => figure.saturating_sub(budget.bound),
        }
    }

    /// A budget as its flag would be typed.
    pub(super) fn flag(self, budget: &Budget) -> String {
        match &budget.kernels {
            Some(pattern) => format!("--{} '{pattern}={}'", self.key(), budget.bound),
            None => format!("--{} {}", self.key(), budget.bound),
        }
    }

    /// A figure with its unit.
    pub(super) fn amount(self, figure: u64) -> String {
        let unit = match self {
            Self::Lds | Self::Scratch => "byte",
            Self::Spills => "register",
            Self::Occupancy => "wave",
        };
        words::count(figure, unit)
    }
}
