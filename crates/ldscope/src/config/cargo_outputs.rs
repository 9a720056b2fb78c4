//! The AMDGPU files that Cargo has built.

use std::path::{Path, PathBuf};

use super::{FILE_NAME, upwards};

/// Dependency lists, and libraries that only another crate's link can use.
const INTERMEDIATE: [&str; 3] = ["d", "rlib", "rmeta"];

/// Why Cargo has left nothing to check.
#[derive(Debug, thiserror::Error)]
pub(super) enum NoOutputs {
    #[error("no path was given, and there is no target/ folder")]
    NoFolder,
    #[error("{} holds no output for amdgcn-amd-amdhsa", .0.display())]
    NoneIn(PathBuf),
}

/// The final outputs of every AMDGPU target and profile.
pub(super) fn find(folder: &Path) -> Result<Vec<PathBuf>, NoOutputs> {
    let target = target_folder(folder).ok_or(NoOutputs::NoFolder)?;
    // A host crate that builds its kernels gives them a target folder inside its own.
    let triples = children(&target)
        .flat_map(|child| if is_amdgpu(&child) { vec![child] } else { children(&child).collect() })
        .filter(|folder| is_amdgpu(folder));
    let outputs: Vec<_> = triples
        .flat_map(|triple| children(&triple))
        .flat_map(|profile| children(&profile).chain(children(&profile.join("examples"))))
        .filter(|path| is_final(path))
        .collect();
    if outputs.is_empty() { Err(NoOutputs::NoneIn(target)) } else { Ok(outputs) }
}

fn target_folder(folder: &Path) -> Option<PathBuf> {
    let mut chosen =
        ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"].into_iter().filter_map(std::env::var_os);
    if let Some(path) = chosen.find(|path| !path.is_empty()) {
        return Some(path.into());
    }
    let is_project =
        |folder: &Path| ["Cargo.toml", FILE_NAME].iter().any(|name| folder.join(name).is_file());
    let projects =
        upwards(folder).enumerate().filter(|(up, folder)| *up == 0 || is_project(folder));
    projects.map(|(_, folder)| folder.join("target")).find(|target| target.is_dir())
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths.into_iter()
}

fn is_amdgpu(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with("amdgcn") || name.contains("-amd-amdhsa")
}

fn is_final(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    // Cargo keeps each example under a hashed name too, and never removes the old ones.
    let is_hashed = stem.rsplit_once('-').is_some_and(|(_, hash)| {
        hash.len() == 16 && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
    });
    let is_intermediate =
        path.extension().is_some_and(|end| INTERMEDIATE.iter().any(|known| end == *known));
    path.is_file() && !stem.starts_with('.') && !is_hashed && !is_intermediate
}
