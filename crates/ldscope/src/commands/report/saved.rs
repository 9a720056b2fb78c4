//! Reads back a report that was saved as JSON.

use ldscope_facts::files::to_utf8;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::json::Document;
use crate::check::JSON_SCHEMA;

/// Enough of a file to get past a byte-order mark and blank lines.
const HEAD_BYTES: usize = 256;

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

/// The report, or why the file is not one. Fields that a later release adds are passed over.
pub(crate) fn read_saved(bytes: &[u8]) -> Result<SavedReport, String> {
    const HOW: &str = "save one with `ldscope report --format json`";
    let json = to_utf8(bytes);
    let cause = match serde_json::from_slice::<SavedReport>(&json) {
        Ok(report) if (1..=JSON_SCHEMA).contains(&report.schema) => return Ok(report),
        Ok(report) => format!("there is no schema {}", report.schema),
        Err(error) => error.to_string(),
    };
    Err(match serde_json::from_slice(&json) {
        Err(error) if error.is_eof() => format!("its JSON is cut short at line {}", error.line()),
        Err(error) if error.is_syntax() => format!("it is not valid JSON: {error}"),
        Err(_) | Ok(Outline { schema: None, .. }) => format!("it is JSON, but not a report; {HOW}"),
        Ok(Outline { schema: Some(schema), .. }) if schema.as_u64() > Some(JSON_SCHEMA.into()) => {
            format!(
                "it has schema {schema}, and this ldscope reads up to {JSON_SCHEMA}; update ldscope"
            )
        }
        Ok(Outline { objects: Some(_), .. }) => format!("the report is damaged: {cause}"),
        Ok(Outline { diagnostics: Some(_), .. }) => {
            format!("it holds the findings of `check` or `link`, not a report; {HOW}")
        }
        Ok(_) => format!("it lists no objects, so it is not a report; {HOW}"),
    })
}
