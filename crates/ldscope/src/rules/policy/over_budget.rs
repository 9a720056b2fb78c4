//! Kernels that use more than the project allows them.

use std::cmp::Reverse;

use diag_render::{Column, Diagnostic, Location, Row, Severity, Table, Tone, words};
use rayon::prelude::*;

use super::measure::Measure;
use crate::Budget;
use crate::facts::{Detail, Kernel, Object};
use crate::rules::{Context, Rule};
use crate::wording::{self, Subject, agree, group_by, unique};

pub(crate) const RULE: Rule =
    Rule::new("over-budget", Severity::Error, include_str!("over_budget.md"), check);

const KERNELS_SHOWN: usize = 10;
const TARGETS_SHOWN: usize = 8;

/// One kernel of one object that misses its budget.
#[derive(Clone, Copy)]
struct Miss<'a> {
    object: &'a Object,
    index: usize,
    kernel: &'a Kernel,
    budget: &'a Budget,
    figure: u64,
}

fn check(context: &Context) -> Vec<Diagnostic> {
    let of_measure = |measure| {
        let objects = context.facts.objects.par_iter();
        let misses: Vec<_> = objects.flat_map_iter(|of| misses(context, measure, of)).collect();
        // The patterns of one `[[kernel]]` table share one budget.
        let faults = group_by(misses, |Miss { budget, kernel, .. }| {
            (budget.location.as_ref().ok_or(std::ptr::from_ref(*budget)), kernel.has_final_size())
        });
        faults.into_iter().map(move |fault| describe(context, measure, fault))
    };
    let is_set = |measure: &Measure| !measure.budgets(context.options).is_empty();
    Measure::ALL.into_iter().filter(is_set).flat_map(of_measure).collect()
}

fn misses<'a>(
    context: &'a Context,
    measure: Measure,
    object: &'a Object,
) -> impl Iterator<Item = Miss<'a>> {
    object.kernels.iter().enumerate().filter_map(move |(index, kernel)| {
        let figure = measure.of(object, kernel)?;
        let is_missed = |budget: &&Budget| measure.miss(figure, budget) > 0;
        // Matching means demangling, which a kernel within every budget is spared.
        measure.budgets(context.options).iter().find(is_missed)?;
        let budget = measure.budget(context, kernel).filter(is_missed)?;
        (!context.allows(&kernel.symbol)).then_some(Miss { object, index, kernel, budget, figure })
    })
}

fn describe(context: &Context, measure: Measure, mut fault: Vec<Miss>) -> Diagnostic {
    let targets = unique(fault.iter().filter_map(|miss| miss.object.target_name()));
    fault.sort_by_key(|miss| {
        let is_for_named_device = !miss.object.devices.is_empty();
        Reverse((is_for_named_device, measure.miss(miss.figure, miss.budget)))
    });
    let by_kernel = group_by(&fault, |miss| &miss.kernel.symbol);
    let worst = &fault[0];

    let label = format!("{}: {}", measure.name(worst.object), measure.amount(worst.figure));
    let mut diagnostic = context
        .diagnostic(headline(context, measure, worst, by_kernel.len() - 1))
        .certain_if(worst.kernel.has_final_size())
        .at(worst.object.kernel_location(worst.index), label);
    if measure == Measure::Lds {
        diagnostic = show_layout(context, diagnostic, worst);
    }
    if by_kernel.len() > 1 {
        diagnostic = show_kernels(context, diagnostic, measure, &by_kernel);
    }
    if targets.len() > 1 {
        let targets = words::list(&targets, TARGETS_SHOWN);
        diagnostic = diagnostic.note(format!("the budget is missed in the code for {targets}"));
    }
    diagnostic = match &worst.budget.location {
        Some(location) => diagnostic
            .related(location.clone(), "the budget is set here")
            .note(format!("the budget is `{}` at {location}", measure.key())),
        None => diagnostic.note(format!("the budget is `{}`", measure.flag(worst.budget))),
    };
    diagnostic
        .help(advice(measure, worst))
        .found_in(fault.iter().map(|miss| miss.object.kernel_origin(miss.index)))
        .targets(targets)
        .kernel_symbols(by_kernel.iter().map(|misses| &misses[0].kernel.symbol))
}

fn headline(context: &Context, measure: Measure, worst: &Miss, other_kernels: usize) -> String {
    let Miss { object, kernel, budget, figure, .. } = *worst;
    let amount = measure.amount(figure);
    let usage = match measure {
        Measure::Lds => format!("needs {}", wording::memory_need(object, worst.index)),
        Measure::Scratch if kernel.resources.is_some_and(|used| used.has_dynamic_stack) => {
            format!("needs at least {amount} of scratch")
        }
        Measure::Scratch => format!("needs {amount} of scratch"),
        Measure::Spills => format!("spills {amount}"),
        Measure::Occupancy => format!("has an occupancy of {amount}"),
    };
    let target = object.target_name().map(|name| format!(" on {name}")).unwrap_or_default();
    let bound = words::thousands(budget.bound);
    let bound = match (measure, budget.bound) {
        (Measure::Occupancy, _) => format!("at least {bound}"),
        (_, 0) => bound,
        _ => format!("{bound} ({} too many)", words::thousands(measure.miss(figure, budget))),
    };
    let others = match other_kernels {
        0 => String::new(),
        count => {
            let kernels = words::count(count, "other kernel");
            format!("; {kernels} {} it too", agree(count, "misses", "miss"))
        }
    };
    let name = context.name(&kernel.symbol);
    format!("kernel `{name}` {usage}{target}; its budget is {bound}{others}")
}

fn show_layout(context: &Context, mut diagnostic: Diagnostic, worst: &Miss) -> Diagnostic {
    let (Miss { object, index, kernel, budget, .. }, names) = (*worst, context.names);
    let layout = object.layout(index, Detail::Sources);
    if let Some(layout) = &layout {
        diagnostic = wording::point_at_variables(diagnostic, layout, names);
        diagnostic.notes.extend(wording::layout_notes(object, index, layout, names));
        let is_whole = context.options.full_names;
        diagnostic = diagnostic
            .table(wording::layout_table(layout, kernel, Some(budget.bound), names, is_whole))
            .variable_symbols(layout.variables.iter().map(|variable| &variable.symbol));
    }
    diagnostic.notes.extend(wording::accuracy_note(object, index));
    diagnostic
        .notes
        .extend(wording::how_to_see_more(object, kernel, layout.as_ref()).map(String::from));
    diagnostic
}

/// One row for each kernel, with its figure on the targets where that is worst.
fn show_kernels(
    context: &Context,
    mut diagnostic: Diagnostic,
    measure: Measure,
    by_kernel: &[Vec<&Miss>],
) -> Diagnostic {
    let mut table = Table::new([
        Column::right(measure.name(by_kernel[0][0].object)),
        Column::right(if measure == Measure::Occupancy { "short by" } else { "over by" }),
        Column::left("worst on"),
        Column::left("kernel").flexible(),
        Column::left("declared"),
    ]);
    let shown = if context.options.full_names { usize::MAX } else { KERNELS_SHOWN };
    for (rank, misses) in by_kernel.iter().enumerate().take(shown) {
        let Miss { object, index, kernel, budget, figure } = *misses[0];
        let equals = misses.iter().take_while(|miss| miss.figure == figure);
        let targets = unique(equals.filter_map(|miss| miss.object.target_name()));
        let (name, location) = (context.name(&kernel.symbol), object.kernel_location(index));
        table.push(
            Row::new([figure, measure.miss(figure, budget)])
                .cell(wording::targets_cell(&targets))
                .cell(&*name)
                .cell(location.as_ref().map(wording::file_and_line).unwrap_or_default()),
        );
        if rank > 0 {
            let place = location.unwrap_or_else(|| Location::new(object.origin.path_text(), 0, 0));
            let label = format!("kernel `{name}` misses it too, with {}", measure.amount(figure));
            diagnostic = diagnostic.related(place, label);
        }
    }
    if let Some(hidden @ 1..) = by_kernel.len().checked_sub(shown) {
        let rest = format!("and {} more", words::thousands(hidden as u64));
        table.push(Row::new(["", "", "", &rest]).tone(Tone::Dim));
    }
    diagnostic.table(table)
}

fn advice(measure: Measure, worst: &Miss) -> String {
    let change = match (measure, worst.object.occupancy(worst.kernel)) {
        (Measure::Lds, _) => {
            format!("free {}", wording::bytes(measure.miss(worst.figure, worst.budget)))
        }
        (Measure::Scratch, _) => {
            "look for spills, private arrays with a variable index and calls that are not inlined"
                .to_owned()
        }
        (Measure::Spills, _) => {
            "keep fewer values live, or name a smaller work-group with `__launch_bounds__`"
                .to_owned()
        }
        (Measure::Occupancy, Some(occupancy))
            if occupancy.max_waves >= worst.budget.bound.try_into().unwrap_or(u32::MAX) =>
        {
            let limiters = occupancy.limiters().map(|limiter| limiter.to_string());
            format!("cut what holds the occupancy down ({})", words::list(limiters, 4))
        }
        (Measure::Occupancy, occupancy) => {
            let most = measure.amount(occupancy.map_or(0, |most| most.max_waves.into()));
            return format!("lower the budget: no kernel has more than {most} on this GPU");
        }
    };
    format!("{change}, or give the kernel a budget of its own")
}
