//! Whether the user built a file or installed it, which decides what they can do about it.

use std::path::Path;

use diag_render::words;
use ldscope_facts::collections::unique;
use ldscope_facts::{Object, Origin};

use super::LISTED;

/// Folders that hold what a package manager installed.
const INSTALLED: [&str; 3] = ["site-packages", "dist-packages", "node_modules"];
const SYSTEM: [&str; 5] = ["/usr/lib", "/usr/lib64", "/usr/bin", "/opt", "/nix/store"];

/// What a build system leaves at the top of its folder.
const BUILD_MARKS: [&str; 4] =
    ["CMakeCache.txt", "build.ninja", "config.status", ".rustc_info.json"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Provenance {
    Built,
    Installed,
    Unknown,
}

impl Provenance {
    pub(crate) fn of(object: &Object) -> Self {
        let origin = &object.origin;
        if !origin.unpacked_file().is_whole_file() {
            return Self::Installed;
        }
        let path = origin.path().canonicalize().unwrap_or_default();
        let unplaced = if is_link_input(origin) || object.ir().is_some() {
            Self::Built
        } else {
            Self::Unknown
        };
        path.ancestors().skip(1).find_map(Self::of_folder).unwrap_or(unplaced)
    }

    /// What all of them are, if they agree.
    pub(crate) fn of_all<'a>(objects: impl IntoIterator<Item = &'a Object>) -> Self {
        let mut objects: Vec<_> = objects.into_iter().collect();
        objects.dedup_by_key(|object| object.origin.path().parent());
        let agreed = |a, b| if a == b { a } else { Self::Unknown };
        objects.into_iter().map(Self::of).reduce(agreed).unwrap_or(Self::Unknown)
    }

    fn of_folder(folder: &Path) -> Option<Self> {
        let is_installed = INSTALLED.iter().any(|name| folder.ends_with(name))
            || SYSTEM.iter().any(|path| folder == Path::new(path))
            || folder.join("conda-meta").is_dir();
        let is_built = BUILD_MARKS.iter().any(|mark| folder.join(mark).is_file());
        is_built.then_some(Self::Built).or(is_installed.then_some(Self::Installed))
    }
}

/// How to get some code for a target: `rebuild` if the user built it, or else another build.
pub(crate) fn how_to_get(objects: &[&Object], rebuild: Vec<String>, target: &str) -> Vec<String> {
    let packages = unique(objects.iter().filter_map(|object| package(&object.origin)));
    let install = match packages.is_empty() {
        true => format!("install a build that lists {target}"),
        false => {
            format!("install a build of {} that lists {target}", words::list(packages, LISTED))
        }
    };
    match Provenance::of_all(objects.iter().copied()) {
        Provenance::Built => rebuild,
        Provenance::Installed => vec![install],
        Provenance::Unknown => {
            [rebuild, vec![format!("if you did not build it, {install}")]].concat()
        }
    }
}

/// The Python package that a file belongs to: by its folder, or by its wheel's name.
fn package(origin: &Origin) -> Option<String> {
    let mut names = origin.path().iter().map(|name| name.to_string_lossy());
    let folder = names.by_ref().find(|name| INSTALLED.contains(&&**name)).and(names.next());
    let wheel = || Some(origin.path().file_name()?.to_str()?.strip_suffix(".whl")?.into());
    Some(folder.or_else(wheel)?.split(['-', '.']).next()?.to_owned())
}

fn is_link_input(origin: &Origin) -> bool {
    origin.path().extension().is_some_and(|ending| ending == "o" || ending == "obj")
}
