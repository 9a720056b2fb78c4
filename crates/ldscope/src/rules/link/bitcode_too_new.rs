//! Bitcode that a later LLVM wrote than the one that must read it.

use diag_render::{Diagnostic, Severity, words};
use ldscope_facts::collections::{group_by, unique};

use crate::rule::{Context, Rule, Search, ToolchainMessage};
use crate::wording::{Fill, LISTED, agree};

pub(crate) const RULE: Rule = Rule::new(
    "bitcode-too-new",
    Severity::Error,
    include_str!("bitcode_too_new.md"),
    check,
)
.explaining(&[ToolchainMessage::of_build(
    "LLVM",
    &[
        "cannot open file '{name}': {*}(producer: 'llvm{version}{*}' reader: 'llvm {other_version}",
        "error: {name}: {*}(producer: 'llvm{version}{*}' reader: 'llvm {other_version}",
        "(producer: 'llvm{version}{*}' reader: 'llvm {other_version}",
        "error: invalid summary version",
    ],
)
.meaning("{file} was written by LLVM {version}, which LLVM {other_version} cannot read")
.fixed_by(
    "build it with LLVM {other_version}, or use the library that came with that \
             compiler; or build and link with LLVM {version} or later",
)
.searching(Search::NewerBitcode)]);

fn check(context: &Context) -> Vec<Diagnostic> {
    // Elsewhere `--llvm` only asks what that release would make of the same code.
    if !context.facts.is_link && !context.run.observed.refused_bitcode {
        return Vec::new();
    }
    let irs = context.facts.objects.iter().filter_map(|object| object.ir());
    let too_new = irs.flat_map(|ir| {
        let modules = ir.program().modules().iter().zip(&ir.origins);
        modules.filter_map(|(module, origin)| {
            let (writer, reader) = (module.writer?, context.options.llvm?);
            let releases = (writer.llvm_major, reader, writer.is_refused_by(reader));
            (writer.llvm_major > reader).then_some((releases, origin))
        })
    });
    let describe = |group: Vec<((u32, u32, bool), _)>| {
        let (writer, reader, is_refused) = group[0].0;
        let origins: Vec<&ldscope_facts::Origin> =
            group.iter().map(|(_, origin)| *origin).collect();
        let files = unique(origins.iter().map(|origin| origin.file_name()));
        let (severity, cannot) =
            if is_refused { (Severity::Error, "cannot") } else { (Severity::Warning, "may not") };
        let message = format!(
            "{} {} written by LLVM {writer}, which LLVM {reader} {cannot} read",
            words::list(&files, LISTED),
            agree(files.len(), "was", "were"),
        );
        context
            .with_severity(severity, message)
            .certain_if(is_refused)
            .help(format!(
                "build {} with LLVM {reader}, or use the library that came with that compiler",
                agree(files.len(), "it", "them")
            ))
            .help(format!("or build and link with LLVM {writer} or later"))
            .found_in(origins)
    };
    group_by(too_new, |(releases, _)| *releases).into_iter().map(describe).collect()
}
