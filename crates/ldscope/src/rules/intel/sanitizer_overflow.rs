//! Intel kernels that only the device AddressSanitizer pushes over the limit.

use diag_render::{Diagnostic, Severity};

use super::advice;
use super::over_limit::fits_without_sanitizer;
use crate::rules::lds::over_limit::{Overflow, faults};
use crate::rules::{Context, Rule};
use crate::wording::bytes;

pub(crate) const RULE: Rule = Rule::new(
    "slm-sanitizer-overflow",
    Severity::Error,
    include_str!("sanitizer_overflow.md"),
    check,
);

fn check(context: &Context) -> Vec<Diagnostic> {
    let is_ours = |overflow: &Overflow| {
        overflow.object.intel().is_some_and(|intel| fits_without_sanitizer(intel, overflow))
    };
    faults(context, is_ours, |mut diagnostic, worst, layout| {
        let Some(intel) = worst.object.intel() else { return diagnostic };
        let plain = intel.plain_demand(worst.index).total();
        let size = match intel.kernels()[worst.index].instrumented {
            true => format!("at most {}", bytes(plain)),
            false => bytes(plain),
        };
        diagnostic.message += &format!("; it fits without the sanitizer, in {size}");
        advice::complete(context, diagnostic, intel, worst, layout)
            .note("the runtime will report only \"out of device memory\"")
            .help("only sanitized builds need the change")
    })
}
