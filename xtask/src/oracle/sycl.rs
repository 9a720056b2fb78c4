//! The SLM of SYCL kernels, against what DPC++ builds with its device AddressSanitizer.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::libraries::kernels;
use crate::tools;

const PACKAGE: &str = "dpcpp_linux-64=2025.3.2";

/// How many files `build.sh` records sizes for.
const FILES: usize = 31;

/// The bytes of each kernel, by its symbol.
type Sizes = BTreeMap<String, u64>;

pub(super) fn run() -> Result<String> {
    let folder = tempfile::tempdir()?;
    let mut build = Command::new("bash");
    build.current_dir(tools::testdata().join("sycl")).env("DPCPP", dpcpp()?);
    tools::stdout(build.arg("build.sh").arg(folder.path()))?;

    let mut expected: BTreeMap<String, Sizes> = BTreeMap::new();
    for record in ["expected.txt", "linked.txt"] {
        let text = fs::read_to_string(folder.path().join(record))?;
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            let [files, kernel, bytes] = line.split(' ').collect::<Vec<_>>()[..] else {
                bail!("{record} has a bad line: {line}");
            };
            for file in files.split(',') {
                expected.entry(file.into()).or_default().insert(kernel.into(), bytes.parse()?);
            }
        }
    }
    ensure!(expected.len() == FILES, "the build has sizes for only {:?}", expected.keys());
    for (file, theirs) in &expected {
        let ours = predicted(folder.path(), file)?;
        ensure!(ours == *theirs, "{file}\n  theirs: {theirs:?}\n  ours:   {ours:?}");
    }
    let sizes: usize = expected.values().map(Sizes::len).sum();
    Ok(format!("{sizes} sizes in {} files", expected.len()))
}

fn predicted(work: &Path, file: &str) -> Result<Sizes> {
    let mut report = Command::new(tools::ldscope()?);
    report.current_dir(work).args(["report", "--device-asan", "--format", "json", file]);
    let report: Value = serde_json::from_str(&tools::stdout(&mut report)?)?;
    ensure!(report["diagnostics"][0].is_null(), "{file}: {}", report["diagnostics"]);
    let size =
        |kernel: &Value| Some((kernel["symbol"].as_str()?.into(), kernel["lds_bytes"].as_u64()?));
    let objects = report["objects"].as_array().into_iter().flatten();
    objects.flat_map(kernels).map(size).collect::<Option<_>>().context("a kernel has no size")
}

/// The prefix that `DPCPP` names, or else one under `target/`, installed once.
fn dpcpp() -> Result<PathBuf> {
    if let Some(prefix) = env::var_os("DPCPP").filter(|prefix| !prefix.is_empty()) {
        let prefix = path::absolute(prefix)?;
        ensure!(prefix.join("bin/icpx").exists(), "DPCPP is {prefix:?}, which has no bin/icpx");
        return Ok(prefix);
    }
    tools::conda_install("dpcpp", PACKAGE)
        .with_context(|| format!("DPCPP may name a prefix with {PACKAGE}"))
}
