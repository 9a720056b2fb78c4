//! The expected figures follow from the driver's and the sanitizer's rules.

use code_object::intel::{self, Accuracy, Kernel};

use crate::{kernel, zebin_with};

/// A kernel with one local argument and no SPIR-V.
fn bare(slm_size: u64, mode: u32) -> Kernel {
    let text = format!(
        "kernels: [{{name: k, payload_arguments: [{{arg_index: 0, addrmode: slm}}],
          execution_env: {{simd_size: 8, slm_size: {slm_size}, slm_alloc_mode: {mode}}}}}]"
    );
    intel::read(&zebin_with(&text)).unwrap().kernels.remove(0)
}

#[test]
fn arguments_are_aligned_then_rounded_to_a_kibibyte() {
    let three = kernel("resources_tgllp.zebin", "three_arguments");
    assert_eq!(three.demand(&[]).total(), 0);
    assert_eq!(three.demand(&[1, 958, 2]).total(), 1024);
    assert_eq!(three.demand(&[1, 960, 2]).total(), 2048);
    assert_eq!(three.demand(&[u64::MAX, 1]).total(), u64::MAX);
    assert_eq!(kernel("slm_pvc.zebin", "two_arrays").demand(&[4096]).total(), 4032);
}

#[test]
fn the_mode_decides_whether_the_static_part_is_rounded_too() {
    assert_eq!(bare(100, 0).demand(&[500]).total(), 100 + 1024);
    assert_eq!(bare(100, 1).demand(&[912]).total(), 1024);
    assert_eq!(bare(100, 1).demand(&[913]).total(), 2048);
    assert_eq!(bare(100, 1).demand(&[]).total(), 100);
}

#[test]
fn a_kernel_at_the_limit_overflows_under_the_sanitizer() {
    let blur = kernel("blur_tgllp_16384.zebin", "blur");
    assert_eq!(blur.demand(&[]).total(), 65536);
    assert_eq!(blur.sanitized_demand(&[]).total(), 65536 + 16384 + 32);
}

#[test]
fn each_variable_and_argument_gets_a_red_zone() {
    assert_eq!(kernel("slm.spv", "two_arrays").sanitized_demand(&[]).total(), 4992 + 32 + 8);
    assert_eq!(kernel("slm.spv", "no_slm").sanitized_demand(&[]).total(), 8);
    assert_eq!(bare(0, 0).sanitized_demand(&[896]).argument_bytes, 1024);
    assert_eq!(bare(0, 0).sanitized_demand(&[897]).argument_bytes, 2048);
}

#[test]
fn unknown_variables_count_as_one_array() {
    let demand = bare(65536, 0).sanitized_demand(&[]);
    assert_eq!((demand.total(), demand.accuracy), (65536 + 16384 + 32, Accuracy::Estimate));
}

#[test]
fn an_instrumented_kernel_is_not_charged_twice() {
    let demand = kernel("resources_tgllp.zebin", "sanitized").sanitized_demand(&[]);
    assert_eq!((demand.total(), demand.accuracy), (1280, Accuracy::Measured));
}
