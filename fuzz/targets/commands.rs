//! Any file through the whole program: the loader, the rules and the renderers.

#![no_main]

const LINES: [&str; 7] = [
    "check input",
    "check input --device gfx1100,gfx90a:xnack-,pvc --dynamic-lds 64K --device-asan",
    "check input --strategy kernel --max-lds 1 --max-scratch 0 --min-occupancy 8",
    "link input xon.o ambiguous.ll",
    "report input --all",
    "report input --kernel *",
    "diff cov5.hsaco input",
];

libfuzzer_sys::fuzz_target!(init: ldscope_fuzz::enter_scratch_folder(), |data: &[u8]| {
    // Changing a byte keeps a binary sound far more often than changing its length does.
    let sum: usize = data.iter().map(|&byte| usize::from(byte)).sum();
    ldscope_fuzz::run_on(data, LINES[sum % LINES.len()]);
});
