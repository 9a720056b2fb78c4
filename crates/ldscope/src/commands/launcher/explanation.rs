//! Explains what a toolchain complained of.

use std::cmp::Reverse;

use diag_render::{Certainty, Severity, names};
use ldscope_facts::Facts;

use super::invocation::Invocation;
use super::messages::Transcript;
use super::recover::Recovered;
use super::{printed_sizes, recover, refusals, without_ir};
use crate::check::{Checker, Outcome};
use crate::rules::{
    OUTSIDE_KERNEL, OVER_BUDGET, OVER_LIMIT, STACK_OVER_LIMIT, UNDEFINED_SYMBOL, UNLINKED_CODE,
};
use crate::wording::Names;

/// Explains what a command complained of, from the recovered facts that account for it best.
pub(super) fn of(
    invocation: &Invocation,
    messages: &Transcript,
    input: Option<&[u8]>,
    checker: &Checker,
) -> Outcome {
    let mut best = None;
    recover::attempts(invocation, messages, input, &checker.settings(), |recovered| {
        let (outcome, flaws) = account_for(invocation, messages, recovered, checker);
        if best.as_ref().is_none_or(|(_, fewest)| flaws < *fewest) {
            best = Some((outcome, flaws));
        }
        flaws == Flaws::default()
    });
    let from_words = || account_for(invocation, messages, Facts::default().into(), checker);
    let (mut outcome, _) = best.unwrap_or_else(from_words);
    let is_found = |code| outcome.diagnostics.iter().any(|found| found.code == code);
    let refusals: Vec<_> = messages.refusals.iter().filter(|each| !is_found(each.rule)).collect();
    let mut alone = refusals::explain(invocation, &refusals);
    alone.dedup_by(|a, b| a.message == b.message);
    outcome.diagnostics.splice(..0, checker.apply_settings(alone));
    outcome
}

/// What an explanation leaves to be desired, gravest first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Flaws {
    unexplained: usize,
    corrected_sizes: usize,
}

fn account_for(
    invocation: &Invocation,
    messages: &Transcript,
    Recovered { mut facts, observed }: Recovered,
    checker: &Checker,
) -> (Outcome, Flaws) {
    let mut agreement = printed_sizes::apply(messages, &mut facts, observed);
    if messages.has(UNLINKED_CODE) {
        agreement.observed.host_linked = refusals::host_linked(invocation);
    }
    agreement.observed.warned_of_unreached_lds = messages.has(OUTSIDE_KERNEL);
    // The toolchain has said which files it could not read and which symbols it missed. It may
    // see libraries that we do not.
    facts.unreadable.clear();
    for link in &mut facts.links {
        link.undefined.retain(|undefined| was_missed(&undefined.symbol, messages));
    }
    let mut outcome = checker.run_rules_after(&agreement.observed, facts);
    let mut diagnostics = std::mem::take(&mut outcome.diagnostics);
    diagnostics.retain(|found| found.code != UNDEFINED_SYMBOL || found.toolchain_message.is_some());
    if messages.overflows.is_empty() && messages.stacks.is_empty() {
        // The command failed of something else, before it could prove an estimate right or wrong.
        for found in &mut diagnostics {
            if [OVER_LIMIT, OVER_BUDGET, STACK_OVER_LIMIT].contains(&&*found.code)
                && found.certainty == Certainty::Likely
            {
                found.severity = found.severity.min(Severity::Warning);
            }
        }
    }
    // These messages name no kernel, so an allowance that hid the rule's finding could not hide
    // them.
    let may_be_allowed = |code| {
        outcome.facts.objects.iter().any(|object| object.ir().is_some())
            && checker.options.allowances.iter().any(|own| own.rule == code)
    };
    let is_found =
        |code| may_be_allowed(code) || diagnostics.iter().any(|found| found.code == code);
    let complaints = messages.complaints.iter().filter(|complaint| !is_found(complaint.rule));
    let unexplained = agreement.unmatched.len() + complaints.clone().count();
    let overflows = agreement.unmatched.iter();
    let mut alone: Vec<_> = overflows
        .map(|overflow| without_ir::overflow(overflow, messages, Names::new(&checker.options)))
        .chain(complaints.filter_map(without_ir::complaint))
        .collect();
    alone.dedup_by(|a, b| (&a.message, &a.location) == (&b.message, &b.location));
    let mut alone = checker.apply_settings(alone);
    // Printed after a failure that they did not cause, our warnings would look like its cause.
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

fn was_missed(symbol: &[u8], messages: &Transcript) -> bool {
    let name = names::demangle(symbol);
    messages.undefined.iter().any(|missed| names::identifier(missed) == names::identifier(&name))
}
