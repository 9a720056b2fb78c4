//! The jobs that a driver runs for a command, as `-###` lists them.

use std::ffi::OsString;

use ldscope_facts::files::{program_name, split_response_file};

use super::invocation::{Invocation, values, without};
use super::process::Scratch;

/// The driver itself writes or deletes the files that these name, even under `-###`.
const DRIVER_WRITES: [&str; 4] =
    ["-MJ", "-gen-cdb-fragment-path", "--serialize-diagnostics", "-serialize-diagnostics"];

/// These split a compile into steps whose files lie among the user's.
const SPLITS_COMPILE: [&str; 2] = ["-save-temps", "--save-temps"];

pub(super) struct Plan {
    pub(super) jobs: Vec<Job>,
    pub(super) release: Option<u32>,
}

pub(super) struct Job {
    pub(super) program: OsString,
    pub(super) arguments: Vec<OsString>,
}

impl Plan {
    pub(super) fn of(invocation: &Invocation, scratch: &Scratch) -> Option<Self> {
        let arguments = without(&invocation.arguments, &DRIVER_WRITES, &SPLITS_COMPILE);
        let mut command = invocation.command();
        command.arg("-###").args(scratch.shortened(arguments)?);
        Some(Self::parse(&scratch.rerun(&mut command, None)?))
    }

    pub(super) fn parse(listing: &[u8]) -> Self {
        let lines = || listing.split(|&byte| byte == b'\n');
        // gcc quotes only the words that need it.
        let is_job = |line: &&[u8]| matches!(line, [b' ', first, ..] if !b" (".contains(first));
        let jobs = lines().filter(is_job).filter_map(|line| {
            let mut words = split_response_file(line).into_iter();
            Some(Job { program: words.next()?, arguments: words.collect() })
        });
        let release = lines().find_map(|line| {
            ir_summary::clang_major(
                &str::from_utf8(line).ok()?.replace("flang version", "clang version"),
            )
        });
        Self { jobs: jobs.collect(), release }
    }
}

impl Job {
    pub(super) fn name(&self) -> &str {
        program_name(&self.program)
    }

    pub(super) fn value(&self, flag: &str) -> Option<OsString> {
        values(&self.arguments, flag).pop()
    }

    pub(super) fn has(&self, flag: &str) -> bool {
        self.arguments.iter().any(|word| word == flag)
    }

    pub(super) fn is_compile(&self) -> bool {
        self.arguments.first().is_some_and(|first| first == "-cc1" || first == "-fc1")
    }

    pub(super) fn is_fortran(&self) -> bool {
        self.arguments.first().is_some_and(|first| first == "-fc1")
    }

    pub(super) fn is_device_compile(&self) -> bool {
        let triple = self.value("-triple").unwrap_or_default();
        self.is_compile() && gpu_targets::is_amdgpu_triple(&triple.to_string_lossy())
    }

    pub(super) fn makes_machine_code(&self) -> bool {
        self.has("-emit-obj") || self.has("-S") && !self.has("-emit-llvm")
    }

    /// A compile's input, which the driver puts last.
    pub(super) fn source(&self) -> OsString {
        self.arguments.last().cloned().unwrap_or_default()
    }

    pub(super) fn reads_output_of(&self, other: &Self) -> bool {
        let output = other.value("-o").filter(|output| output != "-");
        !std::ptr::eq(self, other) && output.is_some_and(|output| self.arguments.contains(&output))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listing_with_quotes() {
        let plan = Plan::parse(
            b"AMD clang version 19.0.0git\nTarget: x86_64\n (in-process)\n \
              \"/a b/clang-19\" \"-cc1\" \"-triple\" \"amdgcn-amd-amdhsa\" \"-D\" \"N=\\\"\\$x\\\"\" \"k.hip\"\n",
        );
        let [job] = &plan.jobs[..] else { panic!("{} jobs", plan.jobs.len()) };
        assert_eq!((plan.release, job.name()), (Some(19), "clang"));
        assert!(job.is_device_compile());
        assert_eq!((job.value("-D"), job.source()), (Some("N=\"$x\"".into()), "k.hip".into()));
    }
}
