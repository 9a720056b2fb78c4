//! The format for code scanning services.

mod log;
mod uri;

use std::cmp::Reverse;
use std::io::{self, Write};

use crate::limits::SARIF_RESULTS;
use crate::{Diagnostic, Flow, Location, Related, Severity, Step, escape, words, write_json};

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";

/// The program that a SARIF log comes from.
#[derive(Clone, Debug)]
pub struct SarifTool {
    driver: log::ToolComponent,
    default_file: String,
}

impl SarifTool {
    /// A tool and the rules that it checks, whose codes must differ.
    pub fn new(
        name: impl Into<String>,
        version: impl Into<String>,
        rules: impl IntoIterator<Item = SarifRule>,
    ) -> Self {
        let rules = rules.into_iter().map(|rule| rule.0).collect();
        let driver = log::ToolComponent { name: name.into(), version: version.into(), rules };
        Self { driver, default_file: String::new() }
    }

    /// Sets the file to point at for a finding that names none. It defaults to the working folder.
    pub fn default_file(self, file: impl Into<String>) -> Self {
        Self { default_file: file.into(), ..self }
    }
}

/// The description of one diagnostic code.
#[derive(Clone, Debug)]
pub struct SarifRule(log::ReportingDescriptor);

impl SarifRule {
    /// A rule with its default level, a one-line summary, and an explanation in Markdown.
    pub fn new(
        code: impl Into<String>,
        level: Severity,
        summary: impl Into<String>,
        explanation: impl Into<String>,
    ) -> Self {
        let (summary, markdown) = (log::Message { text: summary.into() }, explanation.into());
        Self(log::ReportingDescriptor {
            id: code.into(),
            short_description: summary.clone(),
            full_description: summary,
            help: log::MultiformatMessageString { text: markdown.clone(), markdown },
            default_configuration: log::ReportingConfiguration { level },
        })
    }
}

/// Writes a SARIF 2.1.0 log of one run, with flows as code flows.
///
/// A relative path stays relative, which is what services need to find it in a repository. A
/// finding or step with no location of its own points at the diagnostic's, or at its anchor.
///
/// Of more than the 25,000 results that GitHub takes, the most severe are kept, and a notification says
/// how many are left out.
pub fn write_sarif(
    out: &mut impl Write,
    tool: &SarifTool,
    diagnostics: &[Diagnostic],
) -> io::Result<()> {
    let mut kept: Vec<_> = diagnostics.iter().collect();
    let mut invocations = Vec::new();
    if kept.len() > SARIF_RESULTS {
        kept.sort_by_key(|diagnostic| Reverse((diagnostic.severity, diagnostic.certainty)));
        invocations.push(tell_of_cap(&kept.split_off(SARIF_RESULTS)));
    }
    let results = kept.into_iter().map(|diagnostic| result(tool, diagnostic)).collect();
    let run = log::Run { tool: log::Tool { driver: &tool.driver }, invocations, results };
    write_json(out, &log::Log { schema: SCHEMA, version: "2.1.0", runs: [run] })
}

fn tell_of_cap(left_out: &[&Diagnostic]) -> log::Invocation {
    let by_severity = left_out.chunk_by(|a, b| a.severity == b.severity);
    let counts = by_severity.map(|same| words::count(same.len(), &same[0].severity.to_string()));
    let text = format!(
        "GitHub takes at most {}, so this log leaves out {}",
        words::count(SARIF_RESULTS, "result"),
        words::list(counts, usize::MAX)
    );
    let notification =
        log::Notification { level: Severity::Warning, message: log::Message { text } };
    log::Invocation { execution_successful: true, tool_execution_notifications: [notification] }
}

/// GitHub refuses a whole log if one result has no file.
fn place(tool: &SarifTool, diagnostic: &Diagnostic) -> Location {
    let files =
        diagnostic.anchor.iter().chain(diagnostic.inputs.first()).chain([&tool.default_file]);
    let places =
        diagnostic.location.iter().cloned().chain(files.map(|file| Location::new(file, 0, 0)));
    places.into_iter().find(names_a_file).unwrap_or_else(|| Location::new(".", 0, 0))
}

fn names_a_file(place: &Location) -> bool {
    !uri::from_path(&place.file).is_empty()
}

fn result<'a>(tool: &SarifTool, diagnostic: &'a Diagnostic) -> log::Result<'a> {
    let Diagnostic { code, certainty, inputs, targets, kernels, variables, .. } = diagnostic;
    let place = place(tool, diagnostic);
    // SARIF requires related locations to be unique, so each gets an id.
    let related = |(id, related): (usize, &Related)| log::Location {
        id: Some(id),
        ..location(Some(&related.location), &place, &related.label)
    };
    let flows = diagnostic.flows.iter().filter(|flow| !flow.steps.is_empty());
    log::Result {
        rule_id: code,
        rule_index: tool.driver.rules.iter().position(|rule| rule.id == *code),
        level: diagnostic.severity,
        message: log::Message { text: full_text(diagnostic) },
        locations: vec![location(None, &place, &diagnostic.label)],
        related_locations: diagnostic.related.iter().enumerate().map(related).collect(),
        code_flows: flows.map(|flow| code_flow(flow, &place)).collect(),
        properties: log::PropertyBag { certainty: *certainty, inputs, targets, kernels, variables },
    }
}

/// The message with its notes and help, for which viewers have no other place.
fn full_text(diagnostic: &Diagnostic) -> String {
    let notes = diagnostic.notes.iter().map(|note| ("note", note));
    let helps = diagnostic.helps.iter().map(|help| ("help", help));
    let toolchain = diagnostic.toolchain_message.iter().map(|line| ("toolchain", line));
    let remarks = notes.chain(helps).chain(toolchain);
    let remarks: String = remarks.map(|(key, text)| format!("\n{key}: {}", plain(text))).collect();
    plain(&diagnostic.message) + &remarks
}

fn code_flow(flow: &Flow, fallback: &Location) -> log::CodeFlow {
    let step = |step: &Step| log::ThreadFlowLocation {
        location: location(step.location.as_ref(), fallback, &step.text),
    };
    let thread = log::ThreadFlow { locations: flow.steps.iter().map(step).collect() };
    log::CodeFlow { message: message(&flow.title), thread_flows: [thread] }
}

fn location(place: Option<&Location>, fallback: &Location, label: &str) -> log::Location {
    let place = place.filter(|place| names_a_file(place)).unwrap_or(fallback);
    let uri = Some(uri::from_path(&place.file)).filter(|uri| !uri.is_empty());
    let physical_location = log::PhysicalLocation {
        artifact_location: log::ArtifactLocation { uri: uri.unwrap_or(".".to_owned()) },
        region: log::Region { start_line: place.line.unwrap_or(1), start_column: place.column },
    };
    log::Location { id: None, physical_location, message: message(label) }
}

fn message(text: &str) -> Option<log::Message> {
    (!text.is_empty()).then(|| log::Message { text: plain(text) })
}

/// Viewers show `[text](target)` as a link even in plain text, so a name must not spell one.
fn plain(text: &str) -> String {
    escape(text).replace("](", "] (")
}
