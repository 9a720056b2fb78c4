//! Inputs of different code object versions.

use diag_render::{Diagnostic, Severity};
use elf_flags::{ConflictKind, Value};
use ldscope_facts::ConflictSide;

use super::conflict_group::ConflictGroup;
use super::unknown_abi_version::known_versions;
use crate::rule::{Context, Rule, Search, ToolchainMessage};

pub(crate) const RULE: Rule = Rule::new(
    "abi-version-conflict",
    Severity::Error,
    include_str!("abi_version_conflict.md"),
    check,
)
.explaining(&[
    ToolchainMessage::of_build(
        "LLVM",
        &[
            "_code_object_version': ids have conflicting values: 'i32 {flag}' from {name}, and 'i32 {other_flag}' from {other_name}",
            "_code_object_version': ids have conflicting values in '{name}' and '{other_name}'",
            "_code_object_version': ids have conflicting values",
        ],
    )
    .searching(Search::VersionFlag),
    ToolchainMessage::new("lld", &["incompatible abi version: {name}"]),
])
.needing_link();

fn check(context: &Context) -> Vec<Diagnostic> {
    ConflictGroup::all(context, ConflictKind::AbiVersion).map(|group| describe(&group)).collect()
}

fn describe(group: &ConflictGroup) -> Diagnostic {
    let conflict = group.first();
    let mut diagnostic = group.contrast("built for");
    if conflict.lld_names_wrong_cause {
        diagnostic = diagnostic.note(
            "lld reads every file's flags by the first file's version, so it names the wrong cause",
        );
    }
    if version(&conflict.offender).is_none() {
        diagnostic = diagnostic.note(known_versions(u8::MAX));
    }
    match version(&conflict.setter) {
        Some(version) => diagnostic
            .help(format!("rebuild {} with `-mcode-object-version={version}`", group.offenders())),
        None => diagnostic.help("build every input with the same `-mcode-object-version=`"),
    }
}

fn version(side: &ConflictSide) -> Option<u32> {
    let Some(Value::AbiVersion(abi_version)) = side.value else { return None };
    elf_flags::code_object_version(abi_version)
}
