//! Gets back the IR or link inputs of a command that left none.

mod clang;
mod instantiation;
mod rustc;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use ldscope_facts::files::read_file;
use ldscope_facts::{CommandLine, Facts, Image, Origin, Settings};

use super::invocation::{Invocation, Tool, values};
use super::messages::Transcript;
use super::process::Scratch;
use crate::rule::Observed;
use crate::rules::UNSUPPORTED_FEATURE;

/// The code of a command, and what else was learnt of how it was compiled.
pub(super) struct Recovered {
    pub(super) facts: Facts,
    pub(super) observed: Observed,
}

impl From<Facts> for Recovered {
    fn from(facts: Facts) -> Self {
        Self { facts, observed: Observed::default() }
    }
}

/// What every way of recovering needs.
struct Recovery<'a> {
    invocation: &'a Invocation,
    messages: &'a Transcript,
    /// The command's standard input.
    input: Option<&'a [u8]>,
    settings: &'a Settings,
    scratch: Scratch,
}

/// Offers `accept` the facts from one way of recovering after another, until it is content.
pub(super) fn attempts(
    invocation: &Invocation,
    messages: &Transcript,
    input: Option<&[u8]>,
    settings: &Settings,
    mut accept: impl FnMut(Recovered) -> bool,
) {
    if invocation.reads_a_stream() {
        return;
    }
    if invocation.tool == Tool::Lld {
        accept(direct_link(invocation, settings).into());
        return;
    }
    if invocation.is_named("ocloc") && messages.has(UNSUPPORTED_FEATURE) {
        accept(ocloc(invocation, settings).into());
        return;
    }
    let is_ours = messages.blames_code_generator() || messages.device_link_failed;
    let Some(scratch) = is_ours.then(Scratch::new).flatten() else { return };
    let recovery = Recovery { invocation, messages, input, settings, scratch };
    match invocation.tool {
        Tool::Driver => clang::attempts(&recovery, accept),
        Tool::Rustc => _ = rustc::link(&recovery).map(|facts| accept(facts.into())),
        Tool::Llc => _ = accept(llc(&recovery).into()),
        Tool::Lld | Tool::Unknown => {}
    }
}

/// The IR, with debug info, of a command that built these kernels into machine code.
pub(super) fn sources_of(
    invocation: &Invocation,
    kernels: &[&String],
    input: Option<&[u8]>,
    settings: &Settings,
) -> Option<Recovered> {
    let scratch = (!invocation.reads_a_stream()).then(Scratch::new)??;
    let recovery =
        Recovery { invocation, messages: &Transcript::default(), input, settings, scratch };
    match invocation.tool {
        Tool::Driver => clang::sources_of(&recovery, kernels),
        Tool::Rustc => rustc::link(&recovery).map(Into::into),
        Tool::Llc => Some(llc(&recovery).into()),
        Tool::Lld | Tool::Unknown => None,
    }
}

/// The SPIR-V that Intel's offline compiler was given, for the devices that it was to build for.
fn ocloc(invocation: &Invocation, settings: &Settings) -> Facts {
    let (devices, mut settings) = (values(&invocation.arguments, "-device"), settings.clone());
    let names = devices.iter().filter_map(|list| list.to_str()).flat_map(|list| list.split(','));
    settings.devices = names.filter_map(|name| name.parse().ok()).collect();
    let files = values(&invocation.arguments, "-file").into_iter().map(PathBuf::from);
    Facts::of_files(&files.filter(|file| file.is_file()).collect::<Vec<_>>(), &settings)
}

/// The link of an lld command, whose inputs are still there.
pub(super) fn direct_link(invocation: &Invocation, settings: &Settings) -> Facts {
    let mut settings = settings.clone();
    settings.llvm = settings.llvm.or(invocation.release());
    // Device code in a host file is of no concern to lld.
    let prepare = |image: Image| (!image.is_bundled()).then(|| named_for_its_source(image));
    Facts::of_driver_link(&invocation.arguments, &[], &settings, &prepare)
}

fn llc(recovery: &Recovery) -> Facts {
    let mut flags = recovery.invocation.arguments.clone();
    for name in ["mcpu", "amdgpu-lower-module-lds-strategy"] {
        let given = recovery.invocation.long_value(name);
        flags.extend(given.map(|value| format!("-{name}={}", value.display()).into()));
    }
    let settings = code_generator_settings(recovery.settings, flags, recovery.invocation.release());
    let input = recovery.invocation.llc_input();
    input.map(|input| recovery.source_ir(input, &settings)).unwrap_or_default()
}

impl Recovery<'_> {
    /// IR that the command was given as a file or on standard input.
    fn source_ir(&self, source: &Path, settings: &Settings) -> Facts {
        match self.input.filter(|_| source == "-") {
            Some(input) => Facts::of_bytes(source, input.to_vec().into(), settings),
            None => read_ir(source, source, settings),
        }
    }
}

/// The IR in a file, going by the name of the source that it came from.
fn read_ir(path: &Path, name: &Path, settings: &Settings) -> Facts {
    let bytes = (path != "-" && path.is_file()).then(|| read_file(path).ok()).flatten();
    bytes.map(|bytes| Facts::of_bytes(name, bytes, settings)).unwrap_or_default()
}

/// The user's settings, overruled by the flags that the code generator really had.
fn code_generator_settings(
    settings: &Settings,
    flags: impl IntoIterator<Item = OsString>,
    release: Option<u32>,
) -> Settings {
    let forwarded: Vec<_> = flags.into_iter().flat_map(|flag| ["-mllvm".into(), flag]).collect();
    let (line, mut settings) = (CommandLine::parse(&forwarded), settings.clone());
    settings.mcpu = line.target();
    settings.strategy = line.strategy.or(settings.strategy);
    settings.llvm = settings.llvm.or(release);
    settings
}

/// A driver's temporary is gone by the time anyone reads of it, so it goes by its source's name.
fn named_for_its_source(image: Image) -> Image {
    let is_temporary = image.origin.is_whole_file() && is_temporary(image.origin.path());
    match image.source_file().filter(|_| is_temporary) {
        Some(source) => renamed(image, &source),
        None => image,
    }
}

fn renamed(mut image: Image, name: &Path) -> Image {
    image.origin = Origin::of_file(name);
    image
}

/// clang ends the name of a temporary file, or before LLVM 16 of its folder, like `-1a2b3c`.
fn is_temporary(path: &Path) -> bool {
    let is_random = |part: &Path| {
        let suffix = part.file_stem().and_then(|stem| stem.to_str()?.rsplit_once('-'));
        suffix.is_some_and(|(_, digits)| {
            digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
        })
    };
    path.starts_with(std::env::temp_dir()) && path.ancestors().take(2).any(is_random)
}

#[cfg(test)]
mod tests {
    #[test]
    fn temporaries() {
        let folder = std::env::temp_dir();
        assert!(super::is_temporary(&folder.join("scan-gfx90a-662e27.o")));
        assert!(super::is_temporary(&folder.join("main-91b3ef/main-gfx90a.o")));
        assert!(!super::is_temporary(&folder.join("scan-gfx90a.o")));
        assert!(!super::is_temporary("poly-decade.o".as_ref()));
    }
}
