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
        let diagnostic = found.note_kernels(diagnostic);
        Some(match old_openmp_compiler(found) {
            Some(major) => diagnostic
                .note(format!(
                    "this is a fault of the compiler: clang {major} gives a variable in \
                     `omp_pteam_mem_alloc` zeros even if the source has no initializer"
                ))
                .help(format!(
                    "use clang {FIRST_SOUND_CLANG} or later, or drop the `allocate` directive"
                )),
            None => diagnostic.help(
                "leave it uninitialized, and store its first values in the kernel before a barrier",
            ),
        })
    })
}

/// The first clang that is known to leave OpenMP's team variables uninitialized.
const FIRST_SOUND_CLANG: u32 = 19;

fn old_openmp_compiler(found: &LoweringProblem) -> Option<u32> {
    let modules = found.ir.program().modules().iter();
    let mut of_openmp = modules.filter(|module| {
        module.globals.iter().any(|global| global.name.starts_with(b"__omp_offloading_"))
    });
    of_openmp
        .find_map(|module| ir_summary::clang_major(&module.producer.as_ref()?.description))
        .filter(|&major| major < FIRST_SOUND_CLANG)
}
