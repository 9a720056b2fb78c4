//! `ldscope.toml`: a project's inputs and policy.

mod cargo_outputs;
mod inputs;
mod keys;
mod value;

use std::path::{Path, PathBuf};

use diag_render::{Diagnostic, Severity};
use ldscope_facts::Origin;
use ldscope_facts::files::{read_file, to_utf8};

pub(crate) use self::inputs::{Input, covers, project_paths};
use crate::options::Options;
use crate::rule::Rule;
use crate::{limits, rules};

const FILE_NAME: &str = "ldscope.toml";

/// The `ldscope.toml` of `folder`, or of the nearest folder above it that has one.
pub(crate) fn find(folder: &Path) -> Option<PathBuf> {
    // A dangling link is found too, so that a policy never lapses in silence.
    let exists = |path: &PathBuf| path.symlink_metadata().is_ok();
    upwards(folder).map(|folder| folder.join(FILE_NAME)).find(exists)
}

/// The settings and `inputs` of the file at `path`, or an `unreadable-input` error for each
/// mistake.
pub(crate) fn read(path: &Path, rules: &[Rule]) -> Result<(Options, Vec<Input>), Vec<Diagnostic>> {
    let name = Origin::of_file(path).path_text();
    let unreadable =
        |cause: &str| vec![mistake(format!("cannot read {name}: {cause}")).inputs([&name])];
    let bytes = read_file(path).map_err(|cause| unreadable(&cause.to_string()))?;
    if bytes.len() > limits::CONFIG_BYTES {
        return Err(unreadable("it is too large to be a configuration file"));
    }
    let bytes = to_utf8(&bytes);
    let folder = path.parent().unwrap_or(Path::new(""));
    let source = value::Source::new(&name, &bytes).map_err(|mistake| vec![*mistake])?;
    keys::read(&source, folder, rules)
}

pub(crate) fn mistake(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(rules::UNREADABLE_INPUT, Severity::Error, message)
}

/// `folder`, `folder/..` and so on to the root. Relative paths stay so, to keep messages short.
fn upwards(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let start = folder.strip_prefix(".").unwrap_or(folder);
    let real = Path::new(".").join(folder).canonicalize();
    std::iter::successors(Some(start.to_owned()), |folder| Some(folder.join("..")))
        .take(real.map_or(1, |real| real.ancestors().count()))
}
