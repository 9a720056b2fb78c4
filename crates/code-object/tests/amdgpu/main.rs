//! The AMDGPU readers against what LLVM's tools recorded in `testdata/amdgpu`.

mod candidates;
mod damage;
mod kernels;
mod lines;
mod symbols;

use std::path::{Path, PathBuf};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata/amdgpu")
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(folder().join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// The names of the objects that start with `prefix`.
fn objects(prefix: &str) -> Vec<String> {
    let mut names: Vec<String> = (folder().read_dir().unwrap())
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .filter(|name| name.starts_with(prefix))
        .filter(|name| name.ends_with(".o") || name.ends_with(".hsaco"))
        .collect();
    assert!(!names.is_empty(), "no fixture starts with {prefix}");
    names.sort();
    names
}

/// The words of each line of a recorded table.
fn recorded(name: &str) -> Vec<Vec<String>> {
    let table = text(&fixture(name));
    assert!(!table.is_empty(), "{name} is empty");
    table.lines().map(|line| line.split(' ').map(String::from).collect()).collect()
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8(bytes.to_vec()).unwrap()
}
