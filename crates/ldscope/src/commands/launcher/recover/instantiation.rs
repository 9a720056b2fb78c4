//! Finds the user's line that asks for a kernel which a header defines.
//!
//! Device code does not record where a template is instantiated. The host side of the same file
//! does: its functions call down to the kernel's launch stub.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use diag_render::Location;
use ir_summary::{GlobalId, Module, Reference};
use ldscope_facts::files::os_string;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::commands::launcher::invocation::values;
use crate::commands::launcher::plan::Job;
use crate::rule::Instantiation;

const SYSTEM_FLAGS: [&str; 4] =
    ["-isystem", "-internal-isystem", "-internal-externc-isystem", "-idirafter"];

/// Which files of a compile are the user's.
pub(super) struct Files {
    source: Option<PathBuf>,
    system_folders: Vec<PathBuf>,
}

/// The host side of a source file, and who names each of its globals.
pub(super) struct Host {
    module: Module,
    users: FxHashMap<GlobalId, Vec<(GlobalId, Reference)>>,
}

impl Files {
    pub(super) fn of(job: &Job) -> Self {
        let folders = SYSTEM_FLAGS.iter().flat_map(|flag| values(&job.arguments, flag));
        let system_folders = folders.filter_map(|folder| Path::new(&folder).canonicalize().ok());
        let source = Path::new(&job.source()).canonicalize().ok();
        Self { source, system_folders: system_folders.collect() }
    }

    pub(super) fn is_source(&self, file: &Path) -> bool {
        file.canonicalize().ok() == self.source
    }

    fn is_library(&self, file: &Path) -> bool {
        let file = file.canonicalize().unwrap_or_default();
        !self.is_source(&file) && self.system_folders.iter().any(|folder| file.starts_with(folder))
    }
}

impl Host {
    pub(super) fn new(module: Module) -> Self {
        let mut users: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (user, global) in module.iter() {
            let Some(body) = global.as_function().and_then(|own| own.body.as_ref()) else {
                continue;
            };
            let calls = body.calls.iter().map(|&id| (id, Reference::Call(id)));
            for (used, how) in calls.chain(body.uses.iter().map(|&id| (id, Reference::Use(id)))) {
                users.entry(used).or_default().push((user, how));
            }
        }
        Self { module, users }
    }

    /// The nearest line of the user's that leads to a kernel, which the file `header` declares.
    pub(super) fn instantiation(
        &self,
        kernel: &[u8],
        header: &Path,
        files: &Files,
    ) -> Option<Instantiation> {
        let is_of_library = files.is_library(header);
        // The host names a kernel by a handle of the same symbol, which points at its stub.
        let (handle, global) = self.module.iter().find(|(_, global)| *global.name == *kernel)?;
        let stubs = global.as_variable().into_iter().flat_map(|own| own.references.iter().copied());
        let mut pending: VecDeque<_> = std::iter::once(handle).chain(stubs).collect();
        let mut seen: FxHashSet<_> = pending.iter().copied().collect();
        while let Some(used) = pending.pop_front() {
            for &(user, how) in self.users.get(&used).into_iter().flatten() {
                let place = self.module.frames(user, how).pop().and_then(|frame| frame.place);
                if let Some(place) = place {
                    let file = Path::new(&os_string(&place.directory)).join(os_string(&place.file));
                    if files.is_source(&file) || is_of_library && !files.is_library(&file) {
                        let here = std::env::current_dir().unwrap_or_default();
                        let name = file.strip_prefix(here).unwrap_or(&file).to_string_lossy();
                        let location = Location::new(name, place.line, place.column);
                        return Some(Instantiation { location, is_of_library });
                    }
                }
                pending.extend(seen.insert(user).then_some(user));
            }
        }
        None
    }
}
