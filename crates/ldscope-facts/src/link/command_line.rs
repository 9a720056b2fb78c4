//! Reads what matters to a device link from an lld command line.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use gpu_targets::TargetId;
use lds_lowering_analysis::Strategy;

use super::glob;
use crate::files::{os_string, program_name};

/// The options whose value may be the next argument, less their leading dashes.
/// `cargo xtask oracle link` holds the list to lld's.
const TAKES_VALUE: &str = "F G L O R T b e f h l m o u y z Map Tbss Tdata Ttext Ttext-segment \
    android-memtag-mode auxiliary call-graph-ordering-file compress-debug-sections \
    compress-sections dT default-script defsym dependency-file dynamic-linker dynamic-list entry \
    error-handling-script error-limit exclude-libs export-dynamic-symbol \
    export-dynamic-symbol-list filter fini flavor format hash-style image-base in-implib init \
    irpgo-profile just-symbols keep-unique library library-path load-pass-plugin \
    lto-known-safe-vtables mllvm oformat opt-remarks-filename opt-remarks-format \
    opt-remarks-hotness-threshold opt-remarks-passes orphan-handling out-implib output \
    pack-dyn-relocs plugin plugin-opt print-symbol-order remap-inputs reproduce \
    retain-symbols-file rpath rpath-link rsp-quoting script section-start shuffle-sections \
    soname sort-section split-stack-adjust-size symbol-ordering-file sysroot target2 \
    thinlto-cache-policy thinlto-distributor-arg thinlto-remote-compiler-arg \
    thinlto-remote-compiler-prepend-arg threads time-trace-granularity trace-symbol undefined \
    undefined-glob unresolved-symbols version-script warn-backrefs-exclude why-live wrap";

/// The options that matter here and may have their value attached, as in `-lfoo`.
const ATTACHED: &[u8] = b"Llmouz";

/// Long options that may take one dash, and would then pass for those.
const LOOKALIKES: [&[u8]; 7] =
    [b"lto-", b"merge-", b"mmap-", b"omagic", b"opt", b"unique", b"use-"];

/// A linker command line, or a plain list of inputs.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct CommandLine {
    pub(crate) inputs: Vec<LinkArgument>,
    /// It has linker options, so what it leaves out is really missing from the link.
    pub(crate) is_verbatim: bool,
    /// The value of `-o`.
    pub output: Option<PathBuf>,
    pub(crate) emulation: Option<String>,
    /// The processor that LTO compiles for, as it is written.
    pub mcpu: Option<String>,
    /// The `-mattr` values, joined by commas.
    pub(crate) features: String,
    /// The LDS lowering strategy.
    pub strategy: Option<Strategy>,
    pub(crate) lto_level: Option<u32>,
    pub(crate) internalize: bool,
    pub(crate) shared: bool,
    pub(crate) relocatable: bool,
    pub(crate) gc_sections: bool,
    pub(crate) version_script: bool,
    /// Whether an undefined symbol of default visibility is refused, if an option says.
    pub(crate) no_undefined: Option<bool>,
    /// `--warn-unresolved-symbols`, which covers only symbols of default visibility.
    warns_of_unresolved: bool,
    /// `--noinhibit-exec`
    writes_despite_errors: bool,
    fatal_warnings: bool,
    /// Symbols that `-u` pulls from archives.
    pub(crate) required: Vec<Vec<u8>>,
    /// The patterns of `--undefined-glob`.
    required_patterns: Vec<Vec<u8>>,
    /// The symbols of `--wrap`.
    pub(crate) wrapped: Vec<Vec<u8>>,
    /// Symbols that `--defsym` defines.
    pub(crate) provided: Vec<Vec<u8>>,
    pub(crate) search_path: Vec<PathBuf>,
    sysroot: OsString,
    /// What each `--push-state` has saved.
    saved_modes: Vec<Modes>,
}

/// One file or `-l` library, with the modes in force where it stands.
#[derive(Debug, PartialEq)]
pub(crate) struct LinkArgument {
    pub(crate) name: OsString,
    pub(crate) is_library: bool,
    pub(crate) modes: Modes,
}

#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub(crate) struct Modes {
    pub(crate) whole_archive: bool,
    /// Between `--start-lib` and `--end-lib`, objects behave as archive members.
    pub(crate) lazy: bool,
    static_only: bool,
    /// `--format=binary`: the file is embedded as data.
    raw_data: bool,
}

impl CommandLine {
    /// The names that lld goes by. rustc alone puts its own on `PATH`, and needs it for its
    /// bitcode.
    pub const LLD_NAMES: [&str; 3] = ["rust-lld", "ld.lld", "lld"];

    /// Reads lld's arguments, in which response files must already be expanded. They may start
    /// with lld's own name. An option that does not affect the checks is the linker's business.
    pub fn parse(arguments: &[OsString]) -> Self {
        let mut line = Self::default();
        let mut modes = Modes::default();
        let mut arguments = arguments.iter().peekable();
        arguments.next_if(|first| Self::LLD_NAMES.contains(&program_name(first)));
        while let Some(argument) = arguments.next() {
            let bytes = argument.as_encoded_bytes();
            if bytes.len() < 2 || bytes[0] != b'-' {
                if !modes.raw_data {
                    line.inputs.push(LinkArgument {
                        name: argument.clone(),
                        is_library: false,
                        modes,
                    });
                }
                continue;
            }
            let (name, value) = split_option(bytes);
            let value = match value {
                None if takes_value(name) => arguments.next().map(|next| next.as_encoded_bytes()),
                value => value,
            };
            line.apply(name, value.unwrap_or_default(), &mut modes);
        }
        line
    }

    fn apply(&mut self, name: &[u8], value: &[u8], modes: &mut Modes) {
        let text = || String::from_utf8_lossy(value).into_owned();
        self.is_verbatim |= matches!(name, b"o" | b"output" | b"shared" | b"flavor");
        match name {
            b"o" | b"output" => self.output = Some(os_string(value).into()),
            b"m" => self.emulation = Some(text()),
            b"L" | b"library-path" => self.search_path.push(os_string(value).into()),
            b"l" | b"library" => {
                self.inputs.push(LinkArgument {
                    name: os_string(value),
                    is_library: true,
                    modes: *modes,
                });
            }
            b"u" | b"undefined" | b"e" | b"entry" => self.required.push(value.to_vec()),
            b"undefined-glob" => self.required_patterns.push(value.to_vec()),
            b"wrap" => self.wrapped.push(value.to_vec()),
            b"sysroot" => self.sysroot = os_string(value),
            b"push-state" => self.saved_modes.push(*modes),
            b"pop-state" => {
                if let Some(Modes { whole_archive, static_only, .. }) = self.saved_modes.pop() {
                    *modes = Modes { whole_archive, static_only, ..*modes };
                }
            }
            b"defsym" => {
                self.provided.extend(value.split(|&byte| byte == b'=').next().map(Vec::from))
            }
            b"b" | b"format" => modes.raw_data = value == b"binary",
            b"whole-archive" | b"no-whole-archive" => modes.whole_archive = name[0] == b'w',
            b"start-lib" | b"end-lib" => modes.lazy = name[0] == b's',
            b"Bstatic" | b"static" | b"dn" | b"non_shared" => modes.static_only = true,
            b"Bdynamic" | b"dy" | b"call_shared" => modes.static_only = false,
            b"shared" | b"Bshareable" => self.shared = true,
            b"r" | b"relocatable" => self.relocatable = true,
            b"gc-sections" | b"no-gc-sections" => self.gc_sections = name[0] == b'g',
            b"version-script" => self.version_script = true,
            b"no-undefined" => self.no_undefined = Some(true),
            b"z" if value == b"defs" || value == b"undefs" => {
                self.no_undefined = Some(value == b"defs")
            }
            b"unresolved-symbols" => {
                self.no_undefined = Some(matches!(value, b"report-all" | b"ignore-in-shared-libs"));
            }
            b"warn-unresolved-symbols" | b"error-unresolved-symbols" => {
                self.warns_of_unresolved = name[0] == b'w';
            }
            b"noinhibit-exec" => self.writes_despite_errors = true,
            b"fatal-warnings" | b"no-fatal-warnings" => self.fatal_warnings = name[0] == b'f',
            b"plugin-opt" | b"mllvm" => self.apply_to_code_generator(&text()),
            [b'l', b't', b'o', b'-', b'O', level @ b'0'..=b'3'] => {
                self.lto_level = Some(u32::from(level - b'0'));
            }
            _ => {}
        }
    }

    fn apply_to_code_generator(&mut self, option: &str) {
        let option = option.trim_start_matches('-');
        let (name, value) = option.split_once('=').unwrap_or((option, ""));
        let enabled = !matches!(value, "0" | "false" | "False" | "FALSE");
        match name {
            "mcpu" => self.mcpu = Some(value.to_owned()),
            "mattr" => self.features.extend([",", value]),
            "amdgpu-lower-module-lds-strategy" => self.strategy = Strategy::from_name(value),
            "amdgpu-internalize-symbols" => self.internalize = enabled,
            "O0" | "O1" | "O2" | "O3" => self.lto_level = name[1..].parse().ok(),
            _ => {}
        }
    }

    /// The target that LTO compiles for, if the line names a known one.
    pub fn target(&self) -> Option<TargetId> {
        TargetId::from_ir(self.mcpu.as_ref()?, &self.features)
    }

    /// Whether it names any file or library.
    pub fn has_inputs(&self) -> bool {
        !self.inputs.is_empty()
    }

    /// The files that it names, and the libraries that are found.
    pub fn input_files(&self) -> Vec<PathBuf> {
        self.inputs.iter().filter_map(|input| self.locate(input)).collect()
    }

    /// Whether `--undefined-glob` asks for the symbol.
    pub(crate) fn matches_pattern(&self, symbol: &[u8]) -> bool {
        self.required_patterns.iter().any(|pattern| glob::matches(pattern, symbol))
    }

    /// Whether an undefined symbol that lld reports is only a warning.
    pub(crate) fn only_warns(&self, has_default_visibility: bool) -> bool {
        !self.fatal_warnings
            && (self.writes_despite_errors || self.warns_of_unresolved && has_default_visibility)
    }

    /// The file that an argument names; `None` for a library that no `-L` folder holds.
    pub(crate) fn locate(&self, argument: &LinkArgument) -> Option<PathBuf> {
        if !argument.is_library {
            return Some(argument.name.clone().into());
        }
        let name = argument.name.as_encoded_bytes();
        let with_suffix = |suffix: &[u8]| os_string(&[b"lib", name, suffix].concat());
        let candidates = match name.strip_prefix(b":") {
            Some(exact) => vec![os_string(exact)],
            None if argument.modes.static_only => vec![with_suffix(b".a")],
            None => vec![with_suffix(b".so"), with_suffix(b".a")],
        };
        self.search_path
            .iter()
            .map(|folder| self.under_sysroot(folder))
            .flat_map(|folder| candidates.iter().map(move |file| folder.join(file)))
            .find(|path| path.exists())
    }

    /// A `-L` folder that starts with `=` is in the sysroot, wherever that option stands.
    fn under_sysroot(&self, folder: &Path) -> PathBuf {
        match folder.as_os_str().as_encoded_bytes().strip_prefix(b"=") {
            Some(rest) if self.sysroot.is_empty() => os_string(rest).into(),
            Some(rest) => {
                let slashes = rest.iter().take_while(|&&byte| byte == b'/').count();
                Path::new(&self.sysroot).join(os_string(&rest[slashes..]))
            }
            None => folder.to_owned(),
        }
    }
}

/// Splits `--name=value`, `-name=value` and `-Lvalue`. In `-L=folder` the `=` is part of the value.
fn split_option(argument: &[u8]) -> (&[u8], Option<&[u8]>) {
    let option = argument.strip_prefix(b"--").unwrap_or(&argument[1..]);
    let (name, value) = match option.iter().position(|&byte| byte == b'=') {
        Some(equals) => (&option[..equals], Some(&option[equals + 1..])),
        None => (option, None),
    };
    let is_long = argument.starts_with(b"--")
        || takes_value(name) && (name.len() > 1 || value.is_none())
        || LOOKALIKES.iter().any(|start| name.starts_with(start));
    match option {
        [letter, attached @ ..] if !is_long && ATTACHED.contains(letter) => {
            (&option[..1], Some(attached))
        }
        _ => (name, value),
    }
}

fn takes_value(name: &[u8]) -> bool {
    TAKES_VALUE.split_ascii_whitespace().any(|option| option.as_bytes() == name)
}

#[cfg(test)]
mod tests {
    use std::ffi::OsStr;

    use super::*;

    fn parse(line: &str) -> CommandLine {
        CommandLine::parse(&line.split_whitespace().map(OsString::from).collect::<Vec<_>>())
    }

    fn names(line: &CommandLine) -> Vec<&OsStr> {
        line.inputs.iter().map(|input| input.name.as_os_str()).collect()
    }

    #[test]
    fn hip_device_link() {
        let line = parse(
            "/usr/bin/lld -flavor gnu -m elf64_amdgpu --no-undefined -shared --lto-partitions=8 \
             -plugin-opt=-amdgpu-internalize-symbols -plugin-opt=mcpu=gfx90a -plugin-opt=O3 \
             -plugin-opt=-mattr=+xnack --whole-archive -o x.out a.o b.o --no-whole-archive c.a",
        );
        assert_eq!(names(&line), ["a.o", "b.o", "c.a"]);
        assert!(line.inputs[1].modes.whole_archive && !line.inputs[2].modes.whole_archive);
        assert_eq!((line.mcpu.as_deref(), &*line.features), (Some("gfx90a"), ",+xnack"));
        assert_eq!((line.lto_level, line.no_undefined), (Some(3), Some(true)));
        assert!(line.internalize && line.is_verbatim);
    }

    #[test]
    fn rustc_link() {
        let line = parse(
            "-flavor gnu --version-script=list --no-undefined-version k.o --as-needed -L dir \
             -Bdynamic -lm -z noexecstack -o k.elf --gc-sections -shared -O1 helper.bc",
        );
        assert_eq!(names(&line), ["k.o", "m", "helper.bc"]);
        assert_eq!(line.search_path, [PathBuf::from("dir")]);
        assert_eq!((line.mcpu, line.no_undefined, line.lto_level), (None, None, None));
    }

    #[test]
    fn values_are_not_inputs() {
        let line =
            parse("-soname x.so --version-script v -mllvm -mcpu=gfx908 -b binary d -b elf a.o");
        assert_eq!(names(&line), ["a.o"]);
        assert_eq!(line.mcpu.as_deref(), Some("gfx908"));
        assert!(!line.is_verbatim);
    }
}
