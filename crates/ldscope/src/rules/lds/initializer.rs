//! An LDS variable with an initial value.

use diag_render::{Diagnostic, Severity};
use lds_lowering_analysis::ProblemKind;

use super::fault::Fault;
use crate::rules::{Context, Rule};
use crate::wording::bytes;

pub(crate) const RULE: Rule =
    Rule::new("lds-initializer", Severity::Error, include_str!("initializer.md"), check);

fn check(context: &Context) -> Vec<Diagnostic> {
    Fault::each(context, |fault| {
        let ProblemKind::Initializer { variable } = fault.problem.kind else { return None };
        let (name, size) = (fault.variable(variable), bytes(fault.ir.size(variable)));
        let message = format!(
            "LDS variable {name} ({size}) has an initializer, but LDS must be `undef` or `poison`"
        );
        let diagnostic = fault.diagnostic(
            message,
            variable,
            &[variable],
            "nothing can load this value, not even zeros",
        );
        Some(fault.note_kernels(diagnostic).help(
            "leave it uninitialized, and store its first values in the kernel before a barrier",
        ))
    })
}
