//! Gives host files the code that ROCm moved out of them into kpack archives.

use std::fs;
use std::path::{Component, Path, PathBuf};

use fat_binary::Step;
use gpu_targets::TargetId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::found::not_checked;
use super::kpack_order::{self, Archive, SearchPaths};
use super::{Found, Image, Loader};
use crate::collections::unique;
use crate::model::{NotCheckedReason, Origin};

/// A host file whose device code was moved out.
pub(crate) struct PackedHost {
    pub(super) origin: Origin,
    /// Its name in the archives.
    pub(super) binary: String,
    pub(super) search_paths: SearchPaths,
}

/// A file on disk by its real path, or a member of a zip by its path there. ROCm's wheels are
/// installed into one tree, so it does not matter which zip.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Place {
    Disk(PathBuf),
    Zip(PathBuf),
}

impl Loader {
    /// Gives each host file the code that kpack archives hold for it, as bundles of its own. An
    /// archive is read once, whether or not it is among the inputs.
    pub(crate) fn join_packed(&self, found: Vec<Found>) -> Vec<Found> {
        let wanted: Vec<_> = found.iter().filter_map(search_list).collect();
        if wanted.is_empty() {
            return found;
        }
        let is_wanted: FxHashSet<_> = wanted.iter().flatten().cloned().collect();
        let mut packed: FxHashMap<_, Vec<Image>> = FxHashMap::default();
        let mut targets: FxHashMap<Place, FxHashSet<TargetId>> = FxHashMap::default();
        let (mut opened, mut rest) = (FxHashSet::default(), Vec::new());
        let mut sort = |item, is_input: bool, opened: &mut FxHashSet<Place>| {
            let key = match &item {
                Found::Image(image) => archive_and_host(&image.origin),
                _ => None,
            };
            opened.extend(key.iter().map(|(archive, _)| archive.clone()));
            if let Found::Unreadable(damaged) = &item {
                opened.extend(place(&damaged.origin));
            }
            if let (Found::Image(image), Some((archive, _))) = (&item, &key) {
                targets.entry(archive.clone()).or_default().extend(image.labelled_target());
            }
            match (item, key) {
                (Found::Image(image), Some(key)) if is_wanted.contains(&key) => {
                    packed.entry(key).or_default().push(image);
                }
                (item, _) if is_input || matches!(item, Found::Unreadable(_)) => rest.push(item),
                _ => {}
            }
        };
        found.into_iter().for_each(|item| sort(item, true, &mut opened));
        for (archive, _) in wanted.iter().flatten() {
            if let Place::Disk(path) = archive
                && opened.insert(archive.clone())
            {
                self.file(path).into_iter().for_each(|item| sort(item, false, &mut opened));
            }
        }

        let join = |item: Found| {
            let (Some(keys), Found::Packed(host)) = (search_list(&item), &item) else {
                return vec![item];
            };
            let archives = keys.iter().filter_map(|key| {
                let (Place::Disk(path) | Place::Zip(path)) = &key.0;
                let images = packed.get(key).into_iter().flatten();
                Some(Archive {
                    name: path.file_name()?.to_string_lossy().into_owned(),
                    targets: targets.get(&key.0)?,
                    images: images.map(|image| adopt(&host.origin, image.clone())).collect(),
                })
            });
            match kpack_order::gather(archives.collect()) {
                images if images.is_empty() => {
                    let place = format!("device code is in {}", host.search_paths.describe());
                    not_checked(host.origin.clone(), NotCheckedReason::CodeElsewhere, place)
                }
                images => images.into_iter().map(Found::Image).collect(),
            }
        };
        rest.into_iter().flat_map(join).collect()
    }
}

/// Each archive that may hold a host file's code, with the file's name there.
fn search_list(item: &Found) -> Option<Vec<(Place, String)>> {
    let Found::Packed(packed) = item else { return None };
    let existing = |path: &PathBuf| {
        path.is_file().then(|| fs::canonicalize(path).ok()).flatten().map(Place::Disk)
    };
    let host = place(&packed.origin);
    let embedded = packed.search_paths.expanded().filter_map(|path| match host.as_ref()? {
        Place::Disk(host) => existing(&host.with_file_name("").join(path)),
        Place::Zip(host) => Some(Place::Zip(normalize(&host.with_file_name("").join(path)))),
    });
    let archives = packed.search_paths.given().iter().filter_map(existing).chain(embedded);
    let archives = unique(archives).into_iter();
    Some(archives.map(|archive| (archive, packed.binary.clone())).collect())
}

/// The archive that holds an image, and the host file that it is for.
fn archive_and_host(image: &Origin) -> Option<(Place, String)> {
    let name = image.inner.steps().iter().find_map(|step| match step {
        Step::PackedBinary { name } => Some(name.to_string()),
        _ => None,
    })?;
    Some((place(image)?, name))
}

fn place(origin: &Origin) -> Option<Place> {
    let member = origin.inner.steps().iter().rev().find_map(|step| match step {
        Step::ZipMember { name, .. } => Some(Place::Zip(normalize(Path::new(&**name)))),
        _ => None,
    });
    member.or_else(|| fs::canonicalize(origin.path()).ok().map(Place::Disk))
}

fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = normal.pop(),
            Component::CurDir => {}
            part => normal.push(part),
        }
    }
    normal
}

/// Moves an image from its archive into the host file, where a bundle spans all the archives.
fn adopt(host: &Origin, mut image: Image) -> Image {
    let steps = &image.origin.inner.steps()[image.origin.inner.file().steps().len()..];
    let within = |steps: &[Step]| {
        steps.iter().fold(host.inner.clone(), |origin, step| origin.join(step.clone()))
    };
    image.bundle = Some(within(&steps[..steps.len().min(1)]));
    image.origin = host.within(within(steps));
    image
}
