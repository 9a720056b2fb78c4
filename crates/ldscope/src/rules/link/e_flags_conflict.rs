//! Version 2 or 3 objects whose flags differ.

use diag_render::{Diagnostic, Severity};
use elf_flags::ConflictKind;

use super::conflict_group::{ConflictGroup, target_flags};
use crate::rule::{Context, Rule, ToolchainMessage};

pub(crate) const RULE: Rule =
    Rule::new("e-flags-conflict", Severity::Error, include_str!("e_flags_conflict.md"), check)
        .explaining(&[ToolchainMessage::new("lld", &["incompatible e_flags: {name}"])])
        .needing_link();

fn check(context: &Context) -> Vec<Diagnostic> {
    let describe = |group: ConflictGroup| {
        let target = group.first().setter.target_name.clone().unwrap_or_default();
        group
            .contrast("marked with e_flags")
            .note("before code object version 4, every bit of e_flags must be equal")
            .help(format!("rebuild {} with {}", group.offenders(), target_flags(&target)))
    };
    ConflictGroup::all(context, ConflictKind::EFlags).map(describe).collect()
}
