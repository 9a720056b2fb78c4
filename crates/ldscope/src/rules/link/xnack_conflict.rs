//! Inputs that need different xnack settings.

use diag_render::{Diagnostic, Severity};
use elf_flags::ConflictKind;

use super::clash::Clash;
use crate::rules::{Context, Rule};

pub(crate) const RULE: Rule =
    Rule::new("xnack-conflict", Severity::Error, include_str!("xnack_conflict.md"), check);

fn check(context: &Context) -> Vec<Diagnostic> {
    Clash::all(context, ConflictKind::Xnack).map(|clash| clash.over_feature()).collect()
}
