//! Finding and running the programs that tasks need.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::{Mutex, OnceLock};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// The workspace's top folder.
pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask sits in the workspace")
}

pub(crate) fn testdata() -> PathBuf {
    root().join("testdata")
}

/// One of Debian's versioned LLVM programs, such as `opt-22`.
pub(crate) fn llvm(program: &str, major: u32) -> Command {
    let mut command = Command::new(format!("{program}-{major}"));
    // Expected fatal errors would otherwise spend seconds on a backtrace.
    command.env("LLVM_DISABLE_SYMBOLIZATION", "1").env("LLVM_DISABLE_CRASH_REPORT", "1");
    command
}

/// Runs a command that is allowed to fail.
pub(crate) fn output(command: &mut Command) -> Result<Output> {
    command
        .output()
        .with_context(|| format!("cannot start {:?}; .ci/run installs it", command.get_program()))
}

/// Runs a command that must succeed, and returns its standard output.
pub(crate) fn stdout(command: &mut Command) -> Result<String> {
    let output = output(command)?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed ({}):\n{errors}", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Cargo, at the top of the workspace.
pub(crate) fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root());
    command
}

/// The program that `LDSCOPE` names, if it is set.
pub(crate) fn chosen_ldscope() -> Result<Option<PathBuf>> {
    Ok(env::var_os("LDSCOPE").map(std::path::absolute).transpose()?)
}

/// The program for the oracles, built on first use; or the one that `LDSCOPE` names.
pub(crate) fn ldscope() -> Result<PathBuf> {
    static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
    built("oracle", &PROGRAM)
}

/// As [`ldscope`], but as users build it.
pub(crate) fn released_ldscope() -> Result<PathBuf> {
    static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
    built("release", &PROGRAM)
}

fn built(profile: &str, known: &OnceLock<PathBuf>) -> Result<PathBuf> {
    if let Some(program) = chosen_ldscope()?.or_else(|| known.get().cloned()) {
        return Ok(program);
    }
    let arguments = "build --bin ldscope --message-format json-render-diagnostics --profile";
    let messages =
        stdout(cargo().args(arguments.split(' ')).arg(profile).stderr(Stdio::inherit()))?;
    let messages =
        messages.lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
    let program = messages
        .filter_map(|message| message["executable"].as_str().map(PathBuf::from))
        .next_back();
    let program = program.context("cargo built no program")?;
    Ok(known.get_or_init(|| program).clone())
}

/// Installs packages into a Python environment, which is made if need be.
pub(crate) fn pip_install(
    venv: &Path,
    requirements: impl IntoIterator<Item: AsRef<OsStr>>,
) -> Result<()> {
    static TURN: Mutex<()> = Mutex::new(());
    let (_turn, pip) = (TURN.lock(), venv.join("bin/pip"));
    if !pip.exists() {
        stdout(Command::new("python3").args(["-m", "venv"]).arg(venv))?;
    }
    stdout(Command::new(pip).arg("install").args(requirements)).map(drop)
}

/// The prefix `target/NAME` with a package from conda-forge, installed once.
pub(crate) fn conda_install(name: &str, package: &str) -> Result<PathBuf> {
    let prefix = root().join("target").join(name);
    let stamp = prefix.join("installed");
    if fs::read_to_string(&stamp).is_ok_and(|installed| installed == package) {
        return Ok(prefix);
    }
    // micromamba refuses a folder that an interrupted installation left.
    if prefix.exists() {
        fs::remove_dir_all(&prefix)?;
    }
    let mut create = Command::new("micromamba");
    create.args(["create", "-y", "-c", "conda-forge", package, "-p"]).arg(&prefix);
    let created = create.output().context("cannot start micromamba; put it on PATH")?;
    ensure!(created.status.success(), "{create:?}:\n{}", String::from_utf8_lossy(&created.stderr));
    fs::write(stamp, package)?;
    Ok(prefix)
}

/// `PATH` with these folders first.
pub(crate) fn path_with(folders: impl IntoIterator<Item = PathBuf>) -> Result<OsString> {
    let usual = env::var_os("PATH").unwrap_or_default();
    Ok(env::join_paths(folders.into_iter().chain(env::split_paths(&usual)))?)
}

/// The items that the user named, or all of them if none was.
pub(crate) fn choose<'a, T>(
    items: &'a [T],
    name: impl Fn(&T) -> &str,
    wanted: &[String],
) -> Result<Vec<&'a T>> {
    let names: Vec<_> = items.iter().map(&name).collect();
    for wanted in wanted {
        ensure!(names.contains(&wanted.as_str()), "no `{wanted}`; there are {}", names.join(", "));
    }
    Ok(items
        .iter()
        .filter(|item| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name(item)))
        .collect())
}
