//! The JSON document of `check`, `link` and `run`.

use diag_render::Diagnostic;
use ldscope_facts::Link;
use serde::Serialize;

use super::outcome::{Outcome, Summary};
use crate::wording::{NotCheckedRecord, not_checked_records};

/// The version of every JSON document that ldscope writes.
pub(crate) const JSON_SCHEMA: u32 = 1;

#[derive(Serialize)]
pub(super) struct Document<'a> {
    schema: u32,
    diagnostics: &'a [Diagnostic],
    #[serde(flatten)]
    link: Option<LinkFields>,
    not_checked: Vec<NotCheckedRecord>,
    summary: Summary,
}

#[derive(Serialize)]
struct LinkFields {
    merged: Option<Merged>,
    links: Vec<LinkRecord>,
}

#[derive(Serialize)]
struct LinkRecord {
    target: Option<String>,
    merged: Option<Merged>,
}

#[derive(Serialize)]
struct Merged {
    e_flags: u32,
    target: String,
}

impl<'a> Document<'a> {
    pub(super) fn of(outcome: &'a Outcome) -> Self {
        let merged = |link: &Link| {
            link.merged.map(|flags| Merged { e_flags: flags.e_flags, target: flags.to_string() })
        };
        let record = |link: &Link| LinkRecord {
            target: link.target.map(|target| target.to_string()),
            merged: merged(link),
        };
        let links = &outcome.facts.links;
        let link = outcome.facts.is_link.then(|| LinkFields {
            merged: links.first().filter(|_| links.len() == 1).and_then(merged),
            links: links.iter().map(record).collect(),
        });
        Self {
            schema: JSON_SCHEMA,
            diagnostics: &outcome.diagnostics,
            link,
            not_checked: not_checked_records(&outcome.facts),
            summary: outcome.summary(),
        }
    }
}
