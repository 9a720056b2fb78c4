//! A file for another machine in a device link.

use diag_render::{Diagnostic, Severity};
use elf_flags::ConflictKind;

use super::conflict_group::ConflictGroup;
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
    let describe = |group: ConflictGroup| {
        let (files, is) = (group.offenders(), agree(group.count(), "is", "are"));
        group
            .diagnostic(format!(
                "{files} {is} {}, but this is an AMDGPU link",
                group.first().offender.description
            ))
            .help(format!(
                "compile {files} with `--target=amdgcn-amd-amdhsa`, or keep host code out of \
                 the device link"
            ))
    };
    ConflictGroup::all(context, ConflictKind::Machine).map(describe).collect()
}
