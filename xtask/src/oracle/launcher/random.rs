//! Random clang commands that run side by side in one folder, among stale files.
//!
//! The same commands without the launcher, and `llvm-readelf`, say what must be left: everything
//! but the final outputs of the jobs whose kernel is over budget.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use rayon::prelude::*;

use crate::tools;

const ROUNDS: u64 = 16;
const BUDGET: u64 = 65_536;
/// Each job has a target of its own. Only for the first is `per_gpu.hip` over budget.
const TARGETS: [&str; 3] = ["gfx950", "gfx90a", "gfx1030"];
const HIP: &str = "-nogpulib -nogpuinc -fhip-new-launch-api -include gpu.h -O2 -c";
const DEVICE_ONLY: &str = "--offload-device-only --no-gpu-bundle-output";

const SIDE_FLAGS: [&str; 6] = [
    "-g",
    "-MD -MT stale.o -MF /dev/null",
    "-fstack-usage",
    "-ffunction-sections",
    "-Xlinker -E",
    "--no-offload-new-driver",
];
const QUERIES: [&str; 5] = ["-fsyntax-only", "-ccc-print-phases", "-help", "-mcpu=help", "-###"];

#[derive(Debug)]
struct Job {
    arguments: String,
    /// The machine code that it leaves as its result, if any.
    output: Option<PathBuf>,
    source: &'static str,
    target: &'static str,
}

/// The number of jobs, and of those that were rejected.
pub(super) fn run(program: &Path) -> Result<(usize, usize)> {
    let play = |seed| play(seed, program).with_context(|| format!("random round {seed}"));
    let rejected: Vec<usize> = (0..ROUNDS).into_par_iter().map(play).collect::<Result<_>>()?;
    Ok((rejected.len() * TARGETS.len(), rejected.iter().sum()))
}

fn random_job(random: &mut Rng, target: &'static str) -> Job {
    let source = ["per_gpu", "per_gpu", "fold"][random.usize(..3)];
    let mut flags: Vec<&str> = SIDE_FLAGS.into_iter().filter(|_| random.u8(..4) == 0).collect();
    let [in_folder, saves_temps, is_relocatable, only_asks] = [(); 4].map(|()| random.u8(..5) == 0);
    let device_name = format!("{source}-hip-amdgcn-amd-amdhsa-{target}.out");
    let (naming, output) = match random.u8(..5) {
        0 => (format!("-o stale.o -o{target}.o"), format!("{target}.o")),
        1 => (format!("--output {target}.o"), format!("{target}.o")),
        2 => (format!("{DEVICE_ONLY} -o {target}.o"), format!("{target}.o")),
        _ => (DEVICE_ONLY.to_owned(), device_name),
    };
    flags.extend(in_folder.then_some("-working-directory $PWD/sub"));
    // Host temporaries have no target in their names, so two jobs would share them.
    flags.extend((saves_temps && naming.contains(DEVICE_ONLY)).then_some("-save-temps"));
    flags.extend(is_relocatable.then_some("-fgpu-rdc"));
    flags.extend(only_asks.then(|| QUERIES[random.usize(..QUERIES.len())]));
    random.shuffle(&mut flags);
    let folder = Path::new(if in_folder { "sub" } else { "" });
    Job {
        arguments: format!(
            "{HIP} --offload-arch={target} {} {source}.hip {naming}",
            flags.join(" ")
        ),
        output: (!is_relocatable && !only_asks).then(|| folder.join(output)),
        source,
        target,
    }
}

fn play(seed: u64, program: &Path) -> Result<usize> {
    let mut random = Rng::with_seed(seed);
    let jobs = TARGETS.map(|target| random_job(&mut random, target));
    let stale = TARGETS.into_iter().flat_map(|target| {
        [format!("{target}.o"), format!("per_gpu-hip-amdgcn-amd-amdhsa-{target}.out")]
    });
    let stale: Vec<_> = stale.filter(|_| random.bool()).chain(["stale.o".into()]).collect();
    let launcher = format!("'{}' run --max-lds {BUDGET} --", program.display());
    let (bare_statuses, mut expected) = observe(&jobs, &stale, "")?;
    let (statuses, left) = observe(&jobs, &stale, &launcher)?;

    let mut rejected = 0;
    for ((job, bare), launched) in jobs.iter().zip(bare_statuses).zip(statuses) {
        let mut status = bare;
        if let Some(output) = job.output.as_ref().filter(|_| bare == Some(0))
            && lds_of(job)? > BUDGET
        {
            ensure!(expected.remove(output), "{job:?} did not write its output");
            (status, rejected) = (Some(1), rejected + 1);
        }
        ensure!(launched == status, "status {launched:?}, not {status:?}: {job:?}");
    }
    let differing: Vec<_> = expected.symmetric_difference(&left).collect();
    ensure!(differing.is_empty(), "these files differ: {differing:?}, after {jobs:#?}");
    Ok(rejected)
}

/// Runs the jobs at once in a new folder, and returns their statuses and the files there.
fn observe(
    jobs: &[Job],
    stale: &[String],
    launcher: &str,
) -> Result<(Vec<Option<i32>>, BTreeSet<PathBuf>)> {
    let top = tempfile::tempdir()?;
    let data = tools::testdata();
    for folder in [top.path().to_owned(), top.path().join("sub")] {
        fs::create_dir_all(&folder)?;
        fs::copy(data.join("cases/gpu.h"), folder.join("gpu.h"))?;
        for source in ["per_gpu.hip", "fold.hip"] {
            fs::copy(data.join("launcher").join(source), folder.join(source))?;
        }
        for name in stale {
            fs::copy(data.join("cases/template-overflow/gemm950.co"), folder.join(name))?;
        }
    }
    let start = |job: &Job| {
        let mut shell = Command::new("bash");
        shell.arg("-c").arg(format!("{launcher} clang++-22 {}", job.arguments));
        shell.current_dir(top.path()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()
    };
    let children: Vec<_> = jobs.iter().map(start).collect::<Result<_, _>>()?;
    let statuses = children.into_iter().map(|child| Ok(child.wait_with_output()?.status.code()));
    let statuses = statuses.collect::<Result<_>>()?;
    let mut files = BTreeSet::new();
    for entry in fs::read_dir(top.path())?.chain(fs::read_dir(top.path().join("sub"))?) {
        files.insert(entry?.path().strip_prefix(top.path())?.to_owned());
    }
    Ok((statuses, files))
}

/// The LDS of the job's kernel, as LLVM compiles and reads it.
fn lds_of(job: &Job) -> Result<u64> {
    let Job { source, target, .. } = job;
    let script = format!(
        "clang++-22 {HIP} -I../cases {DEVICE_ONLY} --offload-arch={target} {source}.hip -o - | llvm-readelf-22 --notes -"
    );
    let folder = tools::testdata().join("launcher");
    let notes = tools::stdout(Command::new("bash").args(["-c", &script]).current_dir(folder))?;
    let size = notes.lines().find_map(|line| line.split_once(".group_segment_fixed_size:"));
    Ok(size.context("the notes give no size")?.1.trim().parse()?)
}
