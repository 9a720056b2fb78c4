//! A file for another machine in a device link.

use diag_render::{Diagnostic, Severity};
use elf_flags::ConflictKind;

use super::clash::Clash;
use crate::rule::{Context, Rule, ToolchainMessage};
use crate::wording::agree;

pub(crate) const RULE: Rule =
    Rule::new("foreign-object", Severity::Error, include_str!("foreign_object.md"), check)
        .explaining(&[ToolchainMessage::new(
            "lld",
            &[
                "lld: error: {name} is incompatible",
                "error: {name} is incompatible with elf64_amdgpu",
            ],
        )]);

fn check(context: &Context) -> Vec<Diagnostic> {
    let describe = |clash: Clash| {
        let (files, is) = (clash.offenders(), agree(clash.count(), "is", "are"));
        clash
            .diagnostic(format!("{files} {is} {}, but this is an AMDGPU link", clash.first().offender.description))
            .help(format!("compile {files} with `--target=amdgcn-amd-amdhsa`, or keep host code out of the device link"))
    };
    Clash::all(context, ConflictKind::Machine).map(describe).collect()
}
