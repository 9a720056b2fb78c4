//! Parts of an input that were not understood.

use diag_render::{Diagnostic, Severity, words};
use ir_summary::{Gap, Module};
use ldscope_facts::collections::{group_by, unique};
use ldscope_facts::{Launch, NotChecked, NotCheckedReason, Object, Origin};

use crate::rule::{Context, Rule};
use crate::wording::{Fill, LISTED};

pub(crate) const RULE: Rule = Rule::new(
    "incomplete-analysis",
    Severity::Warning,
    include_str!("incomplete_analysis.md"),
    check,
)
.about_reading();

fn check(context: &Context) -> Vec<Diagnostic> {
    let mut diagnostics = code_elsewhere(context);
    for object in &context.facts.objects {
        diagnostics.extend(unknown_processor(context, object));
        diagnostics.extend(gaps_in_spirv_or_intel(context, object));
        diagnostics.extend(missing_triton_json(context, object));
        let Some(ir) = object.ir() else { continue };
        for (module, origin) in ir.program().modules().iter().zip(&ir.origins) {
            let by_cause = group_by(&module.gaps, |gap| &gap.cause);
            diagnostics.extend(
                by_cause
                    .iter()
                    .map(|gaps| describe(context, module, origin, gaps).target_of(object)),
            );
        }
    }
    diagnostics
}

/// The host files whose kpack archives were not found.
fn code_elsewhere(context: &Context) -> Vec<Diagnostic> {
    let hosts = context
        .facts
        .not_checked()
        .into_iter()
        .filter(|file| file.reason == NotCheckedReason::CodeElsewhere);
    let describe = |hosts: Vec<NotChecked>| {
        let files = words::list(hosts.iter().map(|host| host.origin.file_name()), 2);
        context
            .diagnostic(format!("{files} could not be checked: the {}", hosts[0].description))
            .found_in(hosts.iter().map(|host| &host.origin))
            .note("no archive there has code for it; paths start from the file's own folder")
            .help("install the package with the code for your GPU, or check it along with this one")
    };
    group_by(hosts, |host| host.description.clone()).into_iter().map(describe).collect()
}

fn unknown_processor(context: &Context, object: &Object) -> Option<Diagnostic> {
    object.kernels.iter().find(|kernel| object.limit(kernel).is_none())?;
    let message = format!(
        "the processor `{}` is not known, so no {} limit was checked",
        object.target_name()?,
        object.vendor().memory()
    );
    let diagnostic = context.diagnostic(message).found_in([&object.origin]).target_of(object);
    Some(
        diagnostic
            .help("update ldscope, or hold the kernels to a known GPU's limit with `--device`"),
    )
}

fn gaps_in_spirv_or_intel(context: &Context, object: &Object) -> Option<Diagnostic> {
    let gaps = unique(object.gaps());
    let (file, gap) = (object.origin.file_name(), gaps.first()?);
    let mut diagnostic = context.diagnostic(format!("part of {file} was not understood: {gap}"));
    if gaps.len() > 1 {
        diagnostic = diagnostic.note(format!("also: {}", words::list(&gaps[1..], LISTED)));
    }
    let diagnostic = diagnostic.found_in([&object.origin]).target_of(object);
    Some(diagnostic.note("sizes that depend on it may be too low, and other faults may be missed"))
}

fn missing_triton_json(context: &Context, object: &Object) -> Option<Diagnostic> {
    let kernel = object.kernels.first().filter(|k| k.launch() == Some(&Launch::Triton(None)))?;
    let message = format!(
        "the LDS of Triton kernel `{}` is not known: it is in a JSON file that is not beside {}",
        context.name(&kernel.symbol),
        object.origin.file_name()
    );
    let diagnostic = context.diagnostic(message).found_in([&object.origin]).target_of(object);
    (kernel.dynamic_bytes == 0).then(|| {
        diagnostic.kernel_symbols([&kernel.symbol]).help(
            "copy the `.json` of the same name from Triton's cache, or give its `shared` with \
             `--dynamic-lds`",
        )
    })
}

fn describe(context: &Context, module: &Module, origin: &Origin, gaps: &[&Gap]) -> Diagnostic {
    let Gap { cause, position, .. } = gaps[0];
    let location = origin.location(*position);
    let message =
        format!("part of {} was not understood: {cause} at {position}", origin.file_name());
    let mut diagnostic = context.diagnostic(message).at(location, "not understood");
    let functions = unique(gaps.iter().filter_map(|gap| gap.function));
    if let Some(&first) = functions.first() {
        let more = if functions.len() > 1 {
            format!(" and {}", words::count(functions.len() - 1, "other function"))
        } else {
            String::new()
        };
        diagnostic =
            diagnostic.note(format!("it is in `{}`{more}", context.name(&module[first].name)));
    }
    diagnostic
        .found_in([origin])
        .note("sizes that may depend on it are lower bounds, and other faults may be missed")
}
