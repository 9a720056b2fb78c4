//! What both SLM rules say of an overflow: how sure it is, and what would make it fit.

use code_object::intel::sanitized_size;
use diag_render::words::thousands;
use diag_render::{Diagnostic, Severity};
use gpu_targets::IntelFamily;
use ldscope_facts::{Layout, Slm};

use crate::rule::Context;
use crate::rules::overflow::Overflow;
use crate::wording::{bytes, how_to_see_more};

pub(super) fn complete(
    context: &Context,
    mut diagnostic: Diagnostic,
    slm: Slm,
    worst: &Overflow,
    layout: Option<&Layout>,
) -> Diagnostic {
    let Overflow { kernel, limit, .. } = worst;
    if slm.kernel.instrumented {
        diagnostic = diagnostic
            .note("the kernel is already instrumented, so its static size has its red zones in it");
    }
    let given = slm.argument_bytes;
    if given != kernel.dynamic_bytes {
        let zones = if slm.is_sanitized() { ", with their red zone," } else { "" };
        diagnostic = diagnostic.note(format!(
            "the driver rounds the {} of local arguments{zones} up to {}",
            bytes(given),
            thousands(kernel.dynamic_bytes)
        ));
    }
    if let Some(room) = slm.argument_room(limit.bytes).filter(|&room| room > 0) {
        diagnostic =
            diagnostic.help(format!("launch it with at most {} of local arguments", bytes(room)));
    }
    let larger = IntelFamily::all()
        .filter(|family| family.slm_limit() >= kernel.total_bytes())
        .min_by_key(|family| family.slm_limit());
    // Whoever builds for a GPU, or names one, has chosen.
    let elsewhere = (larger.filter(|_| limit.device.is_none()))
        .map(|family| format!(", or run it on {family} ({})", thousands(family.slm_limit())));
    let cut = match slm.is_sanitized() {
        true => shrink_sanitized(context, slm, worst, layout),
        false => worst.how_to_shrink(layout, context.names),
    };
    diagnostic = diagnostic.help(cut + &elsewhere.unwrap_or_default());
    if limit.device.is_none() && larger.is_some() {
        // The program may well pick this kernel only on a GPU where it fits.
        diagnostic.severity = Severity::Warning;
        diagnostic =
            diagnostic.help("the input names no GPU: give `--device` to check against yours");
    }
    // SYCL's own variables have no source line even with debug info.
    if layout.is_none() || diagnostic.location.is_none() {
        diagnostic.helps.extend(how_to_see_more(*kernel, layout).map(Into::into));
    }
    diagnostic
}

/// A variable's red zone shrinks with it, so less has to go than the kernel is over by.
fn shrink_sanitized(
    context: &Context,
    slm: Slm,
    worst: &Overflow,
    layout: Option<&Layout>,
) -> String {
    let has_red_zones = slm.kernel.instrumented;
    let cut = layout.and_then(|layout| {
        let largest = *layout.by_size().first()?;
        let taken = if has_red_zones { largest.size } else { sanitized_size(largest.size) };
        let room = Slm::largest_sanitized_variable(taken.checked_sub(worst.excess)?);
        let from = match has_red_zones {
            true => String::new(),
            false => format!(" from {}", thousands(largest.size)),
        };
        let (name, to) = (context.names.variable(largest), bytes(room));
        (room > 0)
            .then(|| format!("cut `{name}`{from} to {to}, the most that fits with a red zone"))
    });
    cut.unwrap_or_else(|| format!("free {}, red zones included", bytes(worst.excess)))
}
