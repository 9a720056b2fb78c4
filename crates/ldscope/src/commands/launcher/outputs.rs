//! Finds the files that a command may have written, from its arguments and two looks at the disk.
//!
//! These are guesses, which cost a clean build next to nothing. [`super::proof`] confirms them.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use ldscope_facts::CommandLine;
use ldscope_facts::collections::unique;

use super::invocation::{Invocation, Tool, strip, values};

/// What tells one content of a file from the next, without trusting any clock.
#[derive(Clone, PartialEq)]
struct Stamp {
    length: u64,
    modified: SystemTime,
    #[cfg(unix)]
    inode: u64,
}

impl Stamp {
    /// `None` for anything but a regular file. Links are followed.
    fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok().filter(|file| file.is_file())?;
        Some(Self {
            length: file.len(),
            modified: file.modified().ok()?,
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(&file),
        })
    }
}

/// A file as it was at one moment.
#[derive(Clone, PartialEq)]
pub(super) struct Seen {
    pub(super) path: PathBuf,
    stamp: Stamp,
}

impl Seen {
    pub(super) fn is_unchanged(&self) -> bool {
        Stamp::of(&self.path).as_ref() == Some(&self.stamp)
    }
}

/// The files that exist now under the names that the command may write.
pub(super) fn look(invocation: &Invocation) -> Vec<Seen> {
    // `/dev/stdout` is a regular file when it is redirected to one.
    let is_stream = |path: &PathBuf| {
        let streams = ["/dev/fd", "/dev/stdout", "/dev/stderr", "/proc"];
        path == "-" || streams.iter().any(|top| path.starts_with(top))
    };
    let files = unique(names(invocation)).into_iter().filter(|path| !is_stream(path));
    files.filter_map(|path| Some(Seen { stamp: Stamp::of(&path)?, path })).collect()
}

/// Whether the command states its output's name, and does not leave it to the tool.
pub(super) fn is_named(invocation: &Invocation) -> bool {
    named_output(&invocation.own_arguments()).is_some()
}

fn names(invocation: &Invocation) -> Vec<PathBuf> {
    if invocation.tool == Tool::Lld {
        let line = CommandLine::parse(&invocation.arguments);
        let links = line.has_inputs() && !invocation.has(&["--help", "--version", "-V"]);
        return Vec::from_iter(links.then(|| line.output.unwrap_or("a.out".into())));
    }
    match named_output(&invocation.own_arguments()) {
        _ if invocation.makes_no_code() => Vec::new(),
        Some(name) if name == "-" => Vec::new(),
        Some(name) => vec![invocation.folder().join(name)],
        None => default_names(invocation),
    }
}

/// The last of `-o FILE`, `-oFILE` and `--output=FILE`.
fn named_output(arguments: &[OsString]) -> Option<OsString> {
    // clang's `-object`, `-opt-…` and `-offload-…` are not `-o` with a name attached.
    let is_other_flag =
        |rest: &OsString| ["bj", "pt-", "ffload"].iter().any(|o| strip(rest, o).is_some());
    let (mut words, mut last) = (arguments.iter(), None);
    while let Some(word) = words.next() {
        let name = match word == "-o" || word == "--output" {
            true => words.next().cloned(),
            false => (strip(word, "--output=").or_else(|| strip(word, "-o=")))
                .or_else(|| strip(word, "-o").filter(|rest| !is_other_flag(rest))),
        };
        last = name.or(last);
    }
    last
}

fn default_names(invocation: &Invocation) -> Vec<PathBuf> {
    let (arguments, folder) = (&invocation.arguments, invocation.folder());
    let is_source = |word: &&OsString| *word == "-" || folder.join(word).is_file();
    let sources: Vec<&Path> = arguments.iter().filter(is_source).map(Path::new).collect();
    let stems = || sources.iter().filter_map(|source| source.file_stem());
    let named = |stem: &OsStr, ending: &str| [stem, ending.as_ref()].join(OsStr::new(""));
    let stops_early =
        invocation.has(&["-c", "-S", "--cuda-device-only", "--offload-device-only", "--genco"]);
    let names: Vec<OsString> = match invocation.tool {
        Tool::Driver if stops_early => {
            let endings: &[&str] =
                if invocation.has(&["-emit-llvm"]) { &[".bc", ".ll"] } else { &[".o"] };
            let plain = stems().flat_map(|stem| endings.iter().map(move |end| named(stem, end)));
            plain.chain(device_names(&folder, &sources)).collect()
        }
        Tool::Driver => vec!["a.out".into(), "a.exe".into()],
        Tool::Llc if invocation.long_value("filetype").is_some_and(|kind| kind == "obj") => {
            let is_ir = |source: &Path| source.extension().is_some_and(|e| e == "bc" || e == "ll");
            let object = |source: &Path| match is_ir(source) {
                true => source.with_extension("o").into(),
                false => named(source.as_os_str(), ".o"),
            };
            Vec::from_iter(invocation.llc_input().map(object))
        }
        Tool::Rustc => {
            let from_source = || Some(stems().next()?.to_string_lossy().replace('-', "_").into());
            let name = values(arguments, "--crate-name").pop().or_else(from_source);
            let suffix =
                arguments.iter().find_map(|word| word.to_str()?.split_once("extra-filename="));
            let ending = format!("{}.elf", suffix.map_or("", |(_, suffix)| suffix));
            let out = PathBuf::from(values(arguments, "--out-dir").pop().unwrap_or_default());
            Vec::from_iter(name.map(|name| out.join(named(&name, &ending)).into()))
        }
        Tool::Llc | Tool::Lld | Tool::Unknown => Vec::new(),
    };
    names.into_iter().map(|name| folder.join(name)).collect()
}

/// A device-only compile names its outputs like `k-hip-amdgcn-amd-amdhsa-gfx90a.o`. So do
/// `-save-temps` and other jobs in the same folder.
fn device_names(folder: &Path, sources: &[&Path]) -> Vec<OsString> {
    let is_output = |name: &OsString| {
        let stems = sources.iter().flat_map(|source| [source.file_stem(), source.file_name()]);
        let mut rests =
            stems.flatten().filter_map(|stem| name.to_str()?.strip_prefix(stem.to_str()?));
        rests.any(|rest| rest.starts_with("-hip-amd") || rest.starts_with("-openmp-amd"))
    };
    let entries = folder.join(".").read_dir().into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name()).filter(is_output).collect();
    names.sort();
    names
}

#[cfg(test)]
mod tests {
    use super::super::invocation::words;

    #[test]
    fn the_last_output_flag_counts() {
        for (line, name) in [
            ("-o a.o -ob.o", "b.o"),
            ("-oa.o --output b.o", "b.o"),
            ("--output=a.o -objcmt-migrate-all --offload-arch=gfx90a", "a.o"),
            ("-o -odd.o", "-odd.o"),
        ] {
            assert_eq!(super::named_output(&words(line)), Some(name.into()), "{line}");
        }
    }
}
