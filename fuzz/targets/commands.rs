//! Any file through the whole program: the loader, the rules and the renderers.

#![no_main]

const LINES: [&str; 10] = [
    "check input",
    "check input --device gfx1100,gfx90a:xnack-,pvc --dynamic-lds 64K --device-asan",
    "check input --strategy kernel --max-lds 1 --max-scratch 0 --min-occupancy 8",
    "check input --block-size 16x16 --rocm 5.7 --with-libraries",
    "support input",
    "support input --device gfx1031,dg2",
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
