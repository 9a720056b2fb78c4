//! IR that the LDS lowering refuses for a reason that no other rule covers.

use diag_render::{Diagnostic, Severity};
use lds_lowering_analysis::ProblemKind;

use super::lowering_problem::LoweringProblem;
use crate::rule::{Context, Rule, ToolchainMessage};

pub(crate) const RULE: Rule =
    Rule::new("lds-invalid-ir", Severity::Error, include_str!("invalid_ir.md"), check).explaining(
        &[ToolchainMessage::of_code_generator(&[
            "absolute address lds variable inconsistent with variable alignment",
            "absolute address lds variable outside of static frame",
            "dynamic lds size query is only supported for",
            "integer attribute amdgpu-lds-size",
        ])],
    );

fn check(context: &Context) -> Vec<Diagnostic> {
    LoweringProblem::each(context, |found| {
        let name = |function| context.name(&found.ir.name(function));
        let (function, message, help) = match found.problem.kind {
            ProblemKind::MalformedAttribute { function } => (
                function,
                format!(
                    "the `amdgpu-lds-size` attribute of `{}` is not one or two integers",
                    name(function)
                ),
                "remove the attribute; the lowering writes it",
            ),
            ProblemKind::SanitizedDynamicLds { kernel } => (
                kernel,
                format!(
                    "kernel `{}` uses dynamic LDS, which AddressSanitizer cannot size before code \
                     object version 5",
                    name(kernel)
                ),
                "build with `-mcode-object-version=5` or later",
            ),
            _ => return None,
        };
        Some(found.diagnostic(message, function, &[], "").help(help))
    })
}
