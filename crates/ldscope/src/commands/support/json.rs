//! The answer of `support` as a JSON document.

use std::io::{self, Write};

use diag_render::Diagnostic;
use gpu_targets::{Processor, Rocm};
use serde::Serialize;

use super::verdict::Verdict;
use super::{Row, Support};
use crate::check::JSON_SCHEMA;
use crate::wording::{NotCheckedRecord, not_checked_records};

#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
    support: Vec<Record<'a>>,
    notes: Vec<&'a String>,
    help: Vec<&'a String>,
    diagnostics: &'a [Diagnostic],
    not_checked: Vec<NotCheckedRecord>,
}

#[derive(Serialize)]
struct Record<'a> {
    input: &'a str,
    device: &'a str,
    verdict: Verdict,
    kernels: usize,
    missing: usize,
    #[serde(rename = "override")]
    gfx_override: Option<String>,
    products: &'a [&'static str],
    only_as: Vec<String>,
    builds_without_code: &'a [String],
    code_object_version: Option<u32>,
    oldest_rocm: Option<String>,
}

pub(crate) fn write_json(out: &mut impl Write, support: &Support) -> io::Result<()> {
    let inputs = || support.inputs.iter();
    let records = inputs().flat_map(|input| input.rows.iter().map(|row| record(&input.name, row)));
    let document = Document {
        schema: JSON_SCHEMA,
        support: records.collect(),
        notes: inputs().flat_map(|input| &input.notes).collect(),
        help: inputs().flat_map(|input| &input.helps).collect(),
        diagnostics: &support.outcome.diagnostics,
        not_checked: not_checked_records(&support.outcome.facts),
    };
    diag_render::write_json(out, &document)
}

fn record<'a>(
    input: &'a str,
    Row { target, products, coverage, relative, .. }: &'a Row,
) -> Record<'a> {
    let version = coverage.code_object_version;
    Record {
        input,
        device: target,
        verdict: coverage.verdict(),
        kernels: coverage.kernels,
        missing: coverage.missing,
        gfx_override: relative.and_then(Processor::gfx_version),
        products,
        only_as: coverage.only_as.iter().map(ToString::to_string).collect(),
        builds_without_code: &coverage.other_builds,
        code_object_version: version,
        oldest_rocm: version.and_then(Rocm::first_to_load).map(|rocm| rocm.to_string()),
    }
}
