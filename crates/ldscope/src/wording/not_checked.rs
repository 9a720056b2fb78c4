//! How what was not checked is listed, for people and in JSON.

use std::io::{self, Write};

use diag_render::{Terminal, Tone, words};
use ldscope_facts::collections::{group_by, unique};
use ldscope_facts::{Facts, NotChecked, NotCheckedReason};
use serde::Serialize;

use super::Names;

const FILES_NAMED: usize = 3;

/// An entry of `not_checked` in a JSON document.
#[derive(Serialize)]
pub(crate) struct NotCheckedRecord {
    input: String,
    reason: &'static str,
}

pub(crate) fn not_checked_records(facts: &Facts) -> Vec<NotCheckedRecord> {
    let record = |file: NotChecked| NotCheckedRecord {
        input: file.origin.file_name(),
        reason: file.reason.name(),
    };
    facts.not_checked().into_iter().map(record).collect()
}

/// The files that were not checked and that no finding tells of.
pub(crate) fn not_checked_in_silence(facts: &Facts) -> Vec<NotChecked> {
    let mut files = facts.not_checked();
    files.retain(|file| {
        !matches!(file.reason, NotCheckedReason::Unreadable | NotCheckedReason::CodeElsewhere)
    });
    files
}

/// `2 files not checked`, if there are any.
pub(crate) fn not_checked_count(facts: &Facts) -> Option<String> {
    let count = unique(facts.not_checked().into_iter().map(|file| file.origin)).len();
    (count > 0).then(|| format!("{} not checked", words::count(count, "file")))
}

/// A line for each kind of file that was passed over.
pub(crate) fn write_not_checked(
    out: &mut impl Write,
    terminal: Terminal,
    facts: &Facts,
    names: Names,
) -> io::Result<()> {
    let shown = names.shown(FILES_NAMED);
    for files in group_by(not_checked_in_silence(facts), |file| file.description.clone()) {
        let names = words::list(files.iter().map(|file| file.origin.file_name()), shown);
        let advice = match files[0].reason {
            NotCheckedReason::Packed => "; unpack it first",
            NotCheckedReason::LibraryNotOpened => "; add `--with-libraries`",
            _ => "",
        };
        let line = format!("not checked ({}{advice}): {names}", files[0].description);
        terminal.write_line(out, Tone::Warning, &line)?;
    }
    Ok(())
}
