//! Checks the outputs of a command that succeeded, and decides whether they may fail the build.
//!
//! That takes a certain error in a file that changed while the command ran, and that the tool
//! names as its output. Anything less is a warning: a build that fails and keeps the file would
//! pass when it is run again, and the file may be another job's.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use diag_render::{Diagnostic, Severity};
use ldscope_facts::collections::unique;
use ldscope_facts::{Facts, Object, Origin};

use super::invocation::{Invocation, Tool, defers_to_lto};
use super::outputs::{self, Seen};
use super::proof::Proof;
use super::{Review, recover, refusals};
use crate::check::{Checker, Outcome};
use crate::rule::Observed;
use crate::rules::{OUTSIDE_KERNEL, OVER_BUDGET, OVER_LIMIT, STACK_OVER_LIMIT, UNDEFINED_SYMBOL};

/// `written` changed while the command ran.
pub(super) fn check(
    invocation: &Invocation,
    mut written: Vec<Seen>,
    input: Option<&[u8]>,
    checker: &Checker,
) -> Review {
    let awaits_lto = defers_to_lto(&invocation.arguments);
    let mut outcome = check_files(invocation, &written, awaits_lto, checker);
    // Even a warning must not be about a file that only looks like the command's.
    let needs_proof = outcome.exit_status() != 0
        || !outcome.diagnostics.is_empty() && !outputs::is_named(invocation);
    let proof = needs_proof.then(|| Proof::of(invocation, &written)).flatten();
    if let Some(proof) = &proof {
        let guesses = written.len();
        written.retain(|file| proof.has_output(&file.path));
        if written.len() < guesses || proof.awaits_lto && !awaits_lto {
            outcome = check_files(invocation, &written, awaits_lto || proof.awaits_lto, checker);
        }
    }

    if proof.is_some() {
        outcome = with_sources(invocation, outcome, input, checker);
    }

    // A file that has changed once more is no longer the one that was checked.
    written.retain(|file| proof.is_some() && file.is_unchanged());
    let (mut rejected, objects) = (Vec::new(), &outcome.facts.objects);
    for found in outcome.diagnostics.iter_mut().filter(|found| found.severity == Severity::Error) {
        // What is wrong with a link is wrong with its one output.
        let is_at_fault =
            |file: &&Seen| invocation.tool == Tool::Lld || is_about(found, &file.path, objects);
        let at_fault: Vec<_> = written.iter().filter(is_at_fault).collect();
        if at_fault.is_empty() {
            found.severity = Severity::Warning;
            found.notes.push(
                "the build goes on, as nothing confirms that this command wrote the file".into(),
            );
        }
        rejected.extend(at_fault.into_iter().map(|file| file.path.clone()));
    }
    outcome.diagnostics.sort_by_key(|found| Reverse(found.severity));
    let fails = !rejected.is_empty();
    rejected.retain(|path| proof.as_ref().is_some_and(|proof| !proof.has_input(path)));
    Review { outcome, fails, rejected: unique(rejected) }
}

/// The errors and warnings in these files. Only a certain finding is an error.
fn check_files(
    invocation: &Invocation,
    files: &[Seen],
    awaits_lto: bool,
    checker: &Checker,
) -> Outcome {
    let mut settings = checker.settings();
    settings.awaits_lto = awaits_lto;
    let paths: Vec<PathBuf> = files.iter().map(|file| file.path.clone()).collect();
    let mut facts = Facts::of_files(&paths, &settings);
    facts.unreadable.retain(|unreadable| !unreadable.has_no_gpu_code);
    judge(invocation, facts, Observed::default(), checker)
}

/// Checks again with the IR of a second compile, if an error is about sizes that a binary does not
/// break down. A build that passes does not pay for that.
fn with_sources(
    invocation: &Invocation,
    outcome: Outcome,
    input: Option<&[u8]>,
    checker: &Checker,
) -> Outcome {
    let is_of_size = |found: &&Diagnostic| {
        found.severity == Severity::Error
            && [OVER_LIMIT, OVER_BUDGET, STACK_OVER_LIMIT].contains(&&*found.code)
            && (found.variables.is_empty() || found.location.is_none())
    };
    let kernels: Vec<_> =
        outcome.diagnostics.iter().filter(is_of_size).flat_map(|found| &found.kernels).collect();
    let is_compiled = outcome.facts.objects.iter().any(|object| object.amdgpu().is_some());
    let settings = checker.settings();
    let is_needed = !kernels.is_empty() && is_compiled && settings.ir.is_empty();
    let Some(sources) =
        is_needed.then(|| recover::sources_of(invocation, &kernels, input, &settings)).flatten()
    else {
        return outcome;
    };
    let mut facts = outcome.facts;
    facts.lend_ir(sources.facts, &settings);
    judge(invocation, facts, sources.observed, checker)
}

fn judge(
    invocation: &Invocation,
    facts: Facts,
    mut observed: Observed,
    checker: &Checker,
) -> Outcome {
    if !facts.unlinked.is_empty() {
        observed.host_linked = refusals::host_linked(invocation);
    }
    let mut outcome = checker.run_rules_after(&observed, facts);
    if outcome.facts.objects.iter().any(is_device_link_output) {
        outcome.diagnostics.extend(passed_link(invocation, checker));
    }
    outcome.diagnostics.retain(|found| found.severity > Severity::Note);
    outcome.fail_only_if_certain();
    outcome
}

fn is_about(found: &Diagnostic, path: &Path, objects: &[Object]) -> bool {
    let inside = objects.iter().map(|object| &object.origin).filter(|origin| origin.path() == path);
    let whole = Origin::of_file(path);
    inside.chain([&whole]).any(|origin| found.inputs.contains(&origin.file_name()))
}

fn is_device_link_output(object: &Object) -> bool {
    let is_linked = object.amdgpu().is_some_and(|elf| elf.is_linked);
    is_linked && object.origin.is_whole_file()
}

/// What lld lets through, and its output no longer shows. Sizes are left to the output.
fn passed_link(invocation: &Invocation, checker: &Checker) -> Vec<Diagnostic> {
    if invocation.tool != Tool::Lld || invocation.reads_a_stream() {
        return Vec::new();
    }
    let facts = recover::direct_link(invocation, &checker.settings());
    let mut diagnostics = checker.run_rules(facts).diagnostics;
    diagnostics.retain(|found| {
        // A finding with a message of lld's predicted a failure, and lld has just passed the link.
        let is_unnoticed = found.toolchain_message.is_none() || found.code == OUTSIDE_KERNEL;
        is_unnoticed && checker.rule(&found.code).is_some_and(|rule| rule.needs_link)
    });
    // The loader may yet be given the symbol.
    for found in diagnostics.iter_mut().filter(|found| found.code == UNDEFINED_SYMBOL) {
        found.severity = Severity::Warning;
    }
    diagnostics
}
