//! A kernel that has LDS but no name.

use diag_render::{Diagnostic, Severity};
use lds_lowering_analysis::ProblemKind;

use super::fault::Fault;
use crate::rules::{Context, Rule};

pub(crate) const RULE: Rule =
    Rule::new("lds-anonymous-kernel", Severity::Error, include_str!("anonymous_kernel.md"), check);

fn check(context: &Context) -> Vec<Diagnostic> {
    Fault::each(context, |fault| {
        let ProblemKind::AnonymousKernel { kernel } = fault.problem.kind else { return None };
        let variables: Vec<_> =
            fault.ir.lowering.frame(kernel).slots.iter().map(|slot| slot.variable).collect();
        let message = format!(
            "kernel `{}` has no name, but uses LDS {}",
            context.name(&fault.ir.name(kernel)),
            fault.variables(&variables)
        );
        let diagnostic =
            fault.diagnostic(message, kernel, &variables, "LLVM names the kernel's LDS after it");
        Some(diagnostic.help("name the kernel, or run `opt -passes=name-anon-globals` first"))
    })
}
