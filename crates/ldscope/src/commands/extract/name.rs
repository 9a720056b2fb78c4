//! File names that tell where a code object came from, and that are harmless on any system.

use std::path::{Path, PathBuf};

use fat_binary::Step;
use ldscope_facts::CodeFormat;
use rustc_hash::FxHashMap;

use super::Code;

/// With these, a count and an extension, a name stays under the usual limit of 255 bytes.
const SOURCE_BYTES: usize = 160;
const TARGET_BYTES: usize = 60;

/// Windows takes these for devices, whatever follows their first dot.
const DEVICES: [&str; 6] = ["aux", "com", "con", "lpt", "nul", "prn"];

/// Gives out names, each once.
pub(super) struct Names<'a> {
    inputs: &'a [PathBuf],
    /// How often each was asked for, in lower case as some file systems compare them.
    uses: FxHashMap<String, usize>,
}

impl<'a> Names<'a> {
    pub(super) fn new(inputs: &'a [PathBuf]) -> Self {
        Self { inputs, uses: FxHashMap::default() }
    }

    /// `ops.whl-ops_libops.so-bundle2-gfx90a-xnack+.hsaco`.
    pub(super) fn of(&mut self, code: &Code) -> String {
        let steps = code.origin.steps().iter().filter_map(|step| match step {
            Step::Bundle { number } => Some(format!("bundle{number}")),
            Step::Executable { number } => Some(format!("executable{number}")),
            _ => step.file_name().map(str::to_owned),
        });
        let parts: Vec<_> = [self.input(code.origin.path())].into_iter().chain(steps).collect();
        let mut stem = harmless(&parts.join("-"), SOURCE_BYTES);
        if let Some(target) = &code.target {
            stem += &format!("-{}", harmless(&target.replace(':', "-"), TARGET_BYTES));
        }
        let first = stem.split('.').next().unwrap_or_default().to_ascii_lowercase();
        if stem.starts_with(['.', '-'])
            || DEVICES.contains(&first.trim_end_matches(char::is_numeric))
        {
            stem.insert(0, '_');
        }
        let extension = extension(code);
        let uses = self.uses.entry(format!("{stem}.{extension}").to_ascii_lowercase()).or_default();
        *uses += 1;
        // No stem holds a `~`, so a counted name meets no other.
        match *uses {
            1 => format!("{stem}.{extension}"),
            count => format!("{stem}~{count}.{extension}"),
        }
    }

    /// A file's path from the folder that was named, or else its own name.
    fn input(&self, file: &Path) -> String {
        if file == Path::new("-") {
            return "stdin".to_owned();
        }
        let within = self.inputs.iter().find_map(|input| {
            file.strip_prefix(input.strip_prefix(".").unwrap_or(input))
                .ok()
                .filter(|rest| rest.is_relative() && !rest.as_os_str().is_empty())
        });
        within.map(Path::as_os_str).or(file.file_name()).unwrap_or_default().display().to_string()
    }
}

/// Keeps what no shell or file system gives a meaning, and drops the middle of what is too long.
fn harmless(text: &str, most: usize) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "+-._".contains(c);
    let mut text: String = text.chars().map(|c| if is_plain(c) { c } else { '_' }).collect();
    if text.len() > most {
        text.replace_range(most / 3..=text.len() - (most - most / 3), "_");
    }
    text
}

fn extension(code: &Code) -> &'static str {
    match code.format {
        CodeFormat::AmdgpuElf if code.is_relocatable => "o",
        CodeFormat::AmdgpuElf => "hsaco",
        CodeFormat::LlvmIr => "bc",
        CodeFormat::Zebin => "zebin",
        CodeFormat::IntelLegacy => "bin",
        CodeFormat::Spirv => "spv",
        CodeFormat::TritonJson => "json",
    }
}
