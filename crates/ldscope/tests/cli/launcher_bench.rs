//! Shell scripts that play the toolchain for `ldscope run`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Child, Command};

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Run, command, testdata};

pub(crate) const OVERFLOW: &str = "gemm.hip:1:43: error: local memory (66568) exceeds limit (65536) in 'void tile_mul<double, 64>(double*)'";

/// A folder of scripts, in which `$DATA` is `testdata` and temporaries go to `tmp`.
pub(crate) struct Bench(TempDir);

impl Bench {
    pub(crate) fn with(scripts: &[(&str, &str)]) -> Self {
        let bench = Self(tempfile::tempdir().unwrap());
        fs::create_dir(bench.path().join("tmp")).unwrap();
        for (name, text) in scripts {
            // A file that this process has had open for writing may be "busy" in a forked test.
            let path = bench.path().join(name);
            let mut write = Command::new("sh");
            write.args(["-c", r#"printf '#!/bin/sh\n%s\n' "$1" > "$0""#]).arg(&path).arg(text);
            assert!(write.status().unwrap().success());
            fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        }
        bench
    }

    /// A clang that fails with `message`, and whose one job runs `job` when replayed.
    pub(crate) fn failing_clang(message: &str, job: &str) -> Self {
        let script = format!(
            r#"echo "$*" >> calls
            case $1 in
            -###) echo ' "./clang" "-cc1" "-triple" "amdgcn-amd-amdhsa" "-emit-obj" "-dependency-file" "k.d" "-o" "k.o" "gemm.hip"';;
            -cc1) while [ "$1" != -o ]; do shift; done; {job};;
            *) echo "{message}" >&2; exit 1;;
            esac"#
        );
        Self::with(&[("clang", &script)])
    }

    /// A clang that succeeds, writing a copy of a fixture to `k.o`.
    pub(crate) fn passing_clang(fixture: &str) -> Self {
        let job = r#""-cc1" "-triple" "amdgcn-amd-amdhsa" "-MT" "k.o" "-o" "k.o" "k.hip""#;
        Self::clang_with_job(job, &format!(r#"cp "$DATA/{fixture}" k.o"#))
    }

    /// A clang that lists one job for `-###`, and otherwise runs `script`.
    pub(crate) fn clang_with_job(job: &str, script: &str) -> Self {
        let script = format!(
            r#"echo "$*" >> calls; if [ "$1" = '-###' ]; then echo ' "clang" {job}' >&2; else {script}; fi"#
        );
        Self::with(&[("clang", &script)])
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn ldscope(&self, line: &str) -> Command {
        let mut command = command(self.path());
        command.env("DATA", testdata("")).env("TMPDIR", self.path().join("tmp"));
        command.env_remove("LDSCOPE_LLD").args(line.split_whitespace());
        command
    }

    pub(crate) fn run(&self, line: &str) -> Run {
        Run::of(&mut self.ldscope(line))
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.path().join(name).exists()
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub(crate) fn temporaries(&self) -> usize {
        fs::read_dir(self.path().join("tmp")).unwrap().count()
    }
}

pub(crate) const GEMM_IR: &str = r#"cp "$DATA/cases/template-overflow/gemm942.bc" "$2""#;

/// The JSON document that follows the command's own standard error.
pub(crate) fn findings(run: &Run) -> Vec<Value> {
    let document: Value =
        serde_json::from_str(&run.stderr[run.stderr.find('{').unwrap()..]).unwrap();
    document["diagnostics"].as_array().unwrap().clone()
}

pub(crate) fn send(signal: &str, child: &Child) {
    let script = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}
