//! Inputs that need different sramecc settings.

use diag_render::{Diagnostic, Severity};
use elf_flags::ConflictKind;

use super::clash::Clash;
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
    Clash::all(context, ConflictKind::Sramecc).map(|clash| clash.over_feature()).collect()
}
