//! One piece of GPU code for one target, and all such pieces of a run.

mod devices;
mod facts;
mod given_ir;
mod kernel_ref;
mod library;
mod loads;
mod registered;
mod variants;

use std::fmt;
use std::sync::Arc;

use diag_render::Location;
use fat_binary::Step;
use gpu_targets::{Code, Device, Gpu, IntelFamily, IpVersion, Occupancy, TargetId};

pub use self::facts::Facts;
pub(crate) use self::given_ir::GivenIr;
pub use self::kernel_ref::KernelRef;
pub use self::library::{Bundle, Library};
pub(crate) use self::loads::Loads;
pub use self::variants::Need;
use crate::code::{Amdgpu, Intel, Ir};
use crate::model::{CodeFormat, Kernel, Limit, Origin, Vendor};

/// A code object, an IR module, or the IR modules of one link merged.
#[non_exhaustive]
pub struct Object {
    /// Where it sits; for merged IR, where the first module does.
    pub origin: Origin,
    /// The GPU that it was built for, if it names one that is known.
    pub target: Option<Gpu>,
    /// Its kernels. [`Self::kernel_refs`] tells more of each.
    pub kernels: Vec<Kernel>,
    /// The [`Facts::devices`] that would load it, and so whose limits it is held to.
    pub devices: Vec<Device>,
    /// The kpack archives that hide it from ROCm 7.14.
    pub shadows: Vec<Shadow>,
    /// The alternatives from which a runtime picks one have equal values here.
    pub(crate) bundle: Option<fat_binary::Origin>,
    pub(crate) contents: Contents,
    pub(crate) given_ir: Option<Arc<GivenIr>>,
}

/// A kpack archive that ROCm 7.14 stops at, before the one that has an object.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Shadow {
    /// The GPU and mode for which the loader stops there.
    pub mode: TargetId,
    /// The archive's file name.
    pub archive: String,
}

/// What is kept of an object's code, for the questions that only findings ask.
pub(crate) enum Contents {
    Ir(Box<Ir>),
    Amdgpu(Box<Amdgpu>),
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
        contents: Contents,
    ) -> Self {
        let (devices, shadows) = (Vec::new(), Vec::new());
        Self { origin, target, kernels, devices, shadows, bundle: None, contents, given_ir: None }
    }

    pub(crate) fn of_ir(ir: Ir) -> Self {
        let (origin, target) = (ir.origins[0].clone(), ir.target.map(Gpu::Amd));
        Self::new(origin, target, ir.kernels(), Contents::Ir(Box::new(ir)))
    }

    pub(crate) fn of_intel(origin: Origin, intel: Intel) -> Self {
        let target = intel.family().map(Gpu::Intel);
        Self::new(origin, target, intel.kernels(), Contents::Intel(Box::new(intel)))
    }

    /// Whose GPUs it is for.
    pub fn vendor(&self) -> Vendor {
        match &self.contents {
            Contents::Intel(intel) => intel.vendor(),
            Contents::Ir(_) | Contents::Amdgpu(_) | Contents::Triton(_) => Vendor::Amd,
        }
    }

    /// The form of its code.
    pub fn format(&self) -> CodeFormat {
        match &self.contents {
            Contents::Ir(_) => CodeFormat::LlvmIr,
            Contents::Amdgpu(_) => CodeFormat::AmdgpuElf,
            Contents::Intel(intel) => intel.format(),
            Contents::Triton(_) => CodeFormat::TritonJson,
        }
    }

    /// The [name](CodeFormat::name) of its format.
    pub fn kind(&self) -> &'static str {
        self.format().name()
    }

    /// Its target as text, which an unknown processor has too.
    pub fn target_name(&self) -> Option<String> {
        match (&self.contents, self.target) {
            (Contents::Intel(intel), _) => Some(intel.target_name()),
            (_, Some(target)) => Some(target.to_string()),
            (Contents::Triton(target), None) => Some(target.clone()),
            (Contents::Ir(ir), None) => ir.unknown_processor.clone(),
            (Contents::Amdgpu(elf), None) => Some(elf.header.to_string()),
        }
    }

    /// Its kernels, in order.
    pub fn kernel_refs(&self) -> impl ExactSizeIterator<Item = KernelRef<'_>> + Clone {
        (0..self.kernels.len()).map(|index| KernelRef { object: self, index })
    }

    /// The source line of the kernel at this index of [`Self::kernels`], if the input has one.
    pub fn kernel_location(&self, kernel: usize) -> Option<Location> {
        (kernel < self.kernels.len())
            .then(|| KernelRef { object: self, index: kernel }.location())?
    }

    /// The lowest limit that a kernel is held to; `None` on an unknown processor.
    pub fn limit(&self, kernel: &Kernel) -> Option<Limit> {
        let device = self.devices.iter().min_by_key(|device| device.shared_memory_limit()).copied();
        let own = || match self.target? {
            Gpu::Amd(target) => Some(Device::from(target)),
            _ => self.intel_family().map(Device::from),
        };
        let device = device.or(kernel.processor.map(|own| TargetId::new(own).into())).or_else(own);
        // Code that names no processor may be compiled for any; an unknown one has no limit.
        let names_none = || match &self.contents {
            Contents::Ir(ir) => ir.unknown_processor.is_none(),
            Contents::Amdgpu(elf) => elf.names_no_processor(),
            Contents::Intel(intel) => !intel.format().is_machine_code(),
            Contents::Triton(_) => false,
        };
        device.map(Limit::of).or_else(|| names_none().then_some(Limit::USUAL))
    }

    /// A compiled kernel's occupancy as it is launched, on a known AMD processor.
    pub fn occupancy(&self, kernel: &Kernel) -> Option<Occupancy> {
        Some(kernel.launched_usage()?.occupancy(self.amd_target()?.processor()))
    }

    /// Its IR and the predicted lowering, if it is LLVM IR for an AMD GPU.
    pub fn ir(&self) -> Option<&Ir> {
        if let Contents::Ir(ir) = &self.contents { Some(ir) } else { None }
    }

    /// Its ELF header and imports, if it is an AMDGPU code object.
    pub fn amdgpu(&self) -> Option<&Amdgpu> {
        if let Contents::Amdgpu(elf) = &self.contents { Some(elf) } else { None }
    }

    /// Its target, if that is a known AMD one.
    pub fn amd_target(&self) -> Option<TargetId> {
        if let Gpu::Amd(target) = self.target? { Some(target) } else { None }
    }

    /// The code object version of AMD code; for IR, the newest that a module asks for.
    pub fn code_object_version(&self) -> Option<u32> {
        match self.ir() {
            Some(ir) => ir.program().modules().iter().filter_map(|m| m.code_object_version).max(),
            None => self.amdgpu()?.header.code_object_version(),
        }
    }

    /// The LLVM release that compiled AMD code, or that its IR is predicted for, if that is known.
    pub fn llvm_major(&self) -> Option<u32> {
        match self.ir() {
            Some(ir) => ir.lowering.options().llvm_major,
            None => ir_summary::clang_major(self.amdgpu()?.producer.as_ref()?),
        }
    }

    /// Its family, if it is machine code for a known Intel one.
    pub fn intel_family(&self) -> Option<IntelFamily> {
        if let Gpu::Intel(family) = self.target? { Some(family) } else { None }
    }

    /// Whether it is machine code that an Intel `device` loads as it is.
    pub fn is_native_for(&self, device: Device) -> bool {
        let (family, version) = (self.intel_family(), self.ip_version());
        (family.is_some() || version.is_some()) && device.loads_intel_code(family, version)
    }

    /// The IP version of Intel machine code, which older compilers do not record.
    pub fn ip_version(&self) -> Option<IpVersion> {
        self.intel()?.ip_version()
    }

    /// Whether it is SPIR-V or comes with some, which a driver can compile for any of its GPUs.
    pub fn has_spirv(&self) -> bool {
        matches!(&self.contents, Contents::Intel(intel) if intel.has_spirv)
    }

    /// Whether it is one of the alternatives of a bundle, and not a file by itself.
    pub fn is_bundled(&self) -> bool {
        self.bundle.is_some()
    }

    /// Bare IR may yet be compiled for any target. IR in a host object was compiled for its entry.
    pub fn has_fixed_target(&self) -> bool {
        let is_entry =
            |origin: &Origin| matches!(origin.inner.steps().last(), Some(Step::Entry { .. }));
        self.ir().is_none_or(|ir| ir.origins.iter().any(is_entry))
    }

    /// Whether [`Settings::ir`](crate::Settings::ir) was given for it, even if that lacks its
    /// kernels.
    pub fn has_given_ir(&self) -> bool {
        self.given_ir.is_some()
    }

    /// What could not be worked out of SPIR-V or Intel code, a clause each. AMD IR has its own,
    /// with positions, in its modules.
    pub fn gaps(&self) -> Vec<&str> {
        if let Contents::Intel(intel) = &self.contents { intel.gaps() } else { Vec::new() }
    }

    fn intel(&self) -> Option<&Intel> {
        match &self.contents {
            Contents::Intel(intel) if intel.vendor() == Vendor::Intel => Some(intel),
            _ => None,
        }
    }

    /// What ROCm's loader looks at.
    fn code(&self) -> Option<Code> {
        let in_header = self.amdgpu().and_then(|elf| elf.header.flags()?.code());
        self.amd_target().map(|target| in_header.unwrap_or(Code::new(target)))
    }

    /// Whether it is the `amdgcnspirv` entry of a bundle.
    fn is_amd_spirv(&self) -> bool {
        (self.vendor(), self.format()) == (Vendor::Amd, CodeFormat::Spirv)
    }

    fn shares_bundle_with(&self, other: &Self) -> bool {
        self.is_bundled() && self.bundle == other.bundle && self.origin.path == other.origin.path
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { origin, target, kernels, .. } = self;
        let mut fields = f.debug_struct("Object");
        fields.field("origin", origin).field("target", target).field("kernels", kernels);
        fields.finish_non_exhaustive()
    }
}
