//! Files freshly built by `ocloc`, Triton and IREE, and the errors that the toolchains print.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::libraries::{clean_objects, kernels, readelf_sizes, text};
use crate::{libraries, tools};

const PYTHON_PACKAGES: [&str; 2] = ["triton==3.9.0", "iree-base-compiler==3.14.0"];

/// A second export, so that ordinals differ.
const SCALE_MLIR: &str = "func.func @scale(%a: tensor<64xf32>) -> tensor<64xf32> {
  %r = arith.mulf %a, %a : tensor<64xf32>
  return %r : tensor<64xf32>
}
";

pub(super) fn run() -> Result<String> {
    let folder = tempfile::tempdir()?;
    let (work, programs) = (folder.path(), python_programs()?);
    let compared = [
        format!("{} ocloc builds", ocloc(work)?),
        format!("{} Triton variants", triton(work, &programs)?),
        format!("{} IREE modules", iree(work, &programs)?),
        format!("{} errors of clang and lld", llvm_errors(work)?),
        format!("{} SYCL libraries", wheel()?),
    ];
    Ok(compared.join(", "))
}

/// The `bin` folder of an environment with the compilers from PyPI, made once.
pub(super) fn python_programs() -> Result<PathBuf> {
    let environment = tools::root().join("target/runtimes-venv");
    let (programs, stamp) = (environment.join("bin"), environment.join("installed"));
    let wanted = PYTHON_PACKAGES.join(" ");
    if fs::read_to_string(&stamp).ok().as_ref() != Some(&wanted) {
        tools::pip_install(&environment, PYTHON_PACKAGES)?;
        fs::write(stamp, wanted)?;
    }
    Ok(programs)
}

/// Runs `program` in `work`, with arguments that have no spaces in them.
fn command(work: &Path, program: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = Command::new(program.as_ref());
    command.current_dir(work).args(arguments.split_whitespace());
    command
}

fn ldscope(work: &Path, arguments: &str) -> Result<Value> {
    let mut command = command(work, tools::ldscope()?, arguments);
    let output = tools::output(command.args(["--format", "json"]))?;
    serde_json::from_slice(&output.stdout).with_context(|| format!("{command:?} gave no JSON"))
}

fn list<'a>(document: &'a Value, field: &str) -> &'a [Value] {
    document[field].as_array().map_or(&[], Vec::as_slice)
}

fn reported(work: &Path, path: &str) -> Result<Vec<Value>> {
    let report = ldscope(work, &format!("report {path}"))?;
    Ok(list(&report, "objects").iter().flat_map(kernels).cloned().collect())
}

/// Fails unless `check` gives one finding of this code, or none.
fn expect_verdict(work: &Path, arguments: &str, code: Option<&str>) -> Result<()> {
    let checked = ldscope(work, &format!("check {arguments}"))?;
    let codes: Vec<_> = list(&checked, "diagnostics").iter().map(|d| text(d, "code")).collect();
    ensure!(codes == code.as_slice(), "check {arguments}: {codes:?}, not {code:?}");
    Ok(())
}

/// Fails unless `explain` finds one error in the log, and names just this kernel.
fn expect_suspect(work: &Path, log: &[u8], paths: &str, symbol: &str) -> Result<()> {
    fs::write(work.join("log"), log)?;
    let explained = ldscope(work, &format!("explain log {paths}"))?;
    let suspects = list(&explained, "errors").iter().flat_map(|error| list(error, "kernels"));
    let symbols: Vec<_> = suspects.map(|kernel| text(kernel, "symbol")).collect();
    ensure!(symbols == [symbol], "{}\ngave {explained:#}", String::from_utf8_lossy(log));
    Ok(())
}

/// The size is the one in the zebin's own `.ze_info`; the other formats must agree with it.
fn ocloc(work: &Path) -> Result<usize> {
    fs::copy(tools::testdata().join("intel/blur.cl"), work.join("blur.cl"))?;
    let mut builds = 0;
    for length in [1_001, 16_384, 20_000, 40_000] {
        let mut size = 0;
        for (device, format, limit) in [
            ("tgllp", "zebin", 65_536),
            ("tgllp", "patchtokens", 65_536),
            ("tgllp,dg1", "zebin", 65_536),
            ("dg2", "zebin", 65_536),
            ("pvc", "zebin", 131_072),
        ] {
            let file = format!("blur-{device}-{format}-{length}");
            let arguments = format!(
                "compile -q -file blur.cl -device {device} --format {format} -options -DN={length} \
                 -output {file} -output_no_suffix"
            );
            tools::stdout(&mut command(work, "ocloc", &arguments))?;
            if format == "zebin" {
                let bytes = fs::read(work.join(&file))?;
                let bytes = String::from_utf8_lossy(&bytes);
                let stated = bytes.split("slm_size:").nth(1).and_then(|s| s.lines().next());
                size = stated.context("ocloc wrote no slm_size")?.trim().parse::<u64>()?;
            }
            let ours = reported(work, &file)?;
            let agrees = |k: &Value| k["lds_bytes"] == size && k["variables"][0]["name"] == "line";
            ensure!(!ours.is_empty() && ours.iter().all(agrees), "{file} has {size}: {ours:#?}");
            expect_verdict(work, &file, (size > limit).then_some("slm-over-limit"))?;
            builds += 1;
        }
    }
    Ok(builds)
}

/// Sizes are those that Triton returns, and the log is its own exception's text.
fn triton(work: &Path, programs: &Path) -> Result<usize> {
    let python = programs.join("python");
    let variants =
        "hip:gfx942:32:2 hip:gfx942:128:3 hip:gfx950:128:2 hip:gfx1100:64:2 cuda:80:128:3";
    let mut compile = command(work, &python, "-B");
    compile.arg(tools::testdata().join("triton/tile_mm.py")).args(variants.split(' '));
    let built = tools::stdout(compile.env("TRITON_CACHE_DIR", work.join("cache")))?;
    let (ours, mut expected, mut over) = (reported(work, "cache")?, 0, 0);
    for line in built.lines() {
        let row: [&str; 4] = line.split(' ').collect::<Vec<_>>()[..].try_into()?;
        let [folder, target, stages, shared] = row;
        let Some(processor) = gpu_targets::Processor::from_name(target) else { continue };
        let (stages, shared, limit) =
            (stages.parse::<u64>()?, shared.parse::<u64>()?, processor.lds_limit());
        let agrees = |kernel: &Value| {
            let variant = &kernel["triton"];
            variant["variant"] == folder
                && variant["num_stages"] == stages
                && kernel["lds_bytes"] == shared
        };
        ensure!(ours.iter().any(agrees), "Triton says {line}: {ours:#?}");
        let path = format!("cache/{folder}");
        expect_verdict(work, &path, (shared > limit).then_some("lds-over-limit"))?;
        if shared > limit {
            let raise = format!(
                "import triton; raise triton.OutOfResources({shared}, {limit}, 'shared memory')"
            );
            let log = tools::output(command(work, &python, "-c").arg(raise))?.stderr;
            expect_suspect(work, &log, &path, "tile_mm")?;
            over += 1;
        }
        expected += 1;
    }
    ensure!(ours.len() == expected && over > 0, "Triton built:\n{built}we found {ours:#?}");
    Ok(expected)
}

/// Ordinals are those of IREE's own IR, and sizes `llvm-readelf`'s of the code object it dumps.
fn iree(work: &Path, programs: &Path) -> Result<usize> {
    let matmul = fs::read_to_string(tools::testdata().join("iree/matmul.mlir"))?;
    fs::write(work.join("two.mlir"), format!("{SCALE_MLIR}{matmul}"))?;
    let compile = |arguments: &str| command(work, programs.join("iree-compile"), arguments);
    let modules = [("hip", "gfx942", true), ("hip", "gfx1100", false), ("amdgpu", "gfx942", true)];
    for (device, target, is_zipped) in modules {
        let flags =
            format!("two.mlir --iree-hal-target-device={device} --iree-rocm-target={target}");
        let name = format!("{device}-{target}");
        let compiled = tools::output(&mut compile(&format!(
            "{flags} --iree-vm-emit-polyglot-zip={is_zipped} -o {name}.vmfb \
             --iree-hal-dump-executable-binaries-to={name} \
             --mlir-print-ir-after=iree-hal-link-all-executables"
        )))?;
        let linked = String::from_utf8_lossy(&compiled.stderr);
        ensure!(compiled.status.success(), "iree-compile failed:\n{linked}");
        let dumped = fs::read_dir(work.join(&name))?.next().context("IREE dumped nothing")??;
        let (theirs, ours) =
            (readelf_sizes(&dumped.path())?, reported(work, &format!("{name}.vmfb"))?);
        ensure!(theirs.len() == 2 && ours.len() == 2, "{name}: {theirs:?} against {ours:#?}");
        for kernel in &ours {
            let (symbol, ordinal) = (text(kernel, "symbol"), &kernel["iree"]["ordinal"]);
            let has_size = theirs.contains(&(symbol.to_owned(), kernel["lds_bytes"].as_u64()));
            let has_ordinal = linked.contains(&format!("@{symbol} ordinal({ordinal})"));
            ensure!(has_size && has_ordinal, "{name} has {theirs:?}, but we have {kernel:#}");
        }
        expect_verdict(work, &format!("{name}.vmfb"), None)?;
    }

    // The compiler refuses an overflow, so one is staged by lowering the limit in its IR.
    let flags = "two.mlir --iree-hal-target-device=hip --iree-rocm-target=gfx942";
    let phase = "executable-configurations";
    let configured = tools::stdout(&mut compile(&format!("{flags} --compile-to={phase}")))?;
    fs::write(work.join("small.mlir"), configured.replace("_bytes = 65536", "_bytes = 16384"))?;
    let log = tools::output(&mut compile(&format!("small.mlir --compile-from={phase}")))?.stderr;
    expect_suspect(work, &log, "hip-gfx942.vmfb", "mm_dispatch_0_matmul_256x256x256_f16xf16xf32")?;
    Ok(modules.len())
}

fn llvm_errors(work: &Path) -> Result<usize> {
    fs::copy(tools::testdata().join("intel/blur.cl"), work.join("amd.cl"))?;
    let mut errors = 0;
    for major in [16, 19, 22] {
        let clang = |arguments: &str| {
            let common = "-target amdgcn-amd-amdhsa -nogpulib -O1 -c amd.cl";
            command(work, format!("clang-{major}"), &format!("{common} {arguments}"))
        };
        let lld = |arguments: &str| {
            tools::output(command(work, format!("ld.lld-{major}"), arguments).arg("-shared"))
        };
        tools::stdout(&mut clang("-mcpu=gfx90a -DN=20000 -emit-llvm -o big.bc"))?;
        for output in [
            tools::output(&mut clang(
                "-mcpu=gfx90a -DN=20000 -fcolor-diagnostics -fmessage-length=40",
            ))?,
            lld("big.bc -plugin-opt=mcpu=gfx90a --unresolved-symbols=ignore-all")?,
        ] {
            expect_suspect(work, &output.stderr, "big.bc", "blur")?;
            errors += 1;
        }
        tools::stdout(&mut clang("-mcpu=gfx90a:xnack+ -DN=1 -o a.o"))?;
        for (target, code) in [("gfx908", "mach-conflict"), ("gfx90a:xnack-", "xnack-conflict")] {
            tools::stdout(&mut clang(&format!("-mcpu={target} -DN=1 -Dblur=other -o b.o")))?;
            fs::write(work.join("log"), lld("a.o b.o --unresolved-symbols=ignore-all")?.stderr)?;
            let explained = ldscope(work, "explain log a.o b.o")?;
            let is_found = |error: &Value| error["diagnostics"][0]["code"] == code;
            ensure!(list(&explained, "errors").iter().any(is_found), "lld {major}: {explained:#}");
            errors += 1;
        }
    }
    Ok(errors)
}

/// Each library has 12 zebins, and 14 kernels with no static SLM for each device.
fn wheel() -> Result<usize> {
    let objects = clean_objects(&libraries::bitsandbytes()?)?;
    let members = ["_xpu2025.so)", "_xpu2026.so)"];
    for member in members {
        let is_zebin = |o: &&Value| text(o, "input").ends_with(member) && o["kind"] == "zebin";
        let zebins: Vec<_> = objects.iter().filter(is_zebin).collect();
        ensure!(zebins.len() == 12, "{member} has 12 zebins, not {}", zebins.len());
        for zebin in &zebins {
            let of_device = zebins.iter().filter(|other| other["target"] == zebin["target"]);
            let sizes: Vec<_> =
                of_device.flat_map(|z| kernels(z)).map(|k| &k["lds_bytes"]).collect();
            ensure!(sizes == [0; 14], "{member} has {sizes:?} for {}", zebin["target"]);
        }
    }
    Ok(members.len())
}
