//! `-fgpu-rdc` code that went through no device link.

use diag_render::{Diagnostic, Severity, words};
use ldscope_facts::collections::unique;
use ldscope_facts::{Origin, Unlinked};

use crate::rule::{Context, Rule, Search, ToolchainMessage};
use crate::wording::{Fill, LISTED, agree};

pub(crate) const RULE: Rule = Rule::new(
    "unlinked-device-code",
    Severity::Error,
    include_str!("unlinked_device_code.md"),
    check,
)
.explaining(&[ToolchainMessage::of_build(
    "the host linker",
    &[
        "undefined reference to `__hip_gpubin_handle",
        "undefined reference to `__hip_fatbin",
        "undefined reference to '__hip_gpubin_handle",
        "undefined reference to '__hip_fatbin",
        "symbol `__hip_gpubin_handle",
        "symbol `__hip_fatbin",
        "symbol: __hip_gpubin_handle",
        "symbol: __hip_fatbin",
    ],
)
.meaning("an object built with `-fgpu-rdc` was linked by the host compiler, so its kernels were never compiled")
.fixed_by(FIX)
.searching(Search::Unlinked)]);

const FIX: &str = "link with clang++ or hipcc, with `-fgpu-rdc --hip-link` and the same \
    `--offload-arch`; in CMake, set the target's `LINKER_LANGUAGE` to `HIP`";

const OPENMP_FIX: &str =
    "link with the compiler that built it, with `-fopenmp` and the same `--offload-arch`";

fn check(context: &Context) -> Vec<Diagnostic> {
    let (outputs, inputs) = (&context.facts.unlinked, &context.run.observed.host_linked);
    match outputs.is_empty() && !inputs.is_empty() {
        true => vec![in_failed_link(context, inputs)],
        false => outputs.iter().filter_map(|output| in_output(context, output)).collect(),
    }
}

fn in_failed_link(context: &Context, inputs: &[Origin]) -> Diagnostic {
    let message = format!("{}, so the kernels were never compiled", linked_by_host(inputs));
    context.diagnostic(message).certain().help(FIX).found_in(inputs)
}

fn in_output(context: &Context, output: &Unlinked) -> Option<Diagnostic> {
    let kernels = context.unless_allowed(&output.kernels)?;
    // A target region falls back on the host, and a stripped file does not show which it has.
    let is_region = |symbol: &&Vec<u8>| symbol.starts_with(b"__omp_offloading_");
    let is_hip = !kernels.iter().all(is_region);
    let what = match kernels.len() {
        0 => "refers to device code".to_owned(),
        _ => format!("launches {}", context.names.kernels(&kernels)),
    };
    let message = format!("{} {what}, and holds no code for any GPU", output.origin.file_name());
    let cause = match &context.run.observed.host_linked[..] {
        [] => "its objects hold device code that awaits a link, and the host compiler linked them"
            .into(),
        inputs => linked_by_host(inputs),
    };
    let diagnostic = context
        .with_severity(if is_hip { Severity::Error } else { Severity::Warning }, message)
        .certain_if(is_hip && !output.imports_bundle)
        .note(cause)
        .help(if is_hip || kernels.is_empty() { FIX } else { OPENMP_FIX });
    Some(diagnostic.found_in([&output.origin]).kernel_symbols(kernels))
}

fn linked_by_host(inputs: &[Origin]) -> String {
    let files = unique(inputs.iter().map(Origin::file_name));
    let was = agree(files.len(), "was", "were");
    format!(
        "{} {was} built with `-fgpu-rdc` and linked by the host compiler",
        words::list(files, LISTED)
    )
}
