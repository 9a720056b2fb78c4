//! Runs the whole command line in this process.
//!
//! The commands are always the target's own. Mutated ones could start programs or write files.

use std::path::Path;
use std::{env, fs, process};

/// Sound inputs for a command line or a log to refer to.
const FIXTURES: [&str; 6] = [
    "amdgpu/cov5.hsaco",
    "intel/slm.spv",
    "links/libmixed.a",
    "links/xoff.o",
    "links/xon.o",
    "rules/ambiguous.ll",
];

/// Moves into a folder of this process's own that holds the fixtures.
pub fn enter_scratch_folder() {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = package.join("target/scratch").join(process::id().to_string());
    fs::create_dir_all(&folder).unwrap();
    env::set_current_dir(folder).unwrap();
    for fixture in FIXTURES.map(|path| package.join("../testdata").join(path)) {
        fs::copy(&fixture, fixture.file_name().unwrap()).unwrap();
    }
}

/// Saves `data` as the file `input`, and runs a command line in one of the output formats.
pub fn run_on(data: &[u8], line: &str) {
    fs::write("input", data).unwrap();
    let format = ["human", "human", "short", "json", "sarif"][data.len() % 5];
    ldscope::cli::run(line.split(' ').chain(["--jobs", "1", "--format", format]));
}
