//! The analysis's answer to a case.

use std::sync::Arc;

use anyhow::{Result, ensure};
use ir_summary::{Bytes, Linkage, Module, Name};
use lds_lowering_analysis::{
    Accuracy, Class, Doubt, Holder, Kernel, LinkOptions, Lowering, Options, Pipeline, ProblemKind,
    Program, Reach, Route, Slot, Strategy, SymbolId,
};

use super::case::{Case, Facts, MAY_ABORT, Tool, fatal, without_suffix};

pub(super) fn read(bytes: impl Into<Bytes>) -> Result<Arc<Module>> {
    let module = ir_summary::read(bytes.into())?;
    ensure!(module.gaps.is_empty(), "not understood: {:?}", module.gaps);
    Ok(Arc::new(module))
}

pub(super) fn read_text(case: &Case) -> Result<Vec<Arc<Module>>> {
    case.modules.iter().map(|text| read(text.clone())).collect()
}

/// `modules` are the case's, read from either form.
pub(super) fn predict(case: &Case, modules: &[Arc<Module>], strategy: Strategy) -> Result<Facts> {
    let program = if case.tool.links() {
        Program::link(modules.to_vec(), &link_options(case)?)
    } else {
        Program::new(modules[0].clone())
    };
    let mut options = Options::default();
    options.strategy = Some(strategy);
    options.llvm_major = Some(case.major);
    if case.tool == Tool::Opt {
        options.pipeline = Pipeline::LoweringOnly;
    }
    let lowering = Lowering::new(Arc::new(program), options);

    let mut facts = Facts::new();
    for kernel in lowering.kernels() {
        describe_kernel(case, &lowering, kernel, &mut facts);
        check_explanations(&lowering, kernel)?;
    }
    describe_problems(case, &lowering, &mut facts)?;
    if case.tool.links() {
        let program = lowering.program();
        let undefined = program.undefined().iter().map(|&symbol| program.name(symbol).to_string());
        facts.extend(
            undefined
                .filter(|name| !case.object_names(name))
                .map(|name| format!("undefined {name}")),
        );
        let kept = program.symbols().filter(|&symbol| {
            let global = program.global(symbol);
            program.is_live(symbol) && program.is_defined(symbol) && global.as_function().is_some()
        });
        let kept = kept.map(|function| program.name(function).to_string());
        facts.extend(kept.map(|name| format!("kept {}", without_suffix(&name))));
    }
    Ok(facts)
}

fn link_options(case: &Case) -> Result<LinkOptions> {
    let mut options = LinkOptions::default();
    options.llvm_major = Some(case.major);
    options.optimize = case.tool != Tool::Link;
    options.internalize_symbols = case.tool == Tool::InternalizingLink;
    if let Some(object) = &case.object {
        for global in &read(object.clone())?.globals {
            let names: &mut Vec<Name> = if global.is_declaration() {
                &mut options.elf_references
            } else {
                &mut options.elf_definitions
            };
            names.push(global.name.clone());
        }
    }
    Ok(options)
}

fn describe_kernel(case: &Case, lowering: &Lowering, kernel: &Kernel, facts: &mut Facts) {
    let name = &kernel.name;
    if case.tool == Tool::Opt {
        facts.extend(kernel.attribute.map(|attribute| format!("attribute {name} {attribute}")));
    } else if matches!(
        kernel.accuracy,
        Accuracy::Estimate(Doubt::BackEndOrder | Doubt::RecursiveInlining)
    ) {
        facts.insert(format!("size {name} *"));
    } else {
        facts.insert(format!("size {name} {}", kernel.size));
    }
    if !super::offsets::are_observed(case) {
        return;
    }
    for slot in lowering.frame(kernel.symbol).slots {
        let (variable, offset) = (label(case, lowering.program(), slot.variable), slot.offset);
        facts.extend(slot.holder.map(|holder| match holder {
            Holder::ModuleStruct => format!("offset module {variable} {offset}"),
            Holder::KernelStruct => format!("offset {name} {variable} {offset}"),
        }));
    }
}

/// The name by which markers know a variable.
fn label(case: &Case, program: &Program, variable: SymbolId) -> String {
    let global = program.global(variable);
    if case.tool.links() && global.linkage == Linkage::Internal {
        format!("{}.{}", program.origin(variable).0, global.name)
    } else {
        global.name.to_string()
    }
}

fn describe_problems(case: &Case, lowering: &Lowering, facts: &mut Facts) -> Result<()> {
    for problem in lowering.problems() {
        let message = problem.toolchain_message.as_deref().unwrap_or_default();
        let fact = match problem.kind {
            ProblemKind::AmbiguousKernel { .. }
            | ProblemKind::MixedAbsolute { .. }
            | ProblemKind::AnonymousKernel { .. } => fatal(message),
            // The rest are met in code generation.
            _ if case.tool == Tool::Opt => continue,
            ProblemKind::SharedWithShader { .. } if message.is_empty() => MAY_ABORT.to_owned(),
            ProblemKind::AbsoluteOutsideFrame { .. }
            | ProblemKind::AbsoluteMisaligned { .. }
            | ProblemKind::SharedWithShader { .. }
            | ProblemKind::LeftBySanitizer { .. }
            | ProblemKind::SanitizedDynamicLds { .. } => fatal(message),
            // The linker, which does not run here, refuses an address that is not cast.
            ProblemKind::AddressInInitializer { .. } if message.contains("addrspacecast") => {
                ensure!(problem.is_certain, "an exported initializer is not certain to fail");
                if case.major >= 21 { format!("error {message}") } else { fatal(message) }
            }
            ProblemKind::Initializer { .. } | ProblemKind::MalformedAttribute { .. } => {
                format!("error {message}")
            }
            ProblemKind::OutsideKernel { function, is_reached, .. } => {
                // LLVM names the helper that inlined code ends up in, and we the one it came from.
                let name = lowering.program().name(function).to_string();
                let name = if may_inline(case) { "*" } else { without_suffix(&name) };
                let kernels = lowering.kernels_affected(problem);
                let has_chain = |&kernel| lowering.chain_to_trap(kernel, function).is_some();
                ensure!(
                    is_reached != kernels.is_empty() && kernels.iter().all(has_chain),
                    "{problem:?} has the kernels {kernels:?}"
                );
                if is_reached && case.tool == Tool::Llc {
                    let verb = if problem.is_certain { "calls" } else { "may-call" };
                    facts.insert(format!("{verb} {name}"));
                }
                format!("trap {name}")
            }
            _ => continue,
        };
        facts.insert(fact);
    }
    Ok(())
}

fn may_inline(case: &Case) -> bool {
    case.major <= 16 || case.modules.iter().any(|text| text.contains("alwaysinline"))
}

/// No toolchain gives routes, so they are checked against the frame, which it vouches for.
fn check_explanations(lowering: &Lowering, kernel: &Kernel) -> Result<()> {
    let (program, name) = (lowering.program(), &kernel.name);
    let frame = lowering.frame(kernel.symbol);
    if !lowering.was_already_lowered() {
        let used: u64 = frame.slots.iter().map(|slot| slot.padding + slot.size).sum();
        let is_absolute = |slot: &Slot| slot.class == Class::Absolute;
        ensure!(
            used + frame.tail_padding == kernel.size || frame.slots.iter().any(is_absolute),
            "the frame of {name} does not add up"
        );
    }
    let routes = lowering.routes_from(kernel.symbol);
    for slot in &frame.slots {
        for route in
            [routes.get(slot.variable), lowering.routes_to(slot.variable).get(kernel.symbol)]
        {
            let user = match (&route, slot.reach) {
                (Some(Route::Calls(path)), Reach::Direct | Reach::Call) => path.last(),
                (Some(Route::Unknown { .. }), Reach::Direct) | (None, Reach::ModuleStruct) => {
                    continue;
                }
                (Some(Route::Unknown { from_helper, .. }), Reach::UnknownCall) => {
                    from_helper.last()
                }
                _ => None,
            };
            ensure!(
                user.is_some_and(|&user| program.reference(user, slot.variable).is_some()),
                "{name} has {slot:?} but the route {route:?}"
            );
        }
    }
    Ok(())
}
