//! Turns a file name from debug info into a path that the user can open.

use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use code_object::amdgpu::SourceLocation;
use diag_render::Location;

use super::origin::{Origin, path_text};
use crate::files::os_string;

static WORKING_FOLDER: LazyLock<PathBuf> =
    LazyLock::new(|| std::env::current_dir().unwrap_or_default());

/// The place that debug info in the image at `origin` names.
pub(crate) fn locate(
    origin: &Origin,
    directory: &[u8],
    file: &[u8],
    line: u32,
    column: u32,
) -> Location {
    let file = PathBuf::from(os_string(file));
    let recorded = PathBuf::from(os_string(directory)).join(&file);
    // A reproducible build records no absolute folder, and a moved tree records a stale one.
    let beside_input = origin.path().with_file_name(&file);
    let candidates = if recorded.is_absolute() {
        [&recorded, &file, &beside_input]
    } else {
        [&beside_input, &recorded, &file]
    };
    let found = candidates.into_iter().find(|path| path.is_file()).unwrap_or(&file);
    let shown =
        found.strip_prefix(&*WORKING_FOLDER).ok().filter(|_| WORKING_FOLDER.parent().is_some());
    Location::new(path_text(&tidy(shown.unwrap_or(found))), line, column)
}

/// The place that DWARF in the image at `origin` names.
pub(crate) fn in_dwarf(origin: &Origin, place: &SourceLocation) -> Location {
    locate(origin, place.directory.as_bytes(), place.file.as_bytes(), place.line, 0)
}

fn tidy(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}
