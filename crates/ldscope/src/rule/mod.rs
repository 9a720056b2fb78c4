//! What a rule is, and what it is given.

mod allowances;
mod context;
mod message;
mod observed;

use diag_render::{Diagnostic, Severity};

pub use self::context::Context;
pub(crate) use self::context::{Run, Scope};
pub use self::message::ToolchainMessage;
pub(crate) use self::message::{Family, Search};
pub(crate) use self::observed::{Instantiation, Observed, ToolchainResult};
use crate::wording::nearest;

/// One kind of finding, and the function that looks for it.
#[derive(Debug, Clone, Copy)]
pub struct Rule {
    code: &'static str,
    severity: Severity,
    explanation: &'static str,
    check: fn(&Context) -> Vec<Diagnostic>,
    pub(crate) messages: &'static [ToolchainMessage],
    pub(crate) needs_link: bool,
    pub(crate) needs_whole_project: bool,
    /// It is about the inputs themselves, so commands that only list facts run it too.
    pub(crate) is_about_reading: bool,
    /// It reads what the other rules made of the allowances.
    pub(crate) runs_last: bool,
}

/// No rule has the code that the user gave.
#[derive(Debug, thiserror::Error)]
#[error("no rule is called `{code}`; {}", self.advice())]
pub(crate) struct UnknownRule {
    code: String,
    pub(crate) nearest: Option<&'static str>,
}

impl Rule {
    /// A rule. `explanation` is Markdown whose first paragraph sums it up.
    ///
    /// Give `code` a namespace of your own, as in `acme/no-recursion`. A program that lacks such a
    /// rule passes over the settings that name it.
    pub const fn new(
        code: &'static str,
        severity: Severity,
        explanation: &'static str,
        check: fn(&Context) -> Vec<Diagnostic>,
    ) -> Self {
        Self {
            code,
            severity,
            explanation,
            check,
            messages: &[],
            needs_link: false,
            needs_whole_project: false,
            is_about_reading: false,
            runs_last: false,
        }
    }

    /// Names the messages whose cause the rule finds, so that `explain` leads from them to it.
    #[must_use]
    pub const fn explaining(self, messages: &'static [ToolchainMessage]) -> Self {
        Self { messages, ..self }
    }

    /// Says that the rule finds in a link what it may not find in the same files one by one.
    ///
    /// Only a link can then show that an allowance of it is unused.
    #[must_use]
    pub const fn needing_link(self) -> Self {
        Self { needs_link: true, ..self }
    }

    /// Keeps the rule out of a single step of a build, which sees only part of a project.
    #[must_use]
    pub const fn needing_whole_project(self) -> Self {
        Self { needs_whole_project: true, ..self }
    }

    pub(crate) const fn about_reading(self) -> Self {
        Self { is_about_reading: true, ..self }
    }

    pub(crate) const fn running_last(self) -> Self {
        Self { runs_last: true, ..self }
    }

    /// The stable name, such as `lds-over-limit`.
    pub const fn code(&self) -> &'static str {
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

    /// The rule with this code, in any letter case and with `_` for `-`.
    pub(crate) fn find<'a>(text: &str, rules: &'a [Self]) -> Result<&'a Self, UnknownRule> {
        let code = text.to_ascii_lowercase().replace('_', "-");
        rules.iter().find(|rule| rule.code == text || rule.code == code).ok_or_else(|| {
            UnknownRule {
                code: text.to_owned(),
                nearest: nearest(&code, rules.iter().map(Self::code)),
            }
        })
    }

    /// The code that a setting means. One in a namespace may be that of another program's rule.
    pub(crate) fn code_in_setting(text: &str, rules: &[Self]) -> Result<String, UnknownRule> {
        let has_namespace =
            text.split_once('/').is_some_and(|(a, b)| !a.is_empty() && !b.is_empty());
        match Self::find(text, rules) {
            Ok(rule) => Ok(rule.code.to_owned()),
            Err(_) if has_namespace => Ok(text.to_owned()),
            Err(unknown) => Err(unknown),
        }
    }
}

impl UnknownRule {
    fn advice(&self) -> String {
        match self.nearest {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => "`ldscope explain` lists them".to_owned(),
        }
    }
}
