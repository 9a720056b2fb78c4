//! Diagnostics for any miette handler. Handlers print text as it is, so all of it is escaped here.

use std::error::Error;
use std::fmt::{self, Display};

use miette::{LabeledSpan, SourceCode};

use crate::escape::{INERT_COLON, escape};
use crate::snippet::{Snippets, Sources, quote};
use crate::{Diagnostic, Location, Related, Severity, Terminal};

type Text<'a> = Option<Box<dyn Display + 'a>>;
type Others<'a> = Option<Box<dyn Iterator<Item = &'a dyn miette::Diagnostic> + 'a>>;

/// `text` escaped for a handler that may wrap it, so that any word can come to start a line.
fn inert(text: &str) -> String {
    escape(text).replace(" ::", &format!(" {INERT_COLON}:"))
}

fn labelled(location: &Location, label: &str) -> String {
    if label.is_empty() { location.to_string() } else { format!("{location}: {label}") }
}

/// The message, [`escape`]d.
impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&inert(&self.message))
    }
}

impl Error for Diagnostic {}

/// miette has no notes, so the location, flows, notes and toolchain message follow the help.
/// Tables are left out. For snippets, see [`Diagnostic::with_sources`].
impl miette::Diagnostic for Diagnostic {
    fn code(&self) -> Text<'_> {
        Some(Box::new(escape(&self.code)))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
            Severity::Note => miette::Severity::Advice,
        })
    }

    fn help(&self) -> Text<'_> {
        let mut lines = self.helps.clone();
        lines.extend(self.location.iter().map(|at| format!("at {}", labelled(at, &self.label))));
        lines.extend(self.flows.iter().map(|flow| format!("path: {}", flow.pieces().join(" "))));
        lines.extend(self.notes.iter().map(|note| format!("note: {note}")));
        lines.extend(self.toolchain_message.iter().map(|text| format!("toolchain: {text}")));
        let lines: Vec<String> = lines.iter().map(|line| inert(line)).collect();
        (!lines.is_empty()).then(|| Box::new(lines.join("\n")) as _)
    }

    fn related(&self) -> Others<'_> {
        let related = self.related.iter().map(|related| related as &dyn miette::Diagnostic);
        (!self.related.is_empty()).then(|| Box::new(related) as _)
    }
}

/// The location and the label, [`escape`]d.
impl Display for Related {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&inert(&labelled(&self.location, &self.label)))
    }
}

impl Error for Related {}

impl miette::Diagnostic for Related {
    fn severity(&self) -> Option<miette::Severity> {
        Some(miette::Severity::Advice)
    }
}

/// A [`Diagnostic`] whose places a miette handler shows as snippets.
///
/// Spans count within escaped excerpts of the source lines, not within the files.
#[derive(Debug)]
pub struct WithSources {
    /// The diagnostic without the places that `snippets` has.
    rest: Diagnostic,
    snippets: Snippets,
}

impl Diagnostic {
    /// Quotes the source lines from `lookup`. A place without one becomes a related diagnostic.
    pub fn with_sources(&self, lookup: impl FnMut(&str) -> Option<Vec<u8>>) -> WithSources {
        let terminal = Terminal::default();
        let (rows, unquoted) = quote(terminal, &mut Sources::new(Box::new(lookup)), self);
        let mut rest = Self { location: None, ..self.clone() };
        rest.related.retain(|related| !related.snippet);
        let rest = unquoted.iter().fold(rest, |rest, p| rest.related(p.location.clone(), p.label));
        WithSources { rest, snippets: Snippets::new(terminal, rows) }
    }
}

impl Display for WithSources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rest.fmt(f)
    }
}

impl Error for WithSources {}

impl miette::Diagnostic for WithSources {
    fn code(&self) -> Text<'_> {
        self.rest.code()
    }

    fn severity(&self) -> Option<miette::Severity> {
        self.rest.severity()
    }

    fn help(&self) -> Text<'_> {
        miette::Diagnostic::help(&self.rest)
    }

    fn related(&self) -> Others<'_> {
        miette::Diagnostic::related(&self.rest)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.snippets)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        self.snippets.labels()
    }
}
