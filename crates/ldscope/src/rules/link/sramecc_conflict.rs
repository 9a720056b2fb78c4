//! Inputs that need different sramecc settings.

use diag_render::{Diagnostic, Severity};
use elf_flags::ConflictKind;

use super::conflict_group::ConflictGroup;
use crate::rule::{Context, Rule, ToolchainMessage};

pub(crate) const RULE: Rule =
    Rule::new("sramecc-conflict", Severity::Error, include_str!("sramecc_conflict.md"), check)
        .explaining(&[
            ToolchainMessage::new(
                "LLVM",
                &["sramecc setting of '{name}' function does not match module"],
            ),
            ToolchainMessage::new("lld", &["incompatible sramecc: {name}"]),
        ])
        .needing_link();

fn check(context: &Context) -> Vec<Diagnostic> {
    ConflictGroup::all(context, ConflictKind::Sramecc).map(|group| group.over_feature()).collect()
}
