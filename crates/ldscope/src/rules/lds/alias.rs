//! An LDS variable used through an alias.

use diag_render::{Diagnostic, Severity};
use lds_lowering_analysis::ProblemKind;

use super::lowering_problem::LoweringProblem;
use crate::rule::{Context, Rule};
use crate::wording::bytes;

pub(crate) const RULE: Rule =
    Rule::new("lds-alias", Severity::Warning, include_str!("alias.md"), check);

fn check(context: &Context) -> Vec<Diagnostic> {
    LoweringProblem::each(context, |found| {
        let ProblemKind::Alias { alias, variable } = found.problem.kind else { return None };
        let (name, target) = (found.variable(alias), found.variable(variable));
        let (own, real) = (bytes(found.ir.size(alias)), bytes(found.ir.size(variable)));
        let message = format!(
            "{name} is an alias of LDS variable {target} ({real}), but gets separate storage of \
             {own}"
        );
        let diagnostic =
            found.diagnostic(message, alias, &[alias, variable], "allocated on its own");
        Some(
            found
                .note_kernels(found.point_at_variables(diagnostic, &[variable]))
                .help(format!("use {target} itself")),
        )
    })
}
