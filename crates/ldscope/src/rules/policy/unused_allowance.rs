//! An allowance that excuses nothing.

use diag_render::{Diagnostic, Severity};

use super::{KernelNames, sees_everything};
use crate::Allowance;
use crate::rules::{Context, NEEDING_A_LINK, Rule};

/// It reads what the other rules made of the allowances, so it runs after them.
pub(crate) const RULE: Rule =
    Rule::new("unused-allowance", Severity::Warning, include_str!("unused_allowance.md"), check);

fn check(context: &Context) -> Vec<Diagnostic> {
    let Context { facts, options, .. } = *context;
    if !sees_everything(facts, options) {
        return Vec::new();
    }
    let names = std::cell::LazyCell::new(|| KernelNames::of(facts));
    let describe = |Allowance { rule, kernels, reason }: &Allowance| {
        let needs_link = NEEDING_A_LINK.iter().any(|needing| needing.code() == rule);
        let (cause, help) = match names.has(kernels) {
            true if needs_link && !facts.is_link => return None,
            true => ("the rule finds nothing in those kernels", "remove it".to_owned()),
            false => ("no kernel has that name", names.advice(kernels)),
        };
        let mut diagnostic = context
            .diagnostic(format!(
                "the allowance of `{rule}` for `{kernels}` matches nothing: {cause}"
            ))
            .at(kernels.location().cloned(), "allows nothing");
        diagnostic.notes.extend(reason.iter().map(|reason| format!("its reason: {reason}")));
        Some(diagnostic.certain().help(help))
    };
    let unused = facts.unused_allowances.iter().map(|&position| &options.allowances[position]);
    unused.filter_map(describe).collect()
}
