//! The wording that the problems found by the lowering share.

use std::cell::OnceCell;

use diag_render::Diagnostic;
use lds_lowering_analysis::{Problem, ProblemKind, SymbolId};
use ldscope_facts::{Ir, Object};

use crate::rule::Context;
use crate::wording::{Fill, LISTED, agree, bytes};

/// One problem of one object's IR.
pub(super) struct LoweringProblem<'a> {
    context: &'a Context<'a>,
    object: &'a Object,
    pub(super) ir: &'a Ir,
    pub(super) problem: &'a Problem,
    kernels: OnceCell<Vec<SymbolId>>,
}

impl LoweringProblem<'_> {
    /// The diagnostics that `describe` makes of all the problems in all the IR.
    pub(super) fn each(
        context: &Context,
        describe: impl Fn(&LoweringProblem) -> Option<Diagnostic>,
    ) -> Vec<Diagnostic> {
        let problems = context
            .facts
            .objects
            .iter()
            .filter_map(|object| Some((object, object.ir()?)))
            .flat_map(|(object, ir)| {
                ir.lowering.problems().iter().map(move |problem| LoweringProblem {
                    context,
                    object,
                    ir,
                    problem,
                    kernels: OnceCell::new(),
                })
            });
        problems.filter_map(|found| found.report(&describe)).collect()
    }

    fn report(
        mut self,
        describe: impl Fn(&LoweringProblem) -> Option<Diagnostic>,
    ) -> Option<Diagnostic> {
        let mut diagnostic = describe(&self)?;
        // Only now is the problem known to be this rule's, and so a matter for its allowances.
        let is_allowed = |kernel: &SymbolId| self.context.allows(&self.ir.name(*kernel));
        let (allowed, rest): (Vec<_>, Vec<_>) =
            self.kernels().iter().copied().partition(is_allowed);
        // An allowed kernel still makes a variable ambiguous for the others.
        let is_shared = matches!(self.problem.kind, ProblemKind::AmbiguousKernel { .. });
        if !allowed.is_empty() && !rest.is_empty() && !is_shared {
            self.kernels = rest.into();
            diagnostic = describe(&self)?;
        }
        Some(self.place(diagnostic))
    }

    /// A diagnostic that points at `subject` and names the kernels, variables and inputs.
    pub(super) fn diagnostic(
        &self,
        message: String,
        subject: SymbolId,
        variables: &[SymbolId],
        label: impl Into<String>,
    ) -> Diagnostic {
        let mut diagnostic = self.context.diagnostic(message).at(self.ir.location(subject), label);
        diagnostic.toolchain_message.clone_from(&self.problem.toolchain_message);
        let symbols = std::iter::once(&subject).chain(variables);
        diagnostic
            .certain_if(self.problem.is_certain)
            .found_in(symbols.map(|&symbol| self.ir.origin(symbol)))
            .variable_symbols(variables.iter().map(|&variable| self.ir.name(variable)))
    }

    /// The kernels that the problem touches.
    pub(super) fn kernels(&self) -> &[SymbolId] {
        self.kernels.get_or_init(|| self.ir.lowering.kernels_affected(self.problem))
    }

    pub(super) fn kernel_names(&self) -> Vec<Vec<u8>> {
        self.kernels().iter().map(|&kernel| self.ir.name(kernel)).collect()
    }

    /// A variable's name in backticks.
    pub(super) fn variable(&self, variable: SymbolId) -> String {
        self.context.names.variables(&[self.ir.name(variable)])
    }

    /// "variable `a`", or "variables `a` and `b`".
    pub(super) fn variables(&self, variables: &[SymbolId]) -> String {
        let symbols: Vec<_> = variables.iter().map(|&variable| self.ir.name(variable)).collect();
        format!(
            "{} {}",
            agree(symbols.len(), "variable", "variables"),
            self.context.names.variables(&symbols)
        )
    }

    /// Shows the first few variables with their sizes, in the source or else in a note.
    pub(super) fn point_at_variables(
        &self,
        diagnostic: Diagnostic,
        variables: &[SymbolId],
    ) -> Diagnostic {
        variables.iter().take(LISTED).fold(diagnostic, |diagnostic, &variable| {
            let label =
                format!("{} is {} of LDS", self.variable(variable), bytes(self.ir.size(variable)));
            match self.ir.location(variable) {
                Some(location) => diagnostic.snippet(location, label),
                None => diagnostic.note(label),
            }
        })
    }

    pub(super) fn note_kernels(&self, diagnostic: Diagnostic) -> Diagnostic {
        match self.kernel_names() {
            kernels if kernels.is_empty() => diagnostic,
            kernels => diagnostic.note(format!("used by {}", self.context.names.kernels(&kernels))),
        }
    }

    fn place(&self, diagnostic: Diagnostic) -> Diagnostic {
        let inputs = self.kernels().iter().map(|&kernel| self.ir.origin(kernel).file_name());
        diagnostic.inputs(inputs).target_of(self.object).kernel_symbols(self.kernel_names())
    }
}
