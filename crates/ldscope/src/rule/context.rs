//! What a rule is given, and the ways in which it fills a finding.

use diag_render::{Diagnostic, Flow, Severity};
use gpu_targets::{Device, TargetId};
use ldscope_facts::{CallPath, Facts, KernelRef, Limit, Variable};

use super::allowances::Allowances;
use super::{Observed, Rule, ToolchainResult};
use crate::options::{Options, PatternSets, SpellingCache};
use crate::wording;
use crate::wording::{Fill, Names};

/// What a [`Rule`] is given.
#[derive(Debug)]
#[non_exhaustive]
pub struct Context<'a> {
    /// What was found in the inputs.
    pub facts: &'a Facts,
    /// What the user chose.
    pub options: &'a Options,
    pub(crate) run: Run<'a>,
    pub(crate) names: Names,
    pub(crate) allowances: Allowances,
    rule: &'a Rule,
}

/// What the checker knows of a run, beyond its facts and options.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Run<'a> {
    pub(crate) rules: &'a [Rule],
    pub(crate) scope: Scope,
    pub(crate) observed: &'a Observed,
    pub(crate) spellings: &'a SpellingCache,
    pub(crate) patterns: &'a PatternSets,
    /// The positions of the allowances that matched nothing, for a rule that runs last.
    pub(crate) unused_allowances: &'a [usize],
}

/// How much of a project a run sees.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    /// One step of a build. Other steps may make the code for other GPUs.
    BuildStep,
    SomeFiles,
    /// Every kernel, so a pattern that matches none is stale.
    WholeProject,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        facts: &'a Facts,
        options: &'a Options,
        run: Run<'a>,
        rule: &'a Rule,
    ) -> Self {
        let allowances = Allowances::new(&options.allowances, rule.code());
        Self { facts, options, run, names: Names::new(options), allowances, rule }
    }

    /// Starts a finding with the rule's code and severity.
    pub fn diagnostic(&self, message: impl Into<String>) -> Diagnostic {
        self.with_severity(self.rule.severity(), message)
    }

    /// Starts a finding about one kernel: at its line, and with its input, target and symbol.
    pub fn about(&self, kernel: KernelRef, message: impl Into<String>) -> Diagnostic {
        self.diagnostic(message)
            .at(kernel.location(), "declared here")
            .found_in([kernel.origin()])
            .target_of(kernel.object())
            .kernel_symbols([kernel.symbol()])
    }

    /// Adds the table of a kernel's variables, with a mark at `limit` bytes, and their lines and
    /// call paths. Where the input does not tell the variables, it adds how to get them.
    pub fn show_layout(&self, diagnostic: Diagnostic, kernel: KernelRef, limit: u64) -> Diagnostic {
        wording::explain_size(diagnostic, kernel, limit, self.names)
    }

    /// A call path as people read it and editors follow it, for [`Diagnostic::flow`].
    pub fn flow(&self, title: impl Into<String>, path: &CallPath) -> Flow {
        self.names.flow(title.into(), path)
    }

    /// A symbol as people should see it: demangled, and shortened unless they asked otherwise.
    pub fn name(&self, symbol: &[u8]) -> String {
        self.names.full(symbol)
    }

    /// A variable's name, with the function that holds it if another in its layout has the same.
    pub fn variable_name(&self, variable: &Variable) -> String {
        self.names.variable(variable)
    }

    /// Whether an allowance lets this kernel break the rule. Ask only of a kernel that does break
    /// it, since the allowance then counts as used.
    ///
    /// A rule that reports several kernels at once asks before it groups them. Others need not ask:
    /// a finding is dropped if all of its [`Diagnostic::kernels`] are allowed.
    pub fn allows(&self, symbol: &[u8]) -> bool {
        self.allowances.allow(symbol, self.run.spellings)
    }

    /// The limit that a kernel exceeds, and by how many bytes.
    ///
    /// Under `ldscope run`, what the compiler has just said of the kernel overrules its
    /// [`KernelRef::limit`].
    pub fn excess(&self, kernel: KernelRef) -> Option<(Limit, u64)> {
        let limit = match self.run.observed.lds.get(kernel) {
            Some(ToolchainResult::Refused { limit }) => {
                let target = kernel.processor.map(TargetId::new).or(kernel.object().amd_target());
                Limit::new(limit, target.map(Device::from))
            }
            Some(ToolchainResult::Accepted) => {
                kernel.limit().filter(|limit| kernel.lds_bytes <= limit.bytes)?
            }
            None => kernel.limit()?,
        };
        let excess = kernel.total_bytes().saturating_sub(limit.bytes);
        (excess > 0).then_some((limit, excess))
    }

    /// Moves a finding to the user's line that asks for its kernel, if a header defines that.
    pub(crate) fn at_instantiation(&self, found: Diagnostic, kernel: KernelRef) -> Diagnostic {
        let Some(user) = self.run.observed.instantiations.get(kernel.symbol()) else {
            return found;
        };
        let (declared, label) = (found.location.clone(), found.label.clone());
        let asks = format!("`{}` is instantiated from here", self.names.brief(kernel.symbol()));
        found.at(user.location.clone(), asks).snippet(declared, label)
    }

    /// Whether a launch may add LDS to the kernel, and nothing says how much.
    pub(crate) fn lacks_dynamic_size(&self, kernel: KernelRef) -> bool {
        kernel.takes_dynamic_lds
            && kernel.launch().is_none()
            && self.run.patterns.dynamic_lds.pick(kernel.symbol(), self.run.spellings).is_none()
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

    pub(crate) fn with_severity(
        &self,
        severity: Severity,
        message: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::new(self.rule.code(), severity, message)
    }
}
