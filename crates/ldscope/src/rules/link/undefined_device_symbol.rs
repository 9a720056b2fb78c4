//! A symbol that device code needs and no input defines.

use diag_render::names::demangle;
use diag_render::{Diagnostic, Location, Severity, words};
use ldscope_facts::collections::unique;
use ldscope_facts::{Reaction, Undefined};

use crate::rule::{Context, Rule, ToolchainMessage};
use crate::wording::{Fill, LISTED, agree};

pub(crate) const RULE: Rule = Rule::new(
    "undefined-device-symbol",
    Severity::Error,
    include_str!("undefined_device_symbol.md"),
    check,
)
.explaining(&[
    ToolchainMessage::new(
        "lld",
        &[
            "error: undefined hidden symbol: {name}",
            "error: undefined protected symbol: {name}",
            "lld: error: undefined symbol: {name}",
        ],
    ),
    ToolchainMessage::new("ROCr's loader", &["loadererror: symbol \"{name}\" is undefined"])
        .meaning("the code object needs {name}, which nothing defines"),
])
.needing_link();

const DEVICE_LIBRARY_PREFIXES: [&[u8]; 4] = [b"__ocml_", b"__ockl_", b"__oclc_", b"__asan_"];

fn check(context: &Context) -> Vec<Diagnostic> {
    let links = context.facts.links.iter();
    let described = links.flat_map(|link| {
        link.undefined.iter().filter_map(|symbol| {
            // LTO may fold away the call that needs the symbol.
            let is_final =
                matches!(symbol.reaction, Reaction::Refuses(_)) && link.bitcode.is_empty();
            Some(
                describe(context, symbol)?
                    .certain_if(is_final)
                    .targets(link.target.map(|target| target.to_string())),
            )
        })
    });
    described.chain(super::unresolved_at_load::findings(context)).collect()
}

fn describe(context: &Context, undefined: &Undefined) -> Option<Diagnostic> {
    let (names, kernels) = (context.names, &context.unless_allowed(&undefined.needed.kernels)?);
    let name = names.full(&undefined.symbol);
    let message = match (kernels.len(), &undefined.user) {
        (0, Some(user)) => {
            format!("`{}` needs `{name}`, which no input defines", names.full(&user.symbol))
        }
        (0, None) => format!("no input defines `{name}`"),
        (count, _) => format!(
            "{} {} `{name}`, which no input defines",
            names.kernels(kernels),
            agree(count, "needs", "need")
        ),
    };
    let is_fatal = matches!(undefined.reaction, Reaction::Refuses(_) | Reaction::RefusesRelocation)
        || !kernels.is_empty();
    let diagnostic = context
        .with_severity(if is_fatal { Severity::Error } else { Severity::Warning }, message)
        .at(
            undefined.user.as_ref().and_then(|user| user.location.clone()),
            format!("needs `{}`", names.brief(&undefined.symbol)),
        )
        .kernel_symbols(kernels);
    let paths = undefined.needed.paths_from(kernels);
    let mut diagnostic = paths.fold(diagnostic, |diagnostic, path| {
        diagnostic.flow(names.link_flow(path, &undefined.symbol))
    });
    if kernels.is_empty() {
        diagnostic = diagnostic.note("no kernel needs it, but the link keeps the code that does");
    }
    diagnostic = match undefined.reaction {
        Reaction::Refuses(visibility) => {
            let visibility = visibility.map(|word| format!("{word} ")).unwrap_or_default();
            diagnostic.toolchain_message(format!(
                "undefined {visibility}symbol: {}",
                demangle(&undefined.symbol)
            ))
        }
        Reaction::RefusesRelocation => diagnostic
            .note("`--wrap` sends a direct call to it, and lld refuses that call's relocation"),
        Reaction::Warns => {
            diagnostic.note("with these options lld only warns, and writes an output")
        }
        Reaction::LeavesToLoader => diagnostic.note(
            "lld lets this through without `--no-undefined`, and leaves the symbol to the loader",
        ),
    };
    if !undefined.defined_elsewhere.is_empty() {
        let places = || undefined.defined_elsewhere.iter();
        let files = unique(places().map(|(origin, _)| origin.file_name()));
        let targets = words::list(unique(places().map(|(_, target)| target.to_string())), LISTED);
        let defines = agree(files.len(), "defines", "define");
        let note = format!("{} {defines} it for {targets} only", words::list(files, LISTED));
        // An editor sees no notes.
        let file = Location::new(undefined.defined_elsewhere[0].0.path_text(), 0, 0);
        let diagnostic = diagnostic.related(Some(file), &note).note(note);
        let help =
            "build the definition with the same `--offload-arch` flags as the code that needs it";
        return Some(diagnostic.found_in(&undefined.inputs).help(help));
    }
    let help = match DEVICE_LIBRARY_PREFIXES
        .iter()
        .any(|prefix| undefined.symbol.starts_with(prefix))
    {
        true => {
            "it belongs to ROCm's device libraries: drop `-nogpulib`, or point \
             `--rocm-device-lib-path=` at them"
        }
        false => {
            "add the file that defines it to the link; HIP needs `-fgpu-rdc` to call device code \
             in another file"
        }
    };
    Some(diagnostic.found_in(&undefined.inputs).help(help))
}
