//! Recovers each variable's offset from lowered IR, in which its name is gone.
//!
//! Every use in a case carries the metadata `!at.NAME`, and an uncalled helper uses every
//! variable. After the lowering a marked instruction names a struct member or a column of the
//! offset table, and LLVM itself is then asked where in its struct that member lies.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result, ensure};

use super::case::{Case, Tool, between};
use super::generate::HEADER;
use super::observe::Observation;
use crate::tools;

const MARKER: &str = "!at.";
const PREFIX: &str = "@llvm.amdgcn.";
const TABLE: &str = "lds.offset.table";

/// A variable, as a member of a struct at a known address.
pub(super) struct Member {
    /// The kernel or `module`, and the variable.
    subject: String,
    struct_address: u64,
    /// The struct's type and the member's index.
    field: (String, u32),
}

pub(super) fn are_observed(case: &Case) -> bool {
    matches!(case.tool, Tool::Opt | Tool::Link) && case.modules[0].contains(MARKER)
}

/// The members that the marked instructions of `ir` name.
pub(super) fn members(ir: &str) -> Result<Vec<Member>> {
    let definitions: HashMap<_, _> = ir
        .lines()
        .filter(|line| !line.starts_with(' '))
        .filter_map(|l| l.split_once(" = "))
        .collect();
    let mut members = Vec::new();
    // The lowering expands a constant into instructions just before the one that used it.
    let mut mention = None;
    for line in ir.lines().filter(|line| line.starts_with(' ')) {
        if line.contains(PREFIX) && !line.contains(".kernel.id()") {
            mention = Some(line);
        }
        let marked = line.split_once(MARKER).and_then(|(_, rest)| rest.split(' ').next());
        if let (Some(variable), Some(mention)) = (marked, mention) {
            let found = named_members(&definitions, mention, variable);
            members.extend(found.with_context(|| format!("cannot follow `{mention}`"))?);
        }
        if marked.is_some() || !line.trim_start().starts_with('%') {
            mention = None;
        }
    }
    Ok(members)
}

fn named_members(
    definitions: &HashMap<&str, &str>,
    mention: &str,
    variable: &str,
) -> Option<Vec<Member>> {
    let (_, reference) = mention.split_once(PREFIX)?;
    if reference.contains("dynlds") {
        return Some(Vec::new());
    }
    if !reference.starts_with(TABLE) {
        return Some(vec![member(definitions, reference, variable)?]);
    }
    let column: usize = reference.rsplit(' ').next()?.parse().ok()?;
    let table = definitions.get(format!("{PREFIX}{TABLE}").as_str())?;
    // After the table's own type, each row starts with its type; a row of poison has no cells.
    let rows = table.split(" x i32] ").skip(1).filter_map(|row| row.strip_prefix('['));
    let mut members = Vec::new();
    for row in rows {
        let row = row.replace("i32 poison", "i32 ptrtoint");
        let cell = row.split("i32 ptrtoint").nth(column + 1)?;
        if let Some((_, reference)) = cell.split_once(PREFIX) {
            members.push(member(definitions, reference, variable)?);
        }
    }
    Some(members)
}

/// `reference` starts with a struct's name, and goes on with indices unless the member is first.
fn member(definitions: &HashMap<&str, &str>, reference: &str, variable: &str) -> Option<Member> {
    let (name, rest) = reference.split_at(reference.find([',', ' ', ')'])?);
    let index = match rest.strip_prefix(", i32 0, i32 ") {
        Some(indices) => indices.split(')').next()?.parse().ok()?,
        None => 0,
    };
    let range =
        definitions.get(format!("{PREFIX}{name}").as_str())?.split("!absolute_symbol ").nth(1)?;
    let body = definitions.get(format!("%llvm.amdgcn.{name}.t").as_str())?.strip_prefix("type ")?;
    let owner = name.strip_suffix(".lds")?;
    Some(Member {
        subject: format!("{} {variable}", owner.strip_prefix("kernel.").unwrap_or(owner)),
        struct_address: between(definitions.get(range)?, "i32 ", ",")?.parse().ok()?,
        field: (body.to_owned(), index),
    })
}

/// Turns the members of all `observations` into facts, with one run of `opt`.
pub(super) fn resolve(observations: &mut [&mut Observation]) -> Result<()> {
    let members = observations.iter().flat_map(|seen| &seen.members);
    let mut offsets: BTreeMap<_, u64> = members.map(|member| (member.field.clone(), 0)).collect();
    let mut query = HEADER.to_owned();
    for (number, (body, index)) in offsets.keys().enumerate() {
        writeln!(
            query,
            "define i64 @f{number}() {{\n%p = getelementptr {body}, ptr null, i32 0, i32 {index}\n\
             %i = ptrtoint ptr %p to i64\nret i64 %i\n}}"
        )?;
    }
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, query)?;
    let folded = tools::stdout(
        tools::llvm("opt", 22).args(["-S", "-passes=instsimplify"]).arg(file.path()),
    )?;
    let answers: Vec<_> =
        folded.lines().filter_map(|line| line.strip_prefix("  ret i64 ")).collect();
    ensure!(answers.len() == offsets.len(), "opt did not fold every offset");
    for (offset, answer) in offsets.values_mut().zip(answers) {
        *offset = answer.parse().with_context(|| format!("opt did not fold `{answer}`"))?;
    }
    for seen in observations {
        for Member { subject, struct_address, field } in seen.members.drain(..) {
            seen.facts.insert(format!("offset {subject} {}", struct_address + offsets[&field]));
        }
    }
    Ok(())
}
