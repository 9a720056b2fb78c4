//! The files that a project wants checked.

use std::path::{Component, Path, PathBuf};

use diag_render::{Diagnostic, Location, words};
use ldscope_facts::collections::unique;
use rustc_hash::FxHashSet;
use walkdir::WalkDir;
use wildmatch::WildMatch;

use super::{cargo_outputs, mistake};
use crate::wording::LISTED;

/// An entry of `inputs`: a file, a folder or a glob.
#[derive(Debug, Clone)]
pub(crate) struct Input {
    folder: PathBuf,
    text: String,
    location: Location,
}

/// What to check when no path is given.
pub(crate) struct ProjectPaths {
    pub(crate) all: Vec<PathBuf>,
    /// Those written out in full, in which the user therefore expects GPU code.
    pub(crate) named: Vec<PathBuf>,
    /// The entries that name nothing.
    pub(crate) mistakes: Vec<Diagnostic>,
}

/// What `inputs` lists; if nothing, the AMDGPU outputs of the Cargo project around `folder`.
pub(crate) fn project_paths(inputs: &[Input], folder: &Path) -> ProjectPaths {
    let mut paths = ProjectPaths { all: Vec::new(), named: Vec::new(), mistakes: Vec::new() };
    if inputs.is_empty() {
        match cargo_outputs::find(folder) {
            Ok(outputs) => paths.all = outputs,
            Err(cause) => paths.mistakes.push(nothing_to_check(&cause.to_string())),
        }
    }
    for input in inputs {
        let found = input.expand();
        if found.is_empty() {
            paths.mistakes.push(input.nothing_found());
        } else if !input.is_glob() {
            paths.named.extend(found.iter().cloned());
        }
        paths.all.extend(found);
    }
    paths
}

impl ProjectPaths {
    /// The error for paths that all exist, and hold nothing to check.
    pub(crate) fn without_gpu_code(&self) -> Diagnostic {
        let paths = self.all.iter().map(|path| path.to_string_lossy());
        nothing_to_check(&format!("there is no GPU code in {}", words::list(paths, LISTED)))
    }
}

fn nothing_to_check(cause: &str) -> Diagnostic {
    mistake(format!("nothing to check: {cause}")).anchor(".").help(
        "build the GPU code first, name files or folders, or list them as `inputs` in ldscope.toml",
    )
}

/// Whether checking `paths` checks all of `inputs`.
pub(crate) fn covers(paths: &[PathBuf], inputs: &[Input]) -> bool {
    let real_paths = || paths.iter().filter_map(|path| path.canonicalize().ok());
    let given = std::cell::LazyCell::new(|| real_paths().collect::<FxHashSet<_>>());
    let is_covered = |path: &PathBuf| {
        path.canonicalize().is_ok_and(|real| real.ancestors().any(|above| given.contains(above)))
    };
    inputs.iter().map(Input::expand).all(|found| !found.is_empty() && found.iter().all(is_covered))
}

impl Input {
    pub(super) fn new(folder: &Path, text: &str, location: Location) -> Result<Self, &'static str> {
        if text.is_empty() {
            return Err("a path cannot be empty; `.` is this file's folder");
        }
        // One file serves a project's Windows and Linux users alike.
        Ok(Self { folder: folder.to_owned(), text: text.replace('\\', "/"), location })
    }

    fn is_glob(&self) -> bool {
        self.text.contains(['*', '?'])
    }

    /// The paths that exist, in order of name.
    fn expand(&self) -> Vec<PathBuf> {
        let start = vec![self.folder.clone()];
        let paths = Path::new(&self.text).components().fold(start, |paths, component| {
            unique(paths.iter().flat_map(|path| step(path, component)))
        });
        // To the loader, a bare `-` is standard input.
        let spell = |path: PathBuf| match path.to_str() {
            Some("" | "-") => Path::new(".").join(path),
            _ => path,
        };
        paths.into_iter().map(spell).filter(|path| path.exists()).collect()
    }

    fn nothing_found(&self) -> Diagnostic {
        let what = if self.is_glob() { "matches no file" } else { "does not exist" };
        mistake(format!("the input `{}` {what}", self.text))
            .at(self.location.clone(), "listed here")
            .inputs([&self.text])
            .help("build it first, or correct the path, which starts from this file's folder")
    }
}

/// Where one component of a glob leads from `folder`. As in a shell, wildcards pass over hidden
/// names, and `**` follows no link.
fn step(folder: &Path, component: Component) -> Vec<PathBuf> {
    let name = component.as_os_str().to_string_lossy();
    match component {
        Component::CurDir => return vec![folder.to_owned()],
        Component::Normal(_) if name.contains(['*', '?']) => {}
        _ => return vec![folder.join(component)],
    }
    let (root, glob) = (Path::new(".").join(folder), WildMatch::new(&name));
    let is_recursive = name == "**";
    let walk = WalkDir::new(&root).sort_by_file_name();
    let walk = if is_recursive { walk } else { walk.min_depth(1).max_depth(1) };
    let entries = walk.into_iter().filter_entry(|entry| {
        let found = entry.file_name().to_string_lossy();
        let is_hidden = found.starts_with('.') && !name.starts_with('.');
        let fits = if is_recursive { entry.file_type().is_dir() } else { glob.matches(&found) };
        entry.depth() == 0 || fits && !is_hidden
    });
    // A folder that cannot be listed is kept, so that the loader says so.
    let paths = entries.filter_map(|entry| match entry {
        Ok(entry) => Some(entry.into_path()),
        Err(error) => error.path().filter(|path| path.is_dir()).map(Path::to_owned),
    });
    paths.filter_map(|path| Some(folder.join(path.strip_prefix(&root).ok()?))).collect()
}
