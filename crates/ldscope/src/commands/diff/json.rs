//! A diff as a JSON document.

use std::collections::BTreeMap;
use std::io::{self, Write};

use diag_render::names::demangle;
use rayon::prelude::*;
use serde::Serialize;

use super::{Change, Diff, KernelChange, Measure, Step, Subject};
use crate::check::JSON_SCHEMA;

#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
    old: &'a str,
    new: &'a str,
    kernels: Vec<KernelRecord<'a>>,
    targets_appeared: Vec<Option<&'a str>>,
    targets_went: Vec<Option<&'a str>>,
    notes: &'a [String],
    summary: Summary,
}

#[derive(Serialize)]
struct KernelRecord<'a> {
    symbol: &'a str,
    name: String,
    change: Change,
    mixed: bool,
    fails: bool,
    targets: &'a [&'a str],
    figures: Vec<StepRecord<'a>>,
    variables: Vec<StepRecord<'a>>,
}

#[derive(Serialize)]
struct StepRecord<'a> {
    #[serde(flatten)]
    subject: SubjectRecord<'a>,
    change: Change,
    old: Option<u64>,
    new: Option<u64>,
    targets: &'a [&'a str],
}

#[derive(Serialize)]
#[serde(untagged)]
enum SubjectRecord<'a> {
    Figure { measure: Measure },
    Variable { symbol: &'a str, name: &'a str },
}

#[derive(Serialize)]
struct Summary {
    #[serde(flatten)]
    changes: BTreeMap<Change, usize>,
    unchanged: usize,
    fails: bool,
}

/// Prints the first `top` kernels. The summary counts them all.
pub(crate) fn write_json(out: &mut impl Write, diff: &Diff, top: usize) -> io::Result<()> {
    let [targets_appeared, targets_went] = [&diff.targets_appeared, &diff.targets_went]
        .map(|targets| targets.iter().map(|&name| (!name.is_empty()).then_some(name)).collect());
    let document = Document {
        schema: JSON_SCHEMA,
        old: &diff.old.name,
        new: &diff.new.name,
        kernels: diff.kernels.par_iter().take(top).map(kernel_record).collect(),
        targets_appeared,
        targets_went,
        notes: &diff.notes,
        summary: Summary {
            changes: Change::ALL.into_iter().map(|change| (change, diff.count(change))).collect(),
            unchanged: diff.unchanged,
            fails: diff.fails(),
        },
    };
    diag_render::write_json(out, &document)
}

fn kernel_record<'a>(kernel: &'a KernelChange) -> KernelRecord<'a> {
    let steps = kernel.steps.iter().map(|(step, targets)| step_record(*step, targets));
    let (figures, variables) =
        steps.partition(|step| matches!(step.subject, SubjectRecord::Figure { .. }));
    KernelRecord {
        symbol: kernel.symbol,
        name: demangle(kernel.symbol.as_bytes()),
        change: kernel.change,
        mixed: kernel.is_mixed,
        fails: kernel.fails,
        targets: &kernel.targets,
        figures,
        variables,
    }
}

fn step_record<'a>(step: Step<'a>, targets: &'a [&'a str]) -> StepRecord<'a> {
    let subject = match step.subject {
        Subject::Figure(measure) => SubjectRecord::Figure { measure },
        Subject::Variable { name, symbol } => SubjectRecord::Variable { symbol, name },
    };
    StepRecord { subject, change: step.change(), old: step.old, new: step.new, targets }
}
