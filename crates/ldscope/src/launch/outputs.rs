//! Finds the files that a successful command wrote.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::invocation::{Invocation, Tool, strip, values, without};
use crate::link::CommandLine;

/// With one of these, a tool leaves no code, even if `-o` names a file that has some.
const NO_CODE: [&str; 12] = [
    "-###",
    "--analyze",
    "--help",
    "--precompile",
    "--version",
    "-E",
    "-M",
    "-MM",
    "-emit-ast",
    "-fdriver-only",
    "-fsyntax-only",
    "-version",
];

/// File times come from a coarser clock than ours.
const CLOCK_TICK: Duration = Duration::from_millis(20);

/// The regular files that may hold GPU code.
pub(super) fn of(invocation: &Invocation, started: SystemTime) -> Vec<PathBuf> {
    // The linker's `-E` and `-M` mean something else.
    let arguments = &without(&invocation.arguments, &["-Xlinker", "-Xoffload-linker"], &[]);
    let named = || named_output(arguments).map(PathBuf::from);
    let is_fresh = |path: &PathBuf| {
        path.metadata().and_then(|file| file.modified()).is_ok_and(|at| at + CLOCK_TICK >= started)
    };
    let mut outputs: Vec<PathBuf> = match (invocation.tool, named()) {
        (Tool::Lld, _) if !invocation.has(&["--help", "--version", "-V"]) => {
            let line = CommandLine::parse(arguments);
            let output = line.output.or(named()).unwrap_or("a.out".into());
            Vec::from_iter((!line.inputs.is_empty()).then_some(output))
        }
        _ if NO_CODE.iter().any(|flag| arguments.contains(&flag.into())) => Vec::new(),
        (Tool::Driver | Tool::Llc, Some(path)) if !arguments.iter().any(is_query) => vec![path],
        // These are guesses, and a stale file must not be blamed on this command.
        (_, Some(path)) => Vec::from_iter(Some(path).filter(is_fresh)),
        (_, None) => default_outputs(invocation).into_iter().filter(is_fresh).collect(),
    };
    // `/dev/stdout` is a regular file when it is redirected to one.
    outputs.retain(|path| {
        path != "-"
            && path.is_file()
            && !["/dev/fd", "/dev/stdout", "/dev/stderr", "/proc"]
                .iter()
                .any(|top| path.starts_with(top))
    });
    outputs
}

fn is_query(word: &OsString) -> bool {
    ["-print-", "--print-", "-dumpmachine", "-dumpversion"]
        .iter()
        .any(|flag| strip(word, flag).is_some())
}

/// The last of `-o FILE`, `-oFILE` and `--output=FILE`.
fn named_output(arguments: &[OsString]) -> Option<OsString> {
    let separate = values(arguments, "-o").pop().or_else(|| values(arguments, "--output").pop());
    let is_other_flag =
        |rest: &OsString| ["bj", "pt-", "ffload"].iter().any(|o| strip(rest, o).is_some());
    let attached = arguments.iter().filter_map(|word| strip(word, "-o"));
    separate.or_else(|| attached.rev().find(|rest| !is_other_flag(rest)))
}

fn default_outputs(invocation: &Invocation) -> Vec<PathBuf> {
    let arguments = &invocation.arguments;
    let is_source = |word: &&OsString| *word == "-" || Path::new(word).is_file();
    let sources: Vec<&Path> = arguments.iter().filter(is_source).map(Path::new).collect();
    let stems = || sources.iter().filter_map(|source| source.file_stem());
    let named =
        |stem: &OsStr, ending: &str| PathBuf::from([stem, ending.as_ref()].join(OsStr::new("")));
    let stops_early =
        invocation.has(&["-c", "-S", "--cuda-device-only", "--offload-device-only", "--genco"]);
    match invocation.tool {
        Tool::Driver if stops_early => {
            let endings: &[&str] =
                if invocation.has(&["-emit-llvm"]) { &[".bc", ".ll"] } else { &[".o"] };
            let plain = stems().flat_map(|stem| endings.iter().map(move |end| named(stem, end)));
            plain
                .chain(device_outputs(&sources))
                .filter(|path| !sources.contains(&&**path))
                .collect()
        }
        Tool::Driver => vec!["a.out".into(), "a.exe".into()],
        Tool::Llc => sources.iter().map(|source| source.with_extension("o")).collect(),
        Tool::Rustc => {
            let folder = PathBuf::from(values(arguments, "--out-dir").pop().unwrap_or_default());
            let from_source = || Some(stems().next()?.to_string_lossy().replace('-', "_").into());
            let name = values(arguments, "--crate-name").pop().or_else(from_source);
            let suffix =
                arguments.iter().find_map(|word| word.to_str()?.split_once("extra-filename="));
            let ending = format!("{}.elf", suffix.map_or("", |(_, suffix)| suffix));
            Vec::from_iter(name.map(|name| folder.join(named(&name, &ending))))
        }
        Tool::Lld | Tool::Unknown => Vec::new(),
    }
}

/// A device-only compile names its outputs like `k-hip-amdgcn-amd-amdhsa-gfx90a.o`.
fn device_outputs(sources: &[&Path]) -> Vec<PathBuf> {
    let is_output = |name: &OsString| {
        let stems = sources.iter().flat_map(|source| [source.file_stem(), source.file_name()]);
        let mut rests =
            stems.flatten().filter_map(|stem| name.to_str()?.strip_prefix(stem.to_str()?));
        rests.any(|rest| rest.starts_with("-hip-amd") || rest.starts_with("-openmp-amd"))
    };
    let entries = std::fs::read_dir(".").into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name()).filter(is_output).collect();
    names.sort();
    names.into_iter().map(PathBuf::from).collect()
}
