//! Fixed LDS addresses that the lowering cannot honour.

use diag_render::{Diagnostic, Severity};
use lds_lowering_analysis::{ProblemKind, SymbolId};

use super::lowering_problem::LoweringProblem;
use crate::rule::{Context, Rule, ToolchainMessage};
use crate::wording::agree;

pub(crate) const RULE: Rule =
    Rule::new("lds-mixed-absolute", Severity::Error, include_str!("mixed_absolute.md"), check)
        .explaining(&[ToolchainMessage::of_code_generator(&[
            "module cannot mix absolute and non-absolute lds",
            "lds variables with absolute addresses are unimplemented",
        ])
        .fixed_by(
            "unless the IR was written or linked by hand, this is a fault of the compiler, which \
             lowered LDS twice in one link: use another release of it",
        )]);

fn check(context: &Context) -> Vec<Diagnostic> {
    LoweringProblem::each(context, |found| {
        let misplaced = |variable, why: &str| {
            let message =
                format!("the fixed address of LDS variable {} {why}", found.variable(variable));
            found.diagnostic(message, variable, &[variable], "has `!absolute_symbol`")
        };
        let diagnostic = match found.problem.kind {
            ProblemKind::MixedAbsolute { ref absolute, ref others } => {
                let (have, lack) =
                    (agree(absolute.len(), "has", "have"), agree(others.len(), "does", "do"));
                let message = format!(
                    "LDS {} {have} a fixed address, but {} {lack} not",
                    found.variables(absolute),
                    found.variables(others)
                );
                let diagnostic = found.diagnostic(
                    message,
                    *absolute.first()?,
                    &[&absolute[..], others].concat(),
                    "has `!absolute_symbol`",
                );
                let diagnostic = found.point_at_variables(diagnostic, others);
                if absolute.iter().all(|&own| found.ir.name(own).starts_with(b"llvm.amdgcn.")) {
                    return Some(lowered_twice(found.note_kernels(diagnostic)));
                }
                diagnostic
            }
            ProblemKind::AbsoluteOutsideFrame { variable, .. } => {
                misplaced(variable, "ends beyond its kernel's `amdgpu-lds-size`")
            }
            ProblemKind::AbsoluteMisaligned { variable, .. } => {
                misplaced(variable, "is not a multiple of its alignment")
            }
            ProblemKind::LeftBySanitizer { ref variables } => {
                return left_by_sanitizer(found, variables);
            }
            ProblemKind::SharedWithShader { shader, variable } => {
                let message = format!(
                    "shader `{}` uses LDS variable {}, which has a fixed address in the kernels \
                     that reach it",
                    context.name(&found.ir.name(shader)),
                    found.variable(variable)
                );
                let diagnostic =
                    found.diagnostic(message, shader, &[variable], "has no room for it");
                return Some(
                    found.note_kernels(diagnostic).help("give the shader a variable of its own"),
                );
            }
            _ => return None,
        };
        Some(
            found
                .note_kernels(diagnostic)
                .help("use IR from before the LDS lowering, without `!absolute_symbol`"),
        )
    })
}

/// The fixed addresses are the lowering's own, and more LDS has come into use since it ran.
fn lowered_twice(diagnostic: Diagnostic) -> Diagnostic {
    diagnostic
        .note("the fixed address is LLVM's own, so the LDS is being lowered a second time")
        .help("if one compile or link led here, that is a fault of the compiler: use another release of it")
        .help("if you linked the IR yourself, use IR from before the LDS lowering")
}

fn left_by_sanitizer(found: &LoweringProblem, variables: &[SymbolId]) -> Option<Diagnostic> {
    let message = format!(
        "AddressSanitizer gives the kernels' LDS fixed addresses, but leaves {} without one",
        found.variables(variables)
    );
    let label = "used by a function whose address is taken";
    let diagnostic = found.diagnostic(message, *variables.first()?, variables, label);
    Some(
        diagnostic
            .note(
                "no kernel calls that function, so the sanitizer skips it; the calls that \
                 the sanitizer adds then count as indirect ones",
            )
            .help("remove the function or its use of LDS, or do not take its address"),
    )
}
