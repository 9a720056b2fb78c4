//! An allowance that matches nothing.

use diag_render::{Diagnostic, Severity};

use super::{KernelNames, sees_everything};
use crate::options::Allowance;
use crate::rule::{Context, Rule};

pub(crate) const RULE: Rule =
    Rule::new("unused-allowance", Severity::Warning, include_str!("unused_allowance.md"), check)
        .needing_whole_project()
        .running_last();

fn check(context: &Context) -> Vec<Diagnostic> {
    let Context { facts, options, .. } = *context;
    if !sees_everything(context) {
        return Vec::new();
    }
    let names = std::cell::LazyCell::new(|| KernelNames::of(context));
    let describe = |Allowance { rule, kernels, reason }: &Allowance| {
        let needs_link = context.run.rules.iter().any(|own| own.code() == rule && own.needs_link);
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
    let unused =
        context.run.unused_allowances.iter().map(|&position| &options.allowances[position]);
    unused.filter_map(describe).collect()
}
