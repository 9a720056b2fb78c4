//! One piece of GPU code for one target.

use diag_render::Location;
use gpu_targets::{Code, Device, Gpu, IntelFamily, Occupancy, TargetId};

use super::{Binary, Detail, Intel, Ir, Kernel, Layout, Limit, Origin, Ruling};

/// A code object, an IR module, or the IR modules of one link merged.
#[non_exhaustive]
pub struct Object {
    /// Where it sits; for merged IR, where the first module does.
    pub origin: Origin,
    /// The GPU that it was built for, if it names one that is known.
    pub target: Option<Gpu>,
    /// Its kernels.
    pub kernels: Vec<Kernel>,
    /// The alternatives from which a runtime picks one have equal values here.
    pub(crate) bundle: Option<fat_binary::Origin>,
    /// The `--device`s that it is held to.
    pub(crate) devices: Vec<Device>,
    pub(crate) shadows: Vec<Shadow>,
    pub(crate) evidence: Evidence,
}

/// A kpack archive that ROCm 7.14 stops at, before the one that has an object.
#[derive(Clone)]
pub(crate) struct Shadow {
    /// The GPU and mode for which it does.
    pub(crate) mode: TargetId,
    pub(crate) archive: String,
}

/// What an object's facts came from, kept for the questions that only findings ask.
pub(crate) enum Evidence {
    Ir(Box<Ir>),
    Amdgpu(Box<Binary>),
    /// Intel code, or SPIR-V for any GPU.
    Intel(Box<Intel>),
    /// Triton's JSON with no code object beside it, and the target that it names.
    Triton(String),
}

impl Object {
    pub(crate) fn new(
        origin: Origin,
        target: Option<Gpu>,
        kernels: Vec<Kernel>,
        evidence: Evidence,
    ) -> Self {
        Self {
            origin,
            target,
            kernels,
            bundle: None,
            devices: Vec::new(),
            shadows: Vec::new(),
            evidence,
        }
    }

    /// Its format: `llvm-ir`, `amdgpu-elf`, `zebin`, `intel-legacy`, `spirv` or `triton-json`.
    pub fn kind(&self) -> &'static str {
        match &self.evidence {
            Evidence::Intel(intel) => intel.kind(),
            Evidence::Triton(_) => "triton-json",
            Evidence::Ir(_) => "llvm-ir",
            Evidence::Amdgpu(_) => "amdgpu-elf",
        }
    }

    /// Its target as text, which an unknown processor has too.
    pub fn target_name(&self) -> Option<String> {
        match (&self.evidence, self.target) {
            (Evidence::Intel(intel), _) => Some(intel.target_name()),
            (_, Some(target)) => Some(target.to_string()),
            (Evidence::Triton(target), None) => Some(target.clone()),
            (Evidence::Ir(ir), None) => ir.unknown_processor.clone(),
            (Evidence::Amdgpu(binary), None) => Some(binary.header.to_string()),
        }
    }

    /// The lowest limit that a kernel is held to; `None` on an unknown processor.
    pub fn limit(&self, kernel: &Kernel) -> Option<Limit> {
        if let Some(Ruling::Refused { limit: bytes }) = kernel.ruling {
            let own = kernel.processor.map(TargetId::new);
            let target =
                own.or(if let Some(Gpu::Amd(target)) = self.target { Some(target) } else { None });
            return Some(Limit { bytes, device: target.map(Device::from) });
        }
        if let Some(&device) = self.devices.iter().min_by_key(|device| device.shared_memory_limit())
        {
            return Some(Limit::of(device));
        }
        match (kernel.processor, self.target, &self.evidence) {
            (Some(processor), ..) => Some(Limit::of(TargetId::new(processor))),
            (None, Some(Gpu::Amd(target)), _) => Some(Limit::of(target)),
            (None, Some(Gpu::Intel(family)), _) => Some(Limit::of(family)),
            (None, _, Evidence::Intel(intel)) => intel.default_limit(),
            (None, _, Evidence::Triton(_)) => None,
            (None, _, Evidence::Ir(ir)) => ir.default_limit.clone(),
            (None, _, Evidence::Amdgpu(binary)) => binary.default_limit(),
        }
    }

    /// A compiled kernel's occupancy with its dynamic LDS, on a known AMD processor.
    pub fn occupancy(&self, kernel: &Kernel) -> Option<Occupancy> {
        let Some(Gpu::Amd(target)) = self.target else { return None };
        let mut usage = kernel.resources?.usage;
        usage.lds_bytes = kernel.total_bytes();
        Some(usage.occupancy(target.processor()))
    }

    /// The limit that a kernel exceeds, and by how much.
    pub(crate) fn excess(&self, kernel: &Kernel) -> Option<(Limit, u64)> {
        let limit = self.limit(kernel)?;
        let excess = kernel.total_bytes().saturating_sub(limit.bytes);
        let is_overruled =
            kernel.ruling == Some(Ruling::Accepted) && kernel.lds_bytes > limit.bytes;
        (excess > 0 && !is_overruled).then_some((limit, excess))
    }

    pub(crate) fn ir(&self) -> Option<&Ir> {
        match &self.evidence {
            Evidence::Ir(ir) => Some(ir),
            _ => None,
        }
    }

    /// Its SPIR-V or Intel code, whichever GPU that is for.
    pub(crate) fn spirv_or_intel(&self) -> Option<&Intel> {
        match &self.evidence {
            Evidence::Intel(intel) => Some(intel),
            _ => None,
        }
    }

    /// Its Intel side, if it is for an Intel GPU.
    pub(crate) fn intel(&self) -> Option<&Intel> {
        self.spirv_or_intel().filter(|intel| !intel.is_for_amd())
    }

    /// What its vendor calls shared memory.
    pub(crate) fn memory(&self) -> &'static str {
        if self.intel().is_some() { "SLM" } else { "LDS" }
    }

    pub(crate) fn intel_family(&self) -> Option<IntelFamily> {
        match self.target? {
            Gpu::Intel(family) => Some(family),
            _ => None,
        }
    }

    /// Works out what an Intel driver will ask for, once the dynamic sizes are known.
    pub(super) fn settle_slm(&mut self, device_asan: bool) {
        if let Evidence::Intel(intel) = &mut self.evidence
            && !intel.is_for_amd()
        {
            intel.settle(&mut self.kernels, device_asan);
        }
    }

    /// What a loader looks at, for AMD code.
    pub(crate) fn code(&self) -> Option<Code> {
        match (&self.evidence, self.target?) {
            (Evidence::Amdgpu(binary), Gpu::Amd(target)) => {
                binary.header.flags()?.code().or(Some(Code::new(target)))
            }
            (_, Gpu::Amd(target)) => Some(Code::new(target)),
            _ => None,
        }
    }

    /// Where the kernel at this index sits, which for merged IR is one of the modules.
    pub(crate) fn kernel_origin(&self, kernel: usize) -> &Origin {
        self.ir().map_or(&self.origin, |ir| ir.origin(ir.kernel(kernel).symbol))
    }

    /// The source line of the kernel at this index of [`Self::kernels`], if the input has one.
    pub fn kernel_location(&self, kernel: usize) -> Option<Location> {
        match &self.evidence {
            Evidence::Intel(intel) => intel.location(&self.origin, kernel),
            Evidence::Triton(_) => None,
            Evidence::Ir(ir) => ir.location(ir.kernel(kernel).symbol),
            Evidence::Amdgpu(binary) => binary.kernel_location(self, kernel),
        }
    }

    /// The variables of the kernel at this index, if the input tells them.
    pub(crate) fn layout(&self, kernel: usize, detail: Detail) -> Option<Layout> {
        if let Evidence::Intel(intel) = &self.evidence {
            return intel.layout(&self.origin, kernel, self.kernels[kernel].lds_bytes, detail);
        }
        match self.ir() {
            Some(ir) => Some(Layout::from_ir(ir, ir.kernel(kernel), detail)),
            None => self.binary()?.layout(self, kernel, detail),
        }
    }
}
