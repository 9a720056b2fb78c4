//! Files that ship side by side so that a program can pick the one for its GPU.

use std::path::Path;

use gpu_targets::{Code, TargetId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Facts, Library};
use crate::model::Origin;

/// What it means for a device that a library lacks code for it, in one mode or in all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Need {
    /// No other file stands in for the library.
    Needed,
    /// The library looks like one build of several, of which another loads.
    Doubtful,
    /// The library is the file for another processor or mode, and the device has its own.
    ServedByAnother,
}

/// The path of a file that is named for its one processor, as `lib/k_gfx90a-xnack+.hsaco` is.
struct NameForGpu {
    /// The folder in which paths start to name processors: `lib/`.
    folder: String,
    /// What the files for other processors and modes have in common with it: `lib/k.hsaco`.
    rest: String,
}

impl Facts {
    /// How much a device needs each of [`Self::libraries`].
    pub fn needs(&self, libraries: &[Library], device: TargetId) -> Vec<Need> {
        let is_whole =
            |library: &Library| library.bundles.iter().all(|b| b.shortfall(device).is_none());
        if libraries.iter().all(is_whole) {
            return vec![Need::Needed; libraries.len()];
        }
        let loads = |library: &Library| library.bundles.iter().any(|b| b.may_load(device));
        let mut twins: FxHashMap<String, Vec<Code>> = FxHashMap::default();
        let mut served_folders: FxHashMap<&Path, FxHashSet<String>> = FxHashMap::default();
        let (mut kernels, mut running) = (FxHashSet::default(), FxHashSet::default());
        for library in libraries.iter().filter(|library| loads(library)) {
            let set = self.set_of(library);
            running.extend(library.file.as_ref().map(Origin::path));
            if let Some(NameForGpu { folder, rest }) = NameForGpu::of(library) {
                twins.entry(rest).or_default().extend(library.codes());
                set.map(|set| served_folders.entry(set).or_default().insert(folder));
            }
            let loaded = library.bundles.iter().filter(|b| set.is_some() && b.may_load(device));
            kernels.extend(loaded.flat_map(|bundle| bundle.kernels()).map(|symbol| (set, symbol)));
        }
        let need = |library: &Library| {
            let (set, name) = (self.set_of(library), NameForGpu::of(library));
            let twin = name.as_ref().and_then(|name| twins.get(&name.rest));
            if loads(library) {
                let covers_all_modes = |codes: &Vec<Code>| {
                    gpu_targets::select(device, codes).missing.is_empty()
                        && !gpu_targets::select(device, &library.codes()).missing.is_empty()
                };
                let is_replaced = twin.is_some_and(covers_all_modes);
                return if is_replaced { Need::ServedByAnother } else { Need::Needed };
            }
            // A program of the folder that runs on the device does not choose among its libraries.
            let mut loaders = library.file.iter().flat_map(|file| self.loads.loaders(file.path()));
            if set == Some(Path::new(""))
                && name.is_none()
                && loaders.any(|loader| running.contains(loader))
            {
                return Need::Needed;
            }
            let own: Vec<_> = library.bundles.iter().flat_map(|bundle| bundle.kernels()).collect();
            let elsewhere = own.iter().filter(|&&symbol| kernels.contains(&(set, symbol))).count();
            let is_bare = library.objects().all(|object| object.bundle.is_none());
            let served = name.zip(set.and_then(|set| served_folders.get(set)));
            if twin.is_some()
                || served.as_ref().is_some_and(|(name, folders)| folders.contains(&name.folder))
                || is_bare && elsewhere > 0 && elsewhere == own.len()
            {
                Need::ServedByAnother
            } else if served.is_some() || elsewhere > own.len() / 2 {
                Need::Doubtful
            } else {
                Need::Needed
            }
        };
        libraries.iter().map(need).collect()
    }

    /// The wheel, archive or kernel folder that holds a library, or the empty path for the folders
    /// that were walked. A file that the user names stands alone, as does a library that it loads.
    pub fn set_of<'a>(&self, library: &'a Library) -> Option<&'a Path> {
        let file = library.file.as_ref()?;
        let path = file.path();
        let stands_alone = || self.named.contains(path) || self.loads.needed.contains(path);
        let kernel_folder = || path.ancestors().find(|up| self.loads.kernel_folders.contains(*up));
        match file.is_whole_file() {
            true => (!stands_alone()).then(|| kernel_folder().unwrap_or(Path::new(""))),
            false => Some(file.path()),
        }
    }
}

impl NameForGpu {
    fn of(library: &Library) -> Option<Self> {
        let mut processors = library.codes().into_iter().map(|code| code.target.processor());
        let processor =
            processors.next().filter(|&first| processors.all(|other| other == first))?;
        let name = library.file.as_ref()?.file_name();
        let before = &name[..name.find(processor.name())?];
        let folder = before.trim_end_matches(|c| !matches!(c, '/' | '\\' | '(')).to_owned();
        let parts = [processor.name(), "xnack", "sramecc"];
        let rest = parts.iter().fold(name, |name, part| name.replace(part, ""));
        Some(Self { folder, rest: rest.replace(['-', '+', '_', ':'], "") })
    }
}
