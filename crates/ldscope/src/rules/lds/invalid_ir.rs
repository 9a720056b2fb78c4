//! IR that the LDS lowering refuses for a reason that no other rule covers.

use diag_render::{Diagnostic, Severity};
use lds_lowering_analysis::ProblemKind;

use super::fault::Fault;
use crate::rules::{Context, Rule};

pub(crate) const RULE: Rule =
    Rule::new("lds-invalid-ir", Severity::Error, include_str!("invalid_ir.md"), check);

fn check(context: &Context) -> Vec<Diagnostic> {
    Fault::each(context, |fault| {
        let name = |function| context.name(&fault.ir.name(function));
        let (function, message, help) = match fault.problem.kind {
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
                    "kernel `{}` uses dynamic LDS, which AddressSanitizer cannot size before code object version 5",
                    name(kernel)
                ),
                "build with `-mcode-object-version=5` or later",
            ),
            _ => return None,
        };
        Some(fault.diagnostic(message, function, &[], "").help(help))
    })
}
