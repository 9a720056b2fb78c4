//! Which `ldscope.toml` a command uses.

use std::io;
use std::path::{Path, PathBuf};

use diag_render::{Diagnostic, Severity};

use super::console::{Console, Stream};
use crate::check::{Checker, Outcome};
use crate::config;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Configuration")]
pub(super) struct ConfigFlags {
    /// Read this file [default: the nearest ldscope.toml, from the working folder upwards]
    #[arg(long, global = true, value_name = "FILE", overrides_with = "no_config")]
    config: Option<PathBuf>,
    /// Read no ldscope.toml
    #[arg(long, global = true)]
    no_config: bool,
}

/// What is wrong with a configuration file.
pub(super) struct BadConfig(Vec<Diagnostic>);

impl ConfigFlags {
    /// Adds the file's settings to those of the flags. A file with mistakes changes nothing.
    pub(super) fn apply(&self, checker: &mut Checker) -> Result<(), BadConfig> {
        let path = || self.config.clone().or_else(|| config::find(Path::new("")));
        checker.configure((!self.no_config).then(path).flatten().as_deref()).map_err(BadConfig)
    }
}

/// Makes warnings of a build step's errors, which the settings that were lost may have allowed.
pub(super) fn demote_errors(outcome: &mut Outcome) {
    for found in outcome.diagnostics.iter_mut().filter(|found| found.severity == Severity::Error) {
        found.severity = Severity::Warning;
        found.notes.push("the build goes on, as some settings could not be read".to_owned());
    }
}

impl BadConfig {
    /// Prints the mistakes as the findings of a check, where editors and CI look for them.
    pub(super) fn conclude(self, console: &Console) -> io::Result<u8> {
        console.conclude(Stream::Output, Outcome::of_mistakes(self.0))
    }

    /// Prints the mistakes on standard error, and returns the exit status.
    pub(super) fn complain(self, console: &Console) -> io::Result<u8> {
        console.print_to_stderr(&Outcome::of_mistakes(self.0))
    }

    /// The mistakes as warnings, for a command that goes on without the file.
    pub(super) fn into_warnings(mut self) -> Self {
        for mistake in &mut self.0 {
            mistake.severity = Severity::Warning;
            if !mistake.inputs.is_empty() {
                mistake.notes.push("none of the file's settings are used".to_owned());
            }
        }
        self
    }
}
