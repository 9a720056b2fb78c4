//! Follows a container's pointer to another file: a thin archive's member, or ROCm's kpack.

use std::fs;
use std::path::{Component, Path, PathBuf};

use fat_binary::{Reference, Step};
use gpu_targets::TargetId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::file::on_disk;
use super::image::{Loader, not_checked, unreadable};
use super::kpack::{self, Archive, SearchPaths};
use super::{Found, Image, Unreadable, read_file};
use crate::facts::{NotCheckedReason, Origin};

/// Where a host file's device code was moved to.
pub(crate) struct Packed {
    /// The host file's name in the archives.
    binary: String,
    search_paths: SearchPaths,
}

/// A file on disk by its real path, or a member of a zip by its path there. ROCm's wheels are
/// installed into one tree, so it does not matter which zip.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Place {
    Disk(PathBuf),
    Zip(PathBuf),
}

impl Loader {
    pub(super) fn follow(&self, reference: Reference, origin: Origin) -> Vec<Found> {
        match reference {
            Reference::ThinMember { .. } if !origin.unpacked_file().is_whole_file() => {
                not_checked(origin, NotCheckedReason::Packed, "a member of a zipped thin archive")
            }
            // Its paths would mean nothing there, and could lead back to the file around it.
            Reference::ThinMember { .. } if origin.inner.steps().len() > 1 => {
                unreadable(origin, "a thin archive cannot be inside another file")
            }
            Reference::ThinMember { path } => {
                let path = on_disk(origin.path().with_file_name("").join(path));
                // A pipe or device named by a file could block for ever.
                let is_special = path.metadata().is_ok_and(|metadata| !metadata.is_file());
                match if is_special {
                    Err("it is not a regular file".to_owned())
                } else {
                    read_file(&path)
                } {
                    Ok(bytes) if bytes.starts_with(b"!<thin>") => {
                        unreadable(origin, "a thin archive cannot hold another")
                    }
                    Ok(bytes) => self.unwrap(bytes, &origin),
                    Err(cause) => unreadable(origin, cause),
                }
            }
            // Many files share an archive, so it waits for `join_packed`.
            Reference::Kpack { binary, search_paths } => {
                let search_paths = SearchPaths::new(search_paths);
                let cause = format!("device code is in {}", search_paths.describe());
                let packed = Some(Box::new(Packed { binary, search_paths }));
                let host = origin.within(origin.inner.file());
                vec![Found::Unreadable(Unreadable { packed, ..Unreadable::new(host, cause) })]
            }
            _ => {
                not_checked(origin, NotCheckedReason::UnknownFormat, "a reference to another file")
            }
        }
    }

    /// Gives each host file the code that kpack archives hold for it, as bundles of its own. An
    /// archive is read once, whether or not it is among the inputs.
    pub(crate) fn join_packed(&self, found: Vec<Found>) -> Vec<Found> {
        let wanted: Vec<_> = found.iter().filter_map(search_list).collect();
        if wanted.is_empty() {
            return found;
        }
        let is_wanted: FxHashSet<_> = wanted.iter().flatten().cloned().collect();
        let mut shelf: FxHashMap<_, Vec<Image>> = FxHashMap::default();
        let mut targets: FxHashMap<Place, FxHashSet<TargetId>> = FxHashMap::default();
        let (mut opened, mut rest) = (FxHashSet::default(), Vec::new());
        let mut sort = |item, is_input: bool, opened: &mut FxHashSet<Place>| {
            let key = match &item {
                Found::Image(image) => shelf_key(&image.origin),
                _ => None,
            };
            opened.extend(key.iter().map(|(archive, _)| archive.clone()));
            if let Found::Unreadable(damaged) = &item {
                opened.extend(place(&damaged.origin));
            }
            if let (Found::Image(image), Some((archive, _))) = (&item, &key) {
                targets.entry(archive.clone()).or_default().extend(kpack::target(image));
            }
            match (item, key) {
                (Found::Image(image), Some(key)) if is_wanted.contains(&key) => {
                    shelf.entry(key).or_default().push(image);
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
            let (Some(keys), Found::Unreadable(host)) = (search_list(&item), &item) else {
                return vec![item];
            };
            let archives = keys.iter().filter_map(|key| {
                let (Place::Disk(path) | Place::Zip(path)) = &key.0;
                let images = shelf.get(key).into_iter().flatten();
                Some(Archive {
                    name: path.file_name()?.to_string_lossy().into_owned(),
                    targets: targets.get(&key.0)?,
                    images: images.map(|image| adopt(&host.origin, image.clone())).collect(),
                })
            });
            match kpack::gather(archives.collect()) {
                images if images.is_empty() => vec![item],
                images => images.into_iter().map(Found::Image).collect(),
            }
        };
        rest.into_iter().flat_map(join).collect()
    }
}

/// Each archive that may hold a host file's code, with the file's name there.
fn search_list(item: &Found) -> Option<Vec<(Place, String)>> {
    let Found::Unreadable(Unreadable { origin, packed: Some(packed), .. }) = item else {
        return None;
    };
    let existing = |path: &PathBuf| {
        path.is_file().then(|| fs::canonicalize(path).ok()).flatten().map(Place::Disk)
    };
    let host = place(origin);
    let embedded = packed.search_paths.expanded().filter_map(|path| match host.as_ref()? {
        Place::Disk(host) => existing(&host.with_file_name("").join(path)),
        Place::Zip(host) => Some(Place::Zip(normalize(&host.with_file_name("").join(path)))),
    });
    let archives = packed.search_paths.given().iter().filter_map(existing).chain(embedded);
    let archives = crate::wording::unique(archives).into_iter();
    Some(archives.map(|archive| (archive, packed.binary.clone())).collect())
}

/// The archive that holds an image, and the host file that it is for.
fn shelf_key(image: &Origin) -> Option<(Place, String)> {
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
