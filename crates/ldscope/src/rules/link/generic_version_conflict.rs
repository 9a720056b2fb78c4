//! Inputs built for different versions of a generic processor.

use diag_render::{Diagnostic, Severity};
use elf_flags::ConflictKind;

use super::conflict_group::{ConflictGroup, name};
use crate::rule::{Context, Rule, ToolchainMessage};

pub(crate) const RULE: Rule = Rule::new(
    "generic-version-conflict",
    Severity::Error,
    include_str!("generic_version_conflict.md"),
    check,
)
.explaining(&[ToolchainMessage::new("lld", &["incompatible generic version: {name}"])])
.needing_link();

fn check(context: &Context) -> Vec<Diagnostic> {
    let describe = |group: ConflictGroup| {
        group.contrast("built for").help(format!(
            "the compiler picks the generic version: rebuild {} with the one that built {}, or \
             build all for a specific `--offload-arch=`",
            group.offenders(),
            name(&group.first().setter),
        ))
    };
    ConflictGroup::all(context, ConflictKind::GenericVersion).map(describe).collect()
}
