//! The SLM that ESIMD kernels reserve with `slm_init` and `slm_allocator`, which is in no variable.

use super::scan::Scan;
use crate::ReadError;
use crate::intel::{Accuracy, Kernel};

/// DPC++ states a constant size as an execution mode, and leaves this call for any other size.
pub(super) const SLM_INIT: &str = "llvm.genx.slm.init";

/// Adds each kernel's reservation to its size, and returns what could not be worked out.
pub(super) fn add_reservations(
    scan: &Scan,
    roots: &[usize],
    kernels: &mut [Kernel],
) -> Result<Vec<String>, ReadError> {
    let callers: Vec<_> = scan.slm_inits.iter().map(|call| call.caller).collect();
    let mut gaps = Vec::new();
    for (kernel, calls) in kernels.iter_mut().zip(scan.graph.reach(roots, &callers)?) {
        let sizes = calls.iter().map(|&call| scan.slm_inits[call].bytes);
        let known = sizes.clone().map(|bytes| Some(bytes.unwrap_or(0)));
        kernel.esimd_bytes = known.fold(kernel.esimd_bytes, Option::max);
        kernel.slm_bytes = kernel.slm_bytes.saturating_add(kernel.esimd_bytes.unwrap_or(0));
        if sizes.clone().any(|bytes| bytes.is_none()) {
            kernel.accuracy = Accuracy::AtLeast;
            gaps.push(format!("the size that `{}` gives `slm_init` is no constant", kernel.name));
        }
    }
    Ok(gaps)
}
