//! Where rocBLAS and hipBLASLt keep the kernels that they load as files.

use std::fs;
use std::path::{Path, PathBuf};

use super::search::shortened;

/// A library that looks for its kernels as its `tensile_host.cpp` does.
struct Tensile {
    name: &'static str,
    variable: &'static str,
    /// From the library's own folder, in the order of the search.
    places: &'static [&'static str],
}

const LIBRARIES: [Tensile; 2] = [
    Tensile {
        name: "rocblas",
        variable: "ROCBLAS_TENSILE_LIBPATH",
        places: &[
            "../../Tensile/library",
            "library",
            "../rocblas/library",
            "../Tensile/library",
            "rocblas/library",
        ],
    },
    Tensile {
        name: "hipblaslt",
        variable: "HIPBLASLT_TENSILE_LIBPATH",
        places: &["hipblaslt/library", "../Tensile/library", "library"],
    },
];

/// The folder from which a library loads its kernels, or where it should be if there is none.
pub(super) fn of(library: &Path) -> Option<PathBuf> {
    let name = library.file_name()?.to_str()?;
    // A wheel's copy is called `librocblas-1a2b3c4d.so.4`.
    let stem = name.strip_prefix("lib").unwrap_or(name).split(['.', '-']).next()?;
    let is_shared = name.starts_with("lib") && name.contains(".so") || name.ends_with(".dll");
    let tensile = LIBRARIES.iter().find(|each| is_shared && each.name == stem)?;
    if let Some(given) = std::env::var_os(tensile.variable).filter(|given| !given.is_empty()) {
        return Some(given.into());
    }
    let homes = [Some(library.to_owned()), fs::canonicalize(library).ok()];
    // The last place serves a distribution that puts a version between the name and `library`.
    let places = || tensile.places.iter().chain([&tensile.name]);
    let folders = homes.iter().flatten().flat_map(|home| places().map(|p| home.with_file_name(p)));
    let found = folders.into_iter().find(|folder| folder.is_dir());
    Some(shortened(&found.unwrap_or_else(|| library.with_file_name(tensile.name).join("library"))))
}
