use code_object::intel;

use crate::{fixture, patch, zebin_with};

const FILES: [&str; 5] =
    ["big_tgllp.zebin", "resources_tgllp.legacy", "calls.spv", "amd.spv", "blur_debug.spv"];

#[test]
fn a_cut_file_is_reported_unless_it_has_lost_nothing() {
    for file in FILES {
        let bytes = fixture(file);
        let whole = intel::read(&bytes).unwrap().kernels;
        for length in (0..bytes.len()).step_by(if file.ends_with(".spv") { 2 } else { 7 }) {
            if let Ok(module) = intel::read(&bytes[..length]) {
                assert!(module.kernels == whole || !module.gaps.is_empty(), "{file}: {length}");
            }
        }
    }
}

#[test]
fn mutations_never_panic() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut errors = 0;
    for file in FILES {
        let original = fixture(file);
        for _ in 0..600 {
            let mut bytes = original.clone();
            for _ in 0..random.usize(1..5) {
                let at = random.usize(..bytes.len() - 8);
                match random.u8(..4) {
                    0 => bytes[at..at + 8].fill(0xff),
                    1 => bytes[at] = 0,
                    _ => bytes[at] = random.u8(..),
                }
            }
            let Ok(module) = intel::read(&bytes) else {
                errors += 1;
                continue;
            };
            for kernel in &module.kernels {
                assert!(kernel.sanitized_demand(&[7]).total() >= kernel.slm_bytes);
                for variable in kernel.variables.iter().flatten() {
                    assert_eq!(module.call_path(kernel, variable)[0], kernel.name);
                }
            }
        }
    }
    assert!(errors > 0);
}

#[test]
fn bad_ze_info_is_refused_with_its_line() {
    for (text, cause) in [
        ("a: &a [1]\nkernels: *a", "line 2: aliases"),
        (&"- ".repeat(100_000), "nested more than"),
        (
            "kernels:\n- name: k\n  execution_env:\n    slm_size: -1",
            "line 4: `execution_env.slm_size`",
        ),
        ("kernels:\n- name: k", "has no `execution_env.simd_size`"),
        ("kernels: {k: 1}", "not a list"),
        ("", "neither"),
    ] {
        let error = intel::read(&zebin_with(text)).unwrap_err();
        assert!(error.cause().contains(cause) && error.offset().is_some(), "{error}");
    }
}

#[test]
fn damage_beside_the_sizes_is_a_gap() {
    for (old, new) in [(&b"\x03\x02\x23\x07"[..], &b"XX"[..]), (b"\nkernels:", b"\nX")] {
        let module = intel::read(&patch(fixture("big_tgllp.zebin"), old, new)).unwrap();
        assert_eq!(module.gaps.len(), 1);
    }
}
