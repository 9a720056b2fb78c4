//! How much of some code one GPU loads.

use diag_render::{Severity, names};
use gpu_targets::{Device, Load, Match, TargetId};
use ldscope_facts::collections::unique;
use ldscope_facts::{Bundle, CodeFormat, Facts, Need, Object, Origin, Vendor};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::check::Checker;
use crate::options::Options;

/// From best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Verdict {
    Native,
    Generic,
    Jit,
    Partly,
    None,
}

/// What one GPU makes of the kernels that it needs.
#[derive(Default)]
pub(super) struct Coverage {
    pub(super) kernels: usize,
    pub(super) missing: usize,
    /// The worst way in which any code loads.
    loads: Option<Verdict>,
    /// Some code does not load, even if it has no kernels, or was not found.
    has_gap: bool,
    /// The newest code object version among the code that is there for it.
    pub(super) code_object_version: Option<u32>,
    /// The modes that the GPU must be in, where its name leaves them open.
    pub(super) only_as: Vec<TargetId>,
    /// Files that lack code for it and are not counted, as they look like one build of several.
    pub(super) other_builds: Vec<String>,
    /// How many of the missing kernels load, and use what the GPU lacks.
    pub(super) unusable: usize,
}

impl Coverage {
    /// `unusable` are kernels that the GPU cannot run, whatever code there is.
    pub(super) fn of(
        facts: &Facts,
        device: Device,
        options: &Options,
        unusable: &[String],
    ) -> Self {
        let mut coverage = match device.amd() {
            Some(target) => Self::of_amd(facts, target, options),
            None => Self::of_intel(facts, device, unusable),
        };
        if coverage.kernels == 0 && coverage.loads.is_none() {
            coverage.kernels = symbols(&facts.objects).len();
            coverage.missing = coverage.kernels;
        }
        coverage.has_gap |= !facts.is_complete();
        coverage
    }

    /// For a GPU of this vendor that has no code of its own, if the driver can compile any.
    pub(super) fn compiled_at_load(
        facts: &Facts,
        vendor: Vendor,
        is_portable: impl Fn(&&Object) -> bool,
    ) -> Option<Self> {
        facts.objects.iter().find(&is_portable)?;
        let kernels =
            symbols(facts.objects.iter().filter(|object| object.vendor() == vendor)).len();
        let missing = kernels - symbols(facts.objects.iter().filter(&is_portable)).len();
        Some(Self { kernels, missing, loads: Some(Verdict::Jit), ..Self::default() })
    }

    pub(super) fn verdict(&self) -> Verdict {
        match self.loads {
            Some(_) if self.kernels > 0 && self.missing == self.kernels => Verdict::None,
            Some(_) if self.has_gap || self.missing > 0 => Verdict::Partly,
            loads => loads.unwrap_or(Verdict::None),
        }
    }

    fn of_amd(facts: &Facts, target: TargetId, options: &Options) -> Self {
        let (mut coverage, libraries) = (Self::default(), facts.libraries());
        let mut in_twins = FxHashSet::default();
        for (library, need) in libraries.iter().zip(facts.needs(&libraries, target)) {
            if need == Need::Doubtful {
                coverage.other_builds.extend(library.file.iter().map(Origin::file_name));
            }
            if need != Need::Needed {
                // Files for each mode of the GPU hold the same kernels, and together serve it.
                for bundle in library.bundles.iter().filter(|bundle| bundle.may_load(target)) {
                    let modes = coverage.only_as.len();
                    let loads = coverage.load(bundle, target, options);
                    coverage.only_as.truncate(modes);
                    coverage.has_gap |= loads.is_none();
                    coverage.loads = coverage.loads.max(loads);
                    in_twins.extend(bundle.kernels());
                }
                continue;
            }
            let (mut all, mut missing) = (FxHashSet::default(), FxHashSet::default());
            for bundle in &library.bundles {
                let (loads, kernels) = (coverage.load(bundle, target, options), bundle.kernels());
                missing.extend(kernels.iter().copied().filter(|_| loads.is_none()));
                all.extend(kernels);
                coverage.has_gap |= loads.is_none();
                coverage.loads = coverage.loads.max(loads);
            }
            coverage.kernels += all.len();
            coverage.missing += missing.len();
        }
        coverage.kernels += in_twins.len();
        // SPIR-V with no machine code beside it is in no library.
        let bundled = libraries.iter().flat_map(|library| &library.bundles);
        let bundled: FxHashSet<_> =
            bundled.flat_map(|b| b.objects).map(std::ptr::from_ref).collect();
        let is_lone_spirv = |object: &&Object| {
            (object.vendor(), object.format()) == (Vendor::Amd, CodeFormat::Spirv)
                && !bundled.contains(&std::ptr::from_ref(*object))
        };
        if facts.objects.iter().any(|object| is_lone_spirv(&object)) {
            coverage.kernels += symbols(facts.objects.iter().filter(is_lone_spirv)).len();
            coverage.loads = Some(Verdict::Jit);
        }
        coverage.only_as = unique(coverage.only_as);
        coverage
    }

    /// How a bundle loads, if it does, and what that asks of the runtime and the GPU.
    fn load(&mut self, bundle: &Bundle, target: TargetId, options: &Options) -> Option<Verdict> {
        let selection = gpu_targets::select(target, &bundle.codes);
        let chosen: Vec<_> = selection.chosen.iter().map(|&index| bundle.codes[index]).collect();
        let is_chosen =
            |object: &&Object| chosen.iter().any(|code| object.amd_target() == Some(code.target));
        let version =
            bundle.objects.iter().filter(is_chosen).filter_map(Object::code_object_version).max();
        self.code_object_version = self.code_object_version.max(version);
        if !bundle.may_load(target)
            || options.max_code_object_version.is_some_and(|max| version > Some(max))
        {
            return None;
        }
        let needs_mode = bundle.shortfall(target).is_some();
        let ways = chosen.iter().map(|code| {
            let load = code.load_on(target);
            if let (Load::OnlyIf(_, mode), true) = (load, needs_mode) {
                self.only_as.push(mode);
            }
            match load {
                Load::Always(Match::Exact) | Load::OnlyIf(Match::Exact, _) => Verdict::Native,
                _ => Verdict::Generic,
            }
        });
        Some(ways.max().unwrap_or(Verdict::Jit))
    }

    /// Any input may serve a kernel, since Intel's tools write a file for each GPU.
    fn of_intel(facts: &Facts, device: Device, unusable: &[String]) -> Self {
        let mut best: FxHashMap<&[u8], Verdict> = FxHashMap::default();
        for object in facts.objects.iter().filter(|object| object.vendor() == Vendor::Intel) {
            let way = match (object.is_native_for(device), object.has_spirv()) {
                (true, _) => Verdict::Native,
                (false, true) => Verdict::Jit,
                (false, false) => Verdict::None,
            };
            for kernel in &object.kernels {
                let known = best.entry(&kernel.symbol).or_insert(way);
                *known = way.min(*known);
            }
        }
        let unusable: FxHashSet<_> = unusable.iter().collect();
        let loading: Vec<_> = best.iter().filter(|(_, way)| **way != Verdict::None).collect();
        let is_unusable = |symbol: &[u8]| unusable.contains(&names::symbol_text(symbol));
        let unusable = loading.iter().filter(|(symbol, _)| is_unusable(symbol)).count();
        Self {
            kernels: best.len(),
            missing: best.len() - loading.len() + unusable,
            loads: loading.iter().map(|(_, way)| **way).max(),
            unusable,
            ..Self::default()
        }
    }
}

/// The kernels that use a feature which an Intel device lacks.
pub(super) fn unusable_kernels(
    facts: &mut Facts,
    checker: &Checker,
    device: Device,
) -> Vec<String> {
    let mut checker = checker.clone();
    checker.rules.retain(|rule| rule.code() == crate::rules::UNSUPPORTED_FEATURE);
    let devices = std::mem::replace(&mut facts.devices, vec![device]);
    let outcome = checker.run_rules(std::mem::take(facts));
    *facts = outcome.facts;
    facts.devices = devices;
    let errors = outcome.diagnostics.into_iter().filter(|found| found.severity == Severity::Error);
    errors.flat_map(|found| found.kernels).collect()
}

fn symbols<'a>(objects: impl IntoIterator<Item = &'a Object>) -> FxHashSet<&'a [u8]> {
    objects.into_iter().flat_map(|object| &object.kernels).map(|kernel| &*kernel.symbol).collect()
}
