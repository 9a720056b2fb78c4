//! Tells which tool a command runs, and reads its flags.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use ldscope_facts::CommandLine;
use ldscope_facts::files::{expand_response_files, os_string, program_name};

/// Programs that run the rest of their command line, and change nothing that a rerun needs.
const PREFIXES: [&str; 8] =
    ["buildcache", "ccache", "distcc", "env", "icecc", "nice", "sccache", "time"];

/// With one of these, a tool leaves no code, even if `-o` names a file that has some.
const NO_CODE: [&str; 16] = [
    "-###",
    "--analyze",
    "--help",
    "--help-hidden",
    "--precompile",
    "--version",
    "-E",
    "-M",
    "-MM",
    "-emit-ast",
    "-fdriver-only",
    "-fsyntax-only",
    "-help",
    "-mcpu=help",
    "-mtune=help",
    "-version",
];

/// How the flags start with which a driver only answers a question.
const QUERIES: [&str; 5] = ["-print-", "--print-", "-ccc-print-", "-dumpmachine", "-dumpversion"];

/// Common flags that take no value, so that a `-` after one is a source.
const PLAIN_FLAGS: [&str; 11] = [
    "--cuda-device-only",
    "--genco",
    "--no-gpu-bundle-output",
    "--offload-device-only",
    "-S",
    "-c",
    "-emit-llvm",
    "-fPIC",
    "-fgpu-rdc",
    "-g",
    "-w",
];

/// The kinds of program whose command lines we understand.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Tool {
    /// clang, or something else that lists its jobs for `-###`.
    Driver,
    Lld,
    Llc,
    Rustc,
    /// It is never run again, since there is no telling what that would do.
    Unknown,
}

/// A command with its prefixes set aside and its response files expanded.
#[derive(Debug)]
pub(super) struct Invocation {
    pub(super) tool: Tool,
    pub(super) arguments: Vec<OsString>,
    program: OsString,
    /// What `env` sets.
    environment: Vec<(String, String)>,
}

impl Invocation {
    pub(super) fn recognise(words: &[OsString]) -> Self {
        let (prefix, rest) = words.split_at(prefix_length(words));
        let (program, arguments) = (rest[0].clone(), &rest[1..]);
        let tool = Tool::named(&program)
            .or_else(|| Tool::named(find_program(&program)?.as_os_str()))
            .or(arguments.first().filter(|first| *first == "-flavor").map(|_| Tool::Lld))
            .unwrap_or(Tool::Unknown);
        let arguments = match tool {
            // Its response files have one argument on each line, with no quoting.
            Tool::Rustc => arguments.iter().flat_map(rustc_lines).collect(),
            _ => expanded(arguments),
        };
        let settings = prefix.iter().filter_map(|word| word.to_str()?.split_once('='));
        let environment = settings.map(|(name, value)| (name.into(), value.into())).collect();
        Self { tool, arguments, program, environment }
    }

    /// The tool with no arguments yet.
    pub(super) fn command(&self) -> Command {
        self.command_for(&self.program)
    }

    /// Another program, in the tool's environment.
    pub(super) fn command_for(&self, program: &OsStr) -> Command {
        let mut command = Command::new(program);
        command.envs(self.environment.iter().cloned());
        command
    }

    pub(super) fn is_named(&self, name: &str) -> bool {
        program_name(&self.program) == name
    }

    pub(super) fn has(&self, flags: &[&str]) -> bool {
        self.arguments.iter().any(|word| flags.iter().any(|flag| word == flag))
    }

    /// Whether an argument is a pipe, which a second look at the inputs would wait on.
    pub(super) fn reads_a_stream(&self) -> bool {
        let files = self.arguments.iter().map(|word| strip(word, "@").unwrap_or(word.clone()));
        let outputs = values(&self.arguments, "-o");
        let mut inputs = files.filter(|file| file != "/dev/null" && !outputs.contains(file));
        inputs.any(|file| is_stream(file.as_ref()))
    }

    /// Whether a source is `-`, which must be kept as it passes if it is to be compiled again.
    /// In doubt it is not: what we read is lost to whoever reads the stream next.
    pub(super) fn compiles_standard_input(&self) -> bool {
        let takes_no_value = |word: &OsString| {
            let word = word.to_string_lossy();
            !word.starts_with('-')
                || word.contains('=')
                || PLAIN_FLAGS.contains(&&*word)
                || ["-O", "-W", "-nogpu"].iter().any(|start| word.starts_with(start))
                || ["-D", "-I", "-x"].iter().any(|flag| word.len() > 2 && word.starts_with(flag))
        };
        let is_source = |(index, word): (usize, &OsString)| {
            word == "-" && self.arguments[..index].last().is_none_or(takes_no_value)
        };
        self.tool != Tool::Unknown
            && !self.makes_no_code()
            && self.arguments.iter().enumerate().any(is_source)
    }

    /// Whether a compiler is told to stop short of code, or only to answer a question.
    pub(super) fn makes_no_code(&self) -> bool {
        self.own_arguments().iter().any(|word| {
            NO_CODE.iter().any(|flag| word == flag)
                || QUERIES.iter().any(|flag| strip(word, flag).is_some())
        })
    }

    /// The arguments less those that are passed to another tool, where `-E` means something else.
    pub(super) fn own_arguments(&self) -> Vec<OsString> {
        without(&self.arguments, &["-Xlinker", "-Xoffload-linker", "-mllvm"], &[])
    }

    /// The folder that the command's relative paths start from; empty for our own.
    pub(super) fn folder(&self) -> PathBuf {
        let folder = values(&self.arguments, "-working-directory").pop();
        folder.filter(|_| self.tool == Tool::Driver).unwrap_or_default().into()
    }

    /// The value of one of LLVM's own options, which take one dash or two.
    pub(super) fn long_value(&self, name: &str) -> Option<OsString> {
        ["--", "-"]
            .iter()
            .find_map(|dashes| values(&self.arguments, &format!("{dashes}{name}")).pop())
    }

    /// The one file, or `-`, that llc compiles.
    pub(super) fn llc_input(&self) -> Option<&Path> {
        let is_input = |&(index, word): &(usize, &OsString)| {
            self.arguments[..index].last().is_none_or(|flag| flag != "-o")
                && (word == "-" || Path::new(word).is_file())
        };
        self.arguments.iter().enumerate().find(is_input).map(|(_, word)| word.as_ref())
    }

    /// The LLVM release in a name such as `llc-19`.
    pub(super) fn release(&self) -> Option<u32> {
        self.program.to_str()?.rsplit_once('-')?.1.parse().ok()
    }
}

impl Tool {
    fn named(program: &OsStr) -> Option<Self> {
        let name = program_name(program);
        let ends = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
        Some(match name {
            _ if CommandLine::LLD_NAMES.contains(&name) => Self::Lld,
            "llc" => Self::Llc,
            "rustc" => Self::Rustc,
            "cc" | "c++" | "CC" | "hipcc" | "mpicc" | "mpicxx" | "mpic++" => Self::Driver,
            "dpcpp" | "icpx" | "icx" => Self::Driver,
            _ if ends(&["clang", "clang++", "flang", "flang-new", "gcc", "g++"]) => Self::Driver,
            _ => return None,
        })
    }
}

/// Whether IR that is compiled with these flags, of a driver or of `-cc1`, will be optimised again.
pub(super) fn defers_to_lto(arguments: &[OsString]) -> bool {
    let is_on = |names: &[&str]| {
        let setting = |word: &OsString| {
            let name = word.to_str()?.strip_prefix("-f")?.split('=').next()?;
            let positive = name.strip_prefix("no-").unwrap_or(name);
            names.contains(&positive).then_some(name == positive)
        };
        arguments.iter().rev().find_map(setting).unwrap_or(false)
    };
    // OpenMP and SYCL always link their device code as IR.
    let switches: [&[&str]; 5] =
        [&["gpu-rdc", "cuda-rdc"], &["lto"], &["offload-lto"], &["openmp", "iopenmp"], &["sycl"]];
    switches.into_iter().any(is_on) || arguments.iter().any(|word| word == "-disable-llvm-passes")
}

fn prefix_length(words: &[OsString]) -> usize {
    let is_prefix = |(index, word): &(usize, &OsString)| {
        let is_setting = || {
            let name = word.to_str().and_then(|word| word.split_once('=')).map(|(name, _)| name);
            name.is_some_and(|name| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
        };
        PREFIXES.contains(&program_name(word)) || *index > 0 && is_setting()
    };
    words.iter().enumerate().take_while(is_prefix).count().min(words.len() - 1)
}

/// The file that a program's name leads to, through `PATH` and links.
fn find_program(program: &OsStr) -> Option<PathBuf> {
    if Path::new(program).components().count() > 1 {
        return Path::new(program).canonicalize().ok();
    }
    search_path().iter().find_map(|folder| folder.join(program).canonicalize().ok())
}

pub(super) fn search_path() -> Vec<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect()
}

/// The arguments with their response files read, if those can be.
pub(super) fn expanded(arguments: &[OsString]) -> Vec<OsString> {
    let mut files = arguments.iter().filter_map(|word| strip(word, "@"));
    let can_be_read = !files.any(|file| is_stream(file.as_ref()));
    let words = can_be_read.then(|| expand_response_files(arguments).ok()).flatten();
    words.unwrap_or_else(|| arguments.to_vec())
}

/// A pipe or device can be read only once, by the command; opening it again could block.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
}

fn rustc_lines(word: &OsString) -> Vec<OsString> {
    let file = strip(word, "@").filter(|file| Path::new(file).is_file());
    match file.and_then(|file| std::fs::read_to_string(file).ok()) {
        Some(text) => text.lines().map(Into::into).collect(),
        None => vec![word.clone()],
    }
}

/// What follows `prefix` in a word.
pub(super) fn strip(word: &OsStr, prefix: &str) -> Option<OsString> {
    word.as_encoded_bytes().strip_prefix(prefix.as_bytes()).map(os_string)
}

/// Each value of a flag, written `FLAG VALUE` or `FLAG=VALUE`.
pub(super) fn values(words: &[OsString], flag: &str) -> Vec<OsString> {
    let value = |(index, word): (usize, &OsString)| match strip(word, flag)? {
        rest if rest.is_empty() => words.get(index + 1).cloned(),
        rest => strip(&rest, "="),
    };
    words.iter().enumerate().filter_map(value).collect()
}

/// The words less some flags: those of `with_value` together with a value that follows or is
/// attached, and all that start like one of `alone`.
pub(super) fn without(words: &[OsString], with_value: &[&str], alone: &[&str]) -> Vec<OsString> {
    let mut kept: Vec<OsString> = Vec::new();
    let mut words = words.iter();
    while let Some(word) = words.next() {
        let starts = |flag: &&str| word.as_encoded_bytes().starts_with(flag.as_bytes());
        if with_value.iter().any(|flag| word == flag) {
            words.next();
        } else if !with_value.iter().chain(alone).any(starts) {
            kept.push(word.clone());
            continue;
        }
        // Left alone, it would forward the next flag instead.
        kept.pop_if(|last| last == "-Xclang" || last.as_encoded_bytes().starts_with(b"-Xarch_"));
    }
    kept
}

#[cfg(test)]
pub(super) fn words(line: &str) -> Vec<OsString> {
    line.split_whitespace().map(Into::into).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tools_by_name() {
        for (line, tool, arguments) in [
            ("/opt/rocm/bin/amdclang++ -c", Tool::Driver, 1),
            ("ccache x86_64-linux-gnu-clang-22 -c a.c", Tool::Driver, 2),
            ("env A=b sccache hipcc.bin.exe", Tool::Driver, 0),
            ("ld.lld-19 a.o", Tool::Lld, 1),
            ("linker -flavor gnu", Tool::Lld, 2),
            ("sccache rustc k.rs", Tool::Rustc, 1),
            ("clang-tidy-99 a.c", Tool::Unknown, 1),
            ("no-such-make clang", Tool::Unknown, 1),
            ("ccache", Tool::Unknown, 0),
        ] {
            let invocation = Invocation::recognise(&words(line));
            assert_eq!((invocation.tool, invocation.arguments.len()), (tool, arguments), "{line}");
        }
    }

    #[test]
    fn flags_go_with_their_values() {
        let line = words("-MJ a.json -MJb.json -c -Xarch_device -save-temps=obj k.hip");
        assert_eq!(without(&line, &["-MJ"], &["-save-temps"]), words("-c k.hip"));
        assert_eq!(values(&words("--emit a --emit=b --emitted"), "--emit"), words("a b"));
    }
}
