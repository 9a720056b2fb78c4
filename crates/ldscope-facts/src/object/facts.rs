//! Everything that was found in the inputs of one run.

use std::path::PathBuf;

use gpu_targets::Device;
use rustc_hash::FxHashSet;

use super::{KernelRef, Loads, Object};
use crate::model::{Link, NotChecked, NotCheckedReason, Unlinked, Unreadable};

/// Everything that was found in the inputs of one run.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Facts {
    /// The GPU code, in the order of the inputs.
    pub objects: Vec<Object>,
    /// The inputs were given as one link, even if none came of it.
    pub is_link: bool,
    /// The device links, one for each target.
    pub links: Vec<Link>,
    /// What could not be read, and the named files that hold no GPU code.
    pub unreadable: Vec<Unreadable>,
    /// The linked host files whose device code was never linked.
    pub unlinked: Vec<Unlinked>,
    /// The GPUs that the code must run on, each as its name was read for these inputs.
    pub devices: Vec<Device>,
    /// What is sound and may matter on a GPU, but was not opened. See [`Self::not_checked`].
    pub passed_over: Vec<NotChecked>,
    /// The paths that the user gave, as opposed to those found in folders.
    pub(crate) named: FxHashSet<PathBuf>,
    pub(crate) loads: Loads,
}

impl Facts {
    /// Every kernel of every object, in order.
    pub fn kernels(&self) -> impl Iterator<Item = KernelRef<'_>> + Clone {
        self.objects.iter().flat_map(Object::kernel_refs)
    }

    /// Each file that is neither wholly checked nor known to hold no GPU code, once for each
    /// reason.
    pub fn not_checked(&self) -> Vec<NotChecked> {
        let failed = self.unreadable.iter().filter(|input| !input.has_no_gpu_code);
        let failed = failed.map(|input| NotChecked {
            origin: input.origin.clone(),
            reason: NotCheckedReason::Unreadable,
            description: input.cause.clone(),
        });
        let parts = self.passed_over.iter().cloned().chain(failed);
        let files = parts.map(|part| NotChecked { origin: part.origin.file(), ..part });
        let mut seen = FxHashSet::default();
        files.filter(|file| seen.insert((file.origin.clone(), file.reason))).collect()
    }

    /// Whether all the AMD and Intel code that the inputs are known to have was read.
    pub fn is_complete(&self) -> bool {
        let is_elsewhere = |file: &NotChecked| file.reason == NotCheckedReason::CodeElsewhere;
        self.unreadable.is_empty() && !self.passed_over.iter().any(is_elsewhere)
    }
}

impl FromIterator<Facts> for Facts {
    /// The facts of several readings, side by side.
    fn from_iter<T: IntoIterator<Item = Facts>>(parts: T) -> Self {
        let mut all = Self::default();
        for mut part in parts {
            all.is_link |= part.is_link;
            all.objects.append(&mut part.objects);
            all.links.append(&mut part.links);
            all.unreadable.append(&mut part.unreadable);
            all.unlinked.append(&mut part.unlinked);
            all.passed_over.append(&mut part.passed_over);
            all.named.extend(part.named);
            all.loads.append(part.loads);
            all.devices = crate::collections::unique([all.devices, part.devices].concat());
        }
        all
    }
}
