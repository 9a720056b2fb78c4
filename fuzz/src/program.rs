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

const GPU_NODE: &str = "sys/devices/virtual/kfd/kfd/topology/nodes/1";

/// Moves into a folder of this process's own that holds the fixtures.
pub fn enter_scratch_folder() {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = package.join("target/scratch").join(process::id().to_string());
    fs::create_dir_all(&folder).unwrap();
    env::set_current_dir(folder).unwrap();
    fs::create_dir_all(GPU_NODE).unwrap();
    // SAFETY: libFuzzer calls this before it starts any thread.
    unsafe { env::set_var("LDSCOPE_SYSFS", "sys") };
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

/// Runs a command line on a machine whose driver describes its GPU with `properties`.
pub fn run_on_machine(properties: &[u8], line: &str) {
    fs::write(Path::new(GPU_NODE).join("properties"), properties).unwrap();
    run_on(properties, line);
}
