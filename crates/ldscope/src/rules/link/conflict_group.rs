//! The wording that all conflicts between a link's inputs share.

use diag_render::{Column, Diagnostic, Row, Severity, Table, words};
use elf_flags::{ConflictKind, Value};
use gpu_targets::{Processor, Setting, TargetId};
use ldscope_facts::collections::{group_by, unique};
use ldscope_facts::{Conflict, ConflictSide, Link};

use crate::rule::Context;
use crate::wording::{Fill, LISTED, agree};

/// The most offending files that get a row each.
const ROWS_SHOWN: usize = 8;

/// The inputs of one link that are wrong in the same way.
pub(super) struct ConflictGroup<'a> {
    context: &'a Context<'a>,
    link: &'a Link,
    conflicts: Vec<&'a Conflict>,
}

impl<'a> ConflictGroup<'a> {
    pub(super) fn all(context: &'a Context<'a>, kind: ConflictKind) -> impl Iterator<Item = Self> {
        context.facts.links.iter().flat_map(move |link| {
            let conflicts = link.conflicts.iter().filter(|conflict| conflict.kind == kind);
            let groups = group_by(conflicts, |conflict| {
                (
                    name(&conflict.setter),
                    value(&conflict.setter),
                    value(&conflict.offender),
                    conflict.is_harmless,
                    conflict.is_unnoticed,
                )
            });
            groups.into_iter().map(move |conflicts| Self { context, link, conflicts })
        })
    }

    pub(super) fn first(&self) -> &'a Conflict {
        self.conflicts[0]
    }

    pub(super) fn count(&self) -> usize {
        self.offender_names().len()
    }

    /// The files that do not fit, as a list in words.
    pub(super) fn offenders(&self) -> String {
        words::list(self.offender_names(), LISTED)
    }

    pub(super) fn found(&self) -> String {
        value(&self.first().offender)
    }

    pub(super) fn expected(&self) -> String {
        value(&self.first().setter)
    }

    /// A diagnostic that sets the two sides against each other: "a.o is built for X, but b.o for
    /// Y".
    pub(super) fn contrast(&self, predicate: &str) -> Diagnostic {
        let (files, is) = (self.offenders(), agree(self.count(), "is", "are"));
        let setter = name(&self.first().setter);
        self.diagnostic(format!(
            "{files} {is} {predicate} {}, but {setter} is {predicate} {}",
            self.found(),
            self.expected()
        ))
    }

    /// A diagnostic with both sides' files, values and producers, and what lld makes of it.
    pub(super) fn diagnostic(&self, message: String) -> Diagnostic {
        let first = self.first();
        let severity = if first.is_harmless { Severity::Warning } else { Severity::Error };
        let sides = || {
            std::iter::once(&first.setter)
                .chain(self.conflicts.iter().map(|conflict| &conflict.offender))
        };
        let origins = || sides().filter_map(|side| side.origin.as_ref());
        let kernels: Vec<_> =
            self.conflicts.iter().flat_map(|conflict| &conflict.kernels).collect();
        let mut diagnostic = self.context.with_severity(severity, message).table(table(sides()));
        diagnostic.anchor =
            first.offender.origin.as_ref().or(origins().next()).map(|origin| origin.path_text());
        diagnostic.toolchain_message =
            self.conflicts.iter().find_map(|conflict| conflict.lld_message.clone());
        diagnostic
            .notes
            .extend(self.consequence(&kernels, diagnostic.toolchain_message.as_deref()));
        let lto_inputs = if first.offender.origin.is_none() { &self.link.bitcode[..] } else { &[] };
        // What lld does not notice does no harm if LTO inlines the mismatched functions.
        diagnostic
            .certain_if(!first.is_unnoticed || !kernels.is_empty())
            .inputs(origins().chain(lto_inputs).map(|origin| origin.file_name()))
            .targets(
                self.link
                    .target
                    .map(|target| target.to_string())
                    .into_iter()
                    .chain(sides().filter_map(|side| side.target_name.clone())),
            )
            .kernel_symbols(kernels)
    }

    /// A conflict over xnack or sramecc, with the flag that ends it.
    pub(super) fn over_feature(&self) -> Diagnostic {
        let Conflict { offender, setter, .. } = self.first();
        let diagnostic = self.contrast("built for");
        let (Some(Value::Feature(feature, found)), Some(Value::Feature(_, expected))) =
            (offender.value, setter.value)
        else {
            return diagnostic;
        };
        let target = offender.target.or(setter.target);
        let is_supported = ![found, expected].contains(&Setting::Unsupported);
        let processor = |side: &ConflictSide| side.target.map(TargetId::processor);
        // LLVM 22 takes no suffix for gfx125x, and releases differ in what they write for it.
        let is_fixed = |own: &Processor| !is_supported || own.name().starts_with("gfx125");
        if let Some(own) =
            processor(offender).filter(|own| processor(setter) == Some(*own) && is_fixed(own))
            && offender.origin.is_some()
        {
            return diagnostic
                .note(format!(
                    "no flag causes this: compiler releases encode {own}'s {feature} differently"
                ))
                .help("rebuild all the inputs with one compiler");
        }
        match target.filter(|_| is_supported && offender.origin.is_some()) {
            Some(target) => diagnostic.help(format!(
                "rebuild {} with {}, or with `{}` to run either way",
                self.offenders(),
                target_flags(&target.with(feature, expected).to_string()),
                target.with(feature, Setting::Any),
            )),
            None => diagnostic.help(format!(
                "build and link everything with one `--offload-arch=` or `-mcpu=` value, its \
                 {feature} suffix included"
            )),
        }
    }

    fn offender_names(&self) -> Vec<String> {
        unique(self.conflicts.iter().map(|conflict| name(&conflict.offender)))
    }

    fn consequence(&self, kernels: &[&Vec<u8>], lld_message: Option<&str>) -> Option<String> {
        let first = self.first();
        let spoiled = if kernels.is_empty() {
            "their functions".to_owned()
        } else {
            self.context.names.kernels(kernels)
        };
        Some(match lld_message {
            _ if first.is_harmless && first.offender.origin.is_none() => {
                "lld writes a code object that names no processor".to_owned()
            }
            _ if first.is_harmless => {
                "nothing uses the mismatched code, so the link drops it".to_owned()
            }
            _ if first.is_unnoticed => format!(
                "lld does not compare bitcode: unless something else stops it, it puts {} machine \
                 code for {spoiled} in a {} code object",
                self.found(),
                self.expected(),
            ),
            None => "lld stops at an earlier conflict, and would report this one next".to_owned(),
            Some(_) if self.conflicts.iter().any(|conflict| conflict.lld_names_temporary) => {
                let bitcode =
                    words::list(self.link.bitcode.iter().map(|origin| origin.file_name()), LISTED);
                format!("the file that lld names is a temporary, made from {bitcode}")
            }
            Some(_) => return None,
        })
    }
}

/// A side's file, or the link itself.
pub(super) fn name(side: &ConflictSide) -> String {
    side.origin.as_ref().map_or("the link".to_owned(), |origin| origin.file_name())
}

/// How to tell the usual compilers to build for a target.
pub(super) fn target_flags(target: &str) -> String {
    format!("`--offload-arch={target}` (HIP) or `-mcpu={target}`")
}

fn value(side: &ConflictSide) -> String {
    match side.value {
        Some(Value::Mach(0)) => "no processor".to_owned(),
        Some(value) => value.to_string(),
        None => side.description.clone(),
    }
}

fn table<'a>(sides: impl Iterator<Item = &'a ConflictSide>) -> Table {
    let headers = ["input", "target", "format", "source", "producer"];
    let mut table = Table::new(headers.map(|header| {
        if header == "producer" { Column::left(header).flexible() } else { Column::left(header) }
    }));
    for side in sides.filter(|side| side.origin.is_some()).take(1 + ROWS_SHOWN) {
        let text = |field: &Option<String>| field.clone().unwrap_or_default();
        table.push(Row::new([
            name(side),
            text(&side.target_name),
            side.description.clone(),
            text(&side.source),
            text(&side.producer),
        ]));
    }
    table
}
