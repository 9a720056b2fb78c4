//! An LDS variable used through an alias.

use diag_render::{Diagnostic, Severity};
use lds_lowering_analysis::ProblemKind;

use super::fault::Fault;
use crate::rules::{Context, Rule};
use crate::wording::bytes;

pub(crate) const RULE: Rule =
    Rule::new("lds-alias", Severity::Warning, include_str!("alias.md"), check);

fn check(context: &Context) -> Vec<Diagnostic> {
    Fault::each(context, |fault| {
        let ProblemKind::Alias { alias, variable } = fault.problem.kind else { return None };
        let (name, target) = (fault.variable(alias), fault.variable(variable));
        let (own, real) = (bytes(fault.ir.size(alias)), bytes(fault.ir.size(variable)));
        let message = format!(
            "{name} is an alias of LDS variable {target} ({real}), but gets separate storage of {own}"
        );
        let diagnostic =
            fault.diagnostic(message, alias, &[alias, variable], "allocated on its own");
        Some(
            fault
                .note_kernels(fault.point_at_variables(diagnostic, &[variable]))
                .help(format!("use {target} itself")),
        )
    })
}
