//! Follows a container's pointer to another file: a thin archive's member, or ROCm's kpack.

use std::fs;
use std::path::{Component, Path, PathBuf};

use fat_binary::{Reference, Step};
use gpu_targets::Processor;
use rustc_hash::{FxHashMap, FxHashSet};

use super::file::on_disk;
use super::image::{Loader, other, unreadable};
use super::{Found, Image, Unreadable, read_file};
use crate::facts::Origin;

/// Stands for a processor's name in a search path.
const ANY_PROCESSOR: &str = "@GFXARCH@";

/// Where a host file's device code was moved to.
pub(crate) struct Packed {
    /// The host file's name in the archives.
    binary: String,
    search_paths: Vec<String>,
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
                let cause = format!("device code is in {}", search_paths.join(" or "));
                let packed = Some(Box::new(Packed { binary, search_paths }));
                let host = origin.within(origin.inner.file());
                vec![Found::Unreadable(Unreadable { packed, ..Unreadable::new(host, cause) })]
            }
            _ => other(origin, "a reference to another file", None),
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
        let (mut opened, mut rest) = (FxHashSet::default(), Vec::new());
        let mut sort = |item, is_input: bool, opened: &mut FxHashSet<Place>| {
            let key = match &item {
                Found::Image(image) => shelf_key(&image.origin),
                _ => None,
            };
            opened.extend(key.iter().map(|(archive, _)| archive.clone()));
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
            let keys = search_list(&item).unwrap_or_default();
            let images = keys.iter().filter_map(|key| shelf.get(key)).flatten();
            match &item {
                Found::Unreadable(host) if images.clone().next().is_some() => {
                    adopt(&host.origin, images.cloned().collect())
                }
                _ => vec![item],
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
    let folder = match place(origin) {
        Some(Place::Disk(path)) => Place::Disk(path.with_file_name("")),
        Some(Place::Zip(path)) => Place::Zip(path.with_file_name("")),
        None => return Some(Vec::new()),
    };
    let expand = |path: &String| match path.contains(ANY_PROCESSOR) {
        true => Processor::all().map(|gpu| path.replace(ANY_PROCESSOR, gpu.name())).collect(),
        false => vec![path.clone()],
    };
    let paths = packed.search_paths.iter().take(crate::limits::KPACK_SEARCH_PATHS).flat_map(expand);
    let archives = paths.filter_map(|path| match &folder {
        Place::Disk(folder) => {
            fs::canonicalize(folder.join(path)).ok().filter(|path| path.is_file()).map(Place::Disk)
        }
        Place::Zip(folder) => Some(Place::Zip(normalize(&folder.join(path)))),
    });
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

/// Moves images from their archives into the host file, where a bundle spans all the archives.
fn adopt(host: &Origin, mut images: Vec<Image>) -> Vec<Found> {
    for image in &mut images {
        let steps = &image.origin.inner.steps()[image.origin.inner.file().steps().len()..];
        let within = |steps: &[Step]| {
            steps.iter().fold(host.inner.clone(), |origin, step| origin.join(step.clone()))
        };
        image.bundle = Some(within(&steps[..steps.len().min(1)]));
        image.origin = host.within(within(steps));
    }
    images.sort_by(|a, b| a.bundle.cmp(&b.bundle));
    images.into_iter().map(Found::Image).collect()
}
