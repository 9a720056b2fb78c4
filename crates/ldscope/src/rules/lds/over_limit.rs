//! Kernels that need more LDS than the GPU has.

use diag_render::{Diagnostic, Severity, names};
use ldscope_facts::Vendor;

use super::{launched, make_it_fit};
use crate::rule::{Context, Family, Rule, Search, ToolchainMessage};
use crate::rules::overflow;
use crate::rules::overflow::Overflow;
use crate::wording;

pub(crate) const RULE: Rule =
    Rule::new("lds-over-limit", Severity::Error, include_str!("over_limit.md"), check)
        .explaining(MESSAGES);

#[rustfmt::skip]
const MESSAGES: &[ToolchainMessage] = &[
    ToolchainMessage::of_code_generator(&[
        "local memory ({bytes}) exceeds limit ({limit}) in function '{name}'",
        "local memory ({bytes}) exceeds limit ({limit}) in '{name}'",
        "local memory ({bytes}) exceeds limit ({limit})",
        "local memory limit exceeded ({bytes}) in {name}",
    ]).searching(Search::Overflow(Family::Amd)),
    ToolchainMessage::new("IREE's runtime", &[
        "exports[{ordinal}] requires {bytes}b of shared memory and exceeds the device maximum of {limit}b",
        "exports[{ordinal}] requires {bytes}b of shared memory",
        "function '{name}' requested shared memory size of {bytes} bytes larger than allowed size of {limit}",
        "function '{name}' requested shared memory size of {bytes} larger than allowed size of {limit}",
        "requested shared memory size of {bytes} bytes larger than allowed size of {limit}",
        "requested shared memory size of {bytes} larger than allowed size of {limit}",
    ]).searching(Search::Overflow(Family::Iree)),
    ToolchainMessage::of_build("IREE's compiler", &[
        "function '{name}' uses {bytes} bytes of shared memory; exceeded the limit of {limit}",
        "uses {bytes} bytes of shared memory; exceeded the limit of {limit}",
    ]).searching(Search::Overflow(Family::Iree)),
    ToolchainMessage::new("Triton", &[
        "out of resource: shared memory, required: {bytes}, hardware limit: {limit}",
        "out of resource: shared memory, required: {bytes}",
        // PyTorch's Inductor puts the kernel where Triton puts the resource.
        "out of resource: {name} required: {bytes} hardware limit:{limit}",
        "out of resource: {name} required: {bytes} hardware limit: {limit}",
    ]).searching(Search::Overflow(Family::Triton)),
    ToolchainMessage::new("XLA", &[
        "shared memory size limit exceeded: requested {bytes}, available: {limit}",
    ]).searching(Search::Overflow(Family::Amd)),
    ToolchainMessage::new("HIP", &["no local memory available"])
        .meaning("a kernel's static shared memory (LDS) is over the GPU's limit")
        .searching(Search::AnyOverflow),
];

fn check(context: &Context) -> Vec<Diagnostic> {
    let all = |_: &Overflow| true;
    overflow::findings(context, Vendor::Amd, all, |mut diagnostic, worst, layout| {
        let (kernel, limit) = (worst.kernel, worst.limit.bytes);
        let wgp =
            kernel.amd_processor().and_then(|own| wording::wgp_note(own, kernel.total_bytes()));
        diagnostic.notes.extend(wgp);
        if let Some(launch) = kernel.launch() {
            return launched::advise(context, diagnostic, worst, launch);
        }
        diagnostic.helps = make_it_fit::advice(context, worst, layout);
        if kernel.object().ir().is_some() && kernel.lds_bytes > limit {
            let (size, symbol) = (kernel.lds_bytes, names::symbol_text(kernel.symbol()));
            diagnostic = diagnostic.toolchain_message(format!(
                "local memory ({size}) exceeds limit ({limit}) in function '{symbol}'"
            ));
        }
        diagnostic
    })
}
