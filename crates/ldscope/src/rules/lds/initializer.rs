//! An LDS variable with an initial value.

use diag_render::{Diagnostic, Severity};
use lds_lowering_analysis::ProblemKind;

use super::lowering_problem::LoweringProblem;
use crate::rule::{Context, Rule, ToolchainMessage};
use crate::wording::bytes;

pub(crate) const RULE: Rule =
    Rule::new("lds-initializer", Severity::Error, include_str!("initializer.md"), check)
        .explaining(&[ToolchainMessage::of_code_generator(&[
            "unsupported initializer for address space",
        ])]);

fn check(context: &Context) -> Vec<Diagnostic> {
    LoweringProblem::each(context, |found| {
        let ProblemKind::Initializer { variable } = found.problem.kind else { return None };
        let (name, size) = (found.variable(variable), bytes(found.ir.size(variable)));
        let message = format!(
            "LDS variable {name} ({size}) has an initializer, but LDS must be `undef` or `poison`"
        );
        let diagnostic = found.diagnostic(
            message,
            variable,
            &[variable],
            "nothing can load this value, not even zeros",
        );
        Some(found.note_kernels(diagnostic).help(
            "leave it uninitialized, and store its first values in the kernel before a barrier",
        ))
    })
}
