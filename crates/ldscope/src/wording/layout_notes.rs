//! What a layout's table cannot say by itself.

use diag_render::Diagnostic;
use ir_summary::UnknownCall as CallKind;
use lds_lowering_analysis::{self as lds, BlindCall, Holder, Reach};
use ldscope_facts::collections::group_by;
use ldscope_facts::{Accuracy, CallStep, CodeFormat, Ir, KernelRef, Layout, Variable, Vendor};

use super::layout_source::{how_to_name_variables, source_notes};
use super::{Names, agree, bytes};

/// How many distinct unknown calls of one kernel are worth a note each.
const UNKNOWN_CALLS_SHOWN: usize = 3;

/// Why a kernel's size is not exact, if it is not.
pub(crate) fn accuracy_note(kernel: KernelRef) -> Option<String> {
    let kind = match kernel.accuracy {
        Accuracy::Measured | Accuracy::Exact => return None,
        Accuracy::AtLeast => "a lower bound",
        _ => "an estimate",
    };
    let object = kernel.object();
    let reason = match (object.vendor(), object.format()) {
        (Vendor::Amd, CodeFormat::LlvmIr) => match kernel.ir()?.1.accuracy {
            lds::Accuracy::AtLeast(doubt) | lds::Accuracy::Estimate(doubt) => &doubt.to_string(),
            lds::Accuracy::Exact => return None,
        },
        (_, CodeFormat::AmdgpuElf | CodeFormat::TritonJson) => return None,
        _ if kernel.accuracy == Accuracy::AtLeast => "what ESIMD reserves is not known",
        (_, CodeFormat::LlvmIr | CodeFormat::Spirv) => {
            "the driver has yet to compile, pad and optimise this code"
        }
        (_, CodeFormat::Zebin | CodeFormat::IntelLegacy) => match kernel.slm()?.kernel.variables {
            None => "the variables are not known, and count as one array",
            Some(_) => "a sanitized build may pad and optimise differently",
        },
    };
    Some(format!("the size is {kind}: {reason}"))
}

/// Where the variables are known from, which of them share the module struct, and which are there
/// only for an unknown call.
pub(crate) fn layout_notes(kernel: KernelRef, layout: &Layout, names: Names) -> Vec<String> {
    let mut notes = source_notes(kernel, layout);
    if let Some((ir, kernel)) = kernel.ir() {
        notes.extend(module_struct_notes(ir, kernel, layout, names));
    }
    notes.extend(unknown_call_notes(layout, names));
    notes
}

/// Why the kernel has the variables that it reaches only through unknown calls.
pub(crate) fn unknown_call_notes(layout: &Layout, names: Names) -> Vec<String> {
    let charged =
        layout.by_size().into_iter().filter(|variable| variable.path.unknown_call.is_some());
    let by_helper = group_by(charged, |variable| helper(variable));
    by_helper
        .iter()
        .take(UNKNOWN_CALLS_SHOWN)
        .filter_map(|variables| unknown_call_note(variables, names))
        .collect()
}

fn module_struct_notes(
    ir: &Ir,
    kernel: &lds::Kernel,
    layout: &Layout,
    names: Names,
) -> Vec<String> {
    let members: Vec<_> = layout
        .variables
        .iter()
        .filter(|variable| variable.holder == Some(Holder::ModuleStruct))
        .collect();
    if members.is_empty() {
        return Vec::new();
    }
    let symbols = |variables: &[&Variable]| {
        variables.iter().map(|variable| variable.symbol.clone()).collect::<Vec<_>>()
    };
    let own = kernel.symbol;
    let others =
        ir.lowering.kernels().iter().filter(|other| other.has_module_struct && other.symbol != own);
    let others: Vec<_> = others.map(|other| &other.name[..]).collect();
    let shared = if others.is_empty() {
        String::new()
    } else {
        format!(", shared with {}", names.kernels(&others))
    };
    let live = agree(members.len(), "lives", "live");
    let mut notes = vec![format!(
        "{} {live} in llvm.amdgcn.module.lds{shared}",
        names.variables(&symbols(&members))
    )];

    let unreached: Vec<_> =
        members.into_iter().filter(|variable| variable.reach == Reach::ModuleStruct).collect();
    if !unreached.is_empty() {
        let size =
            bytes(unreached.iter().map(|variable| variable.size).fold(0, u64::saturating_add));
        notes.push(format!(
            "the kernel never reaches {} ({size}), but that struct comes whole",
            names.variables(&symbols(&unreached))
        ));
    }
    notes
}

/// The function whose address is taken on the way to a variable.
fn helper(variable: &Variable) -> Option<&[u8]> {
    Some(&variable.path.steps.get(variable.path.unknown_call.as_ref()?.after)?.symbol)
}

fn unknown_call_note(variables: &[&Variable], names: Names) -> Option<String> {
    let path = &variables[0].path;
    let call = path.unknown_call.as_ref()?;
    let caller = path.steps.get(call.after.checked_sub(1)?)?;
    let at = |step: &CallStep| {
        step.location.as_ref().map(|place| format!(" ({place})")).unwrap_or_default()
    };
    let symbols: Vec<_> = variables.iter().map(|variable| &variable.symbol).collect();
    Some(format!(
        "{} {} charged only because `{}` {}{}, and the address of `{}` is taken by `{}`{}; LLVM \
         does not compare signatures",
        names.variables(&symbols),
        agree(symbols.len(), "is", "are"),
        names.brief(&caller.symbol),
        what_is_called(variables[0], names)?,
        at(caller),
        names.brief(helper(variables[0])?),
        names.brief(&call.taken_by.symbol),
        at(&call.taken_by),
    ))
}

fn what_is_called(variable: &Variable, names: Names) -> Option<String> {
    let call = variable.path.unknown_call.as_ref()?;
    Some(match (call.kind, &call.callee) {
        (_, Some(callee)) => format!(
            "calls `{}`, which is only declared and could call anything",
            names.brief(callee)
        ),
        (BlindCall::Instruction(CallKind::InlineAssembly, _), _) => {
            "has inline assembly, which counts as an indirect call".to_owned()
        }
        (BlindCall::Instruction(CallKind::Alias(_), _), _) => {
            "calls an alias, which counts as an indirect call".to_owned()
        }
        (BlindCall::Instruction(CallKind::MismatchedType(_), _), _) => {
            "calls a function with the wrong type, which counts as an indirect call".to_owned()
        }
        _ => "makes an indirect call".to_owned(),
    })
}

/// Shows the unknown call that charges a kernel for `variable`, and where the address is taken.
pub(crate) fn point_at_unknown_call(
    diagnostic: Diagnostic,
    variable: &Variable,
    names: Names,
) -> Diagnostic {
    let (Some(call), Some(what), Some(helper)) =
        (&variable.path.unknown_call, what_is_called(variable, names), helper(variable))
    else {
        return diagnostic;
    };
    let Some(caller) = variable.path.steps[..call.after].last() else { return diagnostic };
    diagnostic
        .snippet(caller.location.clone(), format!("`{}` {what}", names.brief(&caller.symbol)))
        .snippet(
            call.taken_by.location.clone(),
            format!("the address of `{}` is taken here", names.brief(helper)),
        )
}

/// The flags that would show more of a kernel's variables than this input does.
pub(crate) fn how_to_see_more(kernel: KernelRef, layout: Option<&Layout>) -> Option<&'static str> {
    let object = kernel.object();
    if kernel.lds_bytes == 0 || kernel.launch().is_some() {
        return None;
    }
    let Some(Layout { variables, .. }) = layout else {
        return match object.vendor() {
            Vendor::Amd => how_to_name_variables(object),
            Vendor::Intel => Some(
                "the variables are not known: check the SPIR-V that it was compiled from to \
                 see them",
            ),
        };
    };
    if variables.is_empty() {
        return object.ir()?.lowering.was_already_lowered().then_some(
            "this IR has lost its variables' names: check the IR from before the LDS lowering",
        );
    }
    let has_no_lines = variables.iter().all(|variable| variable.location.is_none());
    has_no_lines.then_some("build with `-g` to see source lines")
}
