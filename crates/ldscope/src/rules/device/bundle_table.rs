//! What the rules about devices say of a set of bundles.

use diag_render::{Column, Diagnostic, Row, Table, Tone, words};
use gpu_targets::TargetId;
use ldscope_facts::collections::{group_by, unique};
use ldscope_facts::{Bundle, Library, Origin};

use crate::rule::{Context, Scope};
use crate::wording::{Fill, Provenance, and_more};

const ROWS_SHOWN: usize = 8;
const KERNELS_SHOWN: usize = 3;
const TARGETS_ON_A_LINE: usize = 4;

/// The symbols of the bundles' kernels, each once, without those that are allowed.
pub(super) fn kernels<'a>(context: &Context, bundles: &[&Bundle<'a>]) -> Vec<&'a [u8]> {
    let mut symbols = unique(bundles.iter().flat_map(|bundle| bundle.kernels()));
    symbols.retain(|symbol| !context.allows(symbol));
    symbols
}

/// A library's name, to begin a sentence with.
pub(super) fn name(library: &Library) -> String {
    library.file.as_ref().map_or("the link's output".to_owned(), Origin::file_name)
}

/// Whether a failing bundle has kernels, and all of them are allowed.
pub(super) fn is_allowed(context: &Context, bundle: &Bundle) -> bool {
    context.unless_allowed(&unique(bundle.kernels())).is_none()
}

/// Whether the user built the bundles or installed them.
pub(super) fn provenance(context: &Context, bundles: &[&Bundle]) -> Provenance {
    match context.run.scope == Scope::BuildStep || context.facts.is_link {
        true => Provenance::Built,
        false => Provenance::of_all(bundles.iter().map(|bundle| &bundle.objects[0])),
    }
}

/// Says where the bundles sit, and names their kernels and targets.
pub(super) fn about(context: &Context, diagnostic: Diagnostic, bundles: &[&Bundle]) -> Diagnostic {
    let origins: Vec<_> = bundles.iter().map(|bundle| bundle.origin()).collect();
    let codes = bundles.iter().flat_map(|bundle| &bundle.codes);
    let targets = unique(codes.map(|code| code.target));
    diagnostic
        .found_in(&origins)
        .targets(targets.iter().map(ToString::to_string))
        .kernel_symbols(kernels(context, bundles))
}

/// A row for each set of targets, with the bundles that were built for it and their kernels.
pub(super) fn table(context: &Context, bundles: &[&Bundle]) -> Table {
    let mut table = Table::new([
        Column::left("built for"),
        Column::left("in").flexible(),
        Column::left("kernels").flexible(),
    ]);
    let groups = group_by(bundles.iter().copied(), |bundle| &bundle.codes);
    let shown = |usual| context.names.shown(usual);
    for group in groups.iter().take(shown(ROWS_SHOWN)) {
        let symbols = kernels(context, group);
        let named = shown(KERNELS_SHOWN);
        // Names past the first few are only counted, so they are not demangled.
        let names = symbols.iter().enumerate().map(|(index, symbol)| match index <= named {
            true => context.names.brief(symbol),
            false => String::new(),
        });
        let mut rest = [places(group, bundles, shown(1)), words::list(names, named)];
        for codes in group[0].codes.chunks(TARGETS_ON_A_LINE) {
            let targets: Vec<_> = codes.iter().map(|code| code.target.to_string()).collect();
            let cells = std::iter::once(targets.join(" ")).chain(std::mem::take(&mut rest));
            table.push(Row::new(cells));
        }
    }
    if let Some(rest) = and_more(groups.len(), shown(ROWS_SHOWN)) {
        table.push(Row::new([rest]).tone(Tone::Dim));
    }
    table
}

/// Names `some` bundles by as little as tells them from the rest of `all`.
fn places(some: &[&Bundle], all: &[&Bundle], shown: usize) -> String {
    let first = all[0].origin().file();
    let in_one_file = all.iter().all(|bundle| bundle.origin().file() == first);
    let in_one_container = all.iter().all(|bundle| bundle.origin().path() == first.path());
    let place = |bundle: &&Bundle| {
        let origin = match (in_one_file, in_one_container) {
            (true, _) => bundle.origin(),
            (false, true) => bundle.origin().file(),
            (false, false) => return bundle.origin().file_name(),
        };
        origin.steps().last().map_or(String::new(), ToString::to_string)
    };
    words::list(unique(some.iter().map(place)), shown)
}

/// The flags that would give each bundle the targets that it lacks. They differ by bundle, since
/// clang takes `gfx90a` beside neither `gfx90a:xnack-` nor `gfx90a:xnack+`.
pub(super) fn how_to_add(lacking: &[(&Bundle, Vec<TargetId>)]) -> Vec<String> {
    let all: Vec<_> = lacking.iter().map(|(bundle, _)| *bundle).collect();
    let groups = group_by(lacking, |(_, targets)| targets);
    let advise = |group: &Vec<&(&Bundle, Vec<TargetId>)>| {
        let bundles: Vec<_> = group.iter().map(|(bundle, _)| *bundle).collect();
        let flags = |flag: &str| {
            let flags: Vec<_> = group[0].1.iter().map(|gpu| format!("`{flag}={gpu}`")).collect();
            flags.join(" ")
        };
        let is_bare = |bundle: &&Bundle| {
            bundle.objects.iter().all(|object| !object.is_bundled() && object.ir().is_none())
        };
        let which = match groups.len() {
            1 => String::new(),
            _ => format!(" of {}", places(&bundles, &all, 2)),
        };
        if bundles.iter().all(|bundle| bundle.is_iree()) {
            format!("compile the module with {}", flags("--iree-rocm-target"))
        } else if bundles.iter().all(is_bare) {
            format!("add {} (outside HIP, `-mcpu`) to the build{which}", flags("--offload-arch"))
        } else {
            format!("add {} to the build{which}", flags("--offload-arch"))
        }
    };
    groups.iter().take(ROWS_SHOWN).map(advise).collect()
}
