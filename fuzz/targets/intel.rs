//! Intel images: zebin with its `.ze_info`, the legacy format and SPIR-V.

#![no_main]

use std::hint::black_box;

use code_object::intel;
use ldscope_fuzz::SAMPLE;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(module) = intel::read(data) else { return };
    for kernel in module.kernels.iter().take(SAMPLE) {
        // Red zones take the place of padding, so only the variables' own bytes are sure to stay.
        let declared = kernel.variables.as_ref().map(|variables| {
            variables.iter().fold(0, |sum: u64, own| sum.saturating_add(own.size.static_bytes()))
        });
        let least = declared.unwrap_or(u64::MAX).min(kernel.slm_bytes);
        for sizes in [&[][..], &[7, 4096], &[u64::MAX, u64::MAX]] {
            assert!(kernel.demand(sizes).total() >= kernel.slm_bytes);
            assert!(kernel.sanitized_demand(sizes).total() >= least);
        }
        for variable in kernel.variables.iter().flatten().take(SAMPLE) {
            black_box(module.call_path(kernel, variable));
        }
    }
});
