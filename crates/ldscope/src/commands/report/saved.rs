//! Reads back a report that was saved as JSON.

use ldscope_facts::files::to_utf8;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::schema::Document;
use crate::check::JSON_SCHEMA;

/// Enough of a file to get past a byte-order mark and blank lines.
const HEAD_BYTES: usize = 256;
const HOW_TO_SAVE: &str = "save one with `ldscope report --format json`";

pub(crate) type SavedReport = Document<Vec<SavedDiagnostic>>;

/// What a report says could not be read when it was made.
#[derive(Deserialize)]
pub(crate) struct SavedDiagnostic {
    pub(crate) code: String,
    pub(crate) message: String,
}

/// The fields that tell our documents apart, in every schema.
#[derive(Deserialize)]
struct Outline {
    schema: Option<Value>,
    objects: Option<IgnoredAny>,
    diagnostics: Option<IgnoredAny>,
}

/// Whether a file is JSON, as no binary and no IR can be.
pub(crate) fn is_saved(bytes: &[u8]) -> bool {
    to_utf8(&bytes[..bytes.len().min(HEAD_BYTES)]).trim_ascii_start().starts_with(b"{")
}

/// Why a JSON file is not a report that can be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NotAReport {
    #[error("its JSON is cut short at line {0}")]
    CutShort(usize),
    #[error("it is not valid JSON: {0}")]
    Syntax(serde_json::Error),
    #[error("it is JSON, but not a report; {HOW_TO_SAVE}")]
    OtherJson,
    #[error("it has schema {0}, and this ldscope reads up to {JSON_SCHEMA}; update ldscope")]
    NewerSchema(Value),
    #[error("the report is damaged: there is no schema {0}")]
    NoSuchSchema(Value),
    #[error("the report is damaged: {0}")]
    Damaged(serde_json::Error),
    #[error("it holds the findings of `check` or `link`, not a report; {HOW_TO_SAVE}")]
    Findings,
    #[error("it lists no objects, so it is not a report; {HOW_TO_SAVE}")]
    NoObjects,
}

/// Fields that a later release adds are passed over.
pub(crate) fn read_saved(bytes: &[u8]) -> Result<SavedReport, NotAReport> {
    let json = to_utf8(bytes);
    let damage = match serde_json::from_slice::<SavedReport>(&json) {
        Ok(report) if (1..=JSON_SCHEMA).contains(&report.schema) => return Ok(report),
        Ok(report) => NotAReport::NoSuchSchema(report.schema.into()),
        Err(error) => NotAReport::Damaged(error),
    };
    Err(match serde_json::from_slice(&json) {
        Err(error) if error.is_eof() => NotAReport::CutShort(error.line()),
        Err(error) if error.is_syntax() => NotAReport::Syntax(error),
        Err(_) | Ok(Outline { schema: None, .. }) => NotAReport::OtherJson,
        Ok(Outline { schema: Some(schema), .. }) if schema.as_u64() > Some(JSON_SCHEMA.into()) => {
            NotAReport::NewerSchema(schema)
        }
        Ok(Outline { objects: Some(_), .. }) => damage,
        Ok(Outline { diagnostics: Some(_), .. }) => NotAReport::Findings,
        Ok(_) => NotAReport::NoObjects,
    })
}
