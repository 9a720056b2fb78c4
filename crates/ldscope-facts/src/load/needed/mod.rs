//! The files that the inputs load when they run. They are found by reading, and nothing is run.

mod cache;
mod dynamic;
mod kernel_folder;
mod search;

use std::cell::LazyCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

#[cfg(fuzzing)]
pub use self::cache::read_loader_cache;
pub(super) use self::search::Linked;
use self::search::{Finder, Process, soname};
use super::Settings;
use crate::files::{self, Entry, os_string};
use crate::model::{NotChecked, NotCheckedReason, Origin};
use crate::object::Loads;

/// The GPU runtimes and their compilers, whose own code is no part of a program.
const RUNTIMES: [&str; 6] =
    ["libamdhip64", "libhiprtc", "libhsa-runtime64", "libamd_comgr", "libze_loader", "libOpenCL"];

/// A file that has been read.
pub(super) struct Input {
    pub(super) path: PathBuf,
    pub(super) is_named: bool,
    pub(super) linked: Option<Arc<Linked>>,
}

/// What the inputs load.
#[derive(Default)]
pub(super) struct Needed {
    /// The files to read besides the inputs.
    pub(super) entries: Vec<Entry>,
    pub(super) not_checked: Vec<NotChecked>,
    pub(super) loads: Loads,
    /// For each named input, the libraries and kernel folders that are read as part of it.
    pub(super) parts: FxHashMap<PathBuf, Vec<PathBuf>>,
}

impl Needed {
    pub(super) fn of(inputs: &[Input], settings: &Settings) -> Self {
        let mut needed = Self::default();
        if !settings.is_build_step {
            needed.add_libraries(inputs, settings.with_libraries);
            needed.add_kernel_folders(inputs);
        }
        needed
    }

    fn add_libraries(&mut self, inputs: &[Input], is_wanted: bool) {
        let roots = || inputs.iter().filter_map(|input| Some((input, input.linked.as_ref()?)));
        let given: FxHashMap<_, _> = roots().map(|(_, file)| (&file.real, &file.path)).collect();
        // Whatever loads the inputs may know where they are, and they are read in any case.
        let given_names: FxHashSet<_> = roots().flat_map(|(_, file)| names(file)).collect();
        let (mut finder, mut followed) = (Finder::new(), FxHashMap::default());
        for (input, root) in roots() {
            let process = finder.process(root);
            let mut paths = vec![root.path.clone()];
            for (library, parent) in &process.files[1..] {
                let path = match given.get(&library.real) {
                    Some(&path) => path.clone(),
                    None => (followed.entry(library.real.clone()))
                        .or_insert_with(|| self.add_library(&library.path, is_wanted))
                        .clone(),
                };
                if is_wanted {
                    self.loads.add(&path, &paths[*parent]);
                    if input.is_named || !given.contains_key(&library.real) {
                        self.loads.needed.insert(path.clone());
                    }
                }
                paths.push(path);
            }
            if is_wanted {
                self.add_missing(&process, &paths, &given_names);
            }
            if is_wanted && input.is_named {
                self.parts.insert(input.path.clone(), paths);
            }
        }
    }

    fn add_library(&mut self, path: &Path, is_wanted: bool) -> PathBuf {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        if RUNTIMES.iter().any(|runtime| name.starts_with(runtime.as_bytes())) {
            return path.into();
        }
        if is_wanted {
            self.entries.push(Entry { path: path.into(), is_named: false, error: None });
        } else if kernel_folder::of(path).is_some() || dynamic::shows_gpu_code(path) {
            self.pass_over(
                path,
                NotCheckedReason::LibraryNotOpened,
                "a library that an input loads",
            );
        }
        path.into()
    }

    fn add_missing(&mut self, process: &Process, paths: &[PathBuf], given: &FxHashSet<Vec<u8>>) {
        let reason = NotCheckedReason::LibraryNotFound;
        for (name, parent) in process.missing.iter().filter(|(name, _)| !given.contains(name)) {
            let loader = Origin::of_file(&paths[*parent]);
            let description = format!("needed by {loader}, and not found");
            self.pass_over(&files::on_disk(os_string(name).into()), reason, &description);
        }
        for ((file, _), path) in process.files.iter().zip(paths) {
            if file.dynamic.tags.is_none() {
                self.pass_over(path, reason, "its list of libraries is damaged");
            }
        }
        if process.is_cut_short {
            self.pass_over(&paths[0], reason, "its libraries have too many paths to try");
        }
    }

    fn add_kernel_folders(&mut self, inputs: &[Input]) {
        let read = inputs.iter().map(|input| &input.path);
        let read: Vec<_> = read.chain(self.entries.iter().map(|e| &e.path)).cloned().collect();
        let real = |path: &PathBuf| fs::canonicalize(path).unwrap_or_else(|_| path.clone());
        let given = LazyCell::new(|| -> FxHashSet<_> { read.iter().map(real).collect() });
        let mut added = FxHashSet::default();
        for library in &read {
            let Some(folder) = kernel_folder::of(library) else { continue };
            if !folder.is_dir() {
                let description = format!("the kernels of {}, not found", Origin::of_file(library));
                self.pass_over(&folder, NotCheckedReason::LibraryNotFound, &description);
                continue;
            }
            self.parts.entry(library.clone()).or_default().push(library.clone());
            for entry in files::walk(std::slice::from_ref(&folder)) {
                self.loads.add(&entry.path, library);
                let real = real(&entry.path);
                if !given.contains(&real) && added.insert(real) {
                    self.entries.push(entry);
                }
            }
            self.loads.kernel_folders.insert(folder);
        }
    }

    fn pass_over(&mut self, path: &Path, reason: NotCheckedReason, description: &str) {
        let (origin, description) = (Origin::of_file(path), description.to_owned());
        self.not_checked.push(NotChecked { origin, reason, description });
    }
}

/// What a `DT_NEEDED` may call a file.
fn names(file: &Linked) -> impl Iterator<Item = Vec<u8>> {
    let own = file.path.file_name().map(|name| name.as_encoded_bytes().to_vec());
    own.into_iter().chain(soname(file))
}
