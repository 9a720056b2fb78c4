//! Rules about a project's own budgets and allowances.

pub(super) mod over_budget;
pub(super) mod unchecked_budget;
pub(super) mod unmatched_pattern;
pub(super) mod unused_allowance;

use std::sync::Arc;

use ldscope_facts::collections::unique;
use ldscope_facts::{Facts, KernelRef};
use rayon::prelude::*;

use crate::options::{Budget, Measure, Pattern, Spellings};
use crate::rule::{Context, Scope};
use crate::wording::nearest;

const PLAIN_ADVICE: &str = "correct the pattern, or remove it; `ldscope report` lists the kernels";

/// Whether the run has seen every kernel that the settings may speak of.
fn sees_everything(context: &Context) -> bool {
    context.run.scope == Scope::WholeProject && context.facts.is_complete()
}

/// The budget that a kernel is held to.
fn budget_of<'a>(context: &Context<'a>, measure: Measure, kernel: KernelRef) -> Option<&'a Budget> {
    let patterns = &context.run.patterns.budgets[measure as usize];
    measure.budgets(context.options).get(patterns.pick(kernel.symbol(), context.run.spellings)?)
}

/// The names of the run's kernels.
struct KernelNames(Vec<Arc<Spellings>>);

impl KernelNames {
    fn of(context: &Context) -> Self {
        let symbols = symbols(context.facts);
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
            None => PLAIN_ADVICE.to_owned(),
        }
    }
}

fn symbols(facts: &Facts) -> Vec<&[u8]> {
    unique(facts.kernels().map(KernelRef::symbol))
}
