//! An answer as a JSON document.

use std::io::{self, Write};

use diag_render::Diagnostic;
use serde::Serialize;

use super::inputs::Diagnosis;
use super::log::Occurrence;
use super::machine::Machine;
use super::{Answer, Entry, KnownError};
use crate::check::{Checker, JSON_SCHEMA};
use crate::commands::toolchain_text::Fields;
use crate::wording::{NotCheckedRecord, not_checked_records};

#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
    errors: Vec<Record<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines_left_out: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    log: Option<&'a Machine>,
    help: &'a [String],
    diagnostics: &'a [Diagnostic],
    not_checked: Vec<NotCheckedRecord>,
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    subject: Subject<'a>,
    #[serde(flatten)]
    occurrence: Option<&'a Occurrence>,
    #[serde(flatten)]
    diagnosis: Option<&'a Diagnosis>,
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
        rule: Option<&'static str>,
        meaning: String,
        fix: Option<&'static str>,
        #[serde(flatten)]
        fields: &'a Fields,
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

pub(crate) fn write_json(
    out: &mut impl Write,
    answer: &Answer,
    checker: &Checker,
) -> io::Result<()> {
    let document = Document {
        schema: JSON_SCHEMA,
        errors: answer.entries.iter().map(|entry| record(entry, checker)).collect(),
        lines_left_out: answer.log_lines.map(|(_, left_out)| left_out),
        log: answer.machine.as_ref(),
        help: &answer.advice,
        diagnostics: &answer.unread.diagnostics,
        not_checked: not_checked_records(&answer.unread.facts),
    };
    diag_render::write_json(out, &document)
}

fn record<'a>(entry: &'a Entry, checker: &Checker) -> Record<'a> {
    let subject = match &entry.error {
        KnownError::Code(code) => Subject::RuntimeCode {
            runtime: code.runtime().to_string(),
            name: code.name(),
            value: code.value(),
            meaning: code.meaning(),
            causes: (code.causes().iter())
                .map(|cause| Cause { text: cause.text(), command: cause.command() })
                .collect(),
        },
        KnownError::Message(message, fields) => Subject::Message {
            source: message.kind.source,
            rule: message.rule,
            meaning: message.meaning(fields),
            fix: message.kind.fix,
            fields,
        },
        KnownError::Rule(code) => Subject::Rule {
            rule: code,
            severity: checker.rule(code).map(|rule| rule.severity()),
            explanation: checker.rule(code).map(|rule| rule.explanation()),
        },
    };
    Record { subject, occurrence: entry.occurrence.as_ref(), diagnosis: entry.diagnosis.as_ref() }
}
