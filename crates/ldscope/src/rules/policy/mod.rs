//! Rules about a project's own budgets and allowances.

mod measure;
pub(super) mod over_budget;
pub(super) mod unchecked_budget;
pub(super) mod unmatched_pattern;
pub(super) mod unused_allowance;

use std::sync::Arc;

use rayon::prelude::*;

use crate::facts::Facts;
use crate::pattern::Spellings;
use crate::wording::{nearest, unique};
use crate::{Options, Pattern};

/// Whether the run has seen every kernel that the settings may speak of.
fn sees_everything(facts: &Facts, options: &Options) -> bool {
    options.is_whole_project && facts.unreadable.is_empty()
}

/// The names of the run's kernels.
struct KernelNames(Vec<Arc<Spellings>>);

impl KernelNames {
    fn of(facts: &Facts) -> Self {
        Self::of_some(&symbols(facts), facts)
    }

    fn of_some(symbols: &[&[u8]], facts: &Facts) -> Self {
        Self(symbols.par_iter().map(|symbol| facts.spellings.of(symbol)).collect())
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
    unique(facts.objects.iter().flat_map(|object| &object.kernels).map(|kernel| &kernel.symbol[..]))
}
