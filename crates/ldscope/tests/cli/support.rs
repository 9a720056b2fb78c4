//! Runs the built program as a user would.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// A folder or file under `testdata/`.
pub(crate) fn testdata(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata").join(path)
}

/// The program, set to run in `folder` with no colour or GPU settings inherited.
pub(crate) fn command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ldscope"));
    command.current_dir(folder);
    let of_terminal = ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "COLUMNS", "LDSCOPE_FORMAT"];
    let of_rocm = ["HSA_OVERRIDE_GFX_VERSION", "HSA_XNACK", "ROCR_VISIBLE_DEVICES"];
    let of_editor = ["TERM_PROGRAM"];
    let of_hip = ["HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"];
    for variable in [&of_terminal[..], &of_editor, &of_rocm, &of_hip].concat() {
        command.env_remove(variable);
    }
    command
}

/// What a run printed, and how it ended.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// Runs a command line whose arguments have no spaces in them.
pub(crate) fn run(folder: &Path, line: &str) -> Run {
    run_with(folder, line.split_whitespace())
}

pub(crate) fn run_with(
    folder: &Path,
    arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
) -> Run {
    Run::of(command(folder).args(arguments))
}

/// Runs a command line with `--format json`.
pub(crate) fn json(folder: &Path, line: &str) -> Json {
    let run = run(folder, &format!("{line} --format json"));
    let document =
        serde_json::from_str(&run.stdout).unwrap_or_else(|error| panic!("{error}: {run:#?}"));
    Json { status: run.status, document }
}

/// A temporary folder that holds these files.
pub(crate) fn folder_with(files: &[(&str, impl AsRef<[u8]>)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }
    folder
}

impl Run {
    /// Both streams, with the wrapping undone.
    pub(crate) fn words(&self) -> String {
        let words = self.stdout.split_whitespace().chain(self.stderr.split_whitespace());
        words.collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub(crate) fn assert_says(&self, phrases: &[&str]) {
        for phrase in phrases {
            assert!(
                self.words().contains(phrase),
                "no {phrase:?} in\n{}{}",
                self.stdout,
                self.stderr
            );
        }
    }

    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).expect("output is UTF-8");
        let (stdout, stderr) = (text(output.stdout), text(output.stderr));
        assert!(!stderr.contains("panicked"), "{stderr}");
        Self { status: output.status.code().expect("no signal ends it"), stdout, stderr }
    }
}

/// A JSON document, and the exit status that came with it.
#[derive(Debug)]
pub(crate) struct Json {
    pub(crate) status: i32,
    pub(crate) document: Value,
}

impl Json {
    pub(crate) fn diagnostics(&self) -> &[Value] {
        self.document["diagnostics"].as_array().unwrap()
    }

    /// `severity[code]` of each diagnostic, in order.
    pub(crate) fn codes(&self) -> Vec<String> {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let code =
            |found: &Value| format!("{}[{}]", text(&found["severity"]), text(&found["code"]));
        self.diagnostics().iter().map(code).collect()
    }

    /// The diagnostic with this code, of which there must be exactly one.
    pub(crate) fn only(&self, code: &str) -> &Value {
        let found: Vec<_> =
            self.diagnostics().iter().filter(|found| found["code"] == code).collect();
        assert_eq!(found.len(), 1, "{code} in {:#}", self.document);
        found[0]
    }

    /// The kernel of a report that has this symbol.
    pub(crate) fn kernel(&self, symbol: &str) -> &Value {
        self.kernels().into_iter().find(|kernel| kernel["symbol"] == symbol).expect(symbol)
    }

    /// Every kernel of a report.
    pub(crate) fn kernels(&self) -> Vec<&Value> {
        let objects = self.document["objects"].as_array().unwrap();
        objects.iter().flat_map(|object| object["kernels"].as_array().unwrap()).collect()
    }
}
