//! ldscope on large packages as they are published: known counts, and a search for magics.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::libraries::{kernels, text};
use crate::{libraries, tools};

const AITER: &str = "amd_aiter-0.1.7.post2.dev18-py3-none-any.whl";
const VLLM: &str = "vllm_xpu_kernels-0.1.16.2-cp38-abi3-manylinux_2_28_x86_64.whl";
const OPENXLA: &str =
    "intel_extension_for_openxla-0.7.0-cp312-cp312-manylinux_2_17_x86_64.manylinux2014_x86_64.whl";
const DPNP: &str = "dpnp-0.20.0-0-cp312-cp312-manylinux_2_28_x86_64.whl";

pub(super) fn run() -> Result<String> {
    let checks = [debian, bitsandbytes, tensorflow, aiter, vllm, openxla, dpnp];
    let objects = checks.iter().map(|check| check()).sum::<Result<usize>>()?;
    Ok(format!("8 packages with their known counts; {objects} images"))
}

fn debian() -> Result<usize> {
    let mut objects = 0;
    for (name, kernels) in [(libraries::ROCRAND, 560), (libraries::ROCSPARSE, 88_137)] {
        let package = Package::searched(libraries::deb(name)?)?;
        package.expect("kernels", package.sizes().count(), kernels)?;
        objects += package.objects.len();
    }
    Ok(objects)
}

/// Its images are compressed, so they show no magics. The suite `libraries` has its counts.
fn bitsandbytes() -> Result<usize> {
    Ok(Package::read(libraries::bitsandbytes()?)?.objects.len())
}

fn tensorflow() -> Result<usize> {
    let package = Package::searched(libraries::wheel(libraries::TENSORFLOW)?)?;
    // One registered bundle is in libtensorflow_framework, and all others in libtensorflow_cc.
    for (section, bundles) in [("section .hip_fatbin", 241 + 1), ("section .rodata", 1_149)] {
        let origins = package.objects.iter().map(|object| text(object, "origin"));
        let mut found: Vec<_> = (origins.filter(|origin| origin.contains(section)))
            .filter_map(|origin| Some(origin.rsplit_once(", ")?.0))
            .collect();
        found.dedup();
        package.expect(&format!("bundles in {section}"), found.len(), bundles)?;
    }
    package.expect("code objects", package.objects.len(), 8_346)
}

fn aiter() -> Result<usize> {
    let package = Package::searched(libraries::wheel(AITER)?)?;
    package.expect("kernels", package.sizes().count(), 2_613)?;
    for command in ["check", "support"] {
        let mut ldscope = Command::new(tools::ldscope()?);
        ldscope.args([command, AITER, "--device", "RX 7900 XTX"]).env("COLUMNS", "80");
        let output = tools::output(ldscope.current_dir(package.path.with_file_name("")))?;
        let answer = String::from_utf8([output.stdout, output.stderr].concat())?;
        let rows: usize = answer.lines().map(|line| line.chars().count().div_ceil(80).max(1)).sum();
        ensure!(output.status.code() == Some(1) && rows <= 24, "not one screen:\n{answer}");
    }
    package.expect("code objects", package.objects.len(), 2_613)
}

fn vllm() -> Result<usize> {
    let package = Package::searched(libraries::wheel(VLLM)?)?;
    // Its fat archives hold Battlemage and Crescent Island twice, and one kernel is in `.rodata`.
    package.expect("kernels", package.sizes().count(), 19_613 - 3_310 - 3_184 + 1)?;
    Ok(package.objects.len())
}

fn openxla() -> Result<usize> {
    let package = Package::searched(libraries::wheel(OPENXLA)?)?;
    // As `OpExecutionMode 5618` states them in pjrt_plugin_xpu.so, and in sycl_onednn.so.
    for (bytes, kernels) in [(67_584, 32), (131_072, 84)] {
        let found = package.sizes().filter(|&size| size == bytes).count();
        package.expect(&format!("kernels of {bytes} bytes"), found, kernels)?;
    }
    let large = package.sizes().filter(|&size| size > 65_536);
    package.expect("kernels over 64 KiB", large.count(), 32 + 84)?;
    Ok(package.objects.len())
}

fn dpnp() -> Result<usize> {
    let package = Package::searched(libraries::wheel(DPNP)?)?;
    package.expect("kernels", package.sizes().count(), 17_711)?;
    Ok(package.objects.len())
}

struct Package {
    path: PathBuf,
    /// As `report` lists them.
    objects: Vec<Value>,
}

impl Package {
    /// Fails if any part is called damaged.
    fn read(path: PathBuf) -> Result<Self> {
        let mut ldscope = Command::new(tools::ldscope()?);
        let mut report = json_of(ldscope.args(["report", "--format", "json"]).arg(&path))?;
        let findings = &report["diagnostics"];
        ensure!(*findings == json!([]), "{} is called damaged: {findings:#}", path.display());
        Ok(Self { path, objects: serde_json::from_value(report["objects"].take())? })
    }

    /// Also fails unless there are as many images of each format as there are magics.
    fn searched(path: PathBuf) -> Result<Self> {
        let (package, magics) = rayon::join(|| Self::read(path.clone()), || magics(&path));
        let (package, magics) = (package?, magics?);
        let of_kind = |kind| package.objects.iter().filter(|o| text(o, "kind") == kind).count();
        let ours = json!({
            "amdgpu": of_kind("amdgpu-elf"),
            "zebin": of_kind("zebin"),
            "spirv": of_kind("spirv"),
        });
        ensure!(ours == magics, "{} has magics for {magics}, not {ours}", path.display());
        Ok(package)
    }

    /// The static shared memory of each kernel.
    fn sizes(&self) -> impl Iterator<Item = usize> {
        let all = self.objects.iter().flat_map(kernels);
        all.map(|kernel| kernel["lds_bytes"].as_u64().unwrap_or(0) as usize)
    }

    fn expect(&self, what: &str, found: usize, expected: usize) -> Result<usize> {
        ensure!(found == expected, "{} has {expected} {what}, not {found}", self.path.display());
        Ok(found)
    }
}

fn magics(package: &Path) -> Result<Value> {
    let script = tools::root().join("xtask/src/oracle/magics.py");
    json_of(Command::new("python3").arg(script).arg(package))
}

fn json_of(command: &mut Command) -> Result<Value> {
    let output = tools::output(command)?;
    let errors = String::from_utf8_lossy(&output.stderr);
    serde_json::from_slice(&output.stdout).with_context(|| format!("{command:?}: {errors}"))
}
