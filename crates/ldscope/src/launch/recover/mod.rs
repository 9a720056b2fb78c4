//! Gets back the IR or link inputs of a command that left none.

mod clang;
mod rustc;

use std::ffi::OsString;
use std::path::Path;

use super::invocation::{Invocation, Tool};
use super::messages::Messages;
use super::process::Scratch;
use crate::Options;
use crate::facts::{Facts, Object, Origin};
use crate::link::{self, CommandLine};
use crate::load::{Content, Found, Image, Loader, os_string};
use crate::options::parse_strategy;

/// What every way of recovering needs.
struct Recovery<'a> {
    invocation: &'a Invocation,
    messages: &'a Messages,
    /// The command's standard input.
    input: Option<&'a [u8]>,
    options: &'a Options,
    scratch: Scratch,
}

/// Offers `accept` the facts from one way of recovering after another, until it is content.
pub(super) fn attempts(
    invocation: &Invocation,
    messages: &Messages,
    input: Option<&[u8]>,
    options: &Options,
    mut accept: impl FnMut(Facts) -> bool,
) {
    if invocation.reads_a_stream() {
        return;
    }
    if invocation.tool == Tool::Lld {
        accept(direct_link(invocation, options));
        return;
    }
    let is_ours = messages.blames_code_generator() || messages.device_link_failed;
    let Some(scratch) = is_ours.then(Scratch::new).flatten() else { return };
    let recovery = Recovery { invocation, messages, input, options, scratch };
    match invocation.tool {
        Tool::Driver => clang::attempts(&recovery, accept),
        Tool::Rustc => _ = rustc::link(&recovery).map(accept),
        Tool::Llc => _ = accept(llc(&recovery)),
        Tool::Lld | Tool::Unknown => {}
    }
}

/// The link of an lld command, whose inputs are still there.
pub(super) fn direct_link(invocation: &Invocation, options: &Options) -> Facts {
    let options = Options { llvm: options.llvm.or(invocation.release()), ..options.clone() };
    // Device code in a host file is of no concern to lld.
    let prepare = |image: Image| image.bundle.is_none().then(|| named_for_its_source(image));
    link::together_with(&invocation.arguments, &[], &options, &prepare)
}

fn llc(recovery: &Recovery) -> Facts {
    let arguments = &recovery.invocation.arguments;
    let mut flags = arguments.clone();
    for name in ["mcpu", "amdgpu-lower-module-lds-strategy"] {
        let given = recovery.invocation.long_value(name);
        flags.extend(given.map(|value| format!("-{name}={}", value.display()).into()));
    }
    let options = code_generator_options(recovery.options, flags, recovery.invocation.release());
    let objects = recovery.invocation.llc_input().map(|input| recovery.source_ir(input, &options));
    Facts { objects: objects.unwrap_or_default(), ..Facts::default() }
}

impl Recovery<'_> {
    /// IR that the command was given as a file or on standard input.
    fn source_ir(&self, source: &Path, options: &Options) -> Vec<Object> {
        if source != "-" {
            return if source.is_file() { read_ir(source, source, options) } else { Vec::new() };
        }
        let copy = self.scratch.fresh_path();
        match self.input.map(|input| std::fs::write(&copy, input)) {
            Some(Ok(())) => read_ir(&copy, source, options),
            _ => Vec::new(),
        }
    }
}

/// The IR in a file, going by the name of the source that it came from.
fn read_ir(path: &Path, name: &Path, options: &Options) -> Vec<Object> {
    let images =
        Loader { keep_bytes: false }.file(path).into_iter().filter_map(|found| match found {
            Found::Image(image) => Some(renamed(image, name)),
            _ => None,
        });
    images.map(|image| image.into_object(options)).collect()
}

/// The user's options, overruled by the flags that the code generator really had.
fn code_generator_options(
    options: &Options,
    flags: impl IntoIterator<Item = OsString>,
    release: Option<u32>,
) -> Options {
    let forwarded: Vec<_> = flags.into_iter().flat_map(|flag| ["-mllvm".into(), flag]).collect();
    let line = CommandLine::parse(&forwarded);
    let strategy = line.strategy.and_then(|strategy| parse_strategy(&strategy).ok());
    Options {
        mcpu: line.mcpu.and_then(|cpu| crate::TargetId::from_ir(&cpu, &line.features)),
        strategy: strategy.or(options.strategy),
        llvm: options.llvm.or(release),
        ..options.clone()
    }
}

/// A driver's temporary is gone by the time anyone reads of it, so it goes by its source's name.
fn named_for_its_source(image: Image) -> Image {
    match &image.content {
        Content::Ir(module)
            if image.origin.is_whole_file()
                && is_temporary(image.origin.path())
                && !module.source_filename.is_empty() =>
        {
            let source = os_string(&module.source_filename);
            renamed(image, source.as_ref())
        }
        _ => image,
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
