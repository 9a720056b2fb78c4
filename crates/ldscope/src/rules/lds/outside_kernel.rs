//! A function that uses LDS which its kernels do not allocate.

use diag_render::{Diagnostic, Severity};
use lds_lowering_analysis::{ProblemKind, Route, SymbolId};
use ldscope_facts::UnallocatedLds;

use super::lowering_problem::LoweringProblem;
use crate::rule::{Context, Rule, ToolchainMessage};
use crate::wording::{Fill, LISTED, agree, bytes};

pub(crate) const RULE: Rule =
    Rule::new("lds-outside-kernel", Severity::Error, include_str!("outside_kernel.md"), check)
        .explaining(&[ToolchainMessage::of_code_generator(&[
            "local memory global used by non-kernel function",
        ])])
        .needing_link();

fn check(context: &Context) -> Vec<Diagnostic> {
    let links = context.facts.links.iter();
    let mut diagnostics: Vec<_> = links
        .flat_map(|link| {
            link.unallocated_lds.iter().filter_map(|found| {
                Some(
                    from_machine_code(context, found)?
                        .targets(link.target.map(|target| target.to_string())),
                )
            })
        })
        .collect();
    diagnostics.extend(LoweringProblem::each(context, |found| within_ir(context, found)));
    if context.run.observed.warned_of_unreached_lds {
        diagnostics.extend(LoweringProblem::each(context, |found| unreached(context, found)));
    }
    diagnostics
}

fn from_machine_code(context: &Context, found: &UnallocatedLds) -> Option<Diagnostic> {
    let (names, kernels, function) =
        (context.names, &context.unless_allowed(&found.needed.kernels)?, &found.function);
    let variables: Vec<_> = found.variables.iter().map(|(place, _)| &place.symbol).collect();
    let size = bytes(found.variables.iter().map(|(_, size)| *size).fold(0, u64::saturating_add));
    let message = format!(
        "{} {} `{}`, which uses LDS that is never allocated: {} ({size})",
        names.kernels(kernels),
        if found.is_called { agree(kernels.len(), "calls", "call") } else { "may call" },
        names.full(&function.symbol),
        names.variables(&variables),
    );
    let label = if found.traps {
        "compiled into a trap"
    } else {
        "uses memory that the kernel does not have"
    };
    let mut diagnostic = context.diagnostic(message).at(function.location.clone(), label);
    for (place, size) in found.variables.iter().take(LISTED) {
        diagnostic = diagnostic.snippet(
            place.location.clone(),
            format!("{}: {} of LDS", names.variables(&[&place.symbol]), bytes(*size)),
        );
    }
    let starts = found.needed.paths_from(kernels).filter_map(|path| path.first());
    for path in found.needed.paths_from(kernels) {
        diagnostic = diagnostic.flow(names.link_flow(path, &function.symbol));
    }
    if let Some(kernel) = starts.clone().next() {
        let (caller, callee) = (kernel.origin.file_name(), function.origin.file_name());
        diagnostic = diagnostic
            .snippet(kernel.location.clone(), format!("kernel `{}`", names.brief(&kernel.symbol)))
            .note(format!(
                "{caller} is already machine code, so its kernels' LDS was fixed before \
                 {callee} was seen"
            ))
            .help(format!(
                "build {caller} as bitcode too (`-flto`, `-fgpu-rdc`), \
             or declare the variable in the kernel and pass a pointer"
            ));
    }
    if !found.is_called {
        diagnostic.severity = Severity::Warning;
        diagnostic = diagnostic.note(
            "only its address is taken, and machine code does not show where a call through \
             a pointer leads",
        );
    }
    if found.traps {
        diagnostic =
            diagnostic.toolchain_message("local memory global used by non-kernel function");
    }
    Some(
        diagnostic
            .certain_if(found.is_called && found.is_final)
            .found_in(starts.map(|kernel| &kernel.origin).chain([&function.origin]))
            .kernel_symbols(kernels)
            .variable_symbols(variables),
    )
}

/// Without a kernel that can call it, the function is dead or is waiting for a link that brings
/// one.
fn within_ir(context: &Context, found: &LoweringProblem) -> Option<Diagnostic> {
    let ProblemKind::OutsideKernel { function, ref variables, is_reached: true } =
        found.problem.kind
    else {
        return None;
    };
    let (ir, kernels) = (found.ir, found.kernel_names());
    // The lowering skips a variable with an initializer, which `lds-initializer` reports.
    let is_initialized = |&variable: &SymbolId| {
        let mut problems = ir.lowering.problems().iter();
        problems.any(|problem| problem.kind == ProblemKind::Initializer { variable })
    };
    if variables.iter().all(is_initialized) {
        return None;
    }
    let chain = |&kernel| ir.lowering.chain_to_trap(kernel, function);
    let chains: Vec<_> = found.kernels().iter().take(LISTED).filter_map(chain).collect();
    let is_named = |&[caller, callee]: &[_; 2]| ir.program().reference(caller, callee).is_some();
    let is_called = chains.iter().all(|chain| chain.array_windows().all(is_named));
    let message = format!(
        "{} {} `{}`, whose use of LDS {} is compiled into a trap",
        context.names.kernels(&kernels),
        if is_called { agree(kernels.len(), "reaches", "reach") } else { "may reach" },
        context.name(&ir.name(function)),
        found.variables(variables),
    );
    let mut diagnostic = found.diagnostic(message, function, variables, "compiled into a trap");
    diagnostic.location = variables
        .first()
        .and_then(|&variable| ir.use_location(function, variable))
        .or(diagnostic.location);
    for chain in chains {
        let path = ir.call_path(&Route::Calls(chain), *variables.first()?, true);
        diagnostic = diagnostic.flow(context.names.flow(String::new(), &path));
    }
    let is_constant = |&variable| {
        ir.program().global(variable).as_variable().is_some_and(|variable| variable.is_constant)
    };
    let help = match variables.iter().any(is_constant) {
        true => "LLVM does not lower a `constant` LDS variable: declare it `global`",
        false => {
            "LLVM does not see this call as one that needs LDS: call the function directly, \
             or declare the variable in the kernel and pass a pointer"
        }
    };
    Some(found.point_at_variables(diagnostic, variables).help(help))
}

/// The compiler's warning is the last chance to tell: in machine code, the trap looks like any
/// other.
fn unreached(context: &Context, found: &LoweringProblem) -> Option<Diagnostic> {
    let ProblemKind::OutsideKernel { function, ref variables, is_reached: false } =
        found.problem.kind
    else {
        return None;
    };
    let symbol = found.ir.name(function);
    let mut called = context.facts.links.iter().flat_map(|link| &link.unallocated_lds);
    if called.any(|found| found.function.symbol == symbol) {
        return None;
    }
    let message = format!(
        "`{}` uses LDS {}, but no kernel here calls it: it traps if one in another file does",
        context.name(&symbol),
        found.variables(variables),
    );
    let mut diagnostic = found.diagnostic(message, function, variables, "compiled into a trap");
    diagnostic.severity = Severity::Warning;
    Some(
        found
            .point_at_variables(diagnostic, variables)
            .note(
                "LDS is allocated by the kernels that are compiled together with its users; \
                 linking machine code later adds none",
            )
            .help(
                "build this file and its callers as bitcode (`-flto`, `-fgpu-rdc`), \
             or declare the variable in the kernel and pass a pointer",
            ),
    )
}
