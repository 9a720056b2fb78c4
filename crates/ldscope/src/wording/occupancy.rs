//! What holds a kernel's occupancy down or makes it spill, and the least change that helps.

use diag_render::words::{self, thousands};
use gpu_targets::{KernelResources, Processor};
use ldscope_facts::KernelRef;

use super::bytes;

/// The block sizes that people launch with.
pub(crate) const USUAL_BLOCK_SIZES: [u32; 5] = [64, 128, 256, 512, 1024];

/// What a compiled AMD kernel uses as it is launched, and on which processor.
pub(crate) fn usage(kernel: KernelRef) -> Option<(KernelResources, Processor)> {
    Some((kernel.launched_usage()?, kernel.object().amd_target()?.processor()))
}

/// The block size that its occupancy is true of, given or assumed.
pub(crate) fn block_size(kernel: KernelRef) -> Option<u32> {
    kernel.block_size.or_else(|| usage(kernel).map(|(used, on)| used.assumed_block_size(on)))
}

/// `in blocks of 256`, or `if its blocks have 1,024 work-items`.
pub(crate) fn block_size_text(kernel: KernelRef) -> Option<String> {
    let size = thousands(block_size(kernel)?.into());
    Some(match kernel.block_size {
        Some(_) => format!("in blocks of {size}"),
        None => format!("if its blocks have {size} work-items"),
    })
}

/// `cut its LDS by 32 bytes, to 32,768, for 2 waves`.
pub(crate) fn how_to_gain_a_wave(kernel: KernelRef) -> Option<String> {
    let (used, processor) = usage(kernel)?;
    let next = used.next_wave(processor)?;
    let registers = |name: &str, now: u32, most: u32| {
        format!("its {name} by {}, to {most}", now.saturating_sub(most))
    };
    let cuts = [
        next.lds_bytes.map(|most| {
            format!("its LDS by {}, to {}", bytes(used.lds_bytes - most), thousands(most))
        }),
        next.vgprs.map(|most| registers("VGPRs", used.vgprs.max(used.agprs), most)),
        next.sgprs.map(|most| registers("SGPRs", used.sgprs, most)),
    ];
    let cuts: Vec<_> = cuts.into_iter().flatten().collect();
    Some(format!(
        "cut {}, for {}",
        cuts.join(", and "),
        words::count(u64::from(next.occupancy), "wave")
    ))
}

/// The launch bound that lifts the cap on VGPRs, if the kernel spills for want of them.
pub(crate) fn how_to_stop_spills(kernel: KernelRef) -> Option<String> {
    let (resources, processor) = (kernel.resources?, usage(kernel)?.1);
    let (used, bound) = (resources.usage, kernel.max_block_size?);
    let cap = used.vgpr_cap(processor);
    // A kernel well under the cap is held down by an attribute, or spills around calls.
    if resources.vgpr_spills == 0 || used.vgprs < cap - cap / 8 || kernel.launch().is_some() {
        return None;
    }
    let cap_at = |size| used.with_block_size(size).vgpr_cap(processor);
    let sizes = USUAL_BLOCK_SIZES.into_iter().rev();
    let sizes = sizes.filter(|&size| size < bound && Some(size) >= kernel.block_size);
    let wanted = u64::from(used.vgprs) + resources.scratch_bytes / 4;
    let most = sizes.clone().map(cap_at).max().filter(|&most| most > cap)?;
    let size = sizes.clone().find(|&size| u64::from(cap_at(size)) >= wanted.min(most.into()))?;
    let outcome = match u64::from(cap_at(size)) >= wanted {
        true => "which is room for all that it spills",
        false => "which may end the spills",
    };
    Some(format!(
        "blocks of up to {} work-items cap it at {cap} VGPRs; if its blocks are no larger than \
         {size}, `__launch_bounds__({size})` lifts the cap to {}, {outcome}",
        thousands(bound.into()),
        cap_at(size),
    ))
}
