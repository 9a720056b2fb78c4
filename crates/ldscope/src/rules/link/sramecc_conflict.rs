//! Inputs that need different sramecc settings.

use diag_render::{Diagnostic, Severity};
use elf_flags::ConflictKind;

use super::clash::Clash;
use crate::rules::{Context, Rule};

pub(crate) const RULE: Rule =
    Rule::new("sramecc-conflict", Severity::Error, include_str!("sramecc_conflict.md"), check);

fn check(context: &Context) -> Vec<Diagnostic> {
    Clash::all(context, ConflictKind::Sramecc).map(|clash| clash.over_feature()).collect()
}
