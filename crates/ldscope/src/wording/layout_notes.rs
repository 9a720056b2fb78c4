//! What a layout's table cannot say by itself.

use diag_render::Diagnostic;
use ir_summary::UnknownCall as CallKind;
use lds_lowering_analysis::{BlindCall, Holder, Reach};

use super::layout_source::{how_to_name_variables, source_notes};
use super::{Names, agree, bytes, group_by};
use crate::facts::{Accuracy, Ir, Kernel, Layout, Object, Variable};

/// How many distinct unknown calls of one kernel are worth a note each.
const UNKNOWN_CALLS_SHOWN: usize = 3;

/// Why a kernel's size is not exact, if it is not.
pub(crate) fn accuracy_note(object: &Object, kernel: usize) -> Option<String> {
    if let Some(code) = object.spirv_or_intel() {
        let note = match object.kernels[kernel].accuracy {
            Accuracy::Measured => None,
            Accuracy::AtLeast => {
                Some("the size is a lower bound: what ESIMD reserves is not known")
            }
            _ if !code.is_native() => Some(
                "the size is an estimate: the driver has yet to compile, pad and optimise this code",
            ),
            _ if code.kernels()[kernel].variables.is_none() => {
                Some("the size is an estimate: the variables are not known, and count as one array")
            }
            _ => {
                Some("the size is an estimate: a sanitized build may pad and optimise differently")
            }
        };
        return note.map(str::to_owned);
    }
    let ir = object.ir().filter(|_| object.kernels[kernel].accuracy != Accuracy::Measured)?;
    let (accuracy, doubt) = ir.accuracy(ir.kernel(kernel));
    let kind = if accuracy == Accuracy::AtLeast { "a lower bound" } else { "an estimate" };
    Some(format!("the size is {kind}: {}", doubt?))
}

/// Where the variables are known from, which of them share the module struct, and which are there
/// only for an unknown call.
pub(crate) fn layout_notes(
    object: &Object,
    kernel: usize,
    layout: &Layout,
    names: Names,
) -> Vec<String> {
    let mut notes = source_notes(object, kernel, layout);
    if let Some((ir, kernel)) = object.kernel_ir(kernel) {
        notes.extend(module_struct_notes(ir, kernel, layout, names));
    }
    notes.extend(unknown_call_notes(layout, names));
    notes
}

/// Why the kernel has the variables that it reaches only through unknown calls.
pub(crate) fn unknown_call_notes(layout: &Layout, names: Names) -> Vec<String> {
    let charged =
        layout.by_size().into_iter().filter(|variable| variable.trail.unknown_call.is_some());
    let by_helper = group_by(charged, |variable| helper(variable));
    by_helper
        .iter()
        .take(UNKNOWN_CALLS_SHOWN)
        .filter_map(|variables| unknown_call_note(variables, names))
        .collect()
}

fn module_struct_notes(ir: &Ir, kernel: usize, layout: &Layout, names: Names) -> Vec<String> {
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
    let own = ir.kernel(kernel).symbol;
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
    Some(&variable.trail.waypoints.get(variable.trail.unknown_call.as_ref()?.after)?.symbol)
}

fn unknown_call_note(variables: &[&Variable], names: Names) -> Option<String> {
    let trail = &variables[0].trail;
    let call = trail.unknown_call.as_ref()?;
    let caller = trail.waypoints.get(call.after.checked_sub(1)?)?;
    let at = |waypoint: &crate::facts::Waypoint| {
        waypoint.location.as_ref().map(|place| format!(" ({place})")).unwrap_or_default()
    };
    let symbols: Vec<_> = variables.iter().map(|variable| &variable.symbol).collect();
    Some(format!(
        "{} {} charged only because `{}` {}{}, and the address of `{}` is taken by `{}`{}; LLVM does not compare signatures",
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
    let call = variable.trail.unknown_call.as_ref()?;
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
        (&variable.trail.unknown_call, what_is_called(variable, names), helper(variable))
    else {
        return diagnostic;
    };
    let Some(caller) = variable.trail.waypoints[..call.after].last() else { return diagnostic };
    diagnostic
        .snippet(caller.location.clone(), format!("`{}` {what}", names.brief(&caller.symbol)))
        .snippet(
            call.taken_by.location.clone(),
            format!("the address of `{}` is taken here", names.brief(helper)),
        )
}

/// The flags that would show more of a kernel's variables than this input does.
pub(crate) fn how_to_see_more(
    object: &Object,
    kernel: &Kernel,
    layout: Option<&Layout>,
) -> Option<&'static str> {
    match layout {
        _ if kernel.lds_bytes == 0 || kernel.launch().is_some() => None,
        None if object.intel().is_some() => Some("the variables are not known: check the SPIR-V that it was compiled from to see them"),
        None => object.binary().map(how_to_name_variables),
        Some(layout) if layout.variables.is_empty() => object.ir().filter(|ir| ir.lowering.was_already_lowered()).map(|_| "this IR has lost its variables' names: check the IR from before the LDS lowering"),
        Some(layout) if layout.variables.iter().all(|variable| variable.location.is_none()) => Some("build with `-g` to see source lines"),
        Some(_) => None,
    }
}
