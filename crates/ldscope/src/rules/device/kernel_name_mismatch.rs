//! A kernel that the host code knows by another name than the device code does.

use diag_render::names::{demangle, identifier};
use diag_render::{Diagnostic, Severity};
use ldscope_facts::Library;
use ldscope_facts::collections::unique;
use rayon::prelude::*;

use super::bundle_table::name;
use crate::rule::{Context, Family, Rule, Search, ToolchainMessage};
use crate::wording::{Fill, nearest_kernel, why_names_differ};

pub(crate) const RULE: Rule = Rule::new(
    "kernel-name-mismatch",
    Severity::Warning,
    include_str!("kernel_name_mismatch.md"),
    check,
)
.explaining(&[ToolchainMessage::new("HIP", &["cannot find symbol with name: {name}"])
    .meaning("the host asks for {name}, which the code that was loaded does not hold")
    .fixed_by(FIX)
    .searching(Search::NearestName(Family::Amd))]);

const FIX: &str = "give the kernel the same name in the host and device passes, and rebuild";

fn check(context: &Context) -> Vec<Diagnostic> {
    let facts = context.facts;
    let mut libraries = facts.libraries();
    // The kernel may be in a part of the file that was not read.
    let unread = facts.not_checked();
    libraries.retain(|each| !unread.iter().any(|file| Some(&file.origin) == each.file.as_ref()));
    let unmatched: Vec<_> = libraries.par_iter().map(Library::unmatched_kernels).collect();
    let found = libraries.iter().zip(unmatched).filter(|(_, wanted)| !wanted.is_empty());
    found.filter_map(|(library, wanted)| describe(context, library, &wanted)).collect()
}

fn describe(context: &Context, library: &Library, wanted: &[Vec<u8>]) -> Option<Diagnostic> {
    let held = unique(library.bundles.iter().flat_map(|bundle| bundle.kernels()));
    // With no namesake, the kernel's code may be meant to come from elsewhere.
    let namesake = |wanted: &[u8]| {
        nearest_kernel(held.clone(), wanted)
            .filter(|near| identifier(&demangle(near)) == identifier(&demangle(wanted)))
    };
    let pairs = wanted.iter().filter_map(|wanted| Some((&wanted[..], namesake(wanted)?)));
    let pairs: Vec<_> = pairs.filter(|(wanted, _)| !context.allows(wanted)).collect();
    let (first, nearest) = *pairs.first()?;
    let symbols: Vec<_> = pairs.iter().map(|(wanted, _)| *wanted).collect();
    let message = format!(
        "the host code of {} registers {}, which its device code lacks: a launch will abort",
        name(library),
        context.names.kernels(&symbols),
    );
    let (host, device) = (context.names.full(first), context.names.full(nearest));
    let why = why_names_differ(first, nearest);
    let diagnostic = context.diagnostic(message).found_in(library.file.as_slice());
    Some(
        diagnostic
            .kernel_symbols(symbols)
            .note(format!("the device code has `{device}` for `{host}`; {why}"))
            .help(FIX),
    )
}
