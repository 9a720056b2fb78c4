//! Runs rustc again into a folder of our own, for its IR or for the inputs of its link.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{Recovery, code_generator_options, read_ir};
use crate::facts::{Facts, Origin};
use crate::launch::invocation::{strip, values, without};
use crate::link::{self, split_response_file};
use crate::load::Image;

/// The flags that say where rustc writes, and what.
const DESTINATIONS: [&str; 4] = ["-o", "--out-dir", "--emit", "--print"];

pub(super) fn attempts(recovery: &Recovery, mut accept: impl FnMut(Facts) -> bool) {
    let arguments = &recovery.invocation.arguments;
    if !values(arguments, "--target").iter().any(|target| target.to_string_lossy().contains("amdg"))
    {
        return;
    }
    let source = arguments
        .iter()
        .map(Path::new)
        .find(|word| *word == "-" || word.extension().is_some_and(|end| end == "rs"));
    let source = source.unwrap_or("the crate".as_ref());
    if recovery.messages.device_link_failed {
        let Some((folder, printed)) =
            rerun(recovery, &["--emit=link", "-Csave-temps", "--print=link-args"])
        else {
            return;
        };
        let mut lines = printed.split(|&byte| byte == b'\n').map(split_response_file);
        let Some(line) = lines.find(|words| words.iter().any(|word| word == "-flavor")) else {
            return;
        };
        let line: Vec<_> = line.into_iter().skip_while(|word| word != "-flavor").collect();
        accept(link::together_with(&line, recovery.options, &|mut image: Image| {
            if image.origin.path().starts_with(&folder) {
                image.origin = Origin::of_file(source);
            }
            Some(image)
        }));
    } else if let Some((folder, _)) = rerun(recovery, &["--emit=llvm-bc", "-Ccodegen-units=1"]) {
        let settings = code_generation_settings(arguments);
        let flags = settings.iter().filter_map(|setting| strip(setting, "llvm-args="));
        let flags = flags.flat_map(|flags| split_response_file(flags.as_encoded_bytes()));
        let options = code_generator_options(recovery.options, flags, None);
        let files = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let objects = files.flat_map(|file| read_ir(&file.path(), source, &options)).collect();
        accept(Facts { objects, ..Facts::default() });
    }
}

/// The values of `-C`, however they are written.
fn code_generation_settings(arguments: &[OsString]) -> Vec<OsString> {
    let attached = arguments.iter().filter_map(|word| strip(word, "-C"));
    attached.chain(values(arguments, "-C")).chain(values(arguments, "--codegen")).collect()
}

/// Returns the folder that rustc wrote to, and what it printed.
fn rerun(recovery: &Recovery, flags: &[&str]) -> Option<(PathBuf, Vec<u8>)> {
    let folder = recovery.scratch.fresh_path();
    let mut command = recovery.invocation.command();
    command.args(without(&recovery.invocation.arguments, &DESTINATIONS, &["-g"]));
    // The last value of a `-C` setting counts.
    let mut cache = OsString::from("-Cincremental=");
    cache.push(recovery.scratch.fresh_path());
    if code_generation_settings(&recovery.invocation.arguments)
        .iter()
        .any(|setting| strip(setting, "incremental=").is_some())
    {
        command.arg(cache);
    }
    command.args(flags).args(["-Cdebuginfo=2", "-Cstrip=none", "--out-dir"]).arg(&folder);
    Some((folder, recovery.scratch.rerun(&mut command, recovery.input)?))
}
