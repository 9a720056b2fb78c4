//! Intel GPU code and SPIR-V, and the SLM that their launches ask for.

use code_object::intel::{self, Demand, Format, Size};
use diag_render::{Location, names};
use gpu_targets::{Device, Gpu, IntelFamily, KernelResources};
use lds_lowering_analysis::{Class, Reach};

use super::layout::mark_shared_names;
use super::{Accuracy, Detail, Evidence, Ir, Kernel, Layout, Limit, Object, Origin, Resources};
use super::{Trail, Variable, Waypoint, source_path, spir};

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

    pub(crate) fn into_object(self, origin: Origin) -> Object {
        let family = self.family();
        let intel = Intel::new(Source::Module(self.module));
        Intel { design: self.design, has_spirv: self.has_spirv, ..intel }
            .into_object(origin, family)
    }
}

impl Intel {
    fn new(source: Source) -> Self {
        Self { source, design: None, has_spirv: true, arguments: Vec::new(), is_sanitized: false }
    }

    /// Turns the analysis of SPIR bitcode into an Intel object.
    pub(crate) fn from_ir(object: Object) -> Object {
        let Evidence::Ir(ir) = object.evidence else { return object };
        let (kernels, gaps) = spir::kernels(&ir, &object.kernels);
        Self::new(Source::Ir { ir, kernels, gaps }).into_object(object.origin, None)
    }

    fn into_object(mut self, origin: Origin, family: Option<IntelFamily>) -> Object {
        self.arguments = vec![0; self.kernels().len()];
        let kernels = self.kernels().iter().map(|kernel| Kernel {
            resources: resources(kernel, family),
            ..Kernel::new(kernel.name.clone().into(), kernel.slm_bytes, accuracy(kernel.accuracy))
        });
        let kernels = kernels.collect();
        Object::new(origin, family.map(Gpu::Intel), kernels, Evidence::Intel(Box::new(self)))
    }

    pub(crate) fn kernels(&self) -> &[intel::Kernel] {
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

    /// It is `amdgcnspirv`, which HIP compiles for an AMD GPU at load.
    pub(crate) fn is_for_amd(&self) -> bool {
        self.module().is_some_and(|module| module.format == Format::AmdSpirv)
    }

    /// It is machine code, not something that the driver has yet to compile.
    pub(crate) fn is_native(&self) -> bool {
        self.module().is_some_and(|module| module.device.is_some())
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

    pub(super) fn kind(&self) -> &'static str {
        match self.module().map(|module| module.format) {
            None => "llvm-ir",
            Some(Format::Zebin) => "zebin",
            Some(Format::Legacy) => "intel-legacy",
            Some(_) => "spirv",
        }
    }

    pub(super) fn target_name(&self) -> String {
        match (self.module().and_then(|module| module.device), &self.design) {
            (Some(device), Some(design)) => format!("{device}:{design}"),
            (Some(device), None) => device.to_string(),
            (None, _) if self.is_for_amd() => "amdgcnspirv".to_owned(),
            (None, _) => "spir64".to_owned(),
        }
    }

    /// The limit without a known family. Native code for an unknown one has none.
    pub(super) fn default_limit(&self) -> Option<Limit> {
        (!self.is_native()).then_some(Limit::USUAL)
    }

    /// The bytes of local arguments that the user gave for the kernel at this index.
    pub(crate) fn argument_bytes(&self, kernel: usize) -> u64 {
        self.arguments[kernel]
    }

    /// What a launch of the kernel at this index asks for without red zones. For a kernel that
    /// already has them, that is an upper bound.
    pub(crate) fn plain_demand(&self, index: usize) -> Demand {
        let kernel = &self.kernels()[index];
        let mut demand = kernel.demand(&[self.arguments[index]]);
        for variable in kernel.variables.iter().flatten().filter(|_| kernel.instrumented) {
            let size = variable.size.static_bytes();
            let added = size - Self::sanitized_room(size);
            demand.static_bytes = demand.static_bytes.saturating_sub(added);
        }
        demand
    }

    /// What it asks for under the device AddressSanitizer.
    pub(crate) fn sanitized_demand(&self, kernel: usize) -> Demand {
        self.kernels()[kernel].sanitized_demand(&[self.arguments[kernel]])
    }

    /// The most bytes of local arguments that fit; `None` if the kernel at this index takes none,
    /// or is over the limit without them.
    pub(crate) fn argument_room(&self, kernel: usize, limit: u64) -> Option<u64> {
        let fits = |bytes| self.demand(kernel, bytes).total() <= limit;
        if self.kernels()[kernel].local_arguments.is_empty() || !fits(0) {
            return None;
        }
        Some(most_that(fits))
    }

    /// The largest variable that takes no more than `room` under the sanitizer.
    pub(crate) fn sanitized_room(room: u64) -> u64 {
        most_that(|bytes| intel::sanitized_size(bytes) <= room)
    }

    fn demand(&self, kernel: usize, argument_bytes: u64) -> Demand {
        match self.is_sanitized(kernel) {
            true => self.kernels()[kernel].sanitized_demand(&[argument_bytes]),
            false => self.kernels()[kernel].demand(&[argument_bytes]),
        }
    }

    /// Whether the kernel at this index will run under the sanitizer.
    pub(crate) fn is_sanitized(&self, kernel: usize) -> bool {
        let kernel = &self.kernels()[kernel];
        (self.is_sanitized || kernel.instrumented) && kernel.esimd_bytes.is_none()
    }

    /// Replaces the dynamic sizes that the user gave by what the driver makes of them.
    pub(super) fn settle(&mut self, kernels: &mut [Kernel], device_asan: bool) {
        self.is_sanitized = device_asan;
        for (index, kernel) in kernels.iter_mut().enumerate() {
            self.arguments[index] = kernel.dynamic_bytes;
            let demand = self.demand(index, kernel.dynamic_bytes);
            kernel.lds_bytes = demand.static_bytes;
            kernel.dynamic_bytes = demand.argument_bytes;
            kernel.accuracy = accuracy(demand.accuracy);
        }
    }

    pub(super) fn location(&self, origin: &Origin, kernel: usize) -> Option<Location> {
        if let Source::Ir { ir, .. } = &self.source {
            return ir.location(ir.kernel(kernel).symbol);
        }
        let kernel = &self.kernels()[kernel];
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
        let kernel = &self.kernels()[index];
        let mut variables = match &self.source {
            Source::Module(module) => declared_variables(origin, module, kernel)?,
            Source::Ir { ir, .. } => Layout::from_ir(ir, ir.kernel(index), detail).variables,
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
            false if kernel.instrumented && !self.is_native() => "the sanitizer's pointer",
            false => "added by the compiler",
        };
        Some(Layout {
            source: super::LayoutSource::Spirv,
            variables,
            tail_padding: 0,
            remainder: (rest > 0).then_some((rest, what)),
        })
    }
}

/// Holds each object of an Intel bundle to the devices that would load it.
pub(super) fn assign_devices(bundle: &mut [Object], devices: &[Device]) {
    // The driver compiles lone SPIR-V for any device, and code of no known family may be for any.
    let is_open = matches!(&*bundle, [only] if only.intel_family().is_none() || only.intel().is_some_and(|intel| intel.has_spirv));
    for &device in devices {
        let Some(family) = device.intel() else { continue };
        let serves =
            |object: &Object| object.intel_family().is_some_and(|own| own.overlaps(family));
        if is_open || bundle.iter().any(serves) {
            let chosen = bundle.iter_mut().filter(|object| is_open || serves(object));
            chosen.for_each(|object| object.devices.push(device));
        } else if let Some(stand_in) =
            bundle.iter_mut().find(|object| object.intel().is_some_and(|intel| intel.has_spirv))
        {
            // The SPIR-V has the same kernels as this object, which must still fit its own GPU.
            stand_in.devices.extend(stand_in.intel_family().map(Device::from));
            stand_in.devices.push(device);
        }
    }
}

/// The greatest number that fits. Rounding and red zones make sizes a staircase with no inverse.
fn most_that(fits: impl Fn(u64) -> bool) -> u64 {
    let bits = (0..u64::BITS).rev().map(|bit| 1 << bit);
    bits.fold(0, |most, bit| if fits(most | bit) { most | bit } else { most })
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
        let waypoints = path.map(|name| Waypoint::new(name.into(), None));
        let trail = Trail { waypoints: waypoints.collect(), unknown_call: None };
        Variable {
            symbol: variable.symbol.clone().into(),
            shares_name: false,
            type_name: Some(variable.type_text.clone()),
            origin: origin.clone(),
            location: variable.location.as_ref().map(|place| locate(origin, place, &name)),
            name,
            offset: 0,
            size: variable.size.static_bytes(),
            align: variable.alignment,
            padding: 0,
            class: if variable.size == Size::Dynamic { Class::Dynamic } else { Class::Direct },
            holder: None,
            reach: if trail.waypoints.len() > 1 { Reach::Call } else { Reach::Direct },
            trail,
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
