//! Kernels that use more than the project allows them.

use std::cmp::Reverse;

use diag_render::{Column, Diagnostic, Row, Severity, Table, Tone, names, words};
use ldscope_facts::collections::{group_by, unique};
use ldscope_facts::{KernelRef, Object, Stack};
use rayon::prelude::*;

use super::budget_of;
use crate::options::{Budget, Measure};
use crate::rule::{Context, Rule};
use crate::wording;
use crate::wording::{Fill, agree};

pub(crate) const RULE: Rule =
    Rule::new("over-budget", Severity::Error, include_str!("over_budget.md"), check);

const KERNELS_SHOWN: usize = 10;
const TARGETS_SHOWN: usize = 8;

/// A kernel that misses its budget.
#[derive(Clone, Copy)]
struct Miss<'a> {
    kernel: KernelRef<'a>,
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
    let bounds = measure.budgets(context.options).iter();
    let strictest = [bounds.clone().min_by_key(|b| b.bound), bounds.max_by_key(|b| b.bound)];
    object.kernel_refs().filter_map(move |kernel| {
        let figure = measure.of(kernel)?;
        let is_missed = |budget: &&Budget| measure.miss(figure, budget) > 0;
        // Matching means demangling, which a kernel within every budget is spared.
        strictest.into_iter().flatten().find(is_missed)?;
        let budget = budget_of(context, measure, kernel).filter(is_missed)?;
        (!context.allows(&kernel.symbol)).then_some(Miss { kernel, budget, figure })
    })
}

fn describe(context: &Context, measure: Measure, mut fault: Vec<Miss>) -> Diagnostic {
    let targets = unique(fault.iter().filter_map(|miss| miss.kernel.object().target_name()));
    fault.sort_by_key(|miss| {
        let is_for_named_device = !miss.kernel.object().devices.is_empty();
        Reverse((is_for_named_device, measure.miss(miss.figure, miss.budget)))
    });
    let by_kernel = group_by(&fault, |miss| miss.kernel.symbol());
    let worst = &fault[0];

    let label = format!(
        "{}: {}",
        measure.name(worst.kernel.object().vendor()),
        measure.amount(worst.figure)
    );
    let mut diagnostic = context
        .diagnostic(headline(context, measure, worst, by_kernel.len() - 1))
        .certain_if(worst.kernel.has_final_size())
        .at(worst.kernel.location(), label);
    diagnostic = context.at_instantiation(diagnostic, worst.kernel);
    let (kernel, bound) = (worst.kernel, worst.budget.bound);
    let stack = (measure == Measure::Scratch).then(|| kernel.stack()).flatten();
    if measure == Measure::Lds {
        diagnostic = context.show_layout(diagnostic, kernel, bound);
    } else if let Some(stack) = &stack {
        diagnostic = wording::show_stack(diagnostic, kernel, stack, bound, context.names);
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
    if matches!(measure, Measure::Scratch | Measure::Spills) {
        diagnostic.helps.extend(wording::how_to_stop_spills(kernel));
    }
    diagnostic
        .help(advice(context, measure, worst, stack.as_ref()))
        .found_in(fault.iter().map(|miss| miss.kernel.origin()))
        .targets(targets)
        .kernel_symbols(by_kernel.iter().map(|misses| &misses[0].kernel.symbol))
}

fn headline(context: &Context, measure: Measure, worst: &Miss, other_kernels: usize) -> String {
    let Miss { kernel, budget, figure, .. } = *worst;
    let amount = measure.amount(figure);
    let usage = match measure {
        Measure::Lds => format!("needs {}", wording::memory_need(kernel)),
        Measure::Scratch if kernel.resources.is_some_and(|used| used.has_dynamic_stack) => {
            format!("needs at least {amount} of scratch")
        }
        Measure::Scratch => format!("needs {amount} of scratch"),
        Measure::Spills => format!("spills {amount}"),
        Measure::Occupancy => format!("has an occupancy of {amount}"),
    };
    let target =
        kernel.object().target_name().map(|name| format!(" on {name}")).unwrap_or_default();
    let blocks = wording::block_size_text(kernel).filter(|_| measure == Measure::Occupancy);
    let target = target + &blocks.map(|text| format!(" {text}")).unwrap_or_default();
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

/// One row for each kernel, with its figure on the targets where that is worst.
fn show_kernels(
    context: &Context,
    mut diagnostic: Diagnostic,
    measure: Measure,
    by_kernel: &[Vec<&Miss>],
) -> Diagnostic {
    let mut table = Table::new([
        Column::right(measure.name(by_kernel[0][0].kernel.object().vendor())),
        Column::right(if measure == Measure::Occupancy { "short by" } else { "over by" }),
        Column::left("worst on"),
        context.names.column("kernel"),
        Column::left("declared").optional(),
    ]);
    let shown = context.names.shown(KERNELS_SHOWN);
    for (rank, misses) in by_kernel.iter().enumerate().take(shown) {
        let Miss { kernel, budget, figure } = *misses[0];
        let equals = misses.iter().take_while(|miss| miss.figure == figure);
        let targets = unique(equals.filter_map(|miss| miss.kernel.object().target_name()));
        let (name, (declared, place)) =
            (context.name(&kernel.symbol), wording::declaration(kernel));
        table.push(
            Row::new([figure, measure.miss(figure, budget)])
                .cell(wording::targets_cell(&targets))
                .cell(names::demangle(kernel.symbol()))
                .cell(declared),
        );
        if rank > 0 {
            let label = format!("kernel `{name}` misses it too, with {}", measure.amount(figure));
            diagnostic = diagnostic.related(place, label);
        }
    }
    if let Some(rest) = wording::and_more(by_kernel.len(), shown) {
        table.push(Row::new(["", "", "", &rest]).tone(Tone::Dim));
    }
    diagnostic.table(table)
}

fn advice(context: &Context, measure: Measure, worst: &Miss, stack: Option<&Stack>) -> String {
    let change = match (measure, worst.kernel.occupancy()) {
        (Measure::Lds, _) => {
            format!("free {}", wording::bytes(measure.miss(worst.figure, worst.budget)))
        }
        (Measure::Scratch, _) => match stack.filter(|stack| !stack.arrays.is_empty()) {
            Some(stack) if stack.remainder() < worst.budget.bound => {
                wording::how_to_shrink_stack(stack, measure.miss(worst.figure, worst.budget), context.names)
            }
            Some(_) => "index the arrays by constants only, so that they fit in registers".to_owned(),
            None => {
                "look for spills, private arrays with a variable index and calls that are not inlined"
                    .to_owned()
            }
        },
        (Measure::Spills, _) => "keep fewer values live".to_owned(),
        (Measure::Occupancy, Some(occupancy))
            if occupancy.max_waves >= worst.budget.bound.try_into().unwrap_or(u32::MAX) =>
        {
            wording::how_to_gain_a_wave(worst.kernel)
                .unwrap_or_else(|| "use a block size that fills the GPU's wave slots".to_owned())
        }
        (Measure::Occupancy, occupancy) => {
            let most = measure.amount(occupancy.map_or(0, |most| most.max_waves.into()));
            return format!("lower the budget: no kernel has more than {most} on this GPU");
        }
    };
    format!("{change}, or give the kernel a budget of its own")
}
