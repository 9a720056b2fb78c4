//! Intel kernels that need more SLM than the GPU has.

use diag_render::words::thousands;
use diag_render::{Diagnostic, Severity};
use ldscope_facts::{Slm, Vendor};

use super::advice;
use crate::rule::{Context, Family, Rule, Search, ToolchainMessage};
use crate::rules::overflow;
use crate::rules::overflow::Overflow;
use crate::wording::bytes;

pub(crate) const RULE: Rule =
    Rule::new("slm-over-limit", Severity::Error, include_str!("over_limit.md"), check).explaining(
        &[ToolchainMessage::new(
            "Intel's driver",
            &["size of slm ({bytes}) larger than available ({limit})"],
        )
        .searching(Search::Overflow(Family::Intel))],
    );

fn check(context: &Context) -> Vec<Diagnostic> {
    let is_ours = |overflow: &Overflow| {
        overflow.kernel.slm().is_some_and(|slm| !fits_without_sanitizer(slm, overflow))
    };
    overflow::findings(context, Vendor::Intel, is_ours, |mut diagnostic, worst, layout| {
        let Some(slm) = worst.kernel.slm() else { return diagnostic };
        let plain = slm.plain_bytes();
        if slm.is_sanitized() && !slm.kernel.instrumented {
            diagnostic = diagnostic.note(format!(
                "without the sanitizer it needs {}, still {} too many",
                bytes(plain),
                thousands(plain - worst.limit.bytes)
            ));
        }
        advice::complete(context, diagnostic, slm, worst, layout).note(
            "the driver will report only ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY or \
             CL_OUT_OF_RESOURCES, without the kernel's name",
        )
    })
}

pub(super) fn fits_without_sanitizer(slm: Slm, overflow: &Overflow) -> bool {
    slm.plain_bytes() <= overflow.limit.bytes
}
