//! Intel kernels that need more SLM than the GPU has.

use diag_render::{Diagnostic, Severity, words::thousands};

use super::advice;
use crate::facts::Intel;
use crate::rules::lds::over_limit::{Overflow, faults};
use crate::rules::{Context, Rule};
use crate::wording::bytes;

pub(crate) const RULE: Rule =
    Rule::new("slm-over-limit", Severity::Error, include_str!("over_limit.md"), check);

fn check(context: &Context) -> Vec<Diagnostic> {
    let is_ours = |overflow: &Overflow| {
        overflow.object.intel().is_some_and(|intel| !fits_without_sanitizer(intel, overflow))
    };
    faults(context, is_ours, |mut diagnostic, worst, layout| {
        let Some(intel) = worst.object.intel() else { return diagnostic };
        let plain = intel.plain_demand(worst.index).total();
        if intel.is_sanitized(worst.index) && !intel.kernels()[worst.index].instrumented {
            diagnostic = diagnostic.note(format!(
                "without the sanitizer it needs {}, still {} too many",
                bytes(plain),
                thousands(plain - worst.limit.bytes)
            ));
        }
        advice::complete(context, diagnostic, intel, worst, layout).note(
            "the driver will report only ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY or \
             CL_OUT_OF_RESOURCES, without the kernel's name",
        )
    })
}

pub(super) fn fits_without_sanitizer(intel: &Intel, overflow: &Overflow) -> bool {
    intel.plain_demand(overflow.index).total() <= overflow.limit.bytes
}
