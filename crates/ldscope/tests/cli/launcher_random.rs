//! Random jobs that share a folder: only a rejected output is ever lost, and no good job fails.
//!
//! `cargo xtask oracle launcher` does the same with a real clang.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::time::{Duration, SystemTime};

use fastrand::Rng;

use crate::launcher_bench::Bench;
use crate::support::testdata;

const ROUNDS: u64 = 60;

const GOOD: &str = "amdgpu/cov5.hsaco";
/// Both need 66,568 bytes of LDS.
const BAD: &str = "cases/template-overflow/gemm950.co";
const BAD_IR: &str = "cases/template-overflow/gemm942.bc";

/// It waits for a line before and after it writes, so that all jobs of a round overlap.
const TOOL: &str = r#"if [ "$1" = '-###' ]; then printf %s "$JOBS" >&2; exit; fi
echo; read line; eval "$WRITES"; echo; read line"#;

const HARMLESS_FLAGS: [&str; 8] = [
    "-O2",
    "-g",
    "-MD -MT k.o -MF k.d",
    "-Xlinker -E",
    "-include k.o",
    "-mllvm -opt-bisect-limit=-1",
    "-fgpu-rdc -fno-gpu-rdc",
    "-objcmt-migrate-all",
];
const QUERIES: [&str; 6] = [
    "-fsyntax-only",
    "-ccc-print-phases",
    "-help",
    "-mcpu=help",
    "--version",
    "-print-search-dirs",
];

/// A command line, and the truth about it.
#[derive(Debug, Default)]
struct Job {
    line: String,
    /// What `-###` prints.
    listing: String,
    /// Each file that it writes, with the fixture that goes into it.
    writes: Vec<(String, &'static str)>,
    /// Its own outputs that have a certain error.
    rejected: Vec<String>,
}

/// Every name that a job may write, or seem to.
fn names() -> Vec<String> {
    let of_job = |job| {
        let device = [".out", ".bc"].map(|end| format!("k-hip-amdgcn-amd-amdhsa-gfx90{job}{end}"));
        device.into_iter().chain([format!("a{job}.o"), format!("b{job}.o")])
    };
    let plain = (0..3).flat_map(of_job).chain(["k.o".into(), "a.out".into()]);
    plain.flat_map(|name| [format!("sub/{name}"), name]).collect()
}

fn random_job(random: &mut Rng, number: usize) -> Job {
    // Whatever else a line names is stale, or another job's.
    let other = random.choice(names()).unwrap();
    let idle = |line| Job { line, ..Job::default() };
    let device = format!("k-hip-amdgcn-amd-amdhsa-gfx90{number}");
    let (a, b) = (format!("a{number}"), format!("b{number}"));
    let (mut line, outputs) = match random.u8(..8) {
        0 => return idle(format!("./unzip -o {other}")),
        1 => {
            return idle(format!(
                "./clang {} -c k.hip -o {other}",
                random.choice(QUERIES).unwrap()
            ));
        }
        2 => (format!("-c k.hip -o {other} -o{a}.o"), vec![format!("{a}.o")]),
        3 => {
            let flag = random.choice(["-o ", "-o", "--output ", "--output="]).unwrap();
            (format!("-c k.hip {flag}{a}.o"), vec![format!("{a}.o")])
        }
        4 | 5 => (format!("-c {a}.hip {b}.hip k.hip"), vec![format!("{a}.o"), format!("{b}.o")]),
        _ => ("-c k.hip --offload-device-only".to_owned(), vec![format!("{device}.out")]),
    };
    let mut job = Job::default();
    let [in_folder, saves_temps, awaits_lto] = [(); 3].map(|()| random.u8(..4) == 0);
    let folder = if in_folder { "sub/" } else { "" };
    for flags in HARMLESS_FLAGS.into_iter().filter(|_| random.u8(..4) == 0) {
        line = format!("{flags} {line}");
    }
    for (is_on, flags) in [
        (in_folder, " -working-directory sub"),
        (saves_temps, " -save-temps"),
        (awaits_lto, " -fgpu-rdc"),
    ] {
        line.extend(is_on.then_some(flags));
    }
    let mut source = "k.hip".to_owned();
    if saves_temps {
        source = format!("{device}.bc");
        job.listing += &format!(" \"clang\" \"-cc1\" \"-o\" \"{source}\" \"k.hip\"\n");
        job.writes.push((format!("{folder}{source}"), BAD_IR));
    }
    for output in outputs {
        let fixture = if awaits_lto { BAD_IR } else { random.choice([GOOD, BAD]).unwrap() };
        job.listing += &format!(" \"clang\" \"-cc1\" \"-o\" \"{output}\" \"{source}\"\n");
        job.writes.push((format!("{folder}{output}"), fixture));
        job.rejected.extend((fixture == BAD).then(|| format!("{folder}{output}")));
        source = "k.hip".to_owned();
    }
    Job { line: format!("./clang {line}"), ..job }
}

fn start(bench: &Bench, job: &Job) -> Child {
    let write = |(name, fixture): &(String, &str)| format!(r#"cat "$DATA/{fixture}" > {name};"#);
    let mut command = bench.ldscope(&format!("run --max-lds 64K -- {}", job.line));
    command
        .env("JOBS", &job.listing)
        .env("WRITES", job.writes.iter().map(write).collect::<String>());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Plays one round, and returns how many outputs were rejected.
fn play(seed: u64) -> usize {
    let mut random = Rng::with_seed(seed);
    let bench = Bench::with(&[("clang", TOOL), ("unzip", TOOL)]);
    let path = |name: &str| bench.path().join(name);
    fs::create_dir(path("sub")).unwrap();
    let mut expected: BTreeMap<String, &str> = BTreeMap::new();
    for source in ["k", "a0", "a1", "a2", "b0", "b1", "b2"] {
        for folder in ["", "sub/"] {
            expected.insert(format!("{folder}{source}.hip"), "cases/gpu.h");
        }
    }
    expected.extend(names().into_iter().filter(|_| random.bool()).map(|name| (name, BAD)));
    let (now, minute) = (SystemTime::now(), Duration::from_secs(60));
    for (name, fixture) in &expected {
        fs::write(path(name), fs::read(testdata(fixture)).unwrap()).unwrap();
        let written = random.choice([SystemTime::UNIX_EPOCH, now - minute / 60, now + minute]);
        fs::File::open(path(name)).unwrap().set_modified(written.unwrap()).unwrap();
    }

    let jobs: Vec<_> = (0..random.usize(1..=3)).map(|n| random_job(&mut random, n)).collect();
    let mut children: Vec<_> = jobs.iter().map(|job| start(&bench, job)).collect();
    for _ in 0..2 {
        for child in &mut children {
            child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        }
        for child in &mut children {
            child.stdin.as_mut().unwrap().write_all(b"\n").unwrap();
        }
    }
    for (job, child) in jobs.iter().zip(children) {
        let output = child.wait_with_output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        let status = Some(i32::from(!job.rejected.is_empty()));
        assert_eq!(output.status.code(), status, "seed {seed}: {job:#?}\n{said}");
        expected.extend(job.writes.iter().cloned());
        expected.retain(|name, _| !job.rejected.contains(name));
    }

    let files = ["", "sub"].into_iter().flat_map(|folder| path(folder).read_dir().unwrap());
    let left: BTreeSet<PathBuf> = files.map(|file| file.unwrap().path()).collect();
    let names = expected.keys().map(String::as_str).chain(["clang", "unzip", "sub", "tmp"]);
    assert_eq!(left, names.map(path).collect(), "seed {seed}: {jobs:#?}");
    for (name, fixture) in &expected {
        let is_intact = fs::read(path(name)).unwrap() == fs::read(testdata(fixture)).unwrap();
        assert!(is_intact, "seed {seed}: {name} has changed");
    }
    assert_eq!(bench.temporaries(), 0, "seed {seed}");
    jobs.iter().map(|job| job.rejected.len()).sum()
}

#[test]
fn only_rejected_outputs_are_lost_and_no_good_job_fails() {
    let rejected: usize = (0..ROUNDS).map(play).sum();
    assert!(rejected as u64 > ROUNDS / 4, "only {rejected} outputs were rejected");
}
