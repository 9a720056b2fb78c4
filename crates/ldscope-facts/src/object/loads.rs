//! Which files load which when they run.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Facts;

/// The shared libraries and kernel files that were read as part of another file.
#[derive(Debug, Default)]
pub(crate) struct Loads {
    /// The first file that was seen to load each.
    loader: FxHashMap<PathBuf, PathBuf>,
    /// The libraries for which no other file can stand in.
    pub(crate) needed: FxHashSet<PathBuf>,
    /// The folders from which a library picks the files for its GPU.
    pub(crate) kernel_folders: FxHashSet<PathBuf>,
}

impl Loads {
    pub(crate) fn add(&mut self, file: &Path, loader: &Path) {
        // Libraries may need each other, and every chain of loaders must end.
        let is_new = !self.loader.contains_key(file) && file != loader;
        if is_new && self.loaders(loader).all(|each| each != file) {
            self.loader.insert(file.into(), loader.into());
        }
    }

    pub(super) fn append(&mut self, other: Self) {
        other.loader.iter().for_each(|(file, loader)| self.add(file, loader));
        self.needed.extend(other.needed);
        self.kernel_folders.extend(other.kernel_folders);
    }

    pub(crate) fn loaders(&self, file: &Path) -> impl Iterator<Item = &Path> + use<'_> {
        let chain = std::iter::successors(self.loader.get(file), |&each| self.loader.get(each));
        chain.map(PathBuf::as_path)
    }
}

impl Facts {
    /// The file that loads a shared library or kernel file, then the one that loads that, and so
    /// on to an input. See [`Settings::with_libraries`](crate::Settings::with_libraries).
    pub fn loaders(&self, file: &Path) -> Vec<&Path> {
        self.loads.loaders(file).collect()
    }
}
