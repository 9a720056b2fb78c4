//! A variable that the `kernel` strategy cannot give to one kernel.

use diag_render::{Diagnostic, Severity, words};
use lds_lowering_analysis::ProblemKind;

use super::lowering_problem::LoweringProblem;
use crate::rule::{Context, Rule, ToolchainMessage};
use crate::wording::bytes;

pub(crate) const RULE: Rule =
    Rule::new("lds-ambiguous-kernel", Severity::Error, include_str!("ambiguous_kernel.md"), check)
        .explaining(&[ToolchainMessage::of_code_generator(&[
            "cannot lower lds '{name}' to kernel access",
            "cannot lower lds to kernel access",
        ])]);

/// People see this many paths. The other formats carry more, up to [`PATHS_KEPT`].
const PATHS_SHOWN: usize = 10;
const PATHS_KEPT: usize = 1_000;

fn check(context: &Context) -> Vec<Diagnostic> {
    LoweringProblem::each(context, |found| {
        let ProblemKind::AmbiguousKernel { variable } = found.problem.kind else { return None };
        let (ir, names, kernels) = (found.ir, context.names, found.kernels());
        let name = found.variable(variable);
        let message = format!(
            "LDS variable {name} is reached from {}, but the `kernel` strategy needs it to \
             have one",
            words::count(kernels.len(), "kernel")
        );
        let mut diagnostic = found.diagnostic(
            message,
            variable,
            &[variable],
            format!("{} of LDS", bytes(ir.size(variable))),
        );

        let routes = ir.lowering.routes_to(variable);
        for (index, &kernel) in kernels.iter().enumerate().take(PATHS_KEPT) {
            let Some(route) = routes.get(kernel) else { continue };
            let is_shown = index < PATHS_SHOWN || context.options.full_names;
            let path = ir.call_path(&route, variable, is_shown);
            let title = format!("kernel `{}`", names.full(&ir.name(kernel)));
            if is_shown {
                let first_call = path.steps.first().and_then(|step| step.location.clone());
                diagnostic =
                    diagnostic.related(first_call, format!("{title} reaches {name} from here"));
            }
            let flow = names.flow(title, &path);
            diagnostic = diagnostic.flow(if is_shown { flow } else { flow.quiet() });
        }
        if kernels.len() > PATHS_SHOWN && !context.options.full_names {
            let more = words::count(kernels.len() - PATHS_SHOWN, "more kernel");
            diagnostic = diagnostic
                .note(format!("{more} not shown; `--full-names` and `--format json` list them"));
        }
        Some(diagnostic.help(
            "use the default `hybrid` strategy, \
             or declare the variable in each kernel and pass a pointer",
        ))
    })
}
