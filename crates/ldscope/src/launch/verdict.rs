//! Decides what to say of a command, and whether it may fail a build that the toolchain passed.

use std::cmp::Reverse;
use std::path::PathBuf;

use diag_render::names::symbol_text;
use diag_render::{Diagnostic, Severity};
use rustc_hash::FxHashSet;

use super::Review;
use super::invocation::{Invocation, Tool, strip};
use super::messages::{Messages, OUTSIDE_KERNEL, OVER_LIMIT, undefined_symbol};
use super::{reconcile, recover};
use crate::facts::{Accuracy, Evidence, Facts, Object};
use crate::rules::{READING, UNREADABLE_INPUT};
use crate::{Checker, Level, Options, Outcome, load};

const UNDEFINED: &str = "undefined-device-symbol";

/// Explains what a command complained of, from the recovered facts that account for it best.
pub(super) fn explain(
    invocation: &Invocation,
    messages: &Messages,
    input: Option<&[u8]>,
    options: &Options,
) -> Outcome {
    let mut best = None;
    recover::attempts(invocation, messages, input, options, |facts| {
        let (outcome, flaws) = account_for(messages, facts, options);
        if best.as_ref().is_none_or(|(_, fewest)| flaws < *fewest) {
            best = Some((outcome, flaws));
        }
        flaws == Flaws::default()
    });
    best.unwrap_or_else(|| account_for(messages, Facts::default(), options)).0
}

/// What an explanation leaves to be desired, gravest first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Flaws {
    unexplained: usize,
    corrected_sizes: usize,
}

fn account_for(messages: &Messages, mut facts: Facts, options: &Options) -> (Outcome, Flaws) {
    let agreement = reconcile::apply(messages, &mut facts);
    facts.warned_of_unreached_lds = messages.has(OUTSIDE_KERNEL);
    let mut outcome = Checker::new(options.clone()).judge(facts);
    let mut diagnostics = std::mem::take(&mut outcome.diagnostics);
    // The toolchain has said which files it could not read and which symbols it missed. It may
    // see libraries that we do not.
    diagnostics.retain(|found| match &*found.code {
        UNDEFINED => was_missed(found, messages),
        code => code != UNREADABLE_INPUT,
    });
    if messages.overflows.is_empty() {
        // The command failed of something else, before it could prove an estimate right or wrong.
        let overflows = diagnostics.iter_mut().filter(|found| found.code == OVER_LIMIT);
        Certain::of(&outcome.facts.objects, false).demote_others(overflows);
    }
    let is_found = |code| diagnostics.iter().any(|found| found.code == code);
    let symptoms = messages.symptoms.iter().filter(|symptom| !is_found(symptom.code));
    let unexplained = agreement.unmatched.len() + symptoms.clone().count();
    let overflows = agreement.unmatched.iter();
    let mut alone: Vec<_> = overflows
        .map(|overflow| reconcile::overflow_alone(overflow, messages, options))
        .chain(symptoms.filter_map(reconcile::symptom_alone))
        .collect();
    alone.dedup_by(|a, b| (&a.message, &a.location) == (&b.message, &b.location));
    alone.retain(|found| {
        let level = options.levels.iter().rev().find(|(code, _)| *code == found.code);
        !matches!(level, Some((_, Level::Allow)))
    });
    // Warnings are no reason for a failed link, and would pass for one.
    let has_cause = messages.blames_code_generator()
        || diagnostics.iter().any(|found| found.severity == Severity::Error);
    if !has_cause {
        diagnostics.clear();
    }
    let unexplained = unexplained + usize::from(!has_cause);
    diagnostics.append(&mut alone);
    diagnostics.sort_by_key(|found| Reverse(found.severity));
    outcome.diagnostics = diagnostics;
    (outcome, Flaws { unexplained, corrected_sizes: agreement.corrected })
}

fn was_missed(diagnostic: &Diagnostic, messages: &Messages) -> bool {
    let name = diagnostic.toolchain_message.as_deref().and_then(undefined_symbol);
    let mut missed = messages.undefined.iter().map(|missed| reconcile::stem(missed));
    name.is_some_and(|name| missed.any(|missed| missed == reconcile::stem(name)))
}

/// Checks the outputs of a command that succeeded. `warned` explains the warnings it printed.
pub(super) fn check(
    invocation: &Invocation,
    outputs: Vec<PathBuf>,
    warned: Option<Outcome>,
    options: &Options,
) -> Review {
    let mut facts = load::separately(&outputs, options);
    facts.unreadable.retain(|unreadable| !unreadable.has_no_gpu_code);
    let mut outcome = Checker::new(options.clone()).judge(facts);
    let is_for_lto = |word: &std::ffi::OsString| {
        word == "-fgpu-rdc" || word == "-flto" || strip(word, "-flto=").is_some()
    };
    let awaits_lto = invocation.arguments.iter().any(is_for_lto);
    if outcome.exit_status() != 0 {
        Certain::of(&outcome.facts.objects, awaits_lto)
            .demote_others(outcome.diagnostics.iter_mut());
    }
    let mut more = Vec::new();
    if outcome.facts.objects.iter().any(is_device_link_output) {
        more = passed_link(invocation, options);
    }
    if let Some(warned) = warned {
        let is_new = |found: &Diagnostic| found.code == OUTSIDE_KERNEL;
        if !more.iter().any(is_new) {
            more.extend(warned.diagnostics.into_iter().filter(is_new).map(|mut found| {
                found.severity = found.severity.min(Severity::Warning);
                found
            }));
        }
    }
    outcome.diagnostics.append(&mut more);
    outcome.diagnostics.sort_by_key(|found| Reverse(found.severity));

    // The outputs of one command are one step of a build, and stand or fall together.
    let rejected = if outcome.exit_status() == 0 { Vec::new() } else { outputs };
    Review { outcome, rejected }
}

/// What is beyond doubt: binaries, and IR that will be compiled as it stands.
#[derive(Default)]
struct Certain {
    has_any: bool,
    kernels: FxHashSet<String>,
}

impl Certain {
    fn of(objects: &[Object], awaits_lto: bool) -> Self {
        let mut certain = Self::default();
        let is_final =
            |object: &&Object| object.ir().is_none_or(|ir| !awaits_lto && !ir.awaits_link);
        for object in objects.iter().filter(is_final) {
            certain.has_any = true;
            // IR that names no processor may yet be compiled for any.
            let kernels = object.kernels.iter().filter(|kernel| match kernel.accuracy {
                Accuracy::Measured => true,
                Accuracy::Exact => object.limit(kernel).is_some_and(|limit| limit.device.is_some()),
                Accuracy::AtLeast | Accuracy::Estimate => false,
            });
            certain.kernels.extend(kernels.map(|kernel| symbol_text(&kernel.symbol)));
        }
        certain
    }

    /// Makes warnings of the errors that rest on anything else.
    fn demote_others<'a>(&self, diagnostics: impl Iterator<Item = &'a mut Diagnostic>) {
        for found in diagnostics.filter(|found| !self.covers(found)) {
            found.severity = found.severity.min(Severity::Warning);
        }
    }

    fn covers(&self, found: &Diagnostic) -> bool {
        let is_about_reading = READING.iter().any(|rule| rule.code() == found.code);
        let mut kernels = found.kernels.iter();
        self.has_any
            && !is_about_reading
            && (kernels.len() == 0 || kernels.any(|kernel| self.kernels.contains(kernel)))
    }
}

fn is_device_link_output(object: &Object) -> bool {
    let is_linked = matches!(&object.evidence, Evidence::Amdgpu(binary) if binary.is_linked);
    is_linked && object.origin.is_whole_file()
}

/// What lld lets through, and its output no longer shows. Sizes are left to the output.
fn passed_link(invocation: &Invocation, options: &Options) -> Vec<Diagnostic> {
    if invocation.tool != Tool::Lld || invocation.reads_a_stream() {
        return Vec::new();
    }
    let facts = recover::direct_link(invocation, options);
    let mut diagnostics = Checker::new(options.clone()).judge(facts).diagnostics;
    diagnostics.retain(|found| match &*found.code {
        OUTSIDE_KERNEL => true,
        // Where we expected lld to object, lld was right.
        code => {
            (code.ends_with("-conflict") || code == UNDEFINED) && found.toolchain_message.is_none()
        }
    });
    // The loader may yet be given the symbol.
    for found in diagnostics.iter_mut().filter(|found| found.code == UNDEFINED) {
        found.severity = Severity::Warning;
    }
    diagnostics
}
