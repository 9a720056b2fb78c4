use code_object::intel::{self, Accuracy, Format, Size};

use crate::{fixture, kernel, module, symbols};

#[test]
fn sizes_are_the_compilers_before_its_rounding() {
    for file in ["types_tgllp.zebin", "calls_tgllp.zebin", "slm_tgllp.zebin"] {
        for kernel in module(file).kernels {
            let declared: u64 =
                kernel.variables.unwrap().iter().map(|v| v.size.static_bytes()).sum();
            assert_eq!(declared.next_multiple_of(32), kernel.slm_bytes, "{}", kernel.name);
        }
    }
    let kernel = kernel("slm.spv", "two_arrays");
    assert_eq!((kernel.slm_bytes, kernel.accuracy), (4013, Accuracy::Estimate));
}

#[test]
fn types_are_spelt_as_in_the_source() {
    let kernels = module("types_tgllp.zebin").kernels;
    let variables = kernels.iter().flat_map(|kernel| kernel.variables.iter().flatten());
    assert_eq!(
        variables.map(|v| (v.type_text.as_str(), v.alignment)).collect::<Vec<_>>(),
        [
            ("float3[10]", 16),
            ("short[16][8]", 2),
            ("struct particle[7]", 16),
            ("struct record[64]", 1),
            ("struct nest[4]", 8),
            ("float*[32]", 8)
        ]
    );
}

#[test]
fn variables_are_reached_with_or_without_an_interface_list() {
    for file in ["calls.spv", "calls_1.0.spv"] {
        let module = module(file);
        let reached: Vec<_> = module.kernels.iter().map(symbols).collect();
        assert_eq!(reached, [&["deep"][..], &["folded"], &["__AsanLaunchInfo"], &[]]);
        let deep = &module.kernels[0].variables.as_ref().unwrap()[0];
        assert_eq!(module.call_path(&module.kernels[0], deep), ["through_calls", "middle", "leaf"]);
        assert!(module.call_path(&module.kernels[1], deep).is_empty());
        let instrumented: Vec<_> = module.kernels.iter().map(|k| k.instrumented).collect();
        assert_eq!(instrumented, [false, false, true, false]);
    }
}

#[test]
fn either_byte_order_and_padding_read_the_same() {
    let mut bytes = fixture("slm.spv");
    bytes.chunks_mut(4).for_each(<[u8]>::reverse);
    bytes.extend([0; 9]);
    assert_eq!(intel::read(&bytes).unwrap().kernels, module("slm.spv").kernels);
}

#[test]
fn debug_info_gives_names_and_lines() {
    let kernel = kernel("blur_debug.spv", "blur");
    let variable = &kernel.variables.unwrap()[0];
    let place = variable.location.as_ref().unwrap();
    assert_eq!((variable.source_name.as_deref(), place.line), (Some("line"), 2));
    assert!(place.file.ends_with("blur.cl"));
    assert_eq!(kernel.location.unwrap().line, 1);
}

#[test]
fn amds_flavour_has_dynamic_arrays() {
    let module = module("amd.spv");
    let kernel = &module.kernels[0];
    let sizes: Vec<_> = kernel.variables.iter().flatten().map(|variable| variable.size).collect();
    assert_eq!((module.format, kernel.slm_bytes), (Format::AmdSpirv, 1024));
    assert_eq!(sizes, [Size::Fixed(1024), Size::Dynamic]);
}

#[test]
fn libraries_and_shaders_have_no_kernels() {
    for (file, format) in [("library.spv", Format::Spirv), ("shader.spv", Format::Shader)] {
        let module = module(file);
        assert_eq!((module.format, module.kernels.len()), (format, 0));
    }
}
