//! A symbol that device code needs and no input defines.

use diag_render::names::demangle;
use diag_render::{Diagnostic, Location, Severity, words};
use ldscope_facts::collections::unique;
use ldscope_facts::{HostObject, Origin, Reaction, Undefined};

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
    let Cause { note, file, help } = cause(context, undefined);
    if let Some(note) = note {
        // An editor sees no notes.
        let file = file.map(|origin| Location::new(origin.path_text(), 0, 0));
        diagnostic = diagnostic.related(file, &note).note(note);
    }
    Some(diagnostic.found_in(&undefined.inputs).help(help))
}

/// Why a symbol is undefined, in which file the answer lies, and what to do.
struct Cause<'a> {
    note: Option<String>,
    file: Option<&'a Origin>,
    help: String,
}

fn cause<'a>(context: &Context, undefined: &'a Undefined) -> Cause<'a> {
    let (mut for_host, mut without_rdc) = (Vec::new(), Vec::new());
    for object in &undefined.host_objects {
        match object {
            HostObject::DefinesForHost(origin) => for_host.push(origin),
            HostObject::WithoutRdc(origin) => without_rdc.push(origin),
            _ => {}
        }
    }
    // A `__host__ __device__` function of a file without `-fgpu-rdc` shows only its host side.
    if let Some(&both) = for_host.iter().find(|origin| without_rdc.contains(origin)) {
        (for_host, without_rdc) = (Vec::new(), vec![both]);
    }
    let elsewhere = || undefined.defined_elsewhere.iter();
    let listed = |origins: &[&Origin], [one, many]: [&str; 2]| {
        let files = unique(origins.iter().map(|origin| origin.file_name()));
        (words::list(&files, LISTED), agree(files.len(), one, many).to_owned())
    };
    let plain = |help: &str| Cause { note: None, file: None, help: help.to_owned() };
    if let Some((first, _)) = elsewhere().next() {
        let origins: Vec<_> = elsewhere().map(|(origin, _)| origin).collect();
        let (files, defines) = listed(&origins, ["defines", "define"]);
        let targets =
            words::list(unique(elsewhere().map(|(_, target)| target.to_string())), LISTED);
        let help =
            format!("build {files} with the same `--offload-arch` flags as the code that needs it");
        Cause {
            note: Some(format!("{files} {defines} it for {targets} only")),
            file: Some(first),
            help,
        }
    } else if DEVICE_LIBRARY_PREFIXES.iter().any(|prefix| undefined.symbol.starts_with(prefix)) {
        plain(
            "it belongs to ROCm's device libraries: drop `-nogpulib`, or point \
             `--rocm-device-lib-path=` at them",
        )
    } else if let Some(&first) = for_host.first() {
        let (files, defines) = listed(&for_host, ["defines", "define"]);
        let mark = if is_openmp(undefined) { "`declare target`" } else { "`__device__`" };
        let help =
            format!("mark the definition {mark}, and build {files} for the GPU as its caller is");
        Cause {
            note: Some(format!("{files} {defines} it for the host only")),
            file: Some(first),
            help,
        }
    } else if context.run.observed.lacks_rdc {
        let note =
            "this compile has no `-fgpu-rdc`, so its device code cannot call into another file";
        let help = "compile and link this file and the one that defines it with `-fgpu-rdc`, or \
                    define it in a header";
        Cause { note: Some(note.to_owned()), ..plain(help) }
    } else if let Some(&first) = without_rdc.first() {
        let (files, was) = listed(&without_rdc, ["was", "were"]);
        let note = format!(
            "{files} {was} built without `-fgpu-rdc`, which hides its device functions from other files"
        );
        Cause {
            note: Some(note),
            file: Some(first),
            help: format!("if it is defined there, build {files} with `-fgpu-rdc`"),
        }
    } else if is_openmp(undefined) {
        plain("add the file that defines it to the link, with `declare target` on the definition")
    } else {
        plain(
            "add the file that defines it to the link; HIP needs `-fgpu-rdc` to call device code \
             in another file",
        )
    }
}

fn is_openmp(undefined: &Undefined) -> bool {
    undefined.needed.kernels.iter().any(|kernel| kernel.starts_with(b"__omp_offloading_"))
}
