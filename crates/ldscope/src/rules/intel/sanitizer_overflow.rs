//! Intel kernels that only the device AddressSanitizer pushes over the limit.

use diag_render::{Diagnostic, Severity};
use ldscope_facts::Vendor;

use super::advice;
use super::over_limit::fits_without_sanitizer;
use crate::rule::{Context, Rule, Search, ToolchainMessage};
use crate::rules::overflow;
use crate::rules::overflow::Overflow;
use crate::wording::bytes;

pub(crate) const RULE: Rule = Rule::new(
    "slm-sanitizer-overflow",
    Severity::Error,
    include_str!("sanitizer_overflow.md"),
    check,
)
.explaining(&[ToolchainMessage::new("Device AddressSanitizer", &["slm is fully used"])
    .searching(Search::Sanitizer)]);

fn check(context: &Context) -> Vec<Diagnostic> {
    let is_ours = |overflow: &Overflow| {
        overflow.kernel.slm().is_some_and(|slm| fits_without_sanitizer(slm, overflow))
    };
    overflow::findings(context, Vendor::Intel, is_ours, |mut diagnostic, worst, layout| {
        let Some(slm) = worst.kernel.slm() else { return diagnostic };
        let plain = slm.plain_bytes();
        let size = match slm.kernel.instrumented {
            true => format!("at most {}", bytes(plain)),
            false => bytes(plain),
        };
        diagnostic.message += &format!("; it fits without the sanitizer, in {size}");
        advice::complete(context, diagnostic, slm, worst, layout)
            .note("the runtime will report only \"out of device memory\"")
            .help("only sanitized builds need the change")
    })
}
