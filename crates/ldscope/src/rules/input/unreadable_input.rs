//! An input that could not be read.

use diag_render::{Diagnostic, Severity};
use ldscope_facts::Unreadable;

use crate::rule::{Context, Rule};

pub(crate) const RULE: Rule =
    Rule::new("unreadable-input", Severity::Error, include_str!("unreadable_input.md"), check)
        .about_reading();

fn check(context: &Context) -> Vec<Diagnostic> {
    let describe = |input: &Unreadable| {
        let Unreadable { origin, cause, .. } = input;
        let message = match input.has_no_gpu_code {
            true => format!("{origin} has no GPU code that ldscope reads: {cause}"),
            false => format!("cannot read {origin}: {cause}"),
        };
        let diagnostic =
            context.diagnostic(message).at(input.location.clone(), "reading stopped here");
        diagnostic.inputs([origin.file_name()]).anchor(origin.path_text())
    };
    let is_allowed =
        |input: &Unreadable| input.has_no_gpu_code && context.options.allow_no_gpu_code;
    context.facts.unreadable.iter().filter(|input| !is_allowed(input)).map(describe).collect()
}
