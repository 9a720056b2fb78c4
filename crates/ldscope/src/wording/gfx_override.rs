//! What to say of `HSA_OVERRIDE_GFX_VERSION`.

use gpu_targets::Processor;

/// How to make the runtime load a relative's code.
pub(crate) fn override_advice(relative: Processor) -> String {
    format!(
        "or try `HSA_OVERRIDE_GFX_VERSION={}`, which loads the code for {relative}; AMD does not \
         support that",
        relative.gfx_version().unwrap_or_default()
    )
}
