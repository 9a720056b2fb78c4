//! Launches with more work-items in a block than the kernel or the GPU allows.

use diag_render::words::{self, thousands};
use diag_render::{Diagnostic, Severity};
use gpu_targets::MAX_WORKGROUP_SIZE;
use ldscope_facts::collections::{group_by, unique};
use ldscope_facts::{KernelRef, Launch};

use crate::rule::{Context, Family, Rule, Search, ToolchainMessage};
use crate::wording::{self, Fill, agree};

pub(crate) const RULE: Rule = Rule::new(
    "block-size-over-limit",
    Severity::Error,
    include_str!("block_size_over_limit.md"),
    check,
)
.explaining(MESSAGES);

#[rustfmt::skip]
const MESSAGES: &[ToolchainMessage] = &[
    ToolchainMessage::new("HIP", &[
        "launch params ({work_items}, {work_items}, {work_items}) are larger than launch bounds ({limit}) for kernel {name} please",
        "launch params ({work_items}, {work_items}, {work_items}) are larger than launch bounds ({limit}) for kernel {name}",
    ])
        .meaning("{name} is launched with {work_items} work-items in a block, and is built for {limit}")
        .fixed_by("launch blocks of at most {limit}, or raise the kernel's `__launch_bounds__`, to 1,024 at most")
        .searching(Search::BlockSize(Family::Amd)),
    ToolchainMessage::new("Triton", &["out of resource: threads, required: {work_items}, hardware limit: {limit}"])
        .meaning("{name} needs {work_items} work-items in a block, and the GPU allows {limit}")
        .fixed_by("lower `num_warps`: a block is `num_warps` times the warp size, which is 64 on \
            Instinct GPUs")
        .searching(Search::BlockSize(Family::Triton)),
    ToolchainMessage::new("Triton", &["out of resource: threads"])
        .meaning("a kernel needs more work-items in a block than the GPU allows")
        .fixed_by("lower `num_warps`")
        .searching(Search::BlockSize(Family::Triton)),
];

fn check(context: &Context) -> Vec<Diagnostic> {
    let refused = context.facts.kernels().filter_map(|kernel| {
        let size = context.run.observed.block_sizes.get(kernel).or(kernel.block_size)?;
        let bound = kernel.max_block_size.unwrap_or(MAX_WORKGROUP_SIZE).min(MAX_WORKGROUP_SIZE);
        (size > bound && !context.allows(kernel.symbol())).then_some((kernel, size, bound))
    });
    let faults = group_by(refused, |&(kernel, size, bound)| {
        // The variants of a Triton kernel are files of their own, and each has its own cause.
        (kernel.object().origin.unpacked_file(), size, bound)
    });
    faults.iter().map(|fault| describe(context, fault)).collect()
}

fn describe(context: &Context, fault: &[(KernelRef, u32, u32)]) -> Diagnostic {
    let (kernel, size, bound) = fault[0];
    let kernels = unique(fault.iter().map(|(kernel, ..)| kernel.symbol()));
    let (is, most) = (agree(kernels.len(), "is", "are"), thousands(bound.into()));
    let limit = match bound {
        MAX_WORKGROUP_SIZE => format!("no AMD GPU allows more than {most}"),
        _ => format!("{} compiled for at most {most}", agree(kernels.len(), "it is", "they are")),
    };
    let message = format!(
        "{} {is} launched with {} in a block; {limit}",
        wording::with_launch(context.names.kernels(&kernels), &kernel),
        words::count(u64::from(size), "work-item"),
    );
    let mut diagnostic =
        context.diagnostic(message).certain().at(kernel.location(), format!("allows {most}"));
    diagnostic.helps = match kernel.launch() {
        Some(Launch::Triton(Some(variant))) => {
            let wave_size = u64::from(size) / variant.num_warps.unwrap_or(1).max(1);
            vec![format!("lower `num_warps` to {} or less", u64::from(bound) / wave_size.max(1))]
        }
        Some(Launch::Iree { .. }) => {
            vec![format!("give the dispatch a `workgroup_size` of at most {most}")]
        }
        _ if size > MAX_WORKGROUP_SIZE => vec![format!("launch blocks of at most {most}")],
        _ => vec![
            format!("launch blocks of at most {most}"),
            format!("or compile with `__launch_bounds__({size})`, which leaves it fewer registers"),
        ],
    };
    diagnostic
        .found_in(fault.iter().map(|(kernel, ..)| kernel.origin()))
        .targets(unique(fault.iter().filter_map(|(kernel, ..)| kernel.object().target_name())))
        .kernel_symbols(kernels)
}
