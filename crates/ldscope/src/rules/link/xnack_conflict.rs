//! Inputs that need different xnack settings.

use diag_render::{Diagnostic, Severity};
use elf_flags::ConflictKind;

use super::clash::Clash;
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
    Clash::all(context, ConflictKind::Xnack).map(|clash| clash.over_feature()).collect()
}
