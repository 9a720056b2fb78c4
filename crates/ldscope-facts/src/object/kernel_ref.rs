//! A kernel together with the code that it is part of.

use std::ops::Deref;

use diag_render::Location;
use gpu_targets::{Device, Occupancy, Processor, TargetId};

use super::{Contents, Object};
use crate::code::{Fp64Use, Ir, MissingFeature, Slm};
use crate::model::{Accuracy, Detail, Kernel, Layout, Limit, Origin, Stack};

/// One kernel of one [`Object`]. It dereferences to the [`Kernel`]'s own figures.
#[derive(Debug, Clone, Copy)]
pub struct KernelRef<'a> {
    pub(super) object: &'a Object,
    pub(super) index: usize,
}

impl<'a> KernelRef<'a> {
    /// The code that it is part of.
    pub fn object(self) -> &'a Object {
        self.object
    }

    /// Its position in [`Object::kernels`].
    pub fn index(self) -> usize {
        self.index
    }

    /// Its symbol, mangled, for as long as the facts live.
    pub fn symbol(self) -> &'a [u8] {
        &self.object.kernels[self.index].symbol
    }

    /// Where it sits, which for merged IR is one of the modules.
    pub fn origin(self) -> &'a Origin {
        self.object.ir().map_or(&self.object.origin, |ir| ir.origin(ir.kernel(self.index).symbol))
    }

    /// The lowest limit that it is held to; `None` on an unknown processor.
    pub fn limit(self) -> Option<Limit> {
        self.object.limit(&self)
    }

    /// Its occupancy as it is launched, if it is machine code for a known AMD processor.
    pub fn occupancy(self) -> Option<Occupancy> {
        self.object.occupancy(&self)
    }

    /// Where it is declared, if the input or [`Settings::ir`](crate::Settings::ir) tells.
    pub fn location(self) -> Option<Location> {
        let in_ir = || self.ir().and_then(|(ir, kernel)| ir.location(kernel.symbol));
        match &self.object.contents {
            Contents::Ir(_) => in_ir(),
            Contents::Amdgpu(elf) => {
                elf.location(&self.object.origin, self.symbol()).or_else(in_ir)
            }
            Contents::Intel(intel) => intel.location(&self.object.origin, self.index),
            Contents::Triton(_) => None,
        }
    }

    /// Its variables with their lines, types and call paths, if the input tells them.
    pub fn layout(self) -> Option<Layout> {
        self.layout_with(Detail::Sources)
    }

    /// [`Self::layout`] without what takes decoding IR's debug info: lines, types and inlined
    /// calls.
    pub fn layout_without_sources(self) -> Option<Layout> {
        self.layout_with(Detail::Symbols)
    }

    /// The AMD processor that it is compiled for; for IR that names none, the first device.
    pub fn amd_processor(self) -> Option<Processor> {
        let device = || self.object.devices.iter().find_map(|device| device.amd());
        self.processor.or_else(|| self.object.amd_target().or_else(device).map(TargetId::processor))
    }

    /// The most stack that each work-item may have, on a known AMD processor.
    pub fn stack_limit(self) -> Option<u64> {
        let asks_wave64 = || {
            let (ir, kernel) = self.ir()?;
            let features = ir.function(kernel.symbol)?.target_features.as_ref()?;
            features.split(|&byte| byte == b',').any(|f| f == b"+wavefrontsize64").then_some(64)
        };
        let wave_size = self.resources.map(|own| own.usage.wave_size).or_else(asks_wave64);
        Some(self.amd_processor()?.stack_limit(wave_size.unwrap_or(0)))
    }

    /// Its stack, if it is an AMD kernel.
    pub fn stack(self) -> Option<Stack> {
        match self.resources.filter(|_| self.object.amdgpu().is_some()) {
            Some(resources) => Some(self.stack_of_size(resources.scratch_bytes)),
            None => self.ir().and_then(|(ir, kernel)| ir.stack(kernel.symbol, None)),
        }
    }

    /// [`Self::stack`] if it is larger than `limit`. A kernel that is well within costs little.
    pub fn stack_over(self, limit: u64) -> Option<Stack> {
        let may_be_over = match self.resources {
            Some(resources) => resources.scratch_bytes > limit,
            None => self.ir().is_some_and(|(ir, own)| ir.may_need_more_stack(own.symbol, limit)),
        };
        may_be_over.then(|| self.stack())?.filter(|stack| stack.bytes > limit)
    }

    /// What makes up a stack of the size that a compiler or runtime gave.
    pub fn stack_of_size(self, bytes: u64) -> Stack {
        let is_dynamic = self.resources.is_some_and(|resources| resources.has_dynamic_stack);
        let elf = self.object.amdgpu().filter(|_| bytes > 0 || is_dynamic);
        let in_code = elf.and_then(|elf| elf.stack(&self.object.origin, self.symbol(), bytes));
        let in_ir = || self.ir().and_then(|(ir, kernel)| ir.stack(kernel.symbol, Some(bytes)));
        let (arrays, cycle) = (Vec::new(), Vec::new());
        let mut stack = match in_code {
            Some(stack) if !stack.arrays.is_empty() => stack,
            _ => in_ir().or(in_code).unwrap_or(Stack {
                bytes,
                accuracy: Accuracy::Measured,
                arrays,
                cycle,
            }),
        };
        if self.resources.is_some() && !is_dynamic {
            stack.cycle.clear();
        }
        stack
    }

    /// The AMD IR that it is in, or that it was compiled from, and the kernel there.
    pub fn ir(self) -> Option<(&'a Ir, &'a lds_lowering_analysis::Kernel)> {
        let given = || self.object.given_ir.as_ref()?.find(self.object, &self);
        let (ir, index) = self.object.ir().map(|ir| (ir, self.index)).or_else(given)?;
        Some((ir, ir.kernel(index)))
    }

    /// What its launch asks of an Intel driver; `None` for an AMD kernel.
    pub fn slm(self) -> Option<Slm<'a>> {
        Some(self.object.intel()?.slm(self.index))
    }

    /// What an Intel device lacks to run it, as machine code if that loads there, else as SPIR-V.
    pub fn missing_features(self, device: Device) -> Vec<MissingFeature> {
        let (Some(intel), Some(family)) = (self.object.intel(), device.intel()) else {
            return Vec::new();
        };
        intel.missing_features(self.index, family, self.object.is_native_for(device))
    }

    /// The first functions that it reaches and that compute with `double`, if it has SPIR-V.
    pub fn fp64_uses(self) -> Vec<Fp64Use> {
        let intel = self.object.intel();
        intel.map(|intel| intel.fp64_uses(&self.object.origin, self.index)).unwrap_or_default()
    }

    fn layout_with(self, detail: Detail) -> Option<Layout> {
        let Object { origin, kernels, contents, .. } = self.object;
        let from_ir = self.ir().map(|(ir, kernel)| ir.layout(kernel, detail));
        match (contents, from_ir) {
            (Contents::Amdgpu(_), Some(mut layout)) => {
                layout.variables.iter_mut().for_each(|variable| variable.origin = origin.clone());
                Some(layout)
            }
            (Contents::Amdgpu(elf), None) => elf.inferred_layout(origin, kernels, &self),
            (Contents::Intel(intel), _) => intel.layout(origin, self.index, self.lds_bytes, detail),
            (Contents::Ir(_) | Contents::Triton(_), from_ir) => from_ir,
        }
    }
}

impl Deref for KernelRef<'_> {
    type Target = Kernel;

    fn deref(&self) -> &Kernel {
        &self.object.kernels[self.index]
    }
}
