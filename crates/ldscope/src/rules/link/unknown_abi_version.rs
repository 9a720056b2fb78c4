//! An input whose ABI version the linker does not know.

use diag_render::{Diagnostic, Severity};
use elf_flags::{CODE_OBJECT_VERSIONS, ConflictKind, Value};
use ldscope_facts::Object;

use super::conflict_group::ConflictGroup;
use crate::rule::{Context, Rule, ToolchainMessage};
use crate::wording::{Fill, agree};

pub(crate) const RULE: Rule = Rule::new(
    "unknown-abi-version",
    Severity::Error,
    include_str!("unknown_abi_version.md"),
    check,
)
.explaining(&[ToolchainMessage::new("lld", &["unknown abi version"])]);

fn check(context: &Context) -> Vec<Diagnostic> {
    if context.facts.is_link {
        return ConflictGroup::all(context, ConflictKind::UnknownAbiVersion)
            .filter_map(|group| in_link(&group))
            .collect();
    }
    context.facts.objects.iter().filter_map(|object| alone(context, object)).collect()
}

fn in_link(group: &ConflictGroup) -> Option<Diagnostic> {
    let conflict = group.first();
    let (Value::AbiVersion(found), Value::AbiVersion(newest)) =
        (conflict.offender.value?, conflict.setter.value?)
    else {
        return None;
    };
    let (files, have) = (group.offenders(), agree(group.count(), "has", "have"));
    let message =
        format!("{files} {have} AMD HSA ABI version {found}, which the linker does not know");
    let newest_version = elf_flags::code_object_version(newest)?;
    let help = format!(
        "link with the lld that came with the compiler, or rebuild with \
         `-mcode-object-version={newest_version}`"
    );
    Some(group.diagnostic(message).note(known_versions(newest)).help(help))
}

/// A linked object got past some linker, so it may only be newer than we are.
fn alone(context: &Context, object: &Object) -> Option<Diagnostic> {
    let binary = object.amdgpu()?;
    binary
        .header
        .code_object_version()
        .filter(|version| !CODE_OBJECT_VERSIONS.contains(version))?;
    let severity = if binary.is_linked { Severity::Warning } else { Severity::Error };
    let message = format!(
        "{} has the unknown AMD HSA ABI version {}",
        object.origin.file_name(),
        binary.header.abi_version
    );
    let diagnostic = context.with_severity(severity, message).note(known_versions(u8::MAX));
    Some(diagnostic.found_in([&object.origin]).target_of(object))
}

/// The versions up to `newest`, as far as we know them.
pub(super) fn known_versions(newest: u8) -> String {
    let first = *CODE_OBJECT_VERSIONS.start();
    let last = (first + u32::from(newest)).min(*CODE_OBJECT_VERSIONS.end());
    format!(
        "the known AMD HSA ABI versions are 0 to {}, for code object versions {first} to {last}",
        last - first
    )
}
