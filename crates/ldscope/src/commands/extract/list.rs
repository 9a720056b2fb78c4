//! Lists the files that were written.

use std::io::{self, Write};
use std::path::Path;

use diag_render::{Terminal, Tone, escape, words};
use ldscope_facts::{Facts, Origin};
use serde::Serialize;

use super::Written;
use crate::check::JSON_SCHEMA;
use crate::wording::{NotCheckedRecord, bytes, not_checked_records};

#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
    files: Vec<FileRecord<'a>>,
    not_checked: Vec<NotCheckedRecord>,
}

#[derive(Serialize)]
struct FileRecord<'a> {
    path: String,
    input: String,
    origin: String,
    target: Option<&'a str>,
    kind: &'static str,
    bytes: usize,
}

/// A path on each line, never wrapped, for other programs.
pub(crate) fn write_paths(out: &mut impl Write, files: &[Written]) -> io::Result<()> {
    files.iter().try_for_each(|file| writeln!(out, "{}", escape(&text(&file.path))))
}

pub(crate) fn write_human(
    out: &mut impl Write,
    terminal: Terminal,
    files: &[Written],
    folder: &Path,
) -> io::Result<()> {
    write_paths(out, files)?;
    if files.is_empty() {
        return terminal.write_line(out, Tone::Warning, "wrote no code object");
    }
    let count = words::count(files.len(), "code object");
    let total = bytes(files.iter().map(|file| file.code.bytes as u64).sum());
    terminal.write_line(out, Tone::Good, &format!("wrote {count} ({total}) to {}", text(folder)))
}

pub(crate) fn write_json(out: &mut impl Write, files: &[Written], facts: &Facts) -> io::Result<()> {
    let files = files.iter().map(|Written { path, code }| FileRecord {
        path: text(path),
        input: code.origin.file_name(),
        origin: code.origin.to_string(),
        target: code.target.as_deref(),
        kind: code.format.name(),
        bytes: code.bytes,
    });
    let (files, not_checked) = (files.collect(), not_checked_records(facts));
    diag_render::write_json(out, &Document { schema: JSON_SCHEMA, files, not_checked })
}

fn text(path: &Path) -> String {
    Origin::of_file(path).path_text()
}
