//! The order in which ROCm's loader tries kpack archives, after rocm-kpack's `loader.cpp`.

use std::env;
use std::path::{self, PathBuf};

use gpu_targets::{Feature, Processor, Setting, TargetId};
use rustc_hash::FxHashSet;

use super::Image;
use crate::collections::unique;
use crate::limits::KPACK_SEARCH_PATHS;
use crate::object::Shadow;

/// Stands for a target id in a search path.
const ANY_TARGET: &str = "@GFXARCH@";

/// Where one host file's archives may be.
pub(super) struct SearchPaths {
    /// From the environment. The loader takes them as they are.
    given: Vec<PathBuf>,
    /// From the host file, and relative to its folder.
    embedded: Vec<String>,
}

impl SearchPaths {
    pub(super) fn new(mut embedded: Vec<String>) -> Self {
        let listed = |variable| -> Vec<_> {
            let list = env::var_os(variable).unwrap_or_default();
            env::split_paths(&list).filter_map(|path| path::absolute(path).ok()).collect()
        };
        embedded.truncate(KPACK_SEARCH_PATHS);
        match listed("ROCM_KPACK_PATH") {
            given if given.is_empty() => Self { given: listed("ROCM_KPACK_PATH_PREFIX"), embedded },
            given => Self { given, embedded: Vec::new() },
        }
    }

    pub(super) fn given(&self) -> &[PathBuf] {
        &self.given
    }

    /// The embedded paths, as any GPU in any mode would fill them in.
    pub(super) fn expanded(&self) -> impl Iterator<Item = String> {
        self.embedded.iter().flat_map(|path| match path.split_once(ANY_TARGET) {
            Some((before, after)) => {
                let ids = Processor::all().flat_map(modes).flat_map(subsets);
                unique(ids).iter().map(|id| format!("{before}{id}{after}")).collect()
            }
            None => vec![path.clone()],
        })
    }

    pub(super) fn describe(&self) -> String {
        let given = self.given.iter().map(|path| path.display().to_string());
        let paths = given.chain(self.embedded.iter().cloned()).collect::<Vec<_>>().join(" or ");
        let is_replaced = self.embedded.is_empty() && !self.given.is_empty();
        if is_replaced { format!("{paths}, says ROCM_KPACK_PATH") } else { paths }
    }
}

/// One archive on a host file's search path.
pub(super) struct Archive<'a> {
    pub(super) name: String,
    /// The targets that it has code for, of any host file.
    pub(super) targets: &'a FxHashSet<TargetId>,
    /// This host file's code.
    pub(super) images: Vec<Image>,
}

/// The code that the loader can find: for each bundle and target, that of the first archive.
///
/// ROCm 7.14 looks in only one archive, the first that has the GPU's most specific target. An image
/// that it misses for that reason is marked.
pub(super) fn gather(mut archives: Vec<Archive>) -> Vec<Image> {
    let mut tried = Vec::new();
    for mode in Processor::all().filter(|processor| !processor.is_generic()).flat_map(modes) {
        let generic = mode.processor().generic_family().map(|family| in_mode(family, mode));
        let ids = [mode].into_iter().chain(generic).flat_map(subsets);
        let pairs = ids.flat_map(|id| (0..archives.len()).map(move |archive| (archive, id)));
        let order: Vec<_> = pairs.filter(|(at, id)| archives[*at].targets.contains(id)).collect();
        tried.extend((order.len() > 1).then_some((mode, order)));
    }

    for (mode, order) in tried {
        let (first, mut found) = (archives[order[0].0].name.clone(), FxHashSet::default());
        for (rank, &(archive, id)) in order.iter().enumerate() {
            for image in
                archives[archive].images.iter_mut().filter(|i| i.labelled_target() == Some(id))
            {
                if found.insert(image.bundle.clone()) && rank > 0 {
                    image.shadows.push(Shadow { mode, archive: first.clone() });
                }
            }
        }
    }

    let mut images: Vec<_> = archives.into_iter().flat_map(|archive| archive.images).collect();
    let mut seen = FxHashSet::default();
    images.retain(|image| {
        image.label.is_none() || seen.insert((image.bundle.clone(), image.label.clone()))
    });
    images.sort_by(|a, b| a.bundle.cmp(&b.bundle));
    images
}

/// Each target id that a GPU may report, with all of its features on or off.
fn modes(processor: Processor) -> Vec<TargetId> {
    combine(TargetId::new(processor), |_| [Setting::Off, Setting::On])
}

/// The target id with each subset of its features, from all of them to none.
fn subsets(mode: TargetId) -> Vec<TargetId> {
    combine(mode, |feature| [mode.setting(feature), Setting::Any])
}

fn combine(id: TargetId, settings: impl Fn(Feature) -> [Setting; 2]) -> Vec<TargetId> {
    let vary = |ids: Vec<TargetId>, feature| {
        unique(ids.iter().flat_map(|id| settings(feature).map(|value| id.with(feature, value))))
    };
    Feature::ALL.into_iter().fold(vec![id], vary)
}

fn in_mode(processor: Processor, mode: TargetId) -> TargetId {
    let set = |id: TargetId, feature| id.with(feature, mode.setting(feature));
    Feature::ALL.into_iter().fold(TargetId::new(processor), set)
}
