//! Intel kernels that need what a named device lacks.

use diag_render::{Diagnostic, Severity, words};
use gpu_targets::{Device, IntelFamily};
use ldscope_facts::collections::{group_by, unique};
use ldscope_facts::{Fp64Use, KernelRef, MissingFeature};
use rustc_hash::FxHashSet;

use crate::rule::{Context, Rule, ToolchainMessage};
use crate::wording::{Fill, agree, bytes};

pub(crate) const RULE: Rule = Rule::new(
    "unsupported-device-feature",
    Severity::Error,
    include_str!("unsupported_feature.md"),
    check,
)
.explaining(&[
    ToolchainMessage::new(
        "the SYCL runtime",
        &[
            "required aspect fp64 is not supported on the device",
            "sub-group size {name} is not supported on the device",
        ],
    ),
    ToolchainMessage::new(
        "Intel's compiler",
        &[
            "double type is not supported on this platform",
            "kernel compiled with required subgroup size {name}, which is unsupported",
        ],
    ),
]);

/// Functions that a finding about fp64 shows.
const SHOWN_FUNCTIONS: usize = 4;

fn check(context: &Context) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for &device in &context.facts.devices {
        let Some(family) = device.intel() else { continue };
        let groups = group_by(lacking(context, device), |(kernel, feature)| {
            (kernel.origin().file_name(), *feature)
        });
        for group in groups {
            let kernels: Vec<_> = group.iter().map(|(kernel, _)| *kernel).collect();
            let finding = Finding { context, device, family, kernels: &kernels };
            let diagnostic = match group[0].1 {
                MissingFeature::Fp64 => finding.fp64(),
                MissingFeature::SubGroupSize(size) => finding.sub_group_size(size),
                MissingFeature::Scratch(size) => finding.scratch(size),
            };
            diagnostics.push(
                diagnostic
                    .found_in(kernels.iter().map(|kernel| kernel.origin()))
                    .targets(unique(kernels.iter().filter_map(|each| each.object().target_name())))
                    .kernel_symbols(finding.symbols()),
            );
        }
    }
    diagnostics
}

/// The kernels that the device would load, each with something that it lacks for them.
fn lacking<'a>(context: &Context<'a>, device: Device) -> Vec<(KernelRef<'a>, MissingFeature)> {
    let kernels = || context.facts.kernels().filter(|each| each.object().devices.contains(&device));
    let is_native = |kernel: &KernelRef| kernel.object().is_native_for(device);
    let id = |kernel: &KernelRef<'a>| (kernel.origin().file_name(), kernel.symbol());
    // A runtime compiles a file's SPIR-V only for the kernels that have no machine code there.
    let compiled: FxHashSet<_> = kernels().filter(is_native).map(|kernel| id(&kernel)).collect();
    kernels()
        .flat_map(|kernel| kernel.missing_features(device).into_iter().map(move |f| (kernel, f)))
        .filter(|(kernel, _)| is_native(kernel) || !compiled.contains(&id(kernel)))
        .filter(|(kernel, _)| !context.allows(kernel.symbol()))
        .collect()
}

/// The kernels of one file that lack one feature on one device.
struct Finding<'a> {
    context: &'a Context<'a>,
    device: Device,
    family: IntelFamily,
    kernels: &'a [KernelRef<'a>],
}

impl Finding<'_> {
    fn symbols(&self) -> Vec<&[u8]> {
        unique(self.kernels.iter().map(|kernel| kernel.symbol()))
    }

    /// "kernel `a` uses", for a verb that takes an `s`.
    fn subject(&self, verb: &str) -> String {
        let symbols = self.symbols();
        format!("{} {verb}{}", self.context.names.kernels(&symbols), agree(symbols.len(), "s", ""))
    }

    fn fp64(&self) -> Diagnostic {
        let (context, names) = (self.context, self.context.names);
        let mut functions = FxHashSet::default();
        let uses = self.kernels.iter().flat_map(|kernel| kernel.fp64_uses());
        let mut uses = uses.filter(|each| functions.insert(each.function.clone()));
        let shown: Vec<_> = uses.by_ref().take(names.shown(SHOWN_FUNCTIONS)).collect();
        let is_callee = |each: &Fp64Use| each.path.steps.len() > 1;

        let place = match &shown[..] {
            [only] if is_callee(only) => format!(" in `{}`", names.brief(&only.function)),
            _ => String::new(),
        };
        let message =
            format!("{} `double`{place}; {} has no fp64", self.subject("use"), self.device);
        // In SPIR-V the compiler may yet find the use dead, or be told to emulate it.
        let is_compiled = self.kernels.iter().any(|each| each.object().is_native_for(self.device));
        let mut diagnostic = (context.diagnostic(message).certain_if(is_compiled))
            .toolchain_message("Double type is not supported on this platform.");
        for each in &shown {
            let label = format!("`{}` computes with `double`", names.brief(&each.function));
            diagnostic = match (&each.location, &diagnostic.location) {
                (None, _) if shown.len() == 1 => diagnostic,
                (None, _) => diagnostic.note(label),
                (place, None) => diagnostic.at(place.clone(), label),
                (place, Some(_)) => diagnostic.snippet(place.clone(), label),
            };
            if is_callee(each) {
                diagnostic = diagnostic.flow(context.flow("", &each.path));
            }
        }
        if uses.next().is_some() {
            diagnostic =
                diagnostic.note("more functions compute with `double`; `--full-names` shows them");
        }
        if is_compiled {
            diagnostic = diagnostic.note("the compiler has left an empty stub for such a kernel");
        }
        diagnostic = diagnostic.help(fp64_fix(&shown));
        if diagnostic.location.is_none() && !shown.is_empty() {
            diagnostic = diagnostic.help("compile with `-g` to see the line");
        }
        diagnostic
    }

    fn sub_group_size(&self, size: u32) -> Diagnostic {
        let sizes = self.family.sub_group_sizes();
        let nearest = sizes.iter().min_by_key(|each| each.abs_diff(size)).unwrap_or(&size);
        let message = format!(
            "{} sub-groups of {size}; {} has {}",
            self.subject("require"),
            self.device,
            words::list(sizes.iter().map(u32::to_string), sizes.len())
        );
        (self.context.diagnostic(message).certain())
            .at(self.kernels[0].location(), "declared here")
            .toolchain_message(format!(
                "Kernel compiled with required subgroup size {size}, which is unsupported on this \
                 platform"
            ))
            .help(format!(
                "give `reqd_sub_group_size` {nearest}, or remove the attribute; code that counts \
                 on {size} work-items in a sub-group must change with it"
            ))
    }

    fn scratch(&self, size: u64) -> Diagnostic {
        let message = format!(
            "{} {} of scratch for each hardware thread; {} has {}",
            self.subject("need"),
            bytes(size),
            self.device,
            words::thousands(self.family.scratch_limit())
        );
        (self.context.diagnostic(message).certain())
            .at(self.kernels[0].location(), "declared here")
            .help("shrink the private arrays, or move them to global memory")
    }
}

fn fp64_fix(uses: &[Fp64Use]) -> String {
    let literals = unique(uses.iter().flat_map(|each| &each.literals));
    if literals.is_empty() {
        return "use `float` in place of `double`, or run on a GPU with fp64".to_owned();
    }
    let fixed = literals.iter().map(|literal| format!("`{literal}f`"));
    format!(
        "a literal without `f` is a `double`: write {}, and use `float` for any `double` variable",
        words::list(fixed, literals.len())
    )
}
