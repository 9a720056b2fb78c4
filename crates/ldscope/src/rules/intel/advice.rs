//! What both SLM rules say of an overflow: how sure it is, and what would make it fit.

use diag_render::{Diagnostic, Severity, words::thousands};
use gpu_targets::IntelFamily;

use crate::facts::{Intel, Layout};
use crate::rules::Context;
use crate::rules::lds::make_it_fit::shrink;
use crate::rules::lds::over_limit::Overflow;
use crate::wording::{bytes, how_to_see_more};

pub(super) fn complete(
    context: &Context,
    mut diagnostic: Diagnostic,
    intel: &Intel,
    worst: &Overflow,
    layout: Option<&Layout>,
) -> Diagnostic {
    let Overflow { kernel, index, limit, .. } = worst;
    if intel.kernels()[*index].instrumented {
        diagnostic = diagnostic
            .note("the kernel is already instrumented, so its static size has its red zones in it");
    }
    let given = intel.argument_bytes(*index);
    if given != kernel.dynamic_bytes {
        let zones = if intel.is_sanitized(*index) { ", with their red zone," } else { "" };
        diagnostic = diagnostic.note(format!(
            "the driver rounds the {} of local arguments{zones} up to {}",
            bytes(given),
            thousands(kernel.dynamic_bytes)
        ));
    }
    if let Some(room) = intel.argument_room(*index, limit.bytes).filter(|&room| room > 0) {
        diagnostic =
            diagnostic.help(format!("launch it with at most {} of local arguments", bytes(room)));
    }
    let larger = IntelFamily::all()
        .filter(|family| family.slm_limit() >= kernel.total_bytes())
        .min_by_key(|family| family.slm_limit());
    let elsewhere =
        larger.map(|family| format!(", or run it on {family} ({})", thousands(family.slm_limit())));
    diagnostic =
        diagnostic.help(shrink(worst, layout, context.names) + &elsewhere.unwrap_or_default());
    if limit.device.is_none() && larger.is_some() {
        // The program may well pick this kernel only on a GPU where it fits.
        diagnostic.severity = Severity::Warning;
        diagnostic =
            diagnostic.help("the input names no GPU: give `--device` to check against yours");
    }
    diagnostic.helps.extend(how_to_see_more(worst.object, kernel, layout).map(Into::into));
    diagnostic
}
