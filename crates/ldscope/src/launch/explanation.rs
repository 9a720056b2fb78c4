//! Explains what a toolchain complained of.

use std::cmp::Reverse;

use diag_render::{Certainty, Diagnostic, Severity};

use super::invocation::Invocation;
use super::messages::{Messages, OUTSIDE_KERNEL, OVER_LIMIT, UNDEFINED, undefined_symbol};
use super::{reconcile, recover};
use crate::facts::Facts;
use crate::rules::UNREADABLE_INPUT;
use crate::{Checker, Options, Outcome};

const OVER_BUDGET: &str = "over-budget";

/// Explains what a command complained of, from the recovered facts that account for it best.
pub(super) fn of(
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
    let checker = Checker::new(options.clone());
    let mut outcome = checker.judge(facts);
    let mut diagnostics = std::mem::take(&mut outcome.diagnostics);
    // The toolchain has said which files it could not read and which symbols it missed. It may
    // see libraries that we do not.
    diagnostics.retain(|found| match &*found.code {
        UNDEFINED => was_missed(found, messages),
        code => code != UNREADABLE_INPUT,
    });
    if messages.overflows.is_empty() {
        // The command failed of something else, before it could prove an estimate right or wrong.
        for found in &mut diagnostics {
            if [OVER_LIMIT, OVER_BUDGET].contains(&&*found.code)
                && found.certainty == Certainty::Likely
            {
                found.severity = found.severity.min(Severity::Warning);
            }
        }
    }
    // These messages name no kernel, so an allowance that hid the rule's finding could not hide them.
    let may_be_allowed = |code| {
        outcome.facts.ir().next().is_some() && options.allowances.iter().any(|own| own.rule == code)
    };
    let is_found =
        |code| may_be_allowed(code) || diagnostics.iter().any(|found| found.code == code);
    let symptoms = messages.symptoms.iter().filter(|symptom| !is_found(symptom.code));
    let unexplained = agreement.unmatched.len() + symptoms.clone().count();
    let overflows = agreement.unmatched.iter();
    let mut alone: Vec<_> = overflows
        .map(|overflow| reconcile::overflow_alone(overflow, messages, options))
        .chain(symptoms.filter_map(reconcile::symptom_alone))
        .collect();
    alone.dedup_by(|a, b| (&a.message, &a.location) == (&b.message, &b.location));
    let mut alone = checker.apply_settings(alone);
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
