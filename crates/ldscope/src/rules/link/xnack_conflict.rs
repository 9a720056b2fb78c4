//! Inputs that need different xnack settings.

use diag_render::{Diagnostic, Severity};
use elf_flags::ConflictKind;

use super::conflict_group::ConflictGroup;
use crate::rule::{Context, Rule, ToolchainMessage};

pub(crate) const RULE: Rule =
    Rule::new("xnack-conflict", Severity::Error, include_str!("xnack_conflict.md"), check)
        .explaining(&[
            ToolchainMessage::new(
                "LLVM",
                &["xnack setting of '{name}' function does not match module"],
            ),
            ToolchainMessage::new("lld", &["incompatible xnack: {name}"]),
        ])
        .needing_link();

fn check(context: &Context) -> Vec<Diagnostic> {
    ConflictGroup::all(context, ConflictKind::Xnack).map(|group| group.over_feature()).collect()
}
