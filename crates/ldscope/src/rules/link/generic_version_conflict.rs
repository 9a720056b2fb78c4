//! Inputs built for different versions of a generic processor.

use diag_render::{Diagnostic, Severity};
use elf_flags::ConflictKind;

use super::clash::{Clash, name};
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
    let describe = |clash: Clash| {
        clash.contrast("built for").help(format!(
            "the compiler picks the generic version: rebuild {} with the one that built {}, or build all for a specific `--offload-arch=`",
            clash.offenders(),
            name(&clash.first().setter),
        ))
    };
    Clash::all(context, ConflictKind::GenericVersion).map(describe).collect()
}
