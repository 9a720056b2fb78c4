//! `HSA_OVERRIDE_GFX_VERSION` changes which code a GPU loads.

use diag_render::{Diagnostic, Severity, words};
use gpu_targets::{Feature, Processor, TargetId};
use ldscope_facts::collections::unique;
use ldscope_facts::{Bundle, Library, Need};

use super::bundle_table::{about, is_allowed, kernels, name};
use crate::options::{LocalGpu, OVERRIDE_VARIABLE};
use crate::rule::{Context, Rule};
use crate::wording::how_to_hide;

pub(crate) const RULE: Rule =
    Rule::new("gfx-override", Severity::Warning, include_str!("gfx_override.md"), check)
        .needing_whole_project();

/// A GPU that the runtime takes for another.
struct Override<'a> {
    real: TargetId,
    posed: Processor,
    variable: &'a str,
    /// Set if it is this machine's, so that the other rules have followed the override.
    local: Option<&'a LocalGpu>,
}

fn check(context: &Context) -> Vec<Diagnostic> {
    let (facts, options) = (context.facts, context.options);
    let named = facts.devices.iter().filter(|&&device| options.local_gpu(device).is_none());
    let named: Vec<_> = named.filter_map(|device| device.amd()).collect();
    let of_named = named.iter().filter_map(|&real| {
        Some(Override {
            real,
            posed: options.gfx_override?,
            variable: OVERRIDE_VARIABLE,
            local: None,
        })
    });
    let of_local = options.local_gpus.iter().filter_map(|gpu| {
        let (posed, variable) = (gpu.device.amd()?.processor(), gpu.overridden_by.as_deref()?);
        Some(Override { real: gpu.real.into(), posed, variable, local: Some(gpu) })
    });
    let mut overrides: Vec<_> = of_named.chain(of_local).collect();
    overrides.retain(|each| each.real.processor() != each.posed);
    let bad_value = options.bad_gfx_override.as_ref().filter(|_| !named.is_empty());
    if overrides.is_empty() && bad_value.is_none() {
        return Vec::new();
    }
    let libraries = facts.libraries();
    let refused = bad_value.zip(libraries.first()).map(|(value, library)| {
        let message = format!(
            "`{OVERRIDE_VARIABLE}={value}` is no GPU's version, so the runtime will find no GPU"
        );
        let diagnostic =
            context.diagnostic(message).anchor(library.bundles[0].origin().path_text());
        diagnostic.help("unset it, or write it as three numbers: gfx1030 is `10.3.0`")
    });
    overrides.iter().filter_map(|each| describe(context, each, &libraries)).chain(refused).collect()
}

fn describe(context: &Context, posing: &Override, libraries: &[Library]) -> Option<Diagnostic> {
    let &Override { real, posed, variable, local } = posing;
    let in_same_mode = |id: TargetId, feature| id.with(feature, real.setting(feature));
    let posed_target = Feature::ALL.into_iter().fold(TargetId::new(posed), in_same_mode);
    let setting = format!("`{variable}={}`", posed.gfx_version()?);
    let taken = format!("{setting} makes the runtime take {} for {posed}", real.processor());
    let (hidden, gained) = (
        only_on(context, libraries, real, posed_target),
        only_on(context, libraries, posed_target, real),
    );
    let files = |found: &[(&Library, &Bundle)]| {
        words::list(unique(found.iter().map(|(library, _)| name(library))), 2)
    };
    let unset = format!("unset `{variable}`");
    let (diagnostic, bundles) = if !hidden.is_empty() {
        let bundles: Vec<_> = hidden.iter().map(|(_, bundle)| *bundle).collect();
        let (files, lost) = (files(&hidden), context.names.lost(&kernels(context, &bundles)));
        let message = format!("{taken}, which hides the code in {files}: {lost} will not load");
        let mut diagnostic = context.diagnostic(message).help(&unset);
        if real.processor().can_pose_as(posed) {
            diagnostic = diagnostic.help(format!("or, to keep it, use a build for {posed}"));
        }
        (diagnostic, bundles)
    } else if !real.processor().can_pose_as(posed) {
        let all = libraries.iter().flat_map(|library| &library.bundles);
        let loaded: Vec<_> = all.filter(|bundle| bundle.may_load(posed_target)).collect();
        loaded.first()?;
        let severity = if local.is_some() { Severity::Error } else { Severity::Warning };
        let message =
            format!("{taken}, whose code it cannot run: kernels will load, and may fault");
        let hide = local.and_then(|gpu| how_to_hide(context.options, gpu));
        (context.with_severity(severity, message).help(hide.unwrap_or(unset)), loaded)
    } else {
        gained.first()?;
        let message = format!("{taken}, and only so does the code in {} load", files(&gained));
        let diagnostic = match local {
            Some(_) => context.with_severity(Severity::Note, message).note("that is unsupported"),
            None => context.diagnostic(message).help(
                "the other findings are for the GPU as named; `--device native` follows the \
                 variable",
            ),
        };
        (diagnostic, gained.iter().map(|(_, bundle)| *bundle).collect())
    };
    Some(about(context, diagnostic.certain_if(local.is_some()), &bundles))
}

/// The bundles that load on one target, where the other lacks them and has no file of its own.
fn only_on<'a>(
    context: &Context,
    libraries: &'a [Library<'a>],
    served: TargetId,
    other: TargetId,
) -> Vec<(&'a Library<'a>, &'a Bundle<'a>)> {
    let needs = context.facts.needs(libraries, other);
    let needed = libraries.iter().zip(needs).filter(|(_, need)| *need == Need::Needed);
    needed
        .flat_map(|(library, _)| library.bundles.iter().map(move |bundle| (library, bundle)))
        .filter(|(_, bundle)| bundle.may_load(served) && !bundle.may_load(other))
        .filter(|(_, bundle)| !is_allowed(context, bundle))
        .collect()
}
