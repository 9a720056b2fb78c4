//! Decides how far each kernel's size can be trusted.

use crate::calls::Role;
use crate::frame::{Mode, Totals};
use crate::pending::{Pending, may_call_other_modules};
use crate::{Accuracy, Doubt, Lowering, SymbolId};

/// What the accuracy of all kernels depends on.
pub(crate) struct Assessor<'a> {
    lowering: &'a Lowering,
    has_gaps: bool,
    /// Marks the functions that have an `alloca`, or may get one by inlining.
    with_allocas: Vec<bool>,
    /// Marks the functions that may come to reach LDS which they do not reach yet.
    may_grow: Vec<bool>,
}

impl<'a> Assessor<'a> {
    pub(crate) fn new(lowering: &'a Lowering) -> Self {
        let Lowering { program, calls, pending, release, variables, .. } = lowering;
        let with_allocas = program
            .present()
            .filter(|&symbol| program.definition(symbol).is_some_and(|(_, body)| body.allocas > 0))
            .map(|symbol| symbol.0);
        let with_allocas = match pending {
            Pending::Nothing => calls.with_hosts(with_allocas),
            _ => calls.callers().reachable(with_allocas),
        };
        let is_open = match pending {
            Pending::Nothing => false,
            Pending::Optimizer | Pending::Link => true,
            // Inlining brings an unknown call up to where these releases notice it.
            Pending::Lto => !release.follows_unknown_calls() && variables.len() > 0,
        };
        let may_grow = if is_open {
            let open = program.present().filter(|&f| may_call_other_modules(program, f));
            calls.callers().reachable(open.map(|function| function.0))
        } else {
            vec![false; program.len()]
        };
        let has_gaps = program.modules().iter().any(|module| !module.gaps.is_empty());
        Self { lowering, has_gaps, with_allocas, may_grow }
    }

    pub(crate) fn accuracy(&self, kernel: SymbolId, totals: &Totals) -> Accuracy {
        let Lowering { calls, pending, release, variables, mode, .. } = self.lowering;
        // A link may leave a whole module out, as it does an archive member that nothing needs.
        let is_final = *pending != Pending::Link && self.lowering.is_final(kernel);
        let may_change = (totals.size > 0 || self.may_grow[kernel.index()])
            && *mode != Mode::AlreadyLowered
            && !is_final;
        if may_change && *pending == Pending::Optimizer {
            Accuracy::Estimate(Doubt::Unoptimized)
        } else if may_change {
            Accuracy::Estimate(Doubt::LinkTimeOptimization)
        } else if !release.is_modelled() && variables.len() > 0 {
            Accuracy::Estimate(Doubt::OldRelease)
        } else if totals.depends_on_order {
            Accuracy::Estimate(Doubt::BackEndOrder)
        } else if calls.inlines_a_cycle && variables.len() > 0 {
            Accuracy::Estimate(Doubt::RecursiveInlining)
        } else if self.has_gaps {
            Accuracy::AtLeast(Doubt::Undecoded)
        } else if self.may_promote(kernel, totals) {
            Accuracy::AtLeast(Doubt::PromotableAllocas)
        } else {
            Accuracy::Exact
        }
    }

    /// `AMDGPUPromoteAllocaImpl::hasSufficientLocalMem`.
    fn may_promote(&self, kernel: SymbolId, totals: &Totals) -> bool {
        let Lowering { program, calls, .. } = self.lowering;
        self.with_allocas[kernel.index()]
            && !(totals.has_dynamic_lds && self.lowering.is_final(kernel))
            && calls.role(kernel.0) == Role::Kernel
            && (program.definition(kernel))
                .is_some_and(|(kernel, _)| !kernel.optimize_none && !kernel.has_lds_parameter)
    }
}
