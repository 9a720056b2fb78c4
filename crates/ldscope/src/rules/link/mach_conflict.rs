//! Inputs built for different processors.

use diag_render::{Diagnostic, Severity};
use elf_flags::{ConflictKind, Value};
use ldscope_facts::Conflict;

use super::conflict_group::{ConflictGroup, name, target_flags};
use crate::rule::{Context, Rule, ToolchainMessage};

pub(crate) const RULE: Rule =
    Rule::new("mach-conflict", Severity::Error, include_str!("mach_conflict.md"), check)
        .explaining(&[ToolchainMessage::new("lld", &["incompatible mach: {name}"])])
        .needing_link();

fn check(context: &Context) -> Vec<Diagnostic> {
    ConflictGroup::all(context, ConflictKind::Mach).map(|group| describe(&group)).collect()
}

fn describe(group: &ConflictGroup) -> Diagnostic {
    let Conflict { offender, setter, .. } = group.first();
    if offender.origin.is_some() {
        let diagnostic = group.contrast("built for");
        return match setter.value {
            Some(Value::Mach(mach)) if mach != 0 => {
                let processor = setter.target_name.clone().unwrap_or(group.expected());
                diagnostic.help(format!(
                    "rebuild {} with {}",
                    group.offenders(),
                    target_flags(&processor)
                ))
            }
            _ => diagnostic.help(
                "build every input for the same processor, with `--offload-arch=` or `-mcpu=`",
            ),
        };
    }
    // The odd one out is the object that LTO makes, for the processor on the command line.
    let link_is_for = match offender.value {
        Some(Value::Mach(0)) => "no processor".to_owned(),
        _ => group.found(),
    };
    let (file, processor) = (name(setter), group.expected());
    let diagnostic = group.diagnostic(format!(
        "the link compiles its bitcode for {link_is_for}, but {file} is built for {processor}"
    ));
    diagnostic.help(format!(
        "pass the linker `-plugin-opt=mcpu={processor}` (from rustc: \
         `-Clink-arg=-plugin-opt=mcpu={processor}`)"
    ))
}
