//! Which kernels a report shows, and in which order.

use std::cmp::Reverse;

use diag_render::{names, words};
use ldscope_facts::collections::{group_by, unique};
use ldscope_facts::{Facts, KernelRef, Object};
use rayon::prelude::*;
use wildmatch::WildMatch;

use crate::commands::toolchain_text::processor_of;
use crate::options::{Pattern, Spellings};
use crate::wording::nearest;

/// What to put first.
#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum SortKey {
    /// Most LDS (the default)
    Lds,
    /// Least LDS left under the limit
    Headroom,
    /// Most scratch
    Scratch,
    /// Most vector registers
    Vgprs,
    /// Most scalar registers
    Sgprs,
    /// Most spilled registers
    Spills,
    /// Fewest waves
    Occupancy,
    /// By name
    Name,
}

/// The objects and kernels that pass the filters.
pub(crate) struct Selection<'a> {
    /// Even those that have no kernels.
    pub(crate) objects: Vec<&'a Object>,
    /// In the order of the files.
    kernels: Vec<KernelRef<'a>>,
    /// How many kernels there are before any filter.
    pub(super) unfiltered: usize,
    pub(crate) sort: Option<SortKey>,
    /// The user named kernels, and so wants their layouts.
    pub(crate) is_by_name: bool,
}

/// A filter that leaves nothing.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NoMatch {
    #[error("no code is for {wanted}; the inputs name {present}")]
    Target { wanted: String, present: String },
    #[error("no kernel matches `{0}`")]
    Kernel(String),
    #[error("no kernel matches `{pattern}`; did you mean `{nearest}`?")]
    Misspelt { pattern: String, nearest: String },
}

impl<'a> Selection<'a> {
    pub(crate) fn new(
        facts: &'a Facts,
        patterns: &[Pattern],
        targets: &[String],
        sort: Option<SortKey>,
    ) -> Result<Self, NoMatch> {
        let objects: Vec<_> = facts
            .objects
            .iter()
            .filter(|object| targets.is_empty() || is_for(object, targets))
            .collect();
        if objects.is_empty() && !facts.objects.is_empty() {
            let present = unique(facts.objects.iter().filter_map(Object::target_name));
            let present =
                if present.is_empty() { "no target".to_owned() } else { words::list(present, 20) };
            return Err(NoMatch::Target { wanted: targets.join(" or "), present });
        }
        let kernels = objects.iter().flat_map(|object| object.kernel_refs());
        let mut kernels: Vec<_> = kernels.collect();
        if !patterns.is_empty() && !facts.objects.is_empty() {
            kernels = named(&kernels, patterns)?;
        }
        let unfiltered = facts.objects.iter().map(|object| object.kernels.len()).sum();
        Ok(Self { objects, kernels, unfiltered, sort, is_by_name: !patterns.is_empty() })
    }

    /// In the order of the files.
    pub(crate) fn kernels(&self) -> &[KernelRef<'a>] {
        &self.kernels
    }

    /// The worst `top` by the sort key.
    pub(crate) fn sorted(&self, top: Option<usize>) -> Vec<KernelRef<'a>> {
        let mut kernels = self.kernels.clone();
        match self.sort.unwrap_or(SortKey::Lds) {
            SortKey::Name => {
                kernels.par_sort_by_cached_key(|kernel| names::demangle(kernel.symbol()))
            }
            key => kernels.par_sort_by_cached_key(|kernel| Reverse(badness(*kernel, key))),
        }
        kernels.truncate(top.unwrap_or(usize::MAX));
        kernels
    }
}

/// A kernel that is found several times with the same figures, as in an object and its program.
pub(super) struct Copies<'a> {
    pub(super) first: KernelRef<'a>,
    pub(super) other_files: usize,
}

/// One entry for each kernel and target, and more only where the figures differ.
pub(super) fn without_repeats(kernels: Vec<KernelRef>) -> Vec<Copies> {
    let groups = group_by(kernels, |kernel| {
        let registers = kernel.resources.map(|own| (own.usage.vgprs, own.usage.sgprs));
        let scratch = kernel.resources.map(|own| own.scratch_bytes);
        let launch = kernel.launch().map(|_| kernel.origin().file());
        let sizes = (kernel.lds_bytes, kernel.dynamic_bytes, scratch, kernel.max_block_size);
        (kernel.symbol(), kernel.object().target_name(), sizes, registers, launch)
    });
    let copies = groups.into_iter().map(|same| {
        let files = unique(same.iter().map(|kernel| kernel.origin().file()));
        Copies { first: same[0], other_files: files.len() - 1 }
    });
    copies.collect()
}

/// The LDS left under the limit; negative if the kernel does not fit.
pub(super) fn headroom(kernel: KernelRef) -> Option<i128> {
    Some(i128::from(kernel.limit()?.bytes) - i128::from(kernel.total_bytes()))
}

/// `None`, for what is not known, is the least bad.
fn badness(kernel: KernelRef, key: SortKey) -> Option<i128> {
    let resources = kernel.resources;
    Some(match key {
        SortKey::Lds | SortKey::Name => kernel.total_bytes().into(),
        SortKey::Headroom => -headroom(kernel)?,
        SortKey::Scratch => resources?.scratch_bytes.into(),
        SortKey::Vgprs => resources?.usage.vgprs.into(),
        SortKey::Sgprs => resources?.usage.sgprs.into(),
        SortKey::Spills => resources?.spills().into(),
        SortKey::Occupancy => -i128::from(kernel.occupancy()?.waves),
    })
}

/// A bare processor picks all its feature settings.
pub(crate) fn is_for(object: &Object, targets: &[String]) -> bool {
    let name = object.target_name().unwrap_or_default();
    let processor = processor_of(&name);
    targets.iter().any(|target| {
        let glob = WildMatch::new(&target.to_ascii_lowercase());
        let device = target.parse::<gpu_targets::Device>().map(|device| device.gpu().to_string());
        glob.matches(&name)
            || glob.matches(processor)
            || device.is_ok_and(|device| device == name || device == processor)
    })
}

/// The kernels that the patterns name. One that names none whole is tried as a part of a name.
fn named<'a>(
    kernels: &[KernelRef<'a>],
    patterns: &[Pattern],
) -> Result<Vec<KernelRef<'a>>, NoMatch> {
    let symbols = unique(kernels.iter().map(|kernel| kernel.symbol()));
    let spellings: Vec<_> = symbols.par_iter().map(|symbol| Spellings::of(symbol)).collect();
    let mut chosen = rustc_hash::FxHashSet::default();
    for pattern in patterns {
        let matching = |pattern: &Pattern| -> Vec<&[u8]> {
            let found =
                symbols.par_iter().zip(&spellings).filter(|(_, names)| pattern.matches_any(names));
            found.map(|(symbol, _)| *symbol).collect()
        };
        let found = Some(matching(pattern))
            .filter(|whole| !whole.is_empty())
            .unwrap_or_else(|| matching(&Pattern::new(&format!("*{pattern}*"))));
        if found.is_empty() {
            let pattern = pattern.to_string();
            return Err(match nearest(&pattern, spellings.iter().map(Spellings::plain)) {
                Some(nearest) => NoMatch::Misspelt { pattern, nearest: nearest.to_owned() },
                None => NoMatch::Kernel(pattern),
            });
        }
        chosen.extend(found);
    }
    Ok(kernels.iter().copied().filter(|kernel| chosen.contains(kernel.symbol())).collect())
}
