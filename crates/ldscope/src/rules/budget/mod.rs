//! Rules about a project's own budgets and allowances.

pub(super) mod over_budget;
pub(super) mod unchecked_budget;
pub(super) mod unmatched_pattern;
pub(super) mod unused_allowance;

use std::sync::Arc;

use ldscope_facts::collections::unique;
use ldscope_facts::{Facts, KernelRef};
use rayon::prelude::*;

use crate::options::{Budget, Measure, Pattern, Spellings, setting_for};
use crate::rule::{Context, Scope};
use crate::wording::nearest;

/// Whether the run has seen every kernel that the settings may speak of.
fn sees_everything(context: &Context) -> bool {
    context.run.scope == Scope::WholeProject && context.facts.is_complete()
}

/// The budget that a kernel is held to.
fn budget_of<'a>(context: &Context<'a>, measure: Measure, kernel: KernelRef) -> Option<&'a Budget> {
    let budgets = measure.budgets(context.options);
    setting_for(kernel.symbol(), context.run.spellings, budgets, |budget| &budget.kernels)
}

/// The names of the run's kernels.
struct KernelNames(Vec<Arc<Spellings>>);

impl KernelNames {
    fn of(context: &Context) -> Self {
        Self::of_some(&symbols(context.facts), context)
    }

    fn of_some(symbols: &[&[u8]], context: &Context) -> Self {
        Self(symbols.par_iter().map(|symbol| context.run.spellings.of(symbol)).collect())
    }

    fn has(&self, pattern: &Pattern) -> bool {
        self.0.iter().any(|spellings| pattern.matches_any(spellings))
    }

    /// What to try in place of a pattern that matches nothing.
    fn advice(&self, pattern: &Pattern) -> String {
        let text = pattern.to_string();
        let part = format!("*{}*", text.trim_matches('*'));
        match nearest(&text, unique(self.0.iter().map(|name| name.plain()))) {
            Some(name) => format!("did you mean `{name}`?"),
            None if self.has(&Pattern::new(&part)) => {
                format!("a pattern must match a whole name; try `{part}`")
            }
            None => "correct the pattern, or remove it; `ldscope report` lists the kernels".into(),
        }
    }
}

fn symbols(facts: &Facts) -> Vec<&[u8]> {
    unique(facts.kernels().map(KernelRef::symbol))
}
