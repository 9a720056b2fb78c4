//! The rocPRIM workloads: real IR, too large to commit, built on first use.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::tools;

/// Unoptimised bitcode, optimised bitcode with debug info, and the latter as text.
const FILES: [&str; 3] = ["rocprim-O0.bc", "rocprim-O2-g.bc", "rocprim-O2-g.ll"];

/// The paths of [`FILES`], in `target/workloads`. Delete that folder to have them rebuilt.
pub(crate) fn build() -> Result<[PathBuf; 3]> {
    let folder = tools::root().join("target/workloads");
    let paths = FILES.map(|file| folder.join(file));
    if !paths.iter().all(|path| path.is_file()) {
        println!("building the workloads, which takes a minute");
        fs::create_dir_all(&folder)?;
        // An interrupted build must not leave a file that looks finished.
        let staging = tempfile::tempdir_in(&folder)?;
        let script = tools::testdata().join("workloads/compile.sh");
        tools::stdout(Command::new("bash").arg(script).arg(staging.path()))?;
        for (file, path) in FILES.iter().zip(&paths) {
            fs::rename(staging.path().join(file), path)?;
        }
    }
    Ok(paths)
}
