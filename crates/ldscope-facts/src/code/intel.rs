//! Intel GPU code and SPIR-V.

use std::sync::Arc;

use code_object::intel::{self, Format, Size};
use diag_render::{Location, names};
use gpu_targets::{IntelFamily, IpVersion, KernelResources};
use lds_lowering_analysis::{Class, Program, Reach, Strategy};

use super::{Fp64Use, Ir, IrSettings, MissingFeature, Slm, features, spir};
use crate::model::{
    Accuracy, CallPath, CodeFormat, Detail, Kernel, Layout, LayoutSource, Limit, Origin, Resources,
    Variable, Vendor, mark_shared_names, source_path,
};

/// What is kept of a zebin, a legacy binary, a SPIR-V module or SPIR bitcode.
pub(crate) struct Intel {
    source: Source,
    /// Tells the code from that for a sibling design of the same family: `12.70.4`.
    design: Option<String>,
    /// The driver can compile SPIR-V for a device that no native code serves.
    pub(crate) has_spirv: bool,
    /// The bytes of local arguments that each kernel is launched with.
    arguments: Vec<u64>,
    /// Sizes are predicted for the device AddressSanitizer.
    is_sanitized: bool,
}

enum Source {
    Module(intel::Module),
    /// The AMD analysis finds what each kernel reaches, and its layout serves as the estimate.
    Ir {
        ir: Box<Ir>,
        kernels: Vec<intel::Kernel>,
        gaps: Vec<String>,
    },
}

/// An image as it is read, with what its neighbours add.
#[derive(Clone)]
pub(crate) struct IntelImage {
    pub(crate) module: intel::Module,
    pub(crate) design: Option<String>,
    pub(crate) has_spirv: bool,
}

impl IntelImage {
    pub(crate) fn new(module: intel::Module) -> Self {
        let has_spirv = module.device.is_none()
            || module.kernels.iter().any(|kernel| kernel.variables.is_some());
        Self { module, design: None, has_spirv }
    }

    pub(crate) fn family(&self) -> Option<IntelFamily> {
        self.module.device?.family()
    }
}

impl Intel {
    pub(crate) fn of_image(IntelImage { module, design, has_spirv }: IntelImage) -> Self {
        Self { design, has_spirv, ..Self::new(Source::Module(module)) }
    }

    /// LLVM IR for `spir64`.
    pub(crate) fn of_ir(module: Arc<ir_summary::Module>, origin: Origin) -> Self {
        // With this strategy a kernel has what it reaches and no more, as on Intel GPUs.
        let (strategy, llvm) = (Some(Strategy::Table), Some(u32::MAX));
        let settings = IrSettings { strategy, llvm, ..IrSettings::default() };
        let ir = Box::new(Ir::new(Program::new(module), vec![origin], &settings));
        let (kernels, gaps) = spir::kernels(&ir);
        Self::new(Source::Ir { ir, kernels, gaps })
    }

    fn new(source: Source) -> Self {
        Self { source, design: None, has_spirv: true, arguments: Vec::new(), is_sanitized: false }
    }

    pub(crate) fn family(&self) -> Option<IntelFamily> {
        self.module()?.device?.family()
    }

    pub(crate) fn ip_version(&self) -> Option<IpVersion> {
        self.module()?.device?.ip_version
    }

    pub(crate) fn missing_features(
        &self,
        kernel: usize,
        family: IntelFamily,
        is_native: bool,
    ) -> Vec<MissingFeature> {
        features::missing(&self.records()[kernel], family, is_native)
    }

    pub(crate) fn fp64_uses(&self, origin: &Origin, kernel: usize) -> Vec<Fp64Use> {
        let uses = |module| features::fp64_uses(origin, module, &self.records()[kernel]);
        self.module().map(uses).unwrap_or_default()
    }

    pub(crate) fn kernels(&self) -> Vec<Kernel> {
        let family = self.family();
        let describe = |kernel: &intel::Kernel| Kernel {
            resources: resources(kernel, family),
            ..Kernel::new(kernel.name.clone().into(), kernel.slm_bytes, accuracy(kernel.accuracy))
        };
        self.records().iter().map(describe).collect()
    }

    fn records(&self) -> &[intel::Kernel] {
        match &self.source {
            Source::Module(module) => &module.kernels,
            Source::Ir { kernels, .. } => kernels,
        }
    }

    fn module(&self) -> Option<&intel::Module> {
        match &self.source {
            Source::Module(module) => Some(module),
            Source::Ir { .. } => None,
        }
    }

    /// `amdgcnspirv` is SPIR-V that HIP compiles for an AMD GPU at load.
    pub(crate) fn vendor(&self) -> Vendor {
        let is_for_amd = self.module().is_some_and(|module| module.format == Format::AmdSpirv);
        if is_for_amd { Vendor::Amd } else { Vendor::Intel }
    }

    /// What could not be worked out, a clause each.
    pub(crate) fn gaps(&self) -> Vec<&str> {
        match &self.source {
            Source::Module(module) => module.gaps.iter().map(String::as_str).collect(),
            Source::Ir { ir, gaps, .. } => {
                let unread = ir.program().modules()[0].gaps.iter().map(|gap| &*gap.cause);
                unread.chain(gaps.iter().map(String::as_str)).collect()
            }
        }
    }

    pub(crate) fn format(&self) -> CodeFormat {
        match self.module().map(|module| module.format) {
            None => CodeFormat::LlvmIr,
            Some(Format::Zebin) => CodeFormat::Zebin,
            Some(Format::Legacy) => CodeFormat::IntelLegacy,
            Some(_) => CodeFormat::Spirv,
        }
    }

    pub(crate) fn target_name(&self) -> String {
        match (self.module().and_then(|module| module.device), &self.design) {
            (Some(device), Some(design)) => format!("{device}:{design}"),
            (Some(device), None) => device.to_string(),
            (None, _) if self.vendor() == Vendor::Amd => "amdgcnspirv".to_owned(),
            (None, _) => "spir64".to_owned(),
        }
    }

    pub(crate) fn slm(&self, index: usize) -> Slm<'_> {
        let argument_bytes = self.arguments.get(index).copied().unwrap_or(0);
        Slm {
            kernel: &self.records()[index],
            argument_bytes,
            predicts_sanitizer: self.is_sanitized,
        }
    }

    /// Replaces the dynamic sizes that the user gave by what Intel's driver makes of them.
    pub(crate) fn round_as_driver(&mut self, kernels: &mut [Kernel], device_asan: bool) {
        if self.vendor() == Vendor::Amd {
            return;
        }
        self.is_sanitized = device_asan;
        self.arguments = kernels.iter().map(|kernel| kernel.dynamic_bytes).collect();
        for (index, kernel) in kernels.iter_mut().enumerate() {
            let demand = self.slm(index).demand();
            kernel.lds_bytes = demand.static_bytes;
            kernel.dynamic_bytes = demand.argument_bytes;
            kernel.accuracy = accuracy(demand.accuracy);
        }
    }

    pub(crate) fn location(&self, origin: &Origin, kernel: usize) -> Option<Location> {
        if let Source::Ir { ir, .. } = &self.source {
            return ir.location(ir.kernel(kernel).symbol);
        }
        let kernel = &self.records()[kernel];
        Some(locate(origin, kernel.location.as_ref()?, &names::function(kernel.name.as_bytes())))
    }

    /// The declared variables in order, and the rest of `static_bytes` as the remainder. `None`
    /// if they are unknown, or if the compiler has dropped some, since it does not say which.
    pub(crate) fn layout(
        &self,
        origin: &Origin,
        index: usize,
        static_bytes: u64,
        detail: Detail,
    ) -> Option<Layout> {
        let kernel = &self.records()[index];
        let mut variables = match &self.source {
            Source::Module(module) => declared_variables(origin, module, kernel)?,
            Source::Ir { ir, .. } => ir.layout(ir.kernel(index), detail).variables,
        };
        let mut end = 0_u64;
        for variable in &mut variables {
            variable.offset = end.checked_next_multiple_of(variable.align.max(1))?;
            variable.padding = variable.offset - end;
            variable.holder = None;
            end = variable.offset.checked_add(variable.size)?;
        }
        let rest = static_bytes.checked_sub(end)?;
        let what = match static_bytes > kernel.slm_bytes {
            true => "sanitizer's red zones",
            false if kernel.esimd_bytes.is_some() => "slm_init and slm_allocator",
            false if kernel.instrumented && !self.format().is_machine_code() => {
                "the sanitizer's pointer"
            }
            false => "added by the compiler",
        };
        Some(Layout {
            source: LayoutSource::Spirv,
            variables,
            tail_padding: 0,
            remainder: (rest > 0).then_some((rest, what)),
            candidates: Vec::new(),
        })
    }
}

fn declared_variables(
    origin: &Origin,
    module: &intel::Module,
    kernel: &intel::Kernel,
) -> Option<Vec<Variable>> {
    let variables = kernel.variables.as_ref()?.iter().map(|variable| {
        let name = variable.source_name.clone();
        let name = name.unwrap_or_else(|| names::variable(variable.symbol.as_bytes()));
        let path = module.call_path(kernel, variable).into_iter();
        let path: CallPath = path.map(|name| (name.into(), None)).collect();
        Variable {
            symbol: variable.symbol.clone().into(),
            shares_name: false,
            type_name: Some(variable.type_text.clone()),
            members: Vec::new(),
            origin: origin.clone(),
            location: variable.location.as_ref().map(|place| locate(origin, place, &name)),
            name,
            offset: 0,
            size: variable.size.static_bytes(),
            align: variable.alignment,
            padding: 0,
            class: if variable.size == Size::Dynamic { Class::Dynamic } else { Class::Direct },
            holder: None,
            reach: if path.steps.len() > 1 { Reach::Call } else { Reach::Direct },
            path,
        }
    });
    let mut variables: Vec<_> = variables.collect();
    variables.sort_by_key(|variable| variable.class == Class::Dynamic);
    mark_shared_names(&mut variables);
    Some(variables)
}

fn locate(origin: &Origin, place: &intel::Location, word: &str) -> Location {
    source_path::locate(origin, b"", place.file.as_bytes(), place.line, place.column).word(word)
}

fn accuracy(accuracy: intel::Accuracy) -> Accuracy {
    match accuracy {
        intel::Accuracy::Measured => Accuracy::Measured,
        intel::Accuracy::AtLeast => Accuracy::AtLeast,
        _ => Accuracy::Estimate,
    }
}

/// In AMD's terms: general registers count as vector registers, and the SIMD width as wave size.
fn resources(kernel: &intel::Kernel, family: Option<IntelFamily>) -> Option<Resources> {
    let (vgprs, wave_size) = (kernel.grf_count?, kernel.simd_width.unwrap_or(1).max(1));
    let spill_bytes = kernel.spill_bytes.unwrap_or(0);
    // Registers doubled in width with the same designs that went past 64 KiB of SLM.
    let is_wide = family.is_some_and(|family| family.slm_limit() > Limit::USUAL.bytes);
    let spills = spill_bytes.div_ceil(if is_wide { 64 } else { 32 });
    let per_thread = kernel.private_bytes.unwrap_or(0).saturating_add(spill_bytes);
    let mut usage = KernelResources::default();
    (usage.vgprs, usage.wave_size) = (vgprs, wave_size);
    Some(Resources {
        scratch_bytes: per_thread.div_ceil(wave_size.into()),
        has_dynamic_stack: false,
        vgpr_spills: spills.try_into().unwrap_or(u32::MAX),
        sgpr_spills: 0,
        usage,
    })
}
