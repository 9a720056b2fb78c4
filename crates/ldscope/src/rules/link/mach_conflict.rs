//! Inputs built for different processors.

use diag_render::{Diagnostic, Severity};
use elf_flags::{ConflictKind, Value};
use ldscope_facts::Conflict;

use super::clash::{Clash, name, target_flags};
use crate::rule::{Context, Rule, ToolchainMessage};

pub(crate) const RULE: Rule =
    Rule::new("mach-conflict", Severity::Error, include_str!("mach_conflict.md"), check)
        .explaining(&[ToolchainMessage::new("lld", &["incompatible mach: {name}"])])
        .needing_link();

fn check(context: &Context) -> Vec<Diagnostic> {
    Clash::all(context, ConflictKind::Mach).map(|clash| describe(&clash)).collect()
}

fn describe(clash: &Clash) -> Diagnostic {
    let Conflict { offender, setter, .. } = clash.first();
    if offender.origin.is_some() {
        let diagnostic = clash.contrast("built for");
        return match setter.value {
            Some(Value::Mach(mach)) if mach != 0 => {
                let processor = setter.target_name.clone().unwrap_or(clash.expected());
                diagnostic.help(format!(
                    "rebuild {} with {}",
                    clash.offenders(),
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
        _ => clash.found(),
    };
    let (file, processor) = (name(setter), clash.expected());
    let diagnostic = clash.diagnostic(format!(
        "the link compiles its bitcode for {link_is_for}, but {file} is built for {processor}"
    ));
    diagnostic.help(format!(
        "pass the linker `-plugin-opt=mcpu={processor}` (from rustc: `-Clink-arg=-plugin-opt=mcpu={processor}`)"
    ))
}
