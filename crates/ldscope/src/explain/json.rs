//! An answer as a JSON document.

use std::io::{self, Write};

use diag_render::Diagnostic;
use serde::Serialize;

use super::inquiry::Verdict;
use super::log::Sighting;
use super::template::Clues;
use super::{Answer, Entry, Symptom, built_in, meaning};
use crate::outcome::JSON_SCHEMA;
use crate::wording::{NotCheckedRecord, not_checked_records};

#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
    errors: Vec<Record<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines_left_out: Option<u64>,
    diagnostics: &'a [Diagnostic],
    not_checked: Vec<NotCheckedRecord>,
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    subject: Subject<'a>,
    #[serde(flatten)]
    sighting: Option<&'a Sighting>,
    #[serde(flatten)]
    verdict: Option<&'a Verdict>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Subject<'a> {
    RuntimeCode {
        runtime: String,
        name: Option<&'static str>,
        value: i32,
        meaning: Option<&'static str>,
        causes: Vec<Cause>,
    },
    Message {
        source: &'static str,
        rule: &'static str,
        meaning: String,
        #[serde(flatten)]
        clues: &'a Clues,
    },
    Rule {
        rule: &'static str,
        severity: Option<diag_render::Severity>,
        explanation: Option<&'static str>,
    },
}

#[derive(Serialize)]
struct Cause {
    text: &'static str,
    command: Option<&'static str>,
}

pub(crate) fn write_json(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    let document = Document {
        schema: JSON_SCHEMA,
        errors: answer.entries.iter().map(record).collect(),
        lines_left_out: answer.log_lines.map(|(_, left_out)| left_out),
        diagnostics: &answer.trouble.diagnostics,
        not_checked: not_checked_records(&answer.trouble.facts),
    };
    diag_render::write_json(out, &document)
}

fn record(entry: &Entry) -> Record<'_> {
    let subject = match &entry.symptom {
        Symptom::Code(code) => Subject::RuntimeCode {
            runtime: code.runtime().to_string(),
            name: code.name(),
            value: code.value(),
            meaning: code.meaning(),
            causes: (code.causes().iter())
                .map(|cause| Cause { text: cause.text(), command: cause.command() })
                .collect(),
        },
        Symptom::Message(message, clues) => Subject::Message {
            source: message.source,
            rule: message.rule,
            meaning: meaning(message, clues),
            clues,
        },
        Symptom::Rule(code) => Subject::Rule {
            rule: code,
            severity: built_in(code).map(|rule| rule.severity()),
            explanation: built_in(code).map(|rule| rule.explanation()),
        },
    };
    Record { subject, sighting: entry.sighting.as_ref(), verdict: entry.verdict.as_ref() }
}
