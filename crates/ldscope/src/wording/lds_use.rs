//! How much LDS a kernel needs, and where in the source it comes from.

use diag_render::{Diagnostic, words};

use super::{Names, bytes, point_at_unknown_call};
use crate::facts::{Accuracy, Layout, Object};

/// The largest variables get a snippet, and the next few a note that editors can follow.
const SNIPPETS: usize = 3;
const RELATED: usize = 10;

/// `at least 512 bytes of LDS (256 static + 256 dynamic)`.
pub(crate) fn memory_need(object: &Object, index: usize) -> String {
    let kernel = &object.kernels[index];
    let hedge = match kernel.accuracy {
        Accuracy::AtLeast => "at least ",
        Accuracy::Estimate => "an estimated ",
        Accuracy::Measured | Accuracy::Exact => "",
    };
    let parts = match kernel.dynamic_bytes {
        0 => String::new(),
        dynamic => format!(
            " ({} static + {} dynamic)",
            words::thousands(kernel.lds_bytes),
            words::thousands(dynamic)
        ),
    };
    let is_sanitized = object.intel().is_some_and(|intel| intel.is_sanitized(index));
    let sanitizer = if is_sanitized { " under the device AddressSanitizer" } else { "" };
    format!("{hedge}{} of {}{parts}{sanitizer}", bytes(kernel.total_bytes()), object.memory())
}

/// Points at the largest variables, and at the calls that lead to them.
pub(crate) fn point_at_variables(
    mut diagnostic: Diagnostic,
    layout: &Layout,
    names: Names,
) -> Diagnostic {
    let by_size = layout.by_size();
    for (rank, variable) in by_size.iter().enumerate().take(RELATED) {
        let (location, label) = (
            variable.location.clone(),
            format!("`{}` takes {}", names.variable(variable), bytes(variable.size)),
        );
        diagnostic = if rank < SNIPPETS {
            diagnostic.snippet(location, label)
        } else {
            diagnostic.related(location, label)
        };
        let waypoints = &variable.trail.waypoints;
        if !waypoints.is_empty() {
            diagnostic = diagnostic
                .flow(names.flow(format!("path to `{}`", variable.name), &variable.trail).quiet());
        }
        if let [caller, callee, ..] = &waypoints[..]
            && rank < SNIPPETS
            && variable.trail.unknown_call.is_none()
        {
            let label = format!(
                "`{}` is reached through this call to `{}`",
                names.variable(variable),
                names.brief(&callee.symbol)
            );
            diagnostic = diagnostic.related(caller.location.clone(), label);
        }
    }
    if let Some(variable) = by_size.iter().find(|variable| variable.trail.unknown_call.is_some()) {
        diagnostic = point_at_unknown_call(diagnostic, variable, names);
    }
    diagnostic
}
