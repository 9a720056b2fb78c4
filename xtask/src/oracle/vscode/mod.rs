//! The tasks of `ldscope init vscode` in a real VS Code: code-server, shown in Chromium.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::tools;

const CODE_SERVER: &str = "code-server=4.114.0";
const PLAYWRIGHT: &str = "playwright==1.66.1";

pub(super) fn run() -> Result<String> {
    let prefix = tools::conda_install("code-server", CODE_SERVER)?;
    let venv = tools::root().join("target/vscode-venv");
    tools::pip_install(&venv, [PLAYWRIGHT])?;
    // The tasks find the program by its name.
    let programs = tempfile::tempdir()?;
    fs::copy(tools::ldscope()?, programs.path().join("ldscope"))?;
    let mut python = Command::new(venv.join("bin/python"));
    python.arg("-B").arg(tools::root().join("xtask/src/oracle/vscode/problems.py"));
    python.env("PATH", tools::path_with([programs.path().into(), prefix.join("bin")])?);
    Ok(tools::stdout(python.arg(tools::testdata()))?.trim().to_owned())
}
