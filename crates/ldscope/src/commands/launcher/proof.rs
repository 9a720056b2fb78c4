//! Establishes which files are a command's own, by asking its tool where that is not plain.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use ldscope_facts::CommandLine;
use ldscope_facts::files::os_string;

use super::invocation::{Invocation, Tool, defers_to_lto, values};
use super::outputs::{self, Seen};
use super::plan::{Job, Plan};
use super::process::Scratch;

/// The files of a command, by their canonical paths.
pub(super) struct Proof {
    outputs: Vec<PathBuf>,
    inputs: Vec<PathBuf>,
    /// Flags that the command line may not show, as from a wrapper or a configuration file, leave
    /// IR to LTO.
    pub(super) awaits_lto: bool,
}

impl Proof {
    /// `None` if the tool cannot be asked or does not answer. `written` are the guessed outputs.
    pub(super) fn of(invocation: &Invocation, written: &[Seen]) -> Option<Self> {
        let arguments = &invocation.arguments;
        // Linkers and llc have one output, and their arguments tell all about it.
        let guessed = || written.iter().map(|file| file.path.clone()).collect();
        let (outputs, inputs) = match invocation.tool {
            Tool::Driver => return Self::of_driver(invocation),
            Tool::Lld => (guessed(), link_inputs(arguments)),
            Tool::Llc => (guessed(), Vec::from_iter(invocation.llc_input().map(Into::into))),
            Tool::Rustc => (rustc_outputs(invocation)?, rustc_inputs(arguments)),
            Tool::Unknown => return None,
        };
        let folder = Path::new("");
        let (outputs, inputs) = (canonical(folder, outputs), canonical(folder, inputs));
        Some(Self { outputs, inputs, awaits_lto: false })
    }

    fn of_driver(invocation: &Invocation) -> Option<Self> {
        let scratch = (!invocation.reads_a_stream()).then(Scratch::new)??;
        let Plan { jobs, .. } = Plan::of(invocation, &scratch)?;
        let (folder, is_named) = (invocation.folder(), outputs::is_named(invocation));
        let (mut outputs, mut inputs) = (Vec::new(), Vec::new());
        for job in &jobs {
            for file in canonical(&folder, files_read(job)) {
                match outputs.iter().position(|output| *output == file) {
                    // A later job may finish a named output in place, as for `-gsplit-dwarf`.
                    Some(_) if is_named => {}
                    Some(temporary) => _ = outputs.swap_remove(temporary),
                    None => inputs.push(file),
                }
            }
            outputs.extend(canonical(&folder, files_written(job)));
        }
        let awaits_lto =
            jobs.iter().any(|job| job.is_device_compile() && defers_to_lto(&job.arguments));
        (!jobs.is_empty()).then_some(Self { outputs, inputs, awaits_lto })
    }

    pub(super) fn has_output(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.outputs.contains(&path))
    }

    pub(super) fn has_input(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.inputs.contains(&path))
    }
}

/// The files that exist. A driver's temporaries do not.
fn canonical(folder: &Path, files: Vec<PathBuf>) -> Vec<PathBuf> {
    files.into_iter().filter_map(|file| folder.join(file).canonicalize().ok()).collect()
}

fn files_written(job: &Job) -> Vec<PathBuf> {
    // gcc names no output to its linker unless it was given one.
    let output = job.value("-o").or_else(|| (job.name() == "collect").then(|| "a.out".into()));
    output.into_iter().chain(values(&job.arguments, "-output")).map(Into::into).collect()
}

fn files_read(job: &Job) -> Vec<PathBuf> {
    let arguments = &job.arguments;
    let flags =
        ["-input", "-fcuda-include-gpubinary", "-mlink-bitcode-file", "-mlink-builtin-bitcode"];
    let flagged = flags.into_iter().flat_map(|flag| values(arguments, flag));
    let images = values(arguments, "--image=file").into_iter().filter_map(|image| {
        image.as_encoded_bytes().split(|&byte| byte == b',').next().map(os_string)
    });
    let plain = match job.is_compile() || job.has("-cc1as") {
        true => vec![job.source().into()],
        false => link_inputs(arguments),
    };
    flagged.chain(images).map(Into::into).chain(plain).collect()
}

fn link_inputs(arguments: &[OsString]) -> Vec<PathBuf> {
    CommandLine::parse(arguments).input_files()
}

fn rustc_outputs(invocation: &Invocation) -> Option<Vec<PathBuf>> {
    let arguments = &invocation.arguments;
    let listed = |flag| values(arguments, flag).join(",".as_ref()).to_string_lossy().into_owned();
    let (emitted, printed) = (listed("--emit"), listed("--print"));
    // Any other `--print` stops rustc before it compiles.
    if !["", "link-args", "native-static-libs"].contains(&&*printed) {
        return Some(Vec::new());
    }
    if let Some(output) = values(arguments, "-o").pop() {
        return Some(vec![output.into()]);
    }
    if !emitted.is_empty() && !emitted.split(',').any(|kind| kind == "link") {
        return Some(Vec::new());
    }
    let scratch = (!invocation.reads_a_stream()).then(Scratch::new)??;
    let names =
        scratch.rerun(invocation.command().args(arguments).arg("--print=file-names"), None)?;
    let folder = PathBuf::from(values(arguments, "--out-dir").pop().unwrap_or_default());
    Some(String::from_utf8_lossy(&names).lines().map(|name| folder.join(name)).collect())
}

/// rustc reads GPU code only through what it passes to its linker.
fn rustc_inputs(arguments: &[OsString]) -> Vec<PathBuf> {
    let passed = arguments.iter().filter_map(|word| word.to_str()?.split_once("link-arg"));
    passed.flat_map(|(_, rest)| rest.split(['=', ' ']).skip(1)).map(Into::into).collect()
}
