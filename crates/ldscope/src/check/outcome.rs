//! The result of a check, and its four printed forms.

use std::cell::LazyCell;
use std::io::{self, Write};
use std::path::Path;

use diag_render::{
    Diagnostic, Editor, Human, SarifRule, SarifTool, Severity, Terminal, Tone, words,
};
use ldscope_facts::Facts;
use ldscope_facts::files::to_utf8;
use serde::Serialize;

use super::json::Document;
use crate::rule::Rule;
use crate::{limits, rules, wording};

/// What a [`Checker`](crate::Checker) found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The findings, errors first.
    pub diagnostics: Vec<Diagnostic>,
    /// What they rest on.
    pub facts: Facts,
    pub(crate) rules: Vec<Rule>,
    /// The user did not name the devices, and so is told which they were.
    pub(super) is_for_this_machine: bool,
}

/// A way to print an [`Outcome`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// Snippets, tables and advice
    #[default]
    Human,
    /// One `file:line:col: severity: message [code]` line each, for editors
    Short,
    /// One JSON document
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
}

#[derive(Serialize)]
pub(super) struct Summary {
    code_objects: usize,
    kernels: usize,
    errors: usize,
    warnings: usize,
}

impl Outcome {
    /// The outcome of a run that its configuration kept from starting.
    pub(crate) fn of_mistakes(diagnostics: Vec<Diagnostic>) -> Self {
        Self {
            diagnostics,
            facts: Facts::default(),
            is_for_this_machine: false,
            rules: Rule::built_in().iter().filter(|rule| rule.is_about_reading).copied().collect(),
        }
    }

    /// 0 without errors, 1 with, and 2 if an input could not be read.
    pub fn exit_status(&self) -> u8 {
        let status = |error: &Diagnostic| if error.code == rules::UNREADABLE_INPUT { 2 } else { 1 };
        self.with_severity(Severity::Error).map(status).max().unwrap_or(0)
    }

    /// Makes a warning of each error that is not certain, for a build that the toolchain passed.
    pub(crate) fn fail_only_if_certain(&mut self) {
        for found in &mut self.diagnostics {
            if found.certainty != diag_render::Certainty::Certain {
                found.severity = found.severity.min(Severity::Warning);
            }
        }
        self.diagnostics.sort_by_key(|found| std::cmp::Reverse(found.severity));
    }

    /// Prints the findings. The human format reads source files for its snippets.
    pub fn write(
        &self,
        out: &mut impl Write,
        format: Format,
        terminal: Terminal,
    ) -> io::Result<()> {
        match format {
            Format::Human => {
                let mut human = Human::new(terminal, read_source);
                self.diagnostics.iter().try_for_each(|diagnostic| human.write(out, diagnostic))
            }
            Format::Short => {
                // VS Code's problem matchers drop a line that differs from another only in its text.
                let is_vscode = std::env::var_os("TERM_PROGRAM").is_some_and(|own| own == "vscode");
                let mut editor =
                    Editor::new(read_source, path_for_editor()).one_per_place(is_vscode);
                self.diagnostics.iter().try_for_each(|diagnostic| editor.write(out, diagnostic))
            }
            Format::Json => diag_render::write_json(out, &Document::of(self)),
            Format::Sarif => {
                let describe = |rule: &Rule| {
                    SarifRule::new(rule.code(), rule.severity(), rule.summary(), rule.explanation())
                };
                let tool = SarifTool::new(
                    "ldscope",
                    env!("CARGO_PKG_VERSION"),
                    self.rules.iter().map(describe),
                );
                let first_input = self.facts.objects.first().map(|first| first.origin.path_text());
                let tool = tool.default_file(first_input.unwrap_or_default());
                diag_render::write_sarif(out, &tool, &self.diagnostics)
            }
        }
    }

    /// Prints the closing line for people: what was checked, and how it went.
    pub(crate) fn write_summary(&self, out: &mut impl Write, terminal: Terminal) -> io::Result<()> {
        let Summary { code_objects, kernels, errors, warnings } = self.summary();
        let counts =
            [(errors, "error"), (warnings, "warning")].into_iter().filter(|(count, _)| *count > 0);
        let found = words::list(counts.map(|(count, noun)| words::count(count, noun)), 2);
        let not_checked = wording::not_checked_count(&self.facts);
        let mut checked = match code_objects {
            0 if not_checked.is_some() => "no GPU code was read".to_owned(),
            0 => "no GPU code was found".to_owned(),
            _ => format!(
                "checked {} in {}",
                words::count(kernels, "kernel"),
                words::count(code_objects, "code object")
            ),
        };
        let targets: Vec<_> =
            self.facts.links.iter().filter_map(|link| Some(link.target?.to_string())).collect();
        if !targets.is_empty() {
            checked += &format!(", linked for {}", words::list(targets, 6));
        }
        let devices = self.facts.devices.iter();
        let devices =
            devices.filter(|gpu| self.is_for_this_machine || gpu.as_gfx_version().is_some());
        if devices.clone().next().is_some() {
            checked += &format!(", for {}", words::list(devices.map(ToString::to_string), 6));
        }
        let (tone, mut line) = match (errors, warnings, code_objects) {
            (0, 0, 0) => (Tone::Warning, checked),
            (0, 0, _) if not_checked.is_some() => (Tone::Warning, checked),
            (0, 0, _) => (Tone::Good, format!("no problems: {checked}")),
            (0, ..) => (Tone::Warning, format!("{found}: {checked}")),
            (.., 0) => (Tone::Alert, found),
            _ => (Tone::Alert, format!("{found}: {checked}")),
        };
        line.extend(not_checked.map(|count| format!("; {count}")));
        terminal.write_line(out, tone, &line)
    }

    fn with_severity(&self, severity: Severity) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(move |diagnostic| diagnostic.severity == severity)
    }

    pub(super) fn summary(&self) -> Summary {
        let objects = &self.facts.objects;
        Summary {
            code_objects: objects
                .iter()
                .map(|object| object.ir().map_or(1, |ir| ir.origins.len()))
                .sum(),
            kernels: objects.iter().map(|object| object.kernels.len()).sum(),
            errors: self.with_severity(Severity::Error).count(),
            warnings: self.with_severity(Severity::Warning).count(),
        }
    }
}

/// An editor takes a relative path to start at the project's top, which a build folder is not.
fn path_for_editor() -> impl Fn(&str) -> String {
    let marks = ["CMakeFiles", "build.ninja", "config.status"];
    let is_in_build_folder = LazyCell::new(move || marks.iter().any(|m| Path::new(m).exists()));
    move |path| {
        let is_misleading =
            path.starts_with("../") || *is_in_build_folder && !path.starts_with('/');
        let absolute = is_misleading.then(|| Path::new(path).canonicalize().ok()).flatten();
        absolute.and_then(|own| own.into_os_string().into_string().ok()).unwrap_or(path.to_owned())
    }
}

/// Debug info can name any path, so only a regular file of sane size is read.
pub(crate) fn read_source(path: &str) -> Option<Vec<u8>> {
    let length = Path::new(path).metadata().ok().filter(|metadata| metadata.is_file())?.len();
    // Files under /proc claim to be empty, and some block or never end.
    let bytes =
        (1..=limits::SOURCE_BYTES).contains(&length).then(|| std::fs::read(path).ok())??;
    // A compiler's columns count a UTF-8 byte-order mark, so only UTF-16 is converted.
    Some(if bytes.starts_with(b"\xef") { bytes } else { to_utf8(&bytes).into_owned() })
}
