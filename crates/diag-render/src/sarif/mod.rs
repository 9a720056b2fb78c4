//! The format for code scanning services.

mod log;
mod uri;

use std::io::{self, Write};

use crate::{Diagnostic, Flow, Location, Related, Severity, Step, escape, write_json};

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";

/// The program that a SARIF log comes from.
#[derive(Clone, Debug)]
pub struct SarifTool(log::ToolComponent);

impl SarifTool {
    /// A tool and the rules that it checks, whose codes must differ.
    pub fn new(
        name: impl Into<String>,
        version: impl Into<String>,
        rules: impl IntoIterator<Item = SarifRule>,
    ) -> Self {
        let rules = rules.into_iter().map(|rule| rule.0).collect();
        Self(log::ToolComponent { name: name.into(), version: version.into(), rules })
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
pub fn write_sarif(
    out: &mut impl Write,
    tool: &SarifTool,
    diagnostics: &[Diagnostic],
) -> io::Result<()> {
    let results = diagnostics.iter().map(|diagnostic| result(tool, diagnostic)).collect();
    let run = log::Run { tool: log::Tool { driver: &tool.0 }, results };
    write_json(out, &log::Log { schema: SCHEMA, version: "2.1.0", runs: [run] })
}

fn result<'a>(tool: &SarifTool, diagnostic: &'a Diagnostic) -> log::Result<'a> {
    let Diagnostic { code, inputs, targets, kernels, variables, .. } = diagnostic;
    let place = diagnostic.place();
    // The standard wants related locations to differ, which their ids see to.
    let related = |(id, related): (usize, &Related)| log::Location {
        id: Some(id),
        ..location(Some(&related.location), &related.label)
    };
    let flows = diagnostic.flows.iter().filter(|flow| !flow.steps.is_empty());
    log::Result {
        rule_id: code,
        rule_index: tool.0.rules.iter().position(|rule| rule.id == *code),
        level: diagnostic.severity,
        message: log::Message { text: full_text(diagnostic) },
        locations: place.iter().map(|place| location(Some(place), &diagnostic.label)).collect(),
        related_locations: diagnostic.related.iter().enumerate().map(related).collect(),
        code_flows: flows.map(|flow| code_flow(flow, place.as_ref())).collect(),
        properties: log::PropertyBag { inputs, targets, kernels, variables },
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

fn code_flow(flow: &Flow, fallback: Option<&Location>) -> log::CodeFlow {
    let step = |step: &Step| log::ThreadFlowLocation {
        location: location(step.location.as_ref().or(fallback), &step.text),
    };
    let thread = log::ThreadFlow { locations: flow.steps.iter().map(step).collect() };
    log::CodeFlow { message: message(&flow.title), thread_flows: [thread] }
}

fn location(place: Option<&Location>, label: &str) -> log::Location {
    let physical_location = place.map(|place| log::PhysicalLocation {
        artifact_location: log::ArtifactLocation { uri: uri::from_path(&place.file) },
        region: log::Region { start_line: place.line.unwrap_or(1), start_column: place.column },
    });
    log::Location { id: None, physical_location, message: message(label) }
}

fn message(text: &str) -> Option<log::Message> {
    (!text.is_empty()).then(|| log::Message { text: plain(text) })
}

/// Viewers show `[text](target)` as a link even in plain text, so a name must not spell one.
fn plain(text: &str) -> String {
    escape(text).replace("](", "] (")
}
