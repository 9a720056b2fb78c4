//! Rebuilds the fixtures: each folder of `testdata/` with a `build.sh` is a set.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::tools;

pub(crate) fn run(wanted: &[String]) -> Result<()> {
    let mut sets = Vec::new();
    for entry in fs::read_dir(tools::testdata())? {
        let entry = entry?;
        if entry.path().join("build.sh").is_file() {
            sets.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    sets.sort();
    for set in tools::choose(&sets, |set| set, wanted)? {
        println!("building testdata/{set}");
        tools::stdout(
            Command::new("bash").arg("build.sh").current_dir(tools::testdata().join(set)),
        )?;
    }
    Ok(())
}
