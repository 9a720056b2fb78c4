//! Finds a file's shared libraries in the order that ld.so(8) gives.

use std::cell::LazyCell;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use object::elf;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cache::{self, Cache};
use super::dynamic::{Architecture, Dynamic};
use crate::files::{on_disk, os_string};
use crate::limits;

/// A program or library on disk.
pub(in crate::load) struct Linked {
    /// As it was named or found, which may be a symbolic link.
    pub(super) path: PathBuf,
    pub(super) real: PathBuf,
    pub(super) dynamic: Dynamic,
}

/// What the loader would map for one file.
#[derive(Default)]
pub(super) struct Process {
    /// The file itself and then its libraries, breadth first, each with the position of the first
    /// that needs it.
    pub(super) files: Vec<(Arc<Linked>, usize)>,
    /// The names that were not found, likewise.
    pub(super) missing: Vec<(Vec<u8>, usize)>,
    /// The search ran into its cap.
    pub(super) is_cut_short: bool,
}

/// Searches for libraries, and asks the disk about each path once.
pub(super) struct Finder {
    library_path: Vec<u8>,
    cache: LazyCell<Cache>,
    files: FxHashMap<PathBuf, Option<Arc<Linked>>>,
}

impl Linked {
    pub(in crate::load) fn open(path: &Path) -> Option<Arc<Self>> {
        let dynamic = Dynamic::of_file(path)?;
        Some(Arc::new(Self { path: path.into(), real: fs::canonicalize(path).ok()?, dynamic }))
    }

    /// `$ORIGIN`: a program's real folder, and the one in which a library was found.
    fn origin(&self) -> &Path {
        let tags = self.dynamic.tags.as_ref();
        let is_program = tags.is_some_and(|tags| tags.has_interpreter && tags.soname.is_none());
        let path = if is_program && self.path.is_symlink() { &self.real } else { &self.path };
        path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
    }

    /// The folders of a search path. An empty one is the working folder.
    fn folders(&self, list: &[u8], separators: &[u8]) -> Vec<PathBuf> {
        let entries = list.split(|byte| separators.contains(byte)).filter(|_| !list.is_empty());
        entries.flat_map(|entry| self.expand(entry)).collect()
    }

    /// What a path with `$ORIGIN`, `$LIB` or `$PLATFORM` may stand for.
    fn expand(&self, path: &[u8]) -> Vec<PathBuf> {
        if !path.contains(&b'$') {
            return vec![os_string(path).into()];
        }
        let (architecture, origin) = (self.dynamic.architecture, self.origin());
        let with_lib = |lib: &String| {
            let tokens = [
                ("ORIGIN", origin.as_os_str().as_encoded_bytes()),
                ("LIB", lib.as_bytes()),
                ("PLATFORM", architecture.names().0.as_bytes()),
            ];
            os_string(&substitute(path, &tokens)).into()
        };
        let mut paths: Vec<_> = architecture.lib_folders().iter().map(with_lib).collect();
        paths.dedup();
        paths
    }
}

impl Finder {
    pub(super) fn new() -> Self {
        let library_path = std::env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
        Self {
            library_path: library_path.into_encoded_bytes(),
            cache: LazyCell::new(cache::of_system),
            files: FxHashMap::default(),
        }
    }

    pub(super) fn process(&mut self, root: &Arc<Linked>) -> Process {
        let architecture = root.dynamic.architecture;
        let (given, defaults) = (root.folders(&self.library_path, b":;"), architecture.defaults());
        let mut process = Process { files: vec![(root.clone(), 0)], ..Process::default() };
        let mut mapped = FxHashSet::from_iter([root.real.clone()]);
        // A name that a mapped file goes by is not searched for again.
        let mut names: FxHashSet<_> = soname(root).into_iter().collect();
        // For each file, its RPATH and then those of the files that led to it.
        let mut rpaths: Vec<Vec<Arc<[PathBuf]>>> = Vec::new();
        let mut tries_left = limits::LIBRARY_PATHS_TRIED;
        while let Some((file, parent)) = process.files.get(rpaths.len()).cloned() {
            let position = rpaths.len();
            rpaths.push(rpaths.get(parent).cloned().unwrap_or_default());
            let Some(tags) = &file.dynamic.tags else { continue };
            rpaths[position].splice(..0, tags.rpath.as_ref().map(|p| file.folders(p, b":").into()));
            let runpath = tags.runpath.as_ref().map(|list| file.folders(list, b":"));
            let rpath = rpaths[position].iter().filter(|_| runpath.is_none());
            let own = rpath.flat_map(|list| list.iter()).chain(&given);
            let own = own.chain(runpath.iter().flatten());
            for name in &tags.needed {
                let is_path = name.contains(&b'/');
                if !is_path && names.contains(name) {
                    continue;
                }
                let within = |folder: &PathBuf| folder.join(os_string(name));
                let cached = self.cache.get(name).into_iter().flatten().cloned();
                let system = cached.chain(defaults.iter().map(within)).filter(|path| {
                    !tags.skips_default_folders || !defaults.iter().any(|own| path.starts_with(own))
                });
                let paths: Box<dyn Iterator<Item = PathBuf>> = match is_path {
                    true => Box::new(file.expand(name).into_iter()),
                    false => Box::new(own.clone().map(within).chain(system)),
                };
                let found = paths.take(tries_left).find_map(|path| {
                    tries_left -= 1;
                    let known = self.files.entry(path).or_insert_with_key(|path| open_found(path));
                    known.clone().filter(|library| library.dynamic.architecture == architecture)
                });
                match found {
                    Some(library) => {
                        names.extend(soname(&library).into_iter().chain([name.clone()]));
                        if mapped.insert(library.real.clone()) {
                            process.files.push((library, position));
                        }
                    }
                    None if tries_left == 0 => return Process { is_cut_short: true, ..process },
                    None => process.missing.push((name.clone(), position)),
                }
            }
        }
        process
    }
}

pub(super) fn soname(file: &Linked) -> Option<Vec<u8>> {
    file.dynamic.tags.as_ref()?.soname.clone()
}

fn open_found(path: &Path) -> Option<Arc<Linked>> {
    path.is_file().then(|| Linked::open(&shortened(path)))?
}

/// `lib/x.so` for `./bin/../lib/x.so`, unless a symbolic link makes those two places.
pub(super) fn shortened(path: &Path) -> PathBuf {
    let mut short = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if short.file_name().is_some() && !short.is_symlink() => {
                short.pop();
            }
            part => short.push(part),
        }
    }
    on_disk(short)
}

/// Replaces each `$NAME` and `${NAME}`.
fn substitute(path: &[u8], tokens: &[(&str, &[u8])]) -> Vec<u8> {
    let mut parts = path.split(|&byte| byte == b'$');
    let mut expanded = parts.next().unwrap_or_default().to_vec();
    for part in parts {
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let replaced = tokens.iter().find_map(|&(name, value)| {
            let rest = match part.strip_prefix(b"{") {
                Some(braced) => braced.strip_prefix(name.as_bytes())?.strip_prefix(b"}"),
                None => {
                    part.strip_prefix(name.as_bytes()).filter(|r| !r.first().is_some_and(is_word))
                }
            };
            Some([value, rest?])
        });
        expanded.extend(replaced.unwrap_or([b"$", part]).concat());
        // No system opens such a path, and each `$ORIGIN` may add another folder's length.
        if expanded.len() > limits::LIBRARY_PATH_BYTES {
            return path.to_vec();
        }
    }
    expanded
}

impl Architecture {
    /// Its `$PLATFORM`, and Debian's name for it.
    fn names(self) -> (&'static str, &'static str) {
        match self.machine {
            elf::EM_X86_64 => ("x86_64", "x86_64"),
            elf::EM_386 => ("i686", "i386"),
            elf::EM_AARCH64 => ("aarch64", "aarch64"),
            elf::EM_PPC64 => ("ppc64le", "powerpc64le"),
            elf::EM_RISCV => ("riscv64", "riscv64"),
            _ => ("unknown", "unknown"),
        }
    }

    /// What `$LIB` is on one distribution or another.
    fn lib_folders(self) -> [String; 3] {
        let by_class = if self.is_64 { "lib64" } else { "lib32" };
        [format!("lib/{}-linux-gnu", self.names().1), by_class.into(), "lib".into()]
    }

    fn defaults(self) -> Vec<PathBuf> {
        let under_roots = |lib: String| ["/", "/usr"].map(|root| Path::new(root).join(&lib));
        self.lib_folders().into_iter().flat_map(under_roots).collect()
    }
}
