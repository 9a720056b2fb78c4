//! The rules: each is a file with its check, beside the text that explains it.

mod device;
mod input;
mod intel;
mod lds;
mod link;
mod policy;

use diag_render::{Diagnostic, Severity};

use crate::policy::Ledger;
use crate::wording::{Names, nearest};
use crate::{Facts, Options};

pub(crate) const UNREADABLE_INPUT: &str = input::unreadable_input::RULE.code;
pub(crate) const UNUSED_ALLOWANCE: &str = policy::unused_allowance::RULE.code;

/// The rules whose findings in a link a `check` of the same files may not have.
const NEEDING_A_LINK: &[Rule] = &[link::undefined_device_symbol::RULE, lds::outside_kernel::RULE];

/// The rules about the inputs themselves, which apply to every command.
pub(crate) const READING: &[Rule] =
    &[input::unreadable_input::RULE, input::incomplete_analysis::RULE];

/// Findings of equal severity are printed in this order.
pub(crate) const BUILT_IN: &[Rule] = &[
    input::unreadable_input::RULE,
    input::incomplete_analysis::RULE,
    link::foreign_object::RULE,
    link::unknown_abi_version::RULE,
    link::abi_version_conflict::RULE,
    link::e_flags_conflict::RULE,
    link::mach_conflict::RULE,
    link::xnack_conflict::RULE,
    link::sramecc_conflict::RULE,
    link::generic_version_conflict::RULE,
    link::undefined_device_symbol::RULE,
    device::missing_device_code::RULE,
    device::code_object_too_new::RULE,
    device::uneven_targets::RULE,
    lds::over_limit::RULE,
    lds::ambiguous_kernel::RULE,
    lds::initializer::RULE,
    lds::address_in_initializer::RULE,
    lds::outside_kernel::RULE,
    lds::mixed_absolute::RULE,
    lds::anonymous_kernel::RULE,
    lds::invalid_ir::RULE,
    lds::indirect_call::RULE,
    lds::alias::RULE,
    intel::over_limit::RULE,
    intel::sanitizer_overflow::RULE,
    policy::over_budget::RULE,
    policy::unchecked_budget::RULE,
    policy::unmatched_pattern::RULE,
    policy::unused_allowance::RULE,
];

/// The rule with this code, or a message that names the nearest.
pub(crate) fn find<'a>(text: &str, rules: &'a [Rule]) -> Result<&'a Rule, String> {
    let code = text.to_ascii_lowercase().replace('_', "-");
    rules.iter().find(|rule| rule.code == text || rule.code == code).ok_or_else(|| {
        match nearest(&code, rules.iter().map(Rule::code)) {
            Some(nearest) => format!("no rule is called `{text}`; did you mean `{nearest}`?"),
            None => format!("no rule is called `{text}`; `ldscope explain` lists them"),
        }
    })
}

/// One kind of finding, and the function that looks for it.
#[derive(Debug, Clone, Copy)]
pub struct Rule {
    code: &'static str,
    severity: Severity,
    explanation: &'static str,
    check: fn(&Context) -> Vec<Diagnostic>,
}

impl Rule {
    /// A rule. `explanation` is Markdown whose first paragraph sums it up.
    pub const fn new(
        code: &'static str,
        severity: Severity,
        explanation: &'static str,
        check: fn(&Context) -> Vec<Diagnostic>,
    ) -> Self {
        Self { code, severity, explanation, check }
    }

    /// The rules that every [`Checker`](crate::Checker) starts with.
    pub fn built_in() -> &'static [Self] {
        BUILT_IN
    }

    /// The stable name, such as `lds-over-limit`.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// The severity of its findings, unless the options or the finding itself say otherwise.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The cause, an example and the fix, in Markdown.
    pub fn explanation(&self) -> &'static str {
        self.explanation
    }

    /// The explanation's first paragraph, on one line.
    pub(crate) fn summary(&self) -> String {
        let lines = self.explanation.trim_start().lines().map(str::trim);
        lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// The summary as a finding words it: no full stop, and no capital unless it opens an acronym.
    pub(crate) fn summary_as_message(&self) -> String {
        let summary = self.summary();
        let summary = summary.trim_end_matches('.');
        let is_word = summary.chars().nth(1).is_some_and(|second| !second.is_uppercase());
        match summary.split_at_checked(1).filter(|_| is_word) {
            Some((first, rest)) => first.to_lowercase() + rest,
            None => summary.to_owned(),
        }
    }

    pub(crate) fn run(&self, context: &Context) -> Vec<Diagnostic> {
        (self.check)(context)
    }
}

/// What a [`Rule`] is given.
#[non_exhaustive]
pub struct Context<'a> {
    /// What was found in the inputs.
    pub facts: &'a Facts,
    /// What the user chose.
    pub options: &'a Options,
    pub(crate) names: Names,
    pub(crate) allowances: Ledger<'a>,
    rule: &'a Rule,
}

impl<'a> Context<'a> {
    pub(crate) fn new(facts: &'a Facts, options: &'a Options, rule: &'a Rule) -> Self {
        let allowances = Ledger::new(&options.allowances, rule.code);
        Self { facts, options, names: Names::new(options), allowances, rule }
    }

    /// Whether an allowance lets this kernel break the rule. Ask only of a kernel that does break
    /// it, since the allowance then counts as used.
    ///
    /// A rule that reports several kernels at once asks before it groups them. Others need not ask:
    /// a finding is dropped if all of its [`Diagnostic::kernels`] are allowed.
    pub fn allows(&self, symbol: &[u8]) -> bool {
        self.allowances.excuses(symbol, &self.facts.spellings)
    }

    /// The kernels of a fault that are not allowed; `None` if it has some and all of them are.
    pub(crate) fn unless_allowed<'k, T: AsRef<[u8]>>(
        &self,
        kernels: &'k [T],
    ) -> Option<Vec<&'k T>> {
        let (allowed, rest): (Vec<_>, Vec<_>) =
            kernels.iter().partition(|kernel| self.allows(kernel.as_ref()));
        (allowed.is_empty() || !rest.is_empty()).then_some(rest)
    }

    /// Starts a finding with the rule's code and severity.
    pub fn diagnostic(&self, message: impl Into<String>) -> Diagnostic {
        self.with_severity(self.rule.severity, message)
    }

    /// A symbol as people should see it: demangled, and shortened unless they asked otherwise.
    pub fn name(&self, symbol: &[u8]) -> String {
        self.names.full(symbol)
    }

    pub(crate) fn with_severity(
        &self,
        severity: Severity,
        message: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::new(self.rule.code, severity, message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_has_its_own_code_and_a_whole_explanation() {
        for (index, rule) in BUILT_IN.iter().enumerate() {
            assert!(
                BUILT_IN[..index].iter().all(|earlier| earlier.code != rule.code),
                "{}",
                rule.code
            );
            assert!(rule.summary().ends_with('.'), "{}", rule.code);
            for heading in ["### Cause", "### Example", "### Fix"] {
                assert!(rule.explanation.contains(heading), "{} lacks {heading}", rule.code);
            }
        }
    }
}
