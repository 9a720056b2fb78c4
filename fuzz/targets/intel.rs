//! Intel images: zebin with its `.ze_info`, the legacy format and SPIR-V.

#![no_main]

use std::hint::black_box;

use code_object::intel;
use ldscope_fuzz::SAMPLE;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(module) = intel::read(data) else { return };
    for kernel in module.kernels.iter().take(SAMPLE) {
        for sizes in [&[][..], &[7, 4096], &[u64::MAX, u64::MAX]] {
            assert!(kernel.demand(sizes).total() >= kernel.slm_bytes);
            assert!(kernel.sanitized_demand(sizes).total() >= kernel.slm_bytes);
        }
        for variable in kernel.variables.iter().flatten().take(SAMPLE) {
            black_box(module.call_path(kernel, variable));
        }
    }
});
