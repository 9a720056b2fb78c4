//! A kernel that has LDS but no name.

use diag_render::{Diagnostic, Severity};
use lds_lowering_analysis::ProblemKind;

use super::lowering_problem::LoweringProblem;
use crate::rule::{Context, Rule, ToolchainMessage};

pub(crate) const RULE: Rule =
    Rule::new("lds-anonymous-kernel", Severity::Error, include_str!("anonymous_kernel.md"), check)
        .explaining(&[ToolchainMessage::of_code_generator(&[
            "anonymous kernels cannot use lds variables",
        ])]);

fn check(context: &Context) -> Vec<Diagnostic> {
    LoweringProblem::each(context, |found| {
        let ProblemKind::AnonymousKernel { kernel } = found.problem.kind else { return None };
        let variables: Vec<_> =
            found.ir.lowering.frame(kernel).slots.iter().map(|slot| slot.variable).collect();
        let message = format!(
            "kernel `{}` has no name, but uses LDS {}",
            context.name(&found.ir.name(kernel)),
            found.variables(&variables)
        );
        let diagnostic =
            found.diagnostic(message, kernel, &variables, "LLVM names the kernel's LDS after it");
        Some(diagnostic.help("name the kernel, or run `opt -passes=name-anon-globals` first"))
    })
}
