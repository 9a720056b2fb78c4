//! Times whole processes.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::tools;

/// A command that can be run again and again.
pub(super) struct Job {
    folder: PathBuf,
    words: Vec<OsString>,
    status: i32,
}

impl Job {
    /// `line` is split at spaces.
    pub(super) fn new(folder: &Path, line: &str) -> Self {
        Self {
            folder: folder.into(),
            words: line.split_whitespace().map(OsString::from).collect(),
            status: 0,
        }
    }

    pub(super) fn ldscope(folder: &Path, line: &str) -> Result<Self> {
        let mut job = Self::new(folder, line);
        job.words.insert(0, tools::released_ldscope()?.into());
        Ok(job)
    }

    pub(super) fn arg(mut self, word: impl Into<OsString>) -> Self {
        self.words.push(word.into());
        self
    }

    /// The exit status to expect, so that a job which fails early cannot look fast.
    pub(super) fn exits_with(self, status: i32) -> Self {
        Self { status, ..self }
    }

    fn time(&self) -> Result<Duration> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).current_dir(&self.folder).stdout(Stdio::null());
        let start = Instant::now();
        let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
        let elapsed = start.elapsed();
        ensure!(status.code() == Some(self.status), "{command:?} ended with {status}");
        Ok(elapsed)
    }

    /// The figures that GNU time gives for `format`.
    fn usage(&self, format: &str) -> Result<Vec<f64>> {
        let mut command = Command::new("time");
        command.args(["-f", format]).args(&self.words);
        let output = tools::output(command.current_dir(&self.folder).stdout(Stdio::null()))?;
        ensure!(output.status.code() == Some(self.status), "{command:?}: {}", output.status);
        let report = String::from_utf8(output.stderr)?;
        let figures = report.lines().last().unwrap_or_default().split(' ');
        Ok(figures.map(str::parse).collect::<Result<_, _>>()?)
    }

    /// User and system time, of all threads and children.
    fn processor_time(&self) -> Result<Duration> {
        Ok(Duration::from_secs_f64(self.usage("%U %S")?.iter().sum()))
    }

    /// The peak resident set in MB, mapped files included.
    pub(super) fn peak_megabytes(&self) -> Result<f64> {
        Ok(self.usage("%M")?[0] * 1024.0 / 1e6)
    }
}

/// Each job's median wall time in milliseconds.
pub(super) fn race<const N: usize>(jobs: [&Job; N], rounds: usize) -> Result<[f64; N]> {
    medians(jobs, rounds, Job::time)
}

/// Each job's median processor time in milliseconds.
pub(super) fn race_on_processor<const N: usize>(
    jobs: [&Job; N],
    rounds: usize,
) -> Result<[f64; N]> {
    medians(jobs, rounds, Job::processor_time)
}

/// The jobs take turns, so that a change in the machine's load falls on all alike; a first round
/// warms the caches and is not counted.
fn medians<const N: usize>(
    jobs: [&Job; N],
    rounds: usize,
    measure: fn(&Job) -> Result<Duration>,
) -> Result<[f64; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..=rounds {
        for (job, times) in jobs.iter().zip(&mut times) {
            times.push(measure(job)?);
        }
    }
    Ok(times.map(|mut times| {
        times[1..].sort();
        times[1 + rounds / 2].as_secs_f64() * 1e3
    }))
}
