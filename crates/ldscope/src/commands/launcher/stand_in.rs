//! Lets ldscope be named as the linker: tells when it has been, and finds the real lld.

use std::cmp::Reverse;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use ldscope_facts::CommandLine;
use ldscope_facts::files::program_name;

use super::invocation::{expanded, search_path};

/// Names the real linker.
const CHOICE: &str = "LDSCOPE_LLD";

/// The linkers that outer ldscopes have started. A script or copy that leads back to ldscope is
/// thus tried once, not for ever.
const ALREADY_TRIED: &str = "LDSCOPE_LLD_TRIED";

/// How the options start that only a linker takes. Every compiler passes at least one.
const LINKER_OPTIONS: [&str; 16] = [
    "Bdynamic",
    "Bshareable",
    "Bstatic",
    "L",
    "T",
    "build-id",
    "eh-frame-hdr",
    "entry",
    "gc-sections",
    "lto-",
    "mllvm",
    "no-undefined",
    "plugin-opt",
    "relocatable",
    "shared",
    "static",
];

/// Whether we were started through a link that has lld's name.
pub(crate) fn is_named_as_linker() -> bool {
    env::args_os()
        .next()
        .is_some_and(|program| CommandLine::LLD_NAMES.contains(&program_name(&program)))
}

/// Whether arguments that do not start with one of our own flags or commands are a linker's.
pub(crate) fn is_linker_command(arguments: &[OsString]) -> bool {
    let Some(first) = arguments.first() else { return false };
    // A mistyped command is neither a flag nor a file.
    let may_open = first.as_encoded_bytes().first().is_some_and(|byte| b"-@".contains(byte))
        || Path::new(first).is_file();
    // `k.o -o report.json` lacks a subcommand, and lld would overwrite the report.
    let is_linker_option = |word: &OsString| {
        let word = word.to_string_lossy();
        let name = word.strip_prefix("--").or(word.strip_prefix('-')).unwrap_or_default();
        ["e", "m", "pie", "r", "z"].contains(&name)
            || LINKER_OPTIONS.iter().any(|start| name.starts_with(start))
    };
    let is_link = |words: Vec<OsString>| {
        words.iter().any(is_linker_option) && CommandLine::parse(&words).output.is_some()
    };
    first == "-flavor" || may_open && is_link(expanded(arguments))
}

/// Why there is no linker to stand in for.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NoLinker {
    #[error("{CHOICE} names {}, which is ldscope itself; it must name lld", .0.display())]
    ChoiceIsLdscope(OsString),
    #[error("cannot find lld to link with: put `ld.lld` on PATH, or set {CHOICE} to its path")]
    NotFound,
}

/// The real linker, ready to run with these arguments.
pub(crate) fn real_linker(arguments: &[OsString]) -> Result<Command, NoLinker> {
    let mut tried: Vec<PathBuf> =
        env::var_os(ALREADY_TRIED).iter().flat_map(env::split_paths).collect();
    let ourselves = env::current_exe().and_then(|path| path.canonicalize()).ok();
    let is_another =
        |path: &PathBuf| !tried.contains(path) && path.canonicalize().ok() != ourselves;
    let linker = match env::var_os(CHOICE).filter(|choice| !choice.is_empty()) {
        Some(choice) if is_another(&choice.clone().into()) => choice.into(),
        Some(choice) => return Err(NoLinker::ChoiceIsLdscope(choice)),
        None => candidates()
            .find(|path| path.is_file() && is_another(path))
            .ok_or(NoLinker::NotFound)?,
    };
    let mut command = Command::new(&linker);
    #[cfg(unix)]
    if let Some(name) = env::args_os().next().filter(|_| is_named_as_linker()) {
        // lld starts its messages with the name it was called by.
        std::os::unix::process::CommandExt::arg0(&mut command, name);
    }
    // Under these names, lld must be told which system's linker to be.
    let is_generic = matches!(program_name(linker.as_os_str()), "lld" | "rust-lld");
    if is_generic && arguments.first().is_none_or(|first| first != "-flavor") {
        command.args(["-flavor", "gnu"]);
    }
    tried.push(linker);
    command.args(arguments).env(ALREADY_TRIED, env::join_paths(tried).unwrap_or_default());
    Ok(command)
}

/// First the lld that the calling compiler came with, since an older one cannot read its bitcode.
fn candidates() -> impl Iterator<Item = PathBuf> {
    let named = |name: &str| format!("{name}{}", env::consts::EXE_SUFFIX);
    let beside_caller = calling_compiler().map(|compiler| compiler.with_file_name(named("ld.lld")));
    let on_path = CommandLine::LLD_NAMES.into_iter().flat_map(move |name| {
        search_path().into_iter().map(move |folder| folder.join(named(name)))
    });
    beside_caller.into_iter().chain(on_path).chain(std::iter::once_with(versioned).flatten())
}

fn calling_compiler() -> Option<PathBuf> {
    #[cfg(unix)]
    let caller =
        std::fs::read_link(format!("/proc/{}/exe", std::os::unix::process::parent_id())).ok();
    #[cfg(not(unix))]
    let caller: Option<PathBuf> = None;
    caller.filter(|program| program_name(program.as_os_str()).contains("clang"))
}

/// Each `ld.lld-N` on `PATH`, newest first.
fn versioned() -> Vec<PathBuf> {
    let release = |name: &OsStr| name.to_str()?.strip_prefix("ld.lld-")?.parse::<u32>().ok();
    let entries =
        search_path().into_iter().filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
    let mut found: Vec<_> = entries
        .filter_map(|entry| Some((Reverse(release(&entry.file_name())?), entry.path())))
        .collect();
    found.sort_by_key(|(release, _)| *release);
    found.into_iter().map(|(_, path)| path).collect()
}
