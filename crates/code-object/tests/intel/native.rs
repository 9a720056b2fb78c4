use std::collections::BTreeSet;

use code_object::intel::{self, Accuracy, Format};

use crate::{fixture, kernel, module, patch, symbols, zebin_with};

#[test]
fn kernels_are_those_that_the_tools_list() {
    let recorded = String::from_utf8(fixture("expected.txt")).unwrap();
    let mut expected: Vec<_> = recorded.lines().filter(|line| !line.starts_with('#')).collect();
    let files: BTreeSet<_> = expected.iter().map(|line| line.split(' ').next().unwrap()).collect();
    assert!(files.len() > 10);
    let mut found = Vec::new();
    for file in files {
        for k in module(file).kernels {
            assert_eq!(k.accuracy, Accuracy::Measured);
            let (simd, grf) = (k.simd_width.unwrap(), k.grf_count.unwrap());
            found.push(format!("{file} {} {} {simd} {grf}", k.name, k.slm_bytes));
        }
    }
    found.sort();
    expected.sort();
    assert_eq!(found, expected);
}

#[test]
fn devices_are_those_compiled_for() {
    for (file, format, device) in [
        ("slm_tgllp.zebin", Format::Zebin, "tgllp"),
        ("slm_acm-g10.zebin", Format::Zebin, "dg2"),
        ("slm_pvc.zebin", Format::Zebin, "pvc"),
        ("slm_tgllp.legacy", Format::Legacy, "gen12lp"),
        ("big_skl_32.legacy", Format::Legacy, "gen9"),
    ] {
        let module = module(file);
        assert_eq!((module.format, module.device.unwrap().to_string()), (format, device.into()));
    }
}

#[test]
fn an_unknown_device_is_shown() {
    let bytes = patch(fixture("slm_pvc.zebin"), b"IntelGT\0\xf7\x04", b"IntelGT\0\x0f\x27");
    let device = intel::read(&bytes).unwrap().device.unwrap();
    assert_eq!((device.family(), device.to_string()), (None, "intel-product-9999".into()));
}

#[test]
fn an_ip_version_wins() {
    let (product, ip_version) =
        (b"\x01\0\0\0IntelGT\0\xf7", b"\x06\0\0\0IntelGT\0\x04\x80\x11\x03");
    let device = intel::read(&patch(fixture("slm_pvc.zebin"), product, ip_version)).unwrap().device;
    assert_eq!(device.unwrap().ip_version.unwrap().to_string(), "12.70.4");
    assert_eq!(device.unwrap().to_string(), "mtl");
}

#[test]
fn all_three_formats_agree_on_one_source() {
    for file in ["resources_tgllp.zebin", "resources_tgllp.legacy", "resources.spv"] {
        let three = kernel(file, "three_arguments");
        let arguments: Vec<_> =
            three.local_arguments.iter().map(|a| (a.index, a.alignment)).collect();
        assert_eq!(arguments, [(0, 1), (2, 64), (3, 2)], "{file}");
        assert_eq!((three.simd_width, three.instrumented), (Some(16), false), "{file}");
        assert!(kernel(file, "sanitized").instrumented, "{file}");
    }
    for file in ["slm_pvc.zebin", "slm_tgllp.legacy", "slm.spv"] {
        assert_eq!(kernel(file, "array_and_arg").required_work_group_size, Some([64, 1, 1]));
        assert_eq!(kernel(file, "two_arrays").required_work_group_size, None);
        assert_eq!(symbols(&kernel(file, "two_arrays")), ["two_arrays.a", "two_arrays.b"]);
    }
}

#[test]
fn an_old_compiler_does_not_tell_spills_from_private_memory() {
    for file in ["resources_tgllp.zebin", "resources_tgllp.legacy"] {
        let kernel = kernel(file, "private_array");
        assert_eq!((kernel.private_bytes, kernel.spill_bytes), (Some(65536), None));
    }
}

#[test]
fn a_newer_ze_info() {
    let text = "
version: '1.53'
kernels:
  - execution_env: {simd_size: 16, private_size: 512, spill_size: 32, future: [[{a: 1}]]}
    per_thread_memory_buffers: [{type: scratch, usage: spill_fill_space, size: 64}]
    name: '_ZTS1k'
  - name: Intel_Symbol_Table_Void_Program
functions:
  - name: helper
    execution_env: {simd_size: 8, slm_size: 99}
global_host_access_table:
  - device_name: __AsanKernelMetadata
";
    let [k] = intel::read(&zebin_with(text)).unwrap().kernels.try_into().unwrap();
    assert_eq!((k.name.as_str(), k.slm_bytes, k.instrumented), ("_ZTS1k", 0, true));
    assert_eq!((k.private_bytes, k.spill_bytes, k.variables), (Some(512), Some(32), None));
}

#[test]
fn variables_can_come_from_spirv_beside_the_binary() {
    let text = "kernels: [{name: through_calls, execution_env: {simd_size: 8, slm_size: 416}}]";
    let mut native = intel::read(&zebin_with(text)).unwrap();
    native.adopt_variables(&module("calls.spv"));
    let kernel = &native.kernels[0];
    let path = native.call_path(kernel, &kernel.variables.as_ref().unwrap()[0]);
    assert_eq!(path, ["through_calls", "middle", "leaf"]);
    assert_eq!(kernel.slm_bytes, 416);
}
