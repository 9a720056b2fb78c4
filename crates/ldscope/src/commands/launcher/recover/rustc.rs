//! Runs rustc again into a folder of our own, for the inputs of its link.

use std::ffi::OsString;
use std::path::Path;

use ldscope_facts::files::split_response_file;
use ldscope_facts::{Facts, Image};

use super::{Recovery, renamed};
use crate::commands::launcher::invocation::{values, without};

/// The flags that say where rustc writes, and what.
const DESTINATIONS: [&str; 4] = ["-o", "--out-dir", "--emit", "--print"];

/// The last value of a `-C` setting counts.
const KEEP_INPUTS: [&str; 5] =
    ["--emit=link", "--print=link-args", "-Csave-temps", "-Cdebuginfo=2", "-Cstrip=none"];

pub(super) fn link(recovery: &Recovery) -> Option<Facts> {
    let arguments = &recovery.invocation.arguments;
    let mentions = |word: &OsString, text| word.to_string_lossy().contains(text);
    values(arguments, "--target").iter().find(|target| mentions(target, "amdg"))?;

    let folder = recovery.scratch.fresh_path();
    let mut command = recovery.invocation.command();
    command.args(without(arguments, &DESTINATIONS, &["-g"])).args(KEEP_INPUTS);
    command.arg("--out-dir").arg(&folder);
    if arguments.iter().any(|word| mentions(word, "incremental=")) {
        command.arg(format!("-Cincremental={}", recovery.scratch.fresh_path().display()));
    }
    let printed = recovery.scratch.rerun(&mut command, recovery.input)?;
    let line = printed.split(|&byte| byte == b'\n').map(split_response_file).find_map(|words| {
        Some(words[words.iter().position(|word| word == "-flavor")?..].to_vec())
    })?;

    let is_source = |word: &&Path| word.extension().is_some_and(|ending| ending == "rs");
    let source = arguments.iter().map(Path::new).find(is_source).unwrap_or("the crate".as_ref());
    Some(Facts::of_driver_link(&line, &[], recovery.settings, &|image: Image| {
        Some(if image.origin.path().starts_with(&folder) { renamed(image, source) } else { image })
    }))
}
