//! What would bring a kernel back under its LDS limit.

use diag_render::words::thousands;
use gpu_targets::Processor;
use lds_lowering_analysis::{Reach, SymbolId};
use ldscope_facts::{Ir, Layout};

use crate::rule::{Context, Instantiation};
use crate::rules::overflow::Overflow;
use crate::wording::{bytes, file_and_line, how_to_see_more};

/// The first LLVM with `-amdgpu-lower-module-lds-strategy`.
const FIRST_WITH_STRATEGIES: u32 = 16;

/// The processors with more than the usual LDS, each with an LLVM that is known to allow it all.
const LARGER: [(&str, u32); 2] = [("gfx950", 20), ("gfx1250", 22)];

/// The remedies, most specific first.
pub(super) fn advice(
    context: &Context,
    overflow: &Overflow,
    layout: Option<&Layout>,
) -> Vec<String> {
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
    let shrink = match context.run.observed.instantiations.get(kernel.symbol()) {
        Some(Instantiation { location, is_of_library: true }) => format!(
            "the variables are the library's: free {} by asking it for less at {}, with a smaller \
             type, block or count of items",
            bytes(overflow.excess),
            file_and_line(location)
        ),
        _ => overflow.how_to_shrink(layout, context.names),
    };
    advice.push(shrink + &larger_processor(context, overflow).unwrap_or_default());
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
    let size_without = |variables: &[SymbolId]| {
        let size = ir.lowering.size_without(kernel, variables);
        let size = size.saturating_add(overflow.kernel.dynamic_bytes);
        (!variables.is_empty() && size <= overflow.limit.bytes).then(|| bytes(size))
    };
    let unknown_call = size_without(&overflow.out_of_reach).map(|size| {
        format!(
            "no call of the right type leads to those variables: replace the indirect call with a \
             `switch` over direct calls, or move the function whose address is taken to another \
             code object, and the kernel needs {size}"
        )
    });
    let pooled = slots.iter().filter(|slot| slot.reach == Reach::ModuleStruct);
    let pooled: Vec<_> = pooled.map(|slot| slot.variable).collect();
    let has_strategies =
        ir.lowering.options().llvm_major.is_none_or(|major| major >= FIRST_WITH_STRATEGIES);
    let module_struct = size_without(&pooled).map(|size| match has_strategies {
        true => format!(
            "build with `-mllvm -amdgpu-lower-module-lds-strategy=table`, which gives a \
             kernel only what it reaches: {size}"
        ),
        false => format!(
            "this compiler pools the LDS of all helpers, and has no flag against it: LLVM 19 or \
             later gives the kernel only what it reaches, {size}"
        ),
    });
    let has_helpers = slots.iter().any(|slot| slot.reach == Reach::Call);
    let unoptimized =
        ir.function(kernel).is_some_and(|function| function.optimize_none && has_helpers);
    let dead_code = unoptimized.then(|| {
        "this is an unoptimised build, which inlines no helper and keeps calls in dead branches; \
         `-O1` may fit"
            .to_owned()
    });
    [unknown_call, dead_code, module_struct].into_iter().flatten().collect()
}

/// The next Instinct GPU with enough LDS, for someone who could move to it.
pub(super) fn larger_processor(context: &Context, overflow: &Overflow) -> Option<String> {
    let kernel = overflow.kernel;
    let is_instinct = |own: Processor| {
        ["gfx908", "gfx90a", "gfx94", "gfx95"].iter().any(|name| own.name().starts_with(name))
    };
    if !context.facts.devices.is_empty() || !kernel.amd_processor().is_none_or(is_instinct) {
        return None;
    }
    let release = kernel.object().llvm_major();
    let known = LARGER.into_iter().filter(|&(_, first)| release.is_none_or(|own| own >= first));
    let mut known = known.filter_map(|(name, _)| Processor::from_name(name));
    let processor = known.find(|processor| processor.lds_limit() >= kernel.total_bytes())?;
    Some(format!(", or build for {processor} ({})", thousands(processor.lds_limit())))
}
