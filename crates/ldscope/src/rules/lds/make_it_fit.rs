//! What would bring a kernel back under its LDS limit.

use diag_render::words::thousands;
use gpu_targets::Processor;
use lds_lowering_analysis::{Reach, SymbolId};
use ldscope_facts::{Ir, Layout};

use crate::rules::overflow::Overflow;
use crate::wording::{Names, bytes, how_to_see_more};

/// The remedies, most specific first.
pub(super) fn advice(overflow: &Overflow, layout: Option<&Layout>, names: Names) -> Vec<String> {
    let Overflow { kernel, limit, .. } = overflow;
    let mut advice = Vec::new();
    if kernel.lds_bytes <= limit.bytes {
        advice.push(format!(
            "launch it with at most {} of dynamic LDS",
            bytes(limit.bytes - kernel.lds_bytes)
        ));
    }
    if let Some((ir, lowered)) = kernel.ir().filter(|_| kernel.object().ir().is_some()) {
        advice.extend(unreached_variables(overflow, ir, lowered.symbol));
    }
    advice.push(
        overflow.how_to_shrink(layout, names) + &larger_processor(overflow).unwrap_or_default(),
    );
    if limit.device.is_none() {
        advice.push(
            "the input names no processor: give `--mcpu` or `--device` to check against yours"
                .to_owned(),
        );
    }
    advice.extend(how_to_see_more(*kernel, layout).map(str::to_owned));
    advice
}

/// Dropping what the kernel pays for but does not use, where that is enough.
fn unreached_variables(overflow: &Overflow, ir: &Ir, kernel: SymbolId) -> Vec<String> {
    let slots = ir.lowering.frame(kernel).slots;
    let size_without = |reach| {
        let variables: Vec<SymbolId> =
            slots.iter().filter(|slot| slot.reach == reach).map(|slot| slot.variable).collect();
        let size = ir
            .lowering
            .size_without(kernel, &variables)
            .saturating_add(overflow.kernel.dynamic_bytes);
        (!variables.is_empty() && size <= overflow.limit.bytes).then(|| bytes(size))
    };
    let unknown_call = size_without(Reach::UnknownCall).map(|size| {
        format!(
            "if the indirect call never goes there, replace it with a `switch` over direct \
             calls, or move the function whose address is taken to another code object: \
             the kernel then needs {size}"
        )
    });
    let module_struct = size_without(Reach::ModuleStruct).map(|size| {
        format!(
            "build with `-mllvm -amdgpu-lower-module-lds-strategy=table`, which gives a \
             kernel only what it reaches: {size}"
        )
    });
    let has_helpers = slots.iter().any(|slot| slot.reach == Reach::Call);
    let unoptimized =
        ir.function(kernel).is_some_and(|function| function.optimize_none && has_helpers);
    let dead_code = unoptimized.then(|| {
        "this is an unoptimised build, where calls in dead branches count too; `-O1` may fit"
            .to_owned()
    });
    [unknown_call, module_struct, dead_code].into_iter().flatten().collect()
}

pub(super) fn larger_processor(overflow: &Overflow) -> Option<String> {
    let is_enough = |processor: &Processor| {
        !processor.is_generic() && processor.lds_limit() >= overflow.kernel.total_bytes()
    };
    let processor =
        Processor::all().filter(is_enough).min_by_key(|processor| processor.lds_limit())?;
    Some(format!(", or build for {processor} ({})", thousands(processor.lds_limit())))
}
