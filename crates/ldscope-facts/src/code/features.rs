//! What an Intel kernel needs of a device, apart from SLM.

use code_object::intel;
use diag_render::Location;
use gpu_targets::IntelFamily;

use crate::model::{CallPath, Origin, source_path};

/// Something that an Intel kernel needs and a device lacks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum MissingFeature {
    /// Arithmetic in double precision. [`KernelRef::fp64_uses`](crate::KernelRef::fp64_uses) says
    /// where.
    Fp64,
    /// Sub-groups of this many work-items.
    SubGroupSize(u32),
    /// This many bytes of scratch for each hardware thread.
    Scratch(u64),
}

/// A function that computes with `double`, as one kernel reaches it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Fp64Use {
    /// The function's symbol, mangled.
    pub function: Vec<u8>,
    /// From the kernel to the function.
    pub path: CallPath,
    /// The function's first such line, if there is debug info.
    pub location: Option<Location>,
    /// Its first few constants of type `double`, as C writes them.
    pub literals: Vec<String>,
}

/// `is_native` if the device loads the kernel's machine code, and so compiles no SPIR-V.
pub(super) fn missing(
    kernel: &intel::Kernel,
    family: IntelFamily,
    is_native: bool,
) -> Vec<MissingFeature> {
    let features = if is_native {
        let scratch = kernel.scratch_bytes.filter(|&bytes| bytes > family.scratch_limit());
        [
            kernel.is_stub_for_fp64.then_some(MissingFeature::Fp64),
            scratch.map(MissingFeature::Scratch),
        ]
    } else {
        let lacks_fp64 = !kernel.fp64_uses.is_empty() && !family.has_fp64();
        // ESIMD code states a size of 1, and has no sub-groups.
        let is_lacking = |size: &u32| *size != 1 && !family.sub_group_sizes().contains(size);
        let size = kernel.required_sub_group_size.filter(is_lacking);
        [lacks_fp64.then_some(MissingFeature::Fp64), size.map(MissingFeature::SubGroupSize)]
    };
    features.into_iter().flatten().collect()
}

pub(super) fn fp64_uses(
    origin: &Origin,
    module: &intel::Module,
    kernel: &intel::Kernel,
) -> Vec<Fp64Use> {
    let locate = |place: &intel::Location| {
        source_path::locate(origin, b"", place.file.as_bytes(), place.line, place.column)
    };
    let uses = kernel.fp64_uses.iter().take(crate::limits::FP64_USES).map(|each| Fp64Use {
        function: each.function.clone().into(),
        path: module.fp64_path(kernel, each).into_iter().map(|name| (name.into(), None)).collect(),
        location: each.location.as_ref().map(locate),
        literals: each.literals.clone(),
    });
    uses.collect()
}
