//! What the rules about devices say of a set of bundles.

use diag_render::{Column, Diagnostic, Row, Table, Tone, words};
use gpu_targets::TargetId;

use crate::facts::Bundle;
use crate::rules::Context;
use crate::wording::{Subject, group_by, unique};

const ROWS_SHOWN: usize = 8;
const KERNELS_SHOWN: usize = 3;

/// The symbols of the bundles' kernels, each once.
pub(super) fn kernels<'a>(bundles: &[&Bundle<'a>]) -> Vec<&'a [u8]> {
    unique(bundles.iter().flat_map(|bundle| bundle.kernels()))
}

/// Says where the bundles sit, and names their kernels and targets.
pub(super) fn about(diagnostic: Diagnostic, bundles: &[&Bundle]) -> Diagnostic {
    let origins: Vec<_> = bundles.iter().map(|bundle| bundle.origin()).collect();
    let codes = bundles.iter().flat_map(|bundle| &bundle.codes);
    let targets = unique(codes.map(|code| code.target));
    diagnostic
        .found_in(&origins)
        .targets(targets.iter().map(ToString::to_string))
        .kernel_symbols(kernels(bundles))
}

/// A row for each set of targets, with the bundles that were built for it and their kernels.
pub(super) fn table(context: &Context, bundles: &[&Bundle]) -> Table {
    let mut table = Table::new([
        Column::left("built for").flexible(),
        Column::left("in").flexible(),
        Column::left("kernels").flexible(),
    ]);
    let groups = group_by(bundles.iter().copied(), |bundle| &bundle.codes);
    let shown = |usual| if context.options.full_names { usize::MAX } else { usual };
    let files = unique(bundles.iter().map(|bundle| bundle.origin().file_name()));
    for group in groups.iter().take(shown(ROWS_SHOWN)) {
        let targets: Vec<_> = group[0].codes.iter().map(|code| code.target.to_string()).collect();
        let places = group.iter().map(|bundle| match bundle.origin() {
            origin if files.len() > 1 => origin.file_name(),
            origin => origin.inner.steps().last().map_or(String::new(), ToString::to_string),
        });
        let (symbols, named) = (kernels(group), shown(KERNELS_SHOWN));
        // Names past the first few are only counted, so they are not demangled.
        let names = symbols.iter().enumerate().map(|(index, symbol)| match index <= named {
            true => context.names.brief(symbol),
            false => String::new(),
        });
        let places = words::list(unique(places), shown(1));
        table.push(Row::new([targets.join(" "), places, words::list(names, named)]));
    }
    if let Some(hidden @ 1..) = groups.len().checked_sub(shown(ROWS_SHOWN)) {
        table.push(Row::new([format!("and {hidden} more")]).tone(Tone::Dim));
    }
    table
}

/// The flags that would build the bundles for these targets too.
pub(super) fn how_to_add(targets: &[TargetId], bundles: &[&Bundle]) -> String {
    let flags = |flag: &str| {
        let flags: Vec<_> = targets.iter().map(|target| format!("`{flag}={target}`")).collect();
        flags.join(" ")
    };
    let is_bare = |bundle: &&Bundle| {
        bundle.objects.iter().all(|object| object.bundle.is_none() && object.ir().is_none())
    };
    if bundles.iter().all(|bundle| bundle.is_iree()) {
        format!("compile the module with {}", flags("--iree-rocm-target"))
    } else if bundles.iter().all(is_bare) {
        format!("build it with {} (outside HIP, `-mcpu`)", flags("--offload-arch"))
    } else {
        format!("add {} to the build of those kernels", flags("--offload-arch"))
    }
}
