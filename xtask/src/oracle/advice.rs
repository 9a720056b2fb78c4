//! Each kind of advice that names a number or a flag, followed and built again.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::runtimes::python_programs;
use crate::tools;

/// The files of `testdata/advice`. Each function named `follow_*` is a case.
const FILES: [&str; 5] = ["lds.sh", "launch.sh", "link.sh", "device.sh", "runtimes.sh"];

pub(super) fn run() -> Result<String> {
    let (folder, mut cases) = (tools::testdata().join("advice"), Vec::new());
    for file in FILES.map(|file| folder.join(file)) {
        let text = fs::read_to_string(&file)?;
        let functions = text.lines().filter_map(|line| Some(line.split_once("() {")?.0));
        let functions = functions.filter(|name| name.starts_with("follow_"));
        cases.extend(functions.map(|name| (file.clone(), name.to_owned())));
    }
    let path = tools::path_with([python_programs()?])?;
    let program = tools::ldscope()?;
    let follow = |(file, name): &(PathBuf, String)| {
        let scratch = tempfile::tempdir()?;
        let mut command = Command::new("bash");
        command.args([&folder.join("common.sh"), file, Path::new(name)]).current_dir(&scratch);
        let output = tools::output(command.env("LDSCOPE", &program).env("PATH", &path))?;
        ensure!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    };
    let failures = cases.par_iter().filter_map(|case| follow(case).err());
    let failures: Vec<_> = failures.map(|error| error.to_string()).collect();
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(format!("{} kinds of advice followed", cases.len()))
}
