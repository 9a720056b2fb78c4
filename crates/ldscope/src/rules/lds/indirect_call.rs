//! LDS that a kernel pays for only because of an unknown call.

use diag_render::{Diagnostic, Severity};
use lds_lowering_analysis::{BlindCall, Reach, Route, SymbolId};
use ldscope_facts::collections::group_by;
use ldscope_facts::{Accuracy, Ir, KernelRef, Object};

use crate::rule::{Context, Rule};
use crate::wording::{Fill, agree, bytes, point_at_unknown_call, unknown_call_notes};

pub(crate) const RULE: Rule =
    Rule::new("lds-indirect-call", Severity::Warning, include_str!("indirect_call.md"), check);

fn check(context: &Context) -> Vec<Diagnostic> {
    let objects = context.facts.objects.iter();
    objects
        .flat_map(|object| object.ir().map(|ir| in_object(context, object, ir)))
        .flatten()
        .collect()
}

/// A kernel, its symbol in the IR, and the variables that it has only for an unknown call.
type Charged<'a> = (KernelRef<'a>, SymbolId, Vec<SymbolId>);

fn in_object(context: &Context, object: &Object, ir: &Ir) -> Vec<Diagnostic> {
    // `lds-over-limit` already tells the whole story of a kernel that does not fit.
    let fitting = object
        .kernel_refs()
        .filter(|&kernel| kernel.lds_bytes > 0 && context.excess(kernel).is_none());
    let charged = fitting.filter_map(|kernel| {
        let symbol = kernel.ir()?.1.symbol;
        let variables = ir.lowering.charged_by_unknown_calls(symbol);
        (!variables.is_empty()).then_some((kernel, symbol, variables))
    });
    let groups = group_by(charged, |(.., variables)| variables.clone());
    groups.iter().flat_map(|group| in_group(context, ir, group)).collect()
}

/// Of the kernels that pay for the same variables, those that name a user of them, or make a call of
/// its type, get a note, as they may really go there. The others get a warning.
fn in_group(context: &Context, ir: &Ir, group: &[Charged]) -> Vec<Diagnostic> {
    let variables = &group[0].2;
    let routes = ir.lowering.routes_to(variables[0]);
    let users = ir.program().paths_to(variables);
    let graded = group.iter().filter_map(|&(kernel, symbol, _)| {
        // A call to a declaration stops being unknown once the link brings its definition.
        let is_pending =
            matches!(routes.get(symbol)?, Route::Unknown { call: BlindCall::Declaration(_), .. })
                && !ir.is_linked;
        let may_go_there = users.contains(symbol) || ir.out_of_reach(symbol).is_empty();
        let severity = if may_go_there { Severity::Note } else { Severity::Warning };
        (!is_pending && !context.allows(kernel.symbol())).then_some((kernel, severity))
    });
    let by_severity = group_by(graded, |(_, severity)| *severity);
    by_severity.iter().filter_map(|kernels| describe(context, kernels)).collect()
}

fn describe(context: &Context, kernels: &[(KernelRef, Severity)]) -> Option<Diagnostic> {
    let (names, (first, severity)) = (context.names, kernels[0]);
    let layout = first.layout()?;
    let charged: Vec<_> = layout
        .by_size()
        .into_iter()
        .filter(|variable| variable.reach == Reach::UnknownCall)
        .collect();
    let largest = charged.first()?;
    let variables: Vec<_> = charged.iter().map(|variable| &variable.symbol).collect();
    let symbols: Vec<_> = kernels.iter().map(|(kernel, _)| kernel.symbol()).collect();
    let message = format!(
        "{} {} {} of LDS for {} only because of an indirect call",
        names.kernels(&symbols),
        agree(symbols.len(), "gets", "get"),
        bytes(charged.iter().map(|variable| variable.size).fold(0, u64::saturating_add)),
        names.variables(&variables),
    );
    let diagnostic = context
        .with_severity(severity, message)
        .at(first.location(), format!("has {} of LDS in all", bytes(first.lds_bytes)))
        .snippet(
            largest.location.clone(),
            format!("`{}`: {}", names.variable(largest), bytes(largest.size)),
        )
        .flow(names.flow(String::new(), &largest.path));
    let mut diagnostic = point_at_unknown_call(diagnostic, largest, names);
    diagnostic.notes.extend(unknown_call_notes(&layout, names));
    let is_exact = |(kernel, _): &(KernelRef, _)| kernel.accuracy != Accuracy::Estimate;
    let diagnostic = diagnostic
        .certain_if(kernels.iter().all(is_exact))
        .found_in([first.origin()])
        .target_of(first.object())
        .kernel_symbols(symbols)
        .variable_symbols(variables);
    Some(
        diagnostic
            .help("if the call never goes there, replace it with a `switch` over direct calls"),
    )
}
