//! Files that ship side by side so that a program can pick the one for its GPU.

use std::path::Path;

use gpu_targets::TargetId;
use rustc_hash::FxHashSet;

use super::{Facts, Library};

/// What it means for a device that a library has no code for it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Need {
    /// Nothing takes its place, or it does have some code for the device.
    Needed,
    /// It looks like one build of several, of which another loads.
    Doubtful,
    /// It is the file for another processor, and the one for this device is there too.
    Replaced,
}

impl Facts {
    /// How much a device needs each of [`Self::libraries`].
    pub(crate) fn needs(&self, libraries: &[Library], device: TargetId) -> Vec<Need> {
        let loads = |library: &Library| library.bundles.iter().any(|b| b.may_load(device));
        if libraries.iter().all(loads) {
            return vec![Need::Needed; libraries.len()];
        }
        let (mut names, mut split_sets, mut kernels) =
            (FxHashSet::default(), FxHashSet::default(), FxHashSet::default());
        for library in libraries.iter().filter(|library| loads(library)) {
            let (set, name) = (self.set_of(library), name_without_target(library));
            split_sets.extend(set.filter(|_| name.is_some()));
            names.extend(name);
            let loaded = library.bundles.iter().filter(|b| set.is_some() && b.may_load(device));
            kernels.extend(loaded.flat_map(|bundle| bundle.kernels()).map(|symbol| (set, symbol)));
        }
        let need = |library: &Library| {
            if loads(library) {
                return Need::Needed;
            }
            let (set, name) = (self.set_of(library), name_without_target(library));
            let own: Vec<_> = library.bundles.iter().flat_map(|bundle| bundle.kernels()).collect();
            let elsewhere = own.iter().filter(|&&symbol| kernels.contains(&(set, symbol))).count();
            let is_bare = library.objects().all(|object| object.bundle.is_none());
            if name.as_ref().is_some_and(|name| names.contains(name))
                || is_bare && elsewhere > 0 && elsewhere == own.len()
            {
                Need::Replaced
            } else if name.is_some() && set.is_some_and(|set| split_sets.contains(set))
                || elsewhere > own.len() / 2
            {
                Need::Doubtful
            } else {
                Need::Needed
            }
        };
        libraries.iter().map(need).collect()
    }

    /// The wheel or archive that holds a library, or the empty path for the folders that were
    /// walked. A file that the user names stands alone.
    pub(crate) fn set_of<'a>(&self, library: &'a Library) -> Option<&'a Path> {
        let file = library.file.as_ref()?;
        match file.is_whole_file() {
            true => (!self.named.contains(file.path())).then_some(Path::new("")),
            false => Some(file.path()),
        }
    }
}

/// What `x_gfx90a.hsaco` and `x_gfx942.hsaco` have in common, if the name holds the one processor
/// that the library was built for.
fn name_without_target(library: &Library) -> Option<String> {
    let mut processors =
        library.bundles.iter().flat_map(|bundle| &bundle.codes).map(|code| code.target.processor());
    let processor = processors.next().filter(|&first| processors.all(|other| other == first))?;
    let name = library.file.as_ref()?.file_name();
    let parts = [processor.name(), "xnack", "sramecc"];
    let rest = parts.iter().fold(name.clone(), |name, part| name.replace(part, ""));
    name.contains(processor.name()).then(|| rest.replace(['-', '+', '_', ':'], ""))
}
