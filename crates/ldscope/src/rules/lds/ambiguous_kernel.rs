//! A variable that the `kernel` strategy cannot give to one kernel.

use diag_render::{Diagnostic, Severity, words};
use lds_lowering_analysis::ProblemKind;

use super::fault::Fault;
use crate::facts::Detail;
use crate::rules::{Context, Rule};
use crate::wording::bytes;

pub(crate) const RULE: Rule =
    Rule::new("lds-ambiguous-kernel", Severity::Error, include_str!("ambiguous_kernel.md"), check);

/// People see this many paths. The other formats carry more, up to [`PATHS_KEPT`].
const PATHS_SHOWN: usize = 10;
const PATHS_KEPT: usize = 1_000;

fn check(context: &Context) -> Vec<Diagnostic> {
    Fault::each(context, |fault| {
        let ProblemKind::AmbiguousKernel { variable } = fault.problem.kind else { return None };
        let (ir, names, kernels) = (fault.ir, context.names, fault.kernels());
        let name = fault.variable(variable);
        let message = format!(
            "LDS variable {name} is reached from {}, but the `kernel` strategy needs it to have one",
            words::count(kernels.len(), "kernel")
        );
        let mut diagnostic = fault.diagnostic(
            message,
            variable,
            &[variable],
            format!("{} of LDS", bytes(ir.size(variable))),
        );

        let routes = ir.lowering.routes_to(variable);
        for (index, &kernel) in kernels.iter().enumerate().take(PATHS_KEPT) {
            let Some(route) = routes.get(kernel) else { continue };
            let is_shown = index < PATHS_SHOWN || context.options.full_names;
            let trail = ir.trail(
                &route,
                variable,
                if is_shown { Detail::Sources } else { Detail::Symbols },
            );
            let title = format!("kernel `{}`", names.full(&ir.name(kernel)));
            if is_shown {
                let first_call =
                    trail.waypoints.first().and_then(|waypoint| waypoint.location.clone());
                diagnostic =
                    diagnostic.related(first_call, format!("{title} reaches {name} from here"));
            }
            let flow = names.flow(title, &trail);
            diagnostic = diagnostic.flow(if is_shown { flow } else { flow.quiet() });
        }
        if kernels.len() > PATHS_SHOWN && !context.options.full_names {
            let more = words::count(kernels.len() - PATHS_SHOWN, "more kernel");
            diagnostic = diagnostic
                .note(format!("{more} not shown; `--full-names` and `--format json` list them"));
        }
        Some(diagnostic.help("use the default `hybrid` strategy, or declare the variable in each kernel and pass a pointer"))
    })
}
