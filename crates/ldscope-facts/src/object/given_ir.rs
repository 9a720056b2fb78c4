//! The IR that `--ir` names, which lends its variables to the kernels of binaries.

use gpu_targets::TargetId;
use rustc_hash::FxHashMap;

use super::Object;
use crate::code::Ir;
use crate::model::Kernel;

/// Each module alone, and the modules of each target linked: a binary may have come from either.
pub(crate) struct GivenIr {
    objects: Vec<Object>,
    /// The object and index of each kernel of this symbol.
    kernels: FxHashMap<Vec<u8>, Vec<(usize, usize)>>,
}

impl GivenIr {
    pub(crate) fn new(objects: Vec<Object>) -> Self {
        let mut kernels: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (position, object) in objects.iter().enumerate() {
            for (index, kernel) in object.kernels.iter().enumerate() {
                kernels.entry(kernel.symbol.clone()).or_default().push((position, index));
            }
        }
        Self { objects, kernels }
    }

    /// The IR that a compiled kernel most likely came from, and the kernel's index there.
    ///
    /// Sizes may depend on the processor, so IR for another one counts only if it adds up.
    pub(super) fn find(&self, binary: &Object, kernel: &Kernel) -> Option<(&Ir, usize)> {
        let processor = |object: &Object| object.amd_target().map(TargetId::processor);
        let ranked = self.kernels.get(&kernel.symbol)?.iter().filter_map(|&(position, index)| {
            let (object, ir) = (&self.objects[position], self.objects[position].ir()?);
            let is_foreign = object.target.is_some() && processor(object) != processor(binary);
            let differs = object.kernels[index].lds_bytes != kernel.lds_bytes;
            // A module alone is best if it adds up. If nothing does, the link explains the most.
            let rank = (is_foreign, differs, ir.is_linked != differs);
            (!(is_foreign && differs)).then_some((rank, (ir, index)))
        });
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, found)| found)
    }
}
