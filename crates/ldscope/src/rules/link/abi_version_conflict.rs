//! Inputs of different code object versions.

use diag_render::{Diagnostic, Severity};
use elf_flags::{CODE_OBJECT_VERSIONS, ConflictKind, Value};

use super::clash::Clash;
use super::unknown_abi_version::known_versions;
use crate::link::Party;
use crate::rules::{Context, Rule};

pub(crate) const RULE: Rule = Rule::new(
    "abi-version-conflict",
    Severity::Error,
    include_str!("abi_version_conflict.md"),
    check,
);

fn check(context: &Context) -> Vec<Diagnostic> {
    Clash::all(context, ConflictKind::AbiVersion).map(|clash| describe(&clash)).collect()
}

fn describe(clash: &Clash) -> Diagnostic {
    let conflict = clash.first();
    let mut diagnostic = clash.contrast("built for");
    if conflict
        .lld_message
        .as_ref()
        .is_some_and(|line| !line.contains("ABI version") && !line.contains("module flags"))
    {
        diagnostic = diagnostic.note(
            "lld reads every file's flags by the first file's version, so it names the wrong cause",
        );
    }
    if version(&conflict.offender).is_none() {
        diagnostic = diagnostic.note(known_versions(u8::MAX));
    }
    match version(&conflict.setter) {
        Some(version) => diagnostic
            .help(format!("rebuild {} with `-mcode-object-version={version}`", clash.offenders())),
        None => diagnostic.help("build every input with the same `-mcode-object-version=`"),
    }
}

fn version(party: &Party) -> Option<u32> {
    let Some(Value::AbiVersion(abi_version)) = party.value else { return None };
    CODE_OBJECT_VERSIONS.clone().nth(abi_version.into())
}
