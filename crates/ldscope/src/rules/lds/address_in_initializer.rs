//! A global whose initial value holds an LDS address.

use diag_render::{Diagnostic, Severity, names};
use lds_lowering_analysis::ProblemKind;

use super::lowering_problem::LoweringProblem;
use crate::rule::{Context, Rule, ToolchainMessage};
use crate::wording::agree;

pub(crate) const RULE: Rule = Rule::new(
    "lds-address-in-initializer",
    Severity::Error,
    include_str!("address_in_initializer.md"),
    check,
)
.explaining(&[ToolchainMessage::of_code_generator(&[
    "unsupported expression in static initializer: addrspacecast (ptr addrspace(3) @{name} to",
    "relocation r_amdgpu_abs32 cannot be used against symbol '{name}'",
])]);

fn check(context: &Context) -> Vec<Diagnostic> {
    LoweringProblem::each(context, |found| {
        let ProblemKind::AddressInInitializer { holder, ref variables, is_reached } =
            found.problem.kind
        else {
            return None;
        };
        let ir = found.ir;
        let message = format!(
            "the initializer of `{}` holds the {} of LDS {}, but only a running kernel knows \
             where LDS variables are",
            source_name(&ir.name(holder)),
            agree(variables.len(), "address", "addresses"),
            found.variables(variables),
        );
        let mut diagnostic =
            found.diagnostic(message, holder, variables, "needs an LDS address as a constant");
        // Clang's copy of a local array's initializer has no line, but the code that reads it does.
        let readers = ir.program().paths_to(&[holder]);
        if let Some(location) = readers
            .symbols()
            .nth(1)
            .filter(|_| diagnostic.location.is_none())
            .and_then(|reader| ir.use_location(reader, holder))
        {
            diagnostic.location = Some(location);
        }
        if !is_reached && !ir.is_linked && !found.problem.is_certain {
            diagnostic.severity = Severity::Warning;
            diagnostic = diagnostic
                .note("no kernel here uses it, so the build fails only if the optimiser keeps it");
        }
        let diagnostic = found.note_kernels(found.point_at_variables(diagnostic, variables));
        Some(
            diagnostic.help("store the addresses at run time, one by one, or index a single array"),
        )
    })
}

/// `bufs` for `__const._Z4flipPfi.bufs`, clang's name for the initial value of a local.
fn source_name(symbol: &[u8]) -> String {
    match symbol.strip_prefix(b"__const.").and_then(|rest| rest.split(|&byte| byte == b'.').nth(1))
    {
        Some(local) => names::symbol_text(local),
        None => names::variable(symbol),
    }
}
