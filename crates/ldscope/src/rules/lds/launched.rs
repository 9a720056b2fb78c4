//! Overflows in code that IREE or Triton generates, where the user has no variables to shrink.

use diag_render::Diagnostic;
use ldscope_facts::Launch;

use super::make_it_fit::larger_processor;
use crate::rule::Context;
use crate::rules::overflow::Overflow;
use crate::wording::bytes;

/// Adds what the runtime will say, and the settings that would help.
pub(super) fn advise(
    context: &Context,
    diagnostic: Diagnostic,
    overflow: &Overflow,
    launch: &Launch,
) -> Diagnostic {
    let (size, limit) = (overflow.kernel.total_bytes(), overflow.limit.bytes);
    let free = bytes(overflow.excess);
    match launch {
        Launch::Iree { ordinal } => diagnostic
            .toolchain_message(format!(
                "exports[{ordinal}] requires {size}B of shared memory and exceeds the device \
                 maximum of {limit}B per block"
            ))
            .note("IREE will refuse the whole module when it loads it, without naming the kernel")
            .help(format!(
                "compile with `--iree-rocm-target` set to the GPU that will run it, or free {free} \
                 with smaller tiles in this dispatch's tuning spec"
            )),
        Launch::Triton(variant) => {
            let elsewhere = larger_processor(context, overflow).unwrap_or_default();
            let stages = variant.as_ref().and_then(|variant| variant.num_stages);
            let fewer_stages = match stages {
                Some(stages @ 2..) => format!("`num_stages` below {stages} or "),
                _ => String::new(),
            };
            diagnostic
                .toolchain_message(format!(
                    "out of resource: shared memory, Required: {size}, Hardware limit: {limit}"
                ))
                .note(
                    "Triton raises OutOfResources when it loads this variant, without naming it; \
                     an autotuner skips it and tries the next",
                )
                .help(format!("free {free} with {fewer_stages}smaller block sizes{elsewhere}"))
        }
    }
}
