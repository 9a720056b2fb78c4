//! Phrases, tables and names that several rules and commands share.

mod fill;
mod gfx_override;
mod launch;
mod layout_notes;
mod layout_source;
mod layout_table;
mod lds_use;
mod names;
mod nearest_kernel;
mod not_checked;
mod occupancy;
mod provenance;
mod stack;

use diag_render::{Location, words};
use ldscope_facts::{KernelRef, Limit, Vendor};

pub(crate) use self::fill::Fill;
pub(crate) use self::gfx_override::{how_to_hide, override_advice, override_advice_for};
pub(crate) use self::launch::{launch_text, with_launch};
pub(crate) use self::layout_notes::{
    accuracy_note, how_to_see_more, layout_notes, point_at_unknown_call, unknown_call_notes,
};
pub(crate) use self::layout_table::{file_and_line, layout_table};
pub(crate) use self::lds_use::{explain_size, memory_need, show_layout};
pub(crate) use self::names::Names;
pub(crate) use self::nearest_kernel::{nearest_kernel, why_names_differ};
pub(crate) use self::not_checked::{
    NotCheckedRecord, not_checked_count, not_checked_in_silence, not_checked_records,
    write_not_checked,
};
pub(crate) use self::occupancy::{
    USUAL_BLOCK_SIZES, block_size, block_size_text, how_to_gain_a_wave, how_to_stop_spills, usage,
};
pub(crate) use self::provenance::{Provenance, how_to_get};
pub(crate) use self::stack::{
    arrays_text, cycle_text, how_to_shrink_stack, show_stack, stack_notes, stack_table,
};

/// How many names a sentence lists before "and 198 more".
pub(crate) const LISTED: usize = 4;

/// `one` for a count of 1, else `many`: the verb to go with a list.
pub(crate) fn agree<'a>(count: usize, one: &'a str, many: &'a str) -> &'a str {
    if count == 1 { one } else { many }
}

/// `1 byte`, `8,192 bytes`.
pub(crate) fn bytes(count: u64) -> String {
    words::count(count, "byte")
}

/// `and 12 more`, for the last row of a table that shows only some of `count` items.
pub(crate) fn and_more(count: usize, shown: usize) -> Option<String> {
    (count > shown).then(|| format!("and {} more", words::thousands((count - shown) as u64)))
}

/// Where a kernel is declared: for a table's cell, and for an editor, which needs at least a file.
pub(crate) fn declaration(kernel: KernelRef) -> (String, Location) {
    match kernel.location() {
        Some(location) => (file_and_line(&location), location),
        None => (String::new(), Location::new(kernel.object().origin.path_text(), 0, 0)),
    }
}

/// Targets for a table: `gfx90a, gfx942`, or `gfx90a and 6 more`.
pub(crate) fn targets_cell(targets: &[impl AsRef<str>]) -> String {
    match targets {
        [first, second] => format!("{}, {}", first.as_ref(), second.as_ref()),
        _ => words::list(targets, 1),
    }
}

/// A limit with its holder: `gfx90a has 65,536`.
pub(crate) fn limit_text(vendor: Vendor, limit: &Limit) -> String {
    let holder = match (limit.device, vendor) {
        (None, Vendor::Amd) => "most AMD GPUs have".to_owned(),
        (None, Vendor::Intel) => "many Intel GPUs have".to_owned(),
        (Some(device), _) => match device.amd().filter(|_| device.product().is_none()) {
            Some(target) => format!("{} has", target.processor()),
            None => format!("{device} has"),
        },
    };
    format!("{holder} {}", words::thousands(limit.bytes))
}

/// Why WGP mode is no way out, for a kernel that needs up to twice the limit.
pub(crate) fn wgp_note(processor: gpu_targets::Processor, needs: u64) -> Option<String> {
    let limit = processor.lds_limit();
    (processor.has_wgp() && (limit + 1..=2 * limit).contains(&needs)).then(|| {
        format!(
            "a work-group processor (WGP) has {} KiB of LDS, but one work-group can address only \
             {} KiB, in WGP mode as in CU mode",
            limit / 512,
            limit / 1024
        )
    })
}

/// `update ROCm to 6.3 or later`, for code of this code object version.
pub(crate) fn how_to_update_rocm(version: u32) -> String {
    let release = gpu_targets::Rocm::first_to_load(version);
    release.map_or("update ROCm".to_owned(), |release| format!("update ROCm to {release} or later"))
}

/// The known word that a typo most resembles, if any is close.
pub(crate) fn nearest<'a>(typo: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |word: &str| {
        strsim::normalized_damerau_levenshtein(typo, word)
            + if word.contains(typo) { 0.3 } else { 0.0 }
    };
    let scored =
        known.into_iter().map(|word| (likeness(word), word)).filter(|(score, _)| *score >= 0.5);
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, word)| word)
}
