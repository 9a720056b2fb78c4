//! Each command on the largest inputs that people have: a library, a wheel and a log.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

use super::measure::{Job, race, race_on_processor};
use crate::{libraries, tools};

const PATTERNS: usize = 1000;
const LOG_BYTES: usize = 200_000_000;

/// A folder in which `lib.so` is librocsparse.
fn with_library() -> Result<TempDir> {
    let folder = tempfile::tempdir()?;
    let mut link = Command::new("ln");
    tools::stdout(link.arg("-s").arg(libraries::rocsparse()?).arg("lib.so").current_dir(&folder))?;
    Ok(folder)
}

/// llvm-objdump writes each code object beside its input, so it needs a folder of its own.
fn llvm_route(folder: &TempDir) -> Job {
    Job::new(folder.path(), "sh -ec")
        .arg("llvm-objdump-22 --offloading lib.so; llvm-readelf-22 --notes lib.so.*gfx*")
}

pub(super) fn library() -> Result<()> {
    let folders = [with_library()?, with_library()?];
    let ours = Job::ldscope(folders[0].path(), "check lib.so")?;
    let [time, peer_time] = race([&ours, &llvm_route(&folders[1])], 3)?;
    ensure!(fs::read_dir(&folders[0])?.count() == 1, "ldscope wrote a file");
    println!(
        "  librocsparse     {:>5.0}x as fast as LLVM's route ({time:.0} / {peer_time:.0} ms), {:.0} MB resident, no file written",
        peer_time / time,
        ours.peak_megabytes()?,
    );
    Ok(())
}

pub(super) fn commands() -> Result<()> {
    let folders = [with_library()?, with_library()?];
    let diff = Job::ldscope(folders[0].path(), "diff lib.so lib.so")?;
    let report = Job::ldscope(folders[0].path(), "report lib.so --format json")?;
    let [peer_time, times @ ..] = race_on_processor([&llvm_route(&folders[1]), &diff, &report], 3)?;
    for ((name, job), time) in [("diff", diff), ("report as JSON", report)].iter().zip(times) {
        println!(
            "  {name:<16} {:>5.1}x as fast as LLVM's route ({time:.0} / {peer_time:.0} ms of processor time), {:.0} MB resident",
            peer_time / time,
            job.peak_megabytes()?,
        );
    }
    Ok(())
}

pub(super) fn patterns() -> Result<()> {
    let folder = with_library()?;
    let mut report = Command::new(tools::released_ldscope()?);
    report.args("report lib.so --format json --target gfx1030".split(' ')).current_dir(&folder);
    let report: Value = serde_json::from_str(&tools::stdout(&mut report)?)?;
    let objects = report["objects"].as_array().context("no objects")?;
    let kernels = objects.iter().filter_map(|object| object["kernels"].as_array()).flatten();
    // Half are symbols and half are demangled names. A JSON string is a TOML string too.
    let names = kernels.zip(["symbol", "name"].iter().cycle()).map(|(kernel, key)| &kernel[key]);
    let entries = names.map(|name| format!("[[kernel]]\npattern = {name}\nmax-lds = 65536\n"));
    let entries: Vec<_> = entries.step_by(7).take(PATTERNS).collect();
    ensure!(entries.len() == PATTERNS, "there are only {} names", entries.len());
    fs::write(folder.path().join("one.toml"), &entries[0])?;
    fs::write(folder.path().join("many.toml"), entries.concat())?;
    let check = |file| Job::ldscope(folder.path(), &format!("check lib.so --config {file}"));
    let [one, many] = race_on_processor([&check("one.toml")?, &check("many.toml")?], 9)?;
    println!(
        "  1,000 patterns   {:>5.1}x the time of one ({many:.0} / {one:.0} ms of processor time)",
        many / one
    );
    Ok(())
}

pub(super) fn wheel() -> Result<()> {
    let wheel = libraries::wheel(libraries::TENSORFLOW)?;
    let ours = Job::ldscope(tools::root(), "check")?.arg(&wheel);
    let [time, peer_time] = race([&ours, &Job::new(tools::root(), "unzip -t").arg(&wheel)], 3)?;
    println!(
        "  tensorflow-rocm  {:>5.1}x as fast as unzip -t ({time:.0} / {peer_time:.0} ms), {:.0} MB resident",
        peer_time / time,
        ours.peak_megabytes()?,
    );
    Ok(())
}

pub(super) fn log() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut log = BufWriter::new(File::create(folder.path().join("job.log"))?);
    let (mut rng, mut written) = (fastrand::Rng::with_seed(0), 0);
    while written < LOG_BYTES {
        let line = ordinary_line(&mut rng);
        writeln!(log, "{line}")?;
        written += line.len() + 1;
    }
    writeln!(log, "RuntimeError: HIP error: invalid device function")?;
    log.flush()?;
    let ours = Job::ldscope(folder.path(), "explain job.log")?;
    // grep stops at the first match when it writes to /dev/null, so the only one is the last line.
    let grep = Job::new(folder.path(), "grep -ciE")
        .arg("exceeds limit|invalid device function|incompatible|out_of_resources")
        .arg("job.log");
    let [time, peer_time] = race_on_processor([&ours, &grep], 5)?;
    println!(
        "  200 MB log       {:>5.1}x the time of grep -ciE ({time:.0} / {peer_time:.0} ms of processor time), {:.0} MB resident",
        time / peer_time,
        ours.peak_megabytes()?,
    );
    Ok(())
}

/// What builds, training runs and HIP's own trace print when nothing is wrong.
fn ordinary_line(rng: &mut fastrand::Rng) -> String {
    let (n, loss) = (rng.u32(..100_000), rng.f32());
    match rng.u8(..5) {
        0 => format!("[{n}/100000] Building HIP object src/CMakeFiles/ops.dir/kernel_{n}.hip.o"),
        1 => {
            format!("INFO step {n} | loss {loss:.4} | lr 3.0e-04 | memory {n} MiB | error rate 0.1")
        }
        2 => format!(
            ":3:hip_module.cpp :{n}: {n} us: [pid:7] hipLaunchKernel: Returned hipSuccess :"
        ),
        3 => format!(
            "src/ops/kernel_{n}.hip:12:7: warning: unused variable 'size' [-Wunused-variable]"
        ),
        _ => format!("tests/test_ops.py::test_matmul[device0-float16-{n}] PASSED [ 42%]"),
    }
}
