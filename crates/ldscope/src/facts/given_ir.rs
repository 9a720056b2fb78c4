//! The IR that `--ir` names, which lends its variables to the kernels of binaries.

use std::sync::Arc;

use gpu_targets::{Gpu, Processor};
use lds_lowering_analysis::{LinkOptions, Program};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Evidence, Ir, IrSettings, Kernel, Object};
use crate::Options;
use crate::load::{self, Unreadable};
use crate::wording::group_by;

/// Each module alone, and those of each target linked. Only a binary's size tells which it was.
pub(crate) struct GivenIr {
    objects: Vec<Object>,
    /// The object and index of each kernel of this symbol.
    kernels: FxHashMap<Vec<u8>, Vec<(usize, usize)>>,
}

impl GivenIr {
    /// Reads the IR, and says what of it could not be read.
    pub(super) fn load(options: &Options) -> (Self, Vec<Unreadable>) {
        let super::Facts { mut objects, mut unreadable, .. } =
            load::separately(&options.ir, options);
        // IR that has been through the lowering has lost the names that it is wanted for.
        objects.retain(|object| object.ir().is_some_and(|ir| !ir.lowering.was_already_lowered()));
        if objects.is_empty() && unreadable.is_empty() {
            let cause = "`--ir` needs LLVM IR from before the LDS lowering, and this holds none";
            let paths = options.ir.iter().map(|path| super::Origin::of_file(path));
            unreadable.extend(paths.map(|origin| Unreadable::new(origin, cause)));
        }

        let by_target = group_by(&objects, |object| object.target);
        let several = by_target.par_iter().filter(|modules| modules.len() > 1);
        let linked: Vec<_> = several.map(|modules| link(modules, options)).collect();
        objects.extend(linked);

        let mut kernels: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (position, object) in objects.iter().enumerate() {
            for (index, kernel) in object.kernels.iter().enumerate() {
                kernels.entry(kernel.symbol.clone()).or_default().push((position, index));
            }
        }
        (Self { objects, kernels }, unreadable)
    }

    /// Offers the IR to every binary.
    pub(super) fn lend_to(self, objects: &mut [Object]) {
        let given = Arc::new(self);
        for object in objects {
            if let Evidence::Amdgpu(binary) = &mut object.evidence {
                binary.given_ir = Some(given.clone());
            }
        }
    }

    /// The IR that a compiled kernel most likely came from, and the kernel's index there.
    ///
    /// Sizes may depend on the processor, so IR for another one counts only if it adds up.
    pub(super) fn find(&self, binary: &Object, kernel: &Kernel) -> Option<(&Ir, usize)> {
        let ranked = self.kernels.get(&kernel.symbol)?.iter().filter_map(|&(position, index)| {
            let (object, ir) = (&self.objects[position], self.objects[position].ir()?);
            let is_foreign = object.target.is_some() && processor(object) != processor(binary);
            let differs = object.kernels[index].lds_bytes != kernel.lds_bytes;
            let rank = (is_foreign, differs, ir.is_linked != differs);
            (!(is_foreign && differs)).then_some((rank, (ir, index)))
        });
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, found)| found)
    }
}

fn processor(object: &Object) -> Option<Processor> {
    match object.target? {
        Gpu::Amd(target) => Some(target.processor()),
        _ => None,
    }
}

fn link(objects: &[&Object], options: &Options) -> Object {
    let irs = objects.iter().filter_map(|object| object.ir());
    let modules = irs.clone().flat_map(|ir| ir.program().modules().iter().cloned());
    let origins = irs.flat_map(|ir| ir.origins.iter().cloned());
    let mut link_options = LinkOptions::default();
    link_options.llvm_major = options.llvm;
    let settings = IrSettings {
        forced_target: options.mcpu,
        strategy: options.strategy,
        llvm: options.llvm,
        is_linked: true,
        ..IrSettings::default()
    };
    Ir::object(Program::link(modules.collect(), &link_options), origins.collect(), &settings)
}
