//! Turns the paths a user gives into a list of files.

use std::fs;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::{FileError, on_disk};

/// A file to load, or a folder that could not be listed.
pub(crate) struct Entry {
    pub(crate) path: PathBuf,
    /// The user gave this very path, and so expects GPU code in it.
    pub(crate) is_named: bool,
    pub(crate) error: Option<FileError>,
}

/// Each file once, in the order given and by name within a folder.
pub(crate) fn walk(paths: &[PathBuf]) -> Vec<Entry> {
    let mut walk = Walk::default();
    for path in paths {
        if path.is_dir() {
            walk.folder(path);
        } else if walk.is_new(path) {
            walk.entries.push(Entry { path: path.clone(), is_named: true, error: None });
        }
    }
    walk.entries
}

#[derive(Default)]
struct Walk {
    entries: Vec<Entry>,
    /// Real paths, so that `libx.so` and `libx.so.1` are one file and a loop of links ends.
    seen: FxHashSet<PathBuf>,
}

impl Walk {
    fn is_new(&mut self, path: &Path) -> bool {
        self.seen.insert(fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()))
    }

    /// Links wait until the tree is done, so that a file is reported under its own name.
    fn folder(&mut self, root: &Path) {
        let mut pending = std::collections::VecDeque::from([root.to_owned()]);
        while let Some(start) = pending.pop_front() {
            // A dangling or circular link in a folder holds no GPU code.
            let Ok(real_start) = fs::canonicalize(&start) else { continue };
            let mut tree = WalkDir::new(&start).sort_by_file_name().into_iter();
            while let Some(entry) = tree.next() {
                let entry = match entry {
                    Ok(entry) => entry,
                    Err(error) => {
                        let path = error.path().unwrap_or(&start).to_owned();
                        let error =
                            error.into_io_error().map(|cause| FileError::opening(&path, cause));
                        self.entries.push(Entry { path, is_named: false, error });
                        continue;
                    }
                };
                let (is_folder, is_file) = match entry.depth() {
                    0 => (start.is_dir(), start.is_file()),
                    _ => (entry.file_type().is_dir(), entry.file_type().is_file()),
                };
                let real = real_start.join(entry.path().strip_prefix(&start).unwrap_or(&start));
                if entry.depth() > 0 && entry.file_type().is_symlink() {
                    pending.push_back(entry.into_path());
                } else if !self.seen.insert(real) || entry.file_name() == ".git" {
                    if is_folder {
                        tree.skip_current_dir();
                    }
                } else if is_file {
                    let path = entry.into_path();
                    let path = on_disk(path.strip_prefix(".").unwrap_or(&path).to_owned());
                    self.entries.push(Entry { path, is_named: false, error: None });
                }
            }
        }
    }
}
