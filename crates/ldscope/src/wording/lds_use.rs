//! How much LDS a kernel needs, and where in the source it comes from.

use diag_render::{Diagnostic, words};
use ldscope_facts::{Accuracy, KernelRef, Layout, Slm};

use super::{
    Fill, Names, accuracy_note, bytes, how_to_see_more, layout_notes, layout_table,
    point_at_unknown_call,
};

/// The largest variables get a snippet, and the next few a note that editors can follow.
const SNIPPETS: usize = 3;
const RELATED: usize = 10;
/// Past this many, only the largest variables get rows of their own.
const VARIABLES_SHOWN: usize = 16;

/// `at least 512 bytes of LDS (256 static + 256 dynamic)`.
pub(crate) fn memory_need(kernel: KernelRef) -> String {
    let hedge = match kernel.accuracy {
        Accuracy::Measured | Accuracy::Exact => "",
        Accuracy::AtLeast => "at least ",
        _ => "an estimated ",
    };
    let parts = match kernel.dynamic_bytes {
        0 => String::new(),
        dynamic => format!(
            " ({} static + {} dynamic)",
            words::thousands(kernel.lds_bytes),
            words::thousands(dynamic)
        ),
    };
    let is_sanitized = kernel.slm().is_some_and(Slm::is_sanitized);
    let sanitizer = if is_sanitized { " under the device AddressSanitizer" } else { "" };
    format!(
        "{hedge}{} of {}{parts}{sanitizer}",
        bytes(kernel.total_bytes()),
        kernel.object().vendor().memory()
    )
}

/// Adds all that the input tells of where a kernel's size comes from, or else how to learn more.
pub(crate) fn explain_size(
    mut diagnostic: Diagnostic,
    kernel: KernelRef,
    limit: u64,
    names: Names,
) -> Diagnostic {
    let layout = kernel.layout();
    if let Some(layout) = &layout {
        diagnostic = show_layout(diagnostic, kernel, layout, limit, names);
    }
    diagnostic.notes.extend(accuracy_note(kernel));
    diagnostic.notes.extend(how_to_see_more(kernel, layout.as_ref()).map(String::from));
    diagnostic
}

/// Adds a layout's table with a mark at `limit`, and its variables' lines, paths and symbols.
pub(crate) fn show_layout(
    diagnostic: Diagnostic,
    kernel: KernelRef,
    layout: &Layout,
    limit: u64,
    names: Names,
) -> Diagnostic {
    let mut diagnostic = point_at_variables(diagnostic, layout, names);
    diagnostic.notes.extend(layout_notes(kernel, layout, names));
    diagnostic
        .table(layout_table(layout, &kernel, Some(limit), names, names.shown(VARIABLES_SHOWN)))
        .variable_symbols(layout.variables.iter().map(|variable| &variable.symbol))
}

/// Points at the largest variables, and at the calls that lead to them.
fn point_at_variables(mut diagnostic: Diagnostic, layout: &Layout, names: Names) -> Diagnostic {
    let by_size = layout.by_size();
    for (rank, variable) in by_size.iter().enumerate().take(RELATED) {
        let (location, label) = (
            variable.location.clone(),
            format!("`{}` takes {}", names.variable(variable), bytes(variable.size)),
        );
        diagnostic.unplaced.extend(location.is_none().then(|| label.clone()));
        diagnostic = if rank < SNIPPETS {
            diagnostic.snippet(location, label)
        } else {
            diagnostic.related(location, label)
        };
        let steps = &variable.path.steps;
        if !steps.is_empty() {
            diagnostic = diagnostic
                .flow(names.flow(format!("path to `{}`", variable.name), &variable.path).quiet());
        }
        if let [caller, callee, ..] = &steps[..]
            && rank < SNIPPETS
            && variable.path.unknown_call.is_none()
        {
            let label = format!(
                "`{}` is reached through this call to `{}`",
                names.variable(variable),
                names.brief(&callee.symbol)
            );
            diagnostic = diagnostic.related(caller.location.clone(), label);
        }
    }
    if let Some(variable) = by_size.iter().find(|variable| variable.path.unknown_call.is_some()) {
        diagnostic = point_at_unknown_call(diagnostic, variable, names);
    }
    diagnostic
}
