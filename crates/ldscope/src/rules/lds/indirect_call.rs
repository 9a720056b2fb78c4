//! LDS that a kernel pays for only because of an unknown call.

use diag_render::{Diagnostic, Severity};
use lds_lowering_analysis::{BlindCall, Reach, Route, SymbolId};

use crate::facts::{Accuracy, Detail, Ir, Object};
use crate::rules::{Context, Rule};
use crate::wording::{Subject, agree, bytes, group_by, point_at_unknown_call, unknown_call_notes};

pub(crate) const RULE: Rule =
    Rule::new("lds-indirect-call", Severity::Warning, include_str!("indirect_call.md"), check);

fn check(context: &Context) -> Vec<Diagnostic> {
    context.facts.ir().flat_map(|(object, ir)| in_object(context, object, ir)).collect()
}

fn in_object(context: &Context, object: &Object, ir: &Ir) -> Vec<Diagnostic> {
    // `lds-over-limit` already tells the whole story of a kernel that does not fit.
    let fitting = object
        .kernels
        .iter()
        .enumerate()
        .filter(|(_, kernel)| kernel.lds_bytes > 0 && object.excess(kernel).is_none());
    let charged = fitting.filter_map(|(index, _)| {
        let variables = ir.lowering.charged_by_unknown_calls(ir.kernel(index).symbol);
        (!variables.is_empty()).then_some((index, variables))
    });
    let groups = group_by(charged, |(_, variables)| variables.clone());
    groups.iter().flat_map(|group| in_group(context, object, ir, group)).collect()
}

/// The kernels that pay for the same variables: those that may mean to, and those that cannot.
fn in_group(
    context: &Context,
    object: &Object,
    ir: &Ir,
    group: &[(usize, Vec<SymbolId>)],
) -> Vec<Diagnostic> {
    let variables = &group[0].1;
    let routes = ir.lowering.routes_to(variables[0]);
    let users = ir.program().paths_to(variables);
    let judged = group.iter().filter_map(|&(index, _)| {
        let kernel = ir.kernel(index).symbol;
        // A call to a declaration stops being unknown once the link brings its definition.
        let is_pending =
            matches!(routes.get(kernel)?, Route::Unknown { call: BlindCall::Declaration(_), .. })
                && !ir.is_linked;
        let may_mean_to = users.contains(kernel);
        (!is_pending && !context.allows(&object.kernels[index].symbol))
            .then_some((index, if may_mean_to { Severity::Note } else { Severity::Warning }))
    });
    let describe = |kernels: &Vec<(usize, Severity)>| describe(context, object, kernels);
    group_by(judged, |(_, severity)| *severity).iter().filter_map(describe).collect()
}

fn describe(
    context: &Context,
    object: &Object,
    kernels: &[(usize, Severity)],
) -> Option<Diagnostic> {
    let (names, (first, severity)) = (context.names, kernels[0]);
    let layout = object.layout(first, Detail::Sources)?;
    let charged: Vec<_> = layout
        .by_size()
        .into_iter()
        .filter(|variable| variable.reach == Reach::UnknownCall)
        .collect();
    let largest = charged.first()?;
    let variables: Vec<_> = charged.iter().map(|variable| &variable.symbol).collect();
    let symbols: Vec<_> = kernels.iter().map(|&(index, _)| &object.kernels[index].symbol).collect();
    let message = format!(
        "{} {} {} of LDS for {} only because of an indirect call",
        names.kernels(&symbols),
        agree(symbols.len(), "gets", "get"),
        bytes(charged.iter().map(|variable| variable.size).fold(0, u64::saturating_add)),
        names.variables(&variables),
    );
    let diagnostic = context
        .with_severity(severity, message)
        .at(
            object.kernel_location(first),
            format!("has {} of LDS in all", bytes(object.kernels[first].lds_bytes)),
        )
        .snippet(
            largest.location.clone(),
            format!("`{}`: {}", names.variable(largest), bytes(largest.size)),
        )
        .flow(names.flow(String::new(), &largest.trail));
    let mut diagnostic = point_at_unknown_call(diagnostic, largest, names);
    diagnostic.notes.extend(unknown_call_notes(&layout, names));
    let is_exact = |&(index, _): &(usize, _)| object.kernels[index].accuracy != Accuracy::Estimate;
    let diagnostic = diagnostic
        .certain_if(kernels.iter().all(is_exact))
        .found_in([object.kernel_origin(first)])
        .target_of(object)
        .kernel_symbols(symbols)
        .variable_symbols(variables);
    Some(
        diagnostic
            .help("if the call never goes there, replace it with a `switch` over direct calls"),
    )
}
