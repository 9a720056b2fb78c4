//! Real builds, each run once bare and once under the launcher.
//!
//! The bare run is the oracle: the other must have its output, status and files, and then add an
//! explanation with the sizes that the toolchain printed.

mod builds;
mod random;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use self::builds::Build;
use crate::tools;

pub(super) fn run() -> Result<String> {
    let program = tools::ldscope()?;
    let builds = builds::all();
    let compared = builds.par_iter().map(|build| {
        compare(build, &program).with_context(|| format!("{}; {}", build.setup, build.command))
    });
    let failures: Vec<_> =
        compared.filter_map(Result::err).map(|error| format!("{error:#}")).collect();
    ensure!(failures.is_empty(), "{}", failures.join("\n\n"));
    let clean = builds.iter().filter(|build| build.findings.is_empty()).count();
    let (jobs, rejected) = random::run(&program)?;
    Ok(format!(
        "{} builds explained, {clean} left alone; {rejected} of {jobs} random jobs rejected",
        builds.len() - clean
    ))
}

/// What a command printed and left behind.
struct Observed {
    output: Output,
    files: BTreeMap<PathBuf, Vec<u8>>,
}

fn compare(build: &Build, program: &Path) -> Result<()> {
    let top = tempfile::tempdir()?;
    let bare = observe(build, top.path(), None)?;
    let launched = observe(build, top.path(), Some(program))?;
    let [theirs, all] = [&bare, &launched].map(|run| String::from_utf8_lossy(&run.output.stderr));
    ensure!(bare.output.stdout == launched.output.stdout, "standard output differs");

    let ours = added_lines(&theirs, &all)?;
    let sizes = theirs.split("local memory (").skip(1).filter_map(|rest| rest.split(')').next());
    for finding in build.findings {
        ensure!(ours.contains(finding), "`{finding}` is missing from:\n{all}");
    }
    for size in sizes {
        ensure!(
            ours.replace(',', "").contains(&format!("{size} bytes")),
            "{size} is missing from:\n{all}"
        );
    }
    ensure!(!build.findings.is_empty() || ours.is_empty(), "we spoke:\n{ours}");

    let mut expected = bare.files.clone();
    if let Some(output) = build.rejects {
        ensure!(bare.output.status.success(), "the toolchain refuses it too:\n{theirs}");
        ensure!(launched.output.status.code() == Some(1), "the build was not failed:\n{all}");
        expected
            .remove(&Path::new("work").join(output))
            .context("the toolchain wrote no output")?;
    } else {
        ensure!(bare.output.status == launched.output.status, "the status differs:\n{all}");
        let must_succeed = build.findings.is_empty() && !build.is_broken;
        ensure!(!must_succeed || bare.output.status.success(), "it does not build:\n{theirs}");
    }
    let paths = expected.keys().chain(launched.files.keys());
    let differing: BTreeSet<_> =
        paths.filter(|path| expected.get(*path) != launched.files.get(*path)).collect();
    ensure!(differing.is_empty(), "these files differ: {differing:?}");
    Ok(())
}

/// What `all` has besides the toolchain's lines, each of which it must have. Parallel links
/// print in any order.
fn added_lines(theirs: &str, all: &str) -> Result<String> {
    let mut added: Vec<_> = all.lines().collect();
    for line in theirs.lines() {
        let position = added.iter().position(|other| steady(other) == steady(line));
        added.remove(position.with_context(|| format!("{line:?} is missing from:\n{all}"))?);
    }
    Ok(added.join("\n"))
}

/// The text less what changes from run to run: temporaries, and OpenMP's names made of inodes.
fn steady(text: &str) -> String {
    let changes =
        |word: &&str| ["/tmp/", "__omp_offloading_"].iter().any(|part| word.contains(part));
    text.split(' ').filter(|word| !changes(word)).collect::<Vec<_>>().join(" ")
}

/// Runs a build in a fresh copy of the sources, at the same path each time.
fn observe(build: &Build, top: &Path, launcher: Option<&Path>) -> Result<Observed> {
    let (work, temporary) = (top.join("work"), top.join("tmp"));
    for folder in [&work, &temporary] {
        let _ = fs::remove_dir_all(folder);
        fs::create_dir(folder)?;
    }
    let shell = |script: &str| {
        let mut command = Command::new("bash");
        command.args(["-ec", script]).current_dir(&work).env("TMPDIR", &temporary);
        command.env("DATA", tools::testdata()).env("LLVM_DISABLE_SYMBOLIZATION", "1");
        command.env("RUSTC_BOOTSTRAP", "1").env("CCACHE_DIR", top.join("cache"));
        command
    };
    let copy = r#"cp "$DATA"/cases/gpu.h "$DATA"/cases/*/*.{hip,c,cl,ll} "$DATA"/launcher/* ."#;
    tools::stdout(&mut shell(&format!("{copy}; {}", build.setup)))?;
    let mut command = shell(&format!("ulimit -c 0; {}", build.command));
    command.env("RUN", launcher.map_or(String::new(), |path| format!("{} run --", path.display())));
    command.env("LINKER", launcher.unwrap_or("/usr/bin/ld.lld-22".as_ref()));
    let output = tools::output(&mut command)?;

    let mut files = BTreeMap::new();
    for entry in fs::read_dir(&work)?.chain(fs::read_dir(&temporary)?) {
        let path = entry?.path();
        let name = path.strip_prefix(top)?;
        // Some drivers leave randomly named temporaries of their own.
        if name.starts_with("work") || name.to_string_lossy().starts_with("tmp/ldscope") {
            let mut bytes = fs::read(&path).unwrap_or_default();
            if name.extension().is_some_and(|ending| ending == "json") {
                bytes = steady(&String::from_utf8_lossy(&bytes)).into();
            }
            files.insert(name.to_owned(), bytes);
        }
    }
    Ok(Observed { output, files })
}
